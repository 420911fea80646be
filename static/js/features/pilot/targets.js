// Finds the element that an action means, and the row that it is in.

import { labelOf, nameOf, placeOf, roleOf, rowOf, textOf } from "./names.js";
import { readOutline } from "./outline.js";
import { elementOf, refOf } from "./refs.js";
import { clip, quote, tidy } from "./text.js";
import { checkables, closest, holds, ignored, isDisplayed, isStandIn, parentOf, pathOf } from "./tree.js";

/** @import { Action, Part } from "./types.js" */

/** What the approval card has said of a target, beside its name.
 * @typedef {object} Sighting
 * @property {Part} [row]
 * @property {string} key the first words of its row, or else the name of its region
 * @property {string} nextKey those of the row below
 * @property {string} leadsTo its link's address, or the name of the place that it is dragged to */

/** The first words of a row tell it from the others. */
const rowKeyLength = 40;
const choicesListed = 20;

/** A model may write a name as the user did. @param {string} one @param {string} other */
const isSameName = (one, other) => one.toLowerCase() === other.toLowerCase();

/** A region has only the name that its author gave it. @param {Part} element @param {string} name */
const isNamed = (element, name) =>
  isSameName(nameOf(element), name) ||
  (!roleOf(element) && (name ? [labelOf(element), element.title, clip(textOf(element))].includes(name) : false));

/** Looks among the controls, and then among all text. @param {string} name */
function findByName(name) {
  const { items } = readOutline();
  let found = items.flatMap((item) => (item.name === name ? item.element : []));
  if (found.length === 0) {
    const all = /** @type {Part[]} */ ([...document.body.querySelectorAll("*")]);
    found = all.filter((part) => !part.firstElementChild && tidy(part.textContent) === name && isDisplayed(part) && textOf(part) === name);
  }
  if (found.length === 0) found = items.flatMap((item) => (isSameName(item.name, name) ? item.element : []));
  if (found.length === 0) throw new Error("nothing has that name");
  if (found.length > 1) {
    const choices = found.slice(0, choicesListed).map((element) => `${refOf(element)} ${quote(placeOf(element))}`);
    throw new Error(`several have that name, so give a ref: ${choices.join(", ")}`);
  }
  return found[0];
}

/** @param {Partial<Action>} action @returns {Part} */
export function findTarget({ do: verb, ref, name }) {
  const wanted = tidy(name);
  const needsNoName = verb === "scroll" || verb === "wait";
  if (verb === "wait" || (needsNoName && !ref)) return document.body;
  if (!ref && !wanted) throw new Error("it needs a ref and a name");
  const element = ref ? elementOf(ref) : findByName(wanted);
  if (!element || closest(element, ignored)) throw new Error(`${ref} is not on the page; read it again`);
  const isUnnamed = !wanted && (needsNoName || !nameOf(element));
  if (!isUnnamed && !isNamed(element, wanted))
    throw new Error(`${ref} is named ${quote(nameOf(element))}, and the action must give that name`);
  return element;
}

/** Like findTarget, but it returns nothing in place of an error. @param {Partial<Action>} action */
export function tryTarget(action) {
  try {
    return findTarget(action);
  } catch {
    return undefined;
  }
}

/** Returns what shows of a control: itself, or what is drawn in its place. @param {Part} element @returns {Part} */
export function faceOf(element) {
  if (isStandIn(element)) return /** @type {Part} */ (pathOf(parentOf(element)).find((part) => part.clientHeight) ?? element);
  if (element.localName !== "input" || element.offsetWidth > 3) return element;
  return (element.matches(checkables) ? element.labels[0] : undefined) ?? parentOf(element);
}

/** @param {Part | undefined} row */
export const keyOf = (row) => textOf(row).slice(0, rowKeyLength);

/** @param {Part} element @param {Action} action */
function destinationOf(element, { do: verb, to }) {
  const place = verb === "drag" && elementOf(to);
  return place ? nameOf(place) : `${verb === "click" && closest(element, "a[href]")?.href}`;
}

/** @param {Part} element @param {Action} action @returns {Sighting} */
function sight(element, action, row = rowOf(element)) {
  const key = row ? keyOf(row) : placeOf(element);
  return { row, key, nextKey: keyOf(/** @type {Part} */ (row?.nextElementSibling)), leadsTo: destinationOf(element, action) };
}

/** Notes where each target is, since a page may reuse an element or a name for another record. @param {Action[]} actions */
export function sightAll(actions) {
  return actions.map((action) => {
    const element = tryTarget(action);
    return element && sight(element, action);
  });
}

/** Throws unless a target is as the card has said. @param {Part} element @param {Action} action @param {Sighting} seen @param {boolean} isFirst */
export function requireAsSeen(element, action, seen, isFirst) {
  const now = sight(element, action, seen.row && holds(seen.row, element) ? seen.row : undefined);
  if (now.leadsTo !== seen.leadsTo) throw new Error("it now leads elsewhere");
  // An earlier action may well have changed a region's heading, as in a wizard.
  if (now.key !== seen.key && (seen.row || isFirst)) throw new Error(`its ${now.row ? "row" : "region"} now reads ${quote(now.key)}`);
}
