// Refuses a target that a user could not work.

import { clip, quote } from "./text.js";
import {
  centreOf,
  checkables,
  closest,
  controlOf,
  elementAt,
  fields,
  focusedElement,
  holds,
  ignored,
  isDisplayed,
  pathOf,
  windowOf,
} from "./tree.js";

/** @import { Action, Part, Reader } from "./types.js" */

/** A widget that draws over its own field is no higher than this. */
const widgetHeight = 64;

/** Returns what lies over an element. @param {Part} element @returns {Part | undefined} */
function coverOf(element) {
  const hit = elementAt(element.ownerDocument, centreOf(element)) ?? document.body;
  const isWidget = element.matches(`${checkables},[role=combobox],[type=range]`);
  const widget =
    isWidget &&
    pathOf(element)
      .slice(0, 5)
      .findLast((part) => part.offsetHeight && part.offsetHeight < widgetHeight);
  const isOwn = [widget || element, ...(element.labels ?? [])].some((part) => holds(part, hit));
  // Text in a slot counts as its host's.
  const isHost = !!hit.shadowRoot && holds(hit, element);
  if (!isOwn && !isHost) return hit;
  const frame = windowOf(element).frameElement;
  return frame && /** @type {Part} */ (elementAt(frame.ownerDocument, centreOf(frame)))?.closest("iframe") !== frame ? frame : undefined;
}

/** @param {Part} element */
export function requireEnabled(element) {
  if (closest(element, ignored)) throw new Error("it is out of reach");
  if (element.matches(":disabled") || closest(element, "[aria-disabled=true]")) throw new Error("it is disabled");
  if (closest(element, "[inert]")) throw new Error("it is inert");
}

/** Scrolls to a target if need be, and throws unless it can be worked. @param {Part} element @param {Action} action @param {Reader} reader */
export function requireUsable(element, action, { faceOf, isSecret, nameOf, textOf }) {
  if (element === document.body) return;
  const field = controlOf(element);
  if (field.matches(fields) && isSecret(field, nameOf(field))) throw new Error("it is secret, so only the user may fill it in");
  if (field.isContentEditable && field.querySelector(ignored)) throw new Error("a part of it is out of reach");
  if (field.type === "file") throw new Error("only the user can choose a file");
  const face = faceOf(element);
  if (!isDisplayed(face)) throw new Error("it is hidden");
  if (action.do !== "hover" && action.do !== "scroll") [element, field].forEach(requireEnabled);
  if (action.do === "scroll" || (action.do === "press" && focusedElement() === element) || !coverOf(face)) return;
  face.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const cover = coverOf(face);
  if (cover) throw new Error(`it is covered by ${quote(clip(textOf(cover)) || cover.localName)}`, { cause: cover });
}
