// The list of entities. It is a radio group, so the arrow keys select with no code of ours.
import { hexOf } from "./palette.js";

/** @import { Entity, SceneDocument } from "./scene.js" */

/**
 * @param {HTMLElement} list
 * @param {SceneDocument} scene
 * @param {(entity?: Entity) => void} frame is called on Enter or a double click
 */
export function connectOutliner(list, scene, frame) {
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  const rows = new Map();

  /** @param {string} id */
  function createRow(id) {
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "entity", value: id });
    const row = document.createElement("label");
    const name = document.createElement("span");
    row.append(radio, name);
    radio.onchange = () => scene.commit({ selected: id });
    radio.onkeydown = ({ key }) => {
      if (key === "Enter") frame(scene.get(id));
      if (key === "Escape") scene.commit({ selected: null });
    };
    row.ondblclick = () => frame(scene.get(id));
    list.append(row);
    return { row, radio, name };
  }

  // Rows are kept rather than redrawn, so that the focus stays where it is.
  function update() {
    for (const [id, { row }] of rows) {
      if (!scene.get(id) && rows.delete(id)) row.remove();
    }
    for (const entity of scene.state.entities) {
      const shown = rows.get(entity.id) ?? createRow(entity.id);
      rows.set(entity.id, shown);
      shown.name.textContent = entity.name;
      shown.radio.style.setProperty("--swatch", hexOf(entity.color || "gray"));
      shown.radio.checked = entity.id === scene.state.selected;
      if (shown.radio.checked) shown.row.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  scene.addEventListener("change", update);
  update();
}
