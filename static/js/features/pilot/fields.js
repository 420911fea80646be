// Sets what a field holds: text, a tick, or a slider's place.

import { announceChange, changeFocus, click, fire, press, setValue } from "./events.js";
import { isChecked } from "./state.js";
import { meansOn, quote } from "./text.js";
import { checkables, closest, isDisplayed, isInPopup, isStandIn, regions, windowOf } from "./tree.js";

/** @import { Part, Work } from "./types.js" */

/** A slider that is not there after so many keys is given up. */
const sliderSteps = 1000;
const isApple = /Mac|iP/.test(navigator.platform);

/** @param {Part} field */
function requireText(field) {
  if (!field.matches(":read-write,[type=range],[type=color],[role=textbox]:not(input,textarea)") || field.ariaReadOnly === "true") {
    throw new Error("it takes no text");
  }
}

/** Returns true if no editor took the paste, and the browser made the change. @param {Part} editor @param {string} text @param {string} [html] */
function paste(editor, text, html) {
  const clipboardData = new (windowOf(editor).DataTransfer)();
  clipboardData.setData("text/plain", text);
  if (html) clipboardData.setData("text/html", html);
  return fire(editor, "Clipboard", "paste", { clipboardData }) && editor.ownerDocument.execCommand("insertText", false, text);
}

/** An editor keeps its own copy of the text, so it is given the keys and the paste that it knows.
 * Resolves to true if no editor took those, and the browser made the change.
 * @param {Part} editor @param {string} text @param {Work} work @param {string} [html] */
export async function replaceContent(editor, text, work, html) {
  changeFocus(editor, "focus");
  if (press(editor, isApple ? "Meta+a" : "Control+a")) editor.ownerDocument.getSelection()?.selectAllChildren(editor);
  await work.pause(0);
  if (!text) return press(editor, "Backspace");
  return paste(editor, text, html);
}

/** @param {Part} slider @param {number} value @param {Work} work */
async function slide(slider, value, work) {
  const distance = () => value - Number(slider.ariaValueNow);
  const direction = Math.sign(distance());
  for (let steps = 0; steps < sliderSteps && distance() * direction > 0; steps++) {
    const before = distance();
    press(slider, direction > 0 ? "ArrowRight" : "ArrowLeft");
    await work.pause(0);
    if (distance() === before) break;
  }
}

/** @param {Part} field @param {string} text */
function setText(field, text) {
  const before = field.value;
  if (field.maxLength >= 0 && text.length > field.maxLength) throw new Error(`it takes at most ${field.maxLength} characters`);
  setValue(field, text);
  if (text && !field.value) {
    setValue(field, before);
    throw new Error(`${quote(text)} is no ${field.type} in ISO form`);
  }
  announceChange(field);
  // Older widgets, such as date pickers, read their field only after a key.
  fire(field, "Keyboard", "keyup", { key: "Unidentified" });
}

/** Closes a field's popup, such as a calendar, as a press of the mouse beside the field does. @param {Part} field @param {Part} part of the popup */
export function closePopup(field, part) {
  if (isInPopup(part, field)) fire(closest(field, regions) ?? field.ownerDocument.body, "Mouse", "mousedown");
}

/** @param {Part} field @param {unknown} value @param {Work} work */
export async function fill(field, value, work) {
  const isNative = field.matches("input,textarea") && !isStandIn(field);
  const isSlider = !isNative && field.ariaValueNow !== null;
  if (!isSlider) requireText(field);
  changeFocus(field, "focus");
  if (isSlider) await slide(field, Number(value), work);
  else if (isNative) setText(field, `${value}`);
  else await replaceContent(field, `${value}`, work);
  // A framework must have drawn the value before its blur handler reads it.
  await work.pause(0);
  changeFocus(field, "blur");
}

/** @param {Part} field @param {unknown} value @param {Work} work */
export async function type(field, value, work) {
  requireText(field);
  changeFocus(field, "focus");
  if (isStandIn(field)) {
    press(field, isApple ? "Meta+ArrowDown" : "Control+End");
    paste(field, `${value}`);
    return;
  }
  field.ownerDocument.getSelection()?.modify("move", "forward", "documentboundary");
  for (const character of `${value}`) {
    await work.pause(0);
    press(field, character);
  }
}

/** @param {Part} box @param {unknown} value @param {Work} work */
export async function check(box, value, work) {
  if (!box.matches(checkables)) throw new Error("it is no checkbox, radio or switch");
  if (isChecked(box) === meansOn(value)) return;
  if (isDisplayed(box)) click(box);
  else box.click();
  await work.pause(0);
  if (box.isConnected && isChecked(box) !== meansOn(value)) await work.settle();
  if (box.isConnected && isChecked(box) !== meansOn(value)) throw new Error("it did not change");
}
