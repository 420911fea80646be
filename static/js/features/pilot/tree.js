// The page as it is displayed: one tree across open shadow roots, slots and same-origin frames.

import { maskCards, maskURL } from "./text.js";

/** @import { Part } from "./types.js" */

export const ignored = "errand-chat,[data-errand~=ignore]";
export const fields = "input,textarea,select,[contenteditable]:not([contenteditable=false]),[role=textbox]";
export const checkables = "[type=checkbox],[type=radio],[aria-checked],[aria-pressed]";
/** Takes the keys for a dropdown, and is labelled by the present choice, as in Select2 3. */
export const dropdownInputs = "input[type=text][role=button][aria-haspopup][aria-labelledby]";
export const rows = "tr,li,[role=row],[role=listitem]";
export const regions = "form,fieldset,section,article,aside,nav,dialog,[role$=dialog],[role=region],[role=group],[role=tabpanel]";
export const dialogs = "dialog,[role$=dialog]";
export const headings = "h1,h2,h3,h4,h5,h6,legend,[role=heading]";

/** @param {any} node @returns {Part | undefined} */
export const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? windowOf(node)?.frameElement;

/** @param {Part} element @returns {any} */
export const windowOf = (element) => element.ownerDocument.defaultView;

/** Returns the element and all that are around it, innermost first. @param {Part | undefined} element */
export function pathOf(element) {
  const path = [];
  for (let part = element; part; part = parentOf(part)) path.push(part);
  return path;
}

/** @param {Part} element @param {string} selector */
export const closest = (element, selector) => pathOf(element).find((part) => part.matches(selector));

/** @param {Part} outer @param {Part} inner */
export const holds = (outer, inner) => pathOf(inner).includes(outer);

/** Returns the control that a click on an element works: that of the label which it is in, or itself. @param {Part} element @returns {Part} */
export const controlOf = (element) => (!element.matches(`a,button,${fields}`) && closest(element, "label")?.control) || element;

/** Like querySelectorAll, in open shadow roots and same-origin frames too. @param {string} selector @param {ParentNode} root @returns {Part[]} */
export function findAll(selector, root = document) {
  return /** @type {Part[]} */ ([...root.querySelectorAll(":not(errand-chat)")]).flatMap((part) => {
    const inner = part.shadowRoot ?? part.contentDocument;
    if (inner) return findAll(selector, inner);
    return part.matches(selector) ? [part] : [];
  });
}

/** @param {Part} element @param {(child: any) => void} visit */
export function eachChild(element, visit) {
  const tag = element.localName;
  const assigned = tag === "slot" && element.assignedNodes();
  if (assigned && assigned.length) return assigned.forEach(visit);
  const isFolded = tag === "details" && !element.open;
  const parent = tag === "iframe" ? element.contentDocument : (element.shadowRoot ?? element);
  for (let child = parent?.firstChild; child; child = child.nextSibling) {
    if (!isFolded || child.localName === "summary") visit(child);
  }
}

/** @param {Part} element */
export const isDisplayed = (element) => element.checkVisibility({ visibilityProperty: true });

/** Reports whether a field is the unseen one that takes the keys for an editor which draws its own text. @param {Part} field */
export function isStandIn(field) {
  if (!field.matches("textarea,[role=textbox]")) return false;
  const { position, zIndex, opacity } = getComputedStyle(field);
  return position === "absolute" && (Number(zIndex) < 0 || opacity === "0" || !field.parentElement?.clientHeight);
}

/** @returns {Part} */
export function focusedElement() {
  /** @type {any} */
  let element = document.activeElement;
  for (let inner = element; inner; inner = (inner.shadowRoot ?? inner.contentDocument)?.activeElement) element = inner;
  return element;
}

/** Reports whether the chat lies over the middle of a box. @param {DOMRect} box */
export const isUnderChat = ({ x, y, width, height }) =>
  document.elementFromPoint(x + width / 2, y + height / 2)?.localName === "errand-chat";

/** Returns an element's box in the coordinates of the top window. @param {Part} element */
export function boxOf(element) {
  const box = element.getBoundingClientRect();
  const frame = windowOf(element)?.frameElement;
  if (frame) {
    const outer = boxOf(frame);
    box.x += outer.x + frame.clientLeft;
    box.y += outer.y + frame.clientTop;
  }
  return box;
}

/** @typedef {{clientX: number, clientY: number}} Point in the element's own window */

/** @param {Part} element @returns {Point} */
export function centreOf(element) {
  const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

/** Returns the topmost element at a point, apart from the chat. @param {Document | ShadowRoot} root @param {Point} point @returns {Part | undefined} */
export function elementAt(root, point) {
  const found = /** @type {Part} */ (root.elementsFromPoint(point.clientX, point.clientY).find((part) => part.localName !== "errand-chat"));
  const inner = found?.shadowRoot !== root && found?.shadowRoot && elementAt(found.shadowRoot, point);
  return inner || found;
}

export const address = () => ({ url: maskURL(location.href), title: maskCards(document.title) });

/** A blob: URL has the page's origin too. @param {string} url absolute */
export const isOwnOrigin = (url) => `${url}`.startsWith(`${location.origin}/`);

/** Reports whether an element is in a popup that stands apart from a control. @param {Part} element @param {Part} control */
export const isInPopup = (element, control) =>
  pathOf(element).some((part) => !holds(part, control) && /absolute|fixed/.test(getComputedStyle(part).position) && !part.matches(dialogs));
