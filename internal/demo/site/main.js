// A host page like any other: it builds its editor, then hands <errand-chat> its tools and its state.
import { connectIdeas } from "./ideas.js";
import { connectOutliner } from "./outliner.js";
import { SceneDocument } from "./scene.js";
import { shelf } from "./shelf.js";
import { watchTheme } from "./theme.js";
import { describe, editorTools } from "./tools.js";
import { Viewport } from "./viewport.js";

/** @type {(selector: string) => any} */
const $ = (selector) => document.querySelector(selector);

export const scene = new SceneDocument();
export const viewport = new Viewport(scene, $("canvas"), $("#label"));

/** @type {import("../../../static/js/embed.js").ErrandChatElement} */
const chat = $("errand-chat");

const setTheme = watchTheme((theme, dark) => {
  chat.scheme = theme;
  viewport.setNight(dark);
  $("#night").ariaPressed = dark;
});

chat.clientTools = editorTools({ scene, viewport, setTheme, fileDialog: $("#file-dialog") });
chat.getContext = () => ({ entities: scene.state.entities.map(describe), selected: scene.get(scene.state.selected)?.name });

connectIdeas($("#idea"), chat);
connectOutliner($("#outliner"), scene, (entity) => viewport.frame(entity));
$("#no-webgl").hidden = !!viewport.renderer;
$("#overview").onclick = () => viewport.frame();
$("#reset").onclick = () => {
  if (!confirm("Put the island back as it was? Your changes and imports will be lost.")) return;
  scene.reset();
  viewport.frame();
  shelf.clear();
};
$("#night").onclick = () => setTheme($("#night").ariaPressed === "true" ? "light" : "dark");
