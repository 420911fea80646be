// A host page like any other: it builds its editor, then hands <errand-chat> its tools and its state.
import { connectOutliner } from "./outliner.js";
import { SceneDocument } from "./scene.js";
import { shelf } from "./shelf.js";
import { describe, sceneTools } from "./tools.js";
import { Viewport } from "./viewport.js";

/** @type {(selector: string) => any} */
const $ = (selector) => document.querySelector(selector);

export const scene = new SceneDocument();
export const viewport = new Viewport(scene, $("canvas"), $("#label"));

const chat = $("errand-chat");
chat.clientTools = sceneTools(scene, viewport, $("#file-dialog"));
chat.getContext = () => ({ entities: scene.state.entities.map(describe), selected: scene.state.selected });

connectOutliner($("#outliner"), scene, (entity) => viewport.frame(entity));
$("#no-webgl").hidden = !!viewport.renderer;
$("#overview").onclick = () => viewport.frame();
$("#reset").onclick = () => {
  if (!confirm("Put the island back as it was? Your changes and imports will be lost.")) return;
  scene.reset();
  viewport.frame();
  shelf.clear();
};
const dark = matchMedia("(prefers-color-scheme: dark)");
viewport.setNight(dark.matches);
