// Notes what a field holds before it is edited, and puts that back.

import { announceChange, fire, setValue } from "./events.js";
import { check, fill, replaceContent } from "./fields.js";
import { select } from "./select.js";
import { isChecked } from "./state.js";
import { checkables, dropdownInputs, isStandIn } from "./tree.js";

/** @import { Part, Work } from "./types.js" */

/** `after` is what the field held when the call ended. @typedef {{field: Part, restore: (work: Work) => unknown, before: string, after?: string}} Edit */

/** @param {Part} field @param {Work} work */
const contentIn = (field, work) => (field.matches(checkables) ? `${isChecked(field)}` : work.readValue(field));

/** Returns how to bring a field back to what it holds now, if there is a way. @param {Part} field @param {string} before @returns {Edit["restore"] | undefined} */
function restorer(field, before) {
  // It does not hold the editor's text.
  if (isStandIn(field)) return undefined;
  if (field.matches("[type=radio],[role=radio]")) {
    const group = field.closest("[role=radiogroup]") ?? field.form ?? field.getRootNode();
    const chosen = [...group.querySelectorAll(checkables)].find(
      (other) => other.name === field.name && other.role === field.role && isChecked(other),
    );
    if (chosen) return (work) => check(chosen, true, work);
    return () => {
      field.checked = false;
    };
  }
  if (field.matches(checkables)) return (work) => check(field, before, work);
  if (field.localName === "select") {
    const chosen = [...field.selectedOptions];
    return () => {
      for (const option of field.options) option.selected = chosen.includes(option);
      announceChange(field);
    };
  }
  if (field.isContentEditable) {
    const { innerHTML } = field;
    const nodes = field.cloneNode(true).childNodes;
    return async (work) => {
      const isPlain = await replaceContent(field, before, work, innerHTML);
      if (!isPlain) return;
      field.replaceChildren(...nodes);
      fire(field, "Input", "input");
    };
  }
  const isChoice = field.matches(dropdownInputs);
  if (!isChoice && field.matches("input:read-write,textarea")) {
    return () => {
      setValue(field, before);
      announceChange(field);
    };
  }
  if (isChoice || field.role === "combobox") return before ? (work) => select(field, before, work) : undefined;
  return (work) => fill(field, field.localName === "input" ? before : parseFloat(before), work);
}

/** @param {Part} field @param {Work} work @returns {Edit | undefined} */
export function beginEdit(field, work) {
  const before = contentIn(field, work);
  const restore = restorer(field, before);
  return restore && { field, restore, before };
}

/** Returns the edits that Undo must take back. Those of one field, or one group of radios, go together. @param {Edit[]} edits @param {Work} work */
export function endEdits(edits, work) {
  for (const edit of edits) edit.after = contentIn(edit.field, work);
  /** @param {Edit} edit */
  const groupOf = ({ field }) => (field.type === "radio" ? field.name : field);
  const changed = new Set(edits.filter(({ before, after }) => before !== after).map(groupOf));
  return edits.filter((edit) => edit.field.isConnected && changed.has(groupOf(edit)));
}

/** @param {Edit[] | undefined} edits @param {Work} work */
export async function undoEdits(edits, work) {
  if (!edits?.every(({ field, after }) => field.isConnected && contentIn(field, work) === after)) {
    throw new Error("the fields have changed since");
  }
  for (const edit of edits.toReversed()) await edit.restore(work);
}
