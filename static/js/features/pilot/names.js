// What an element is, what it is called and where it stands, as a user would say it.

import { withoutSecrets } from "./secrets.js";
import { clip, maskCards, nameLength, tidy } from "./text.js";
import { closest, dropdownInputs, eachChild, fields, headings, ignored, isDisplayed, parentOf, pathOf, regions, rows } from "./tree.js";

/** @import { Part } from "./types.js" */

/** Nearby text is only a guess at a name, and the model must repeat it in each action. */
const guessLength = 40;
/** A name must not change as its element is worked. */
const passingClasses = /\s\S*(state|focus|hover)\S*/g;
/** @type {Record<string, string>} */
const tagRoles = { button: "button", summary: "button", select: "combobox", textarea: "textbox" };
/** @type {Record<string, string>} */
const inputRoles = { checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", file: "file" };
const controlRoles = /^(button|link|checkbox|radio|switch|tab|option|menuitem\w*|treeitem|(combo|text|search)box|slider|spinbutton)$/;
/** Roles whose content is their value, and not their name. */
export const valueRoles = /^((combo|text|search)box|slider|spinbutton|file)$/;

/** Returns nothing for what is no control by its tag or its role. @param {Part} element @returns {string | undefined} */
export function roleOf(element) {
  const tag = element.localName;
  const role = element.getAttribute("role");
  if (role === "button" && element.matches(dropdownInputs)) return "combobox";
  if (role && controlRoles.test(role)) return role;
  if (tag === "input") return /submit|button|reset|image/.test(element.type) ? "button" : (inputRoles[element.type] ?? "textbox");
  if (tag === "a" && element.hasAttribute("href")) return "link";
  if (element.hasAttribute("contenteditable") && element.isContentEditable) return "textbox";
  return tagRoles[tag];
}

/** Returns the start of the text within an element, without that of its fields, and whether it holds controls. @param {Part} root */
export function contentOf(root, length = nameLength) {
  const content = { text: "", hasControls: false, hasFields: false, controlText: "" };
  /** @param {Part} node */
  function visit(node) {
    if (content.text.length > length * 2) return;
    if (node.nodeType === Node.TEXT_NODE) content.text += withoutSecrets(node.data).replace(/\s+/g, " ");
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(`${ignored},style`)) return;
    const { display, visibility } = getComputedStyle(node);
    if (display === "none" || visibility === "hidden") return;
    const isControl = !!roleOf(node);
    content.hasControls ||= isControl;
    if (node.matches(fields)) {
      content.hasFields = true;
      return;
    }
    const gap = /^(inline|contents)$/.test(display) && node.localName !== "br" ? "" : " ";
    content.text += gap;
    const start = content.text.length;
    eachChild(node, visit);
    if (isControl) content.controlText += content.text.slice(start);
    content.text += gap;
  }
  eachChild(root, visit);
  return { ...content, text: maskCards(tidy(content.text)) };
}

/** A textarea's text is its first value, which may be secret. @param {Part | null | undefined} element */
export const textOf = (element) => (element && !closest(element, `${ignored},textarea`) ? contentOf(element).text : "");

/** Returns the name that the page's author has given. @param {Part} element */
export function labelOf(element) {
  const root = /** @type {any} */ (element.getRootNode());
  const ids = element.getAttribute("aria-labelledby")?.split(" ") ?? [];
  // A dropdown may list its own content, which is its value.
  const labels = ids.map((id) => root.getElementById?.(id)).filter((label) => element.role !== "combobox" || !element.contains(label));
  const labelledBy = tidy(labels.map(textOf).join(" "));
  return labelledBy || maskCards(tidy(element.getAttribute("aria-label")));
}

/** In a table of two columns, the first names the second. @param {any} cell */
function columnHeading(cell) {
  const heads = cell.closest("table")?.tHead?.rows[0]?.cells;
  return heads?.length > 2 && heads.length === cell.parentNode.cells.length && textOf(heads[cell.cellIndex]);
}

/** Returns the text that stands just before a field with no label, or above its column. @param {Part} field */
function textBefore(field) {
  for (const part of pathOf(field).slice(0, 5)) {
    const heading = part.localName === "td" && columnHeading(part);
    if (heading) return heading;
    /** @type {any} */
    let before = part.previousSibling;
    while (before && (before.nodeType === Node.COMMENT_NODE || (!tidy(before.textContent) && !before.matches?.(fields))))
      before = before.previousSibling;
    if (!before || before.ariaHidden === "true") continue;
    if (before.nodeType !== Node.ELEMENT_NODE) return withoutSecrets(before.data);
    // That text belongs to another control, or is the present choice of a dropdown.
    if (roleOf(before) || contentOf(before).hasControls) return "";
    if (isDisplayed(before) && (before.control || field.role !== "combobox" || part.offsetHeight >= 32)) return textOf(before);
  }
  return "";
}

/** Guesses what a picture means, from its own words or else from those of its code. @param {Part} element */
function iconName(element) {
  const parts = /** @type {Part[]} */ ([element, ...element.querySelectorAll("*")]).slice(0, 6).filter((part) => !part.closest(ignored));
  /** @param {string[]} names */
  const attributes = (...names) => parts.flatMap((part) => names.map((name) => part.getAttribute(name))).filter(Boolean);
  const [label] = attributes("aria-label", "alt", "title", "data-icon", "data-value", "name", "data-testid");
  const title = parts.find((part) => part.localName === "title")?.textContent;
  const code = attributes("class", "id", "src", "href");
  const icon = code.join(" ").match(/(?:icon|fa|bi|mdi|lucide)-+(?!solid|regular|button|only)([\w-]+)/)?.[1];
  return label || title || icon || code[0]?.replace(passingClasses, "").slice(-30) || "";
}

/** The browser's own `labels` searches the whole document for each field. @returns {(field: Part) => Part[]} */
export function indexLabels() {
  const roots = new Set();
  const labels = new Map();
  return (field) => {
    const root = /** @type {Part} */ (field.getRootNode());
    if (!roots.has(root)) {
      for (const label of root.querySelectorAll("label")) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }
    roots.add(root);
    return labels.get(field) ?? [];
  };
}

/** @param {Part} element @param {string} [role] */
export function nameOf(element, role = roleOf(element), labelsOf = indexLabels()) {
  const isField = element.localName === "input" || valueRoles.test(`${role}`);
  let name = isField && element.matches(dropdownInputs) ? "" : labelOf(element);
  if (!name && "labels" in element) name = tidy(labelsOf(element).map(textOf).join(" "));
  if (!name && isField && role === "button") name = element.value || element.alt || element.type;
  if (!name && isField) {
    const textAfter = /checkbox|radio/.test(element.type) && withoutSecrets(tidy(element.nextSibling?.nodeValue));
    const picture = /** @type {Part | undefined} */ (labelsOf(element)[0]?.querySelector("img"));
    name =
      element.title ||
      element.placeholder ||
      textAfter ||
      (picture && iconName(picture)) ||
      clip(tidy(textBefore(element)), guessLength) ||
      element.name ||
      element.id;
  }
  if (!name && !isField) name = contentOf(element).text || (element.role === "gridcell" ? "" : iconName(element));
  return clip(maskCards(tidy(name)));
}

/** Returns the row or card that an element is in. @param {Part} element */
export function rowOf(element) {
  const own = textOf(element);
  /** @param {Part} part */
  const isRepeated = (part) =>
    [part.previousElementSibling, part.nextElementSibling].some(
      (other) => other?.localName === part.localName && other.className === part.className,
    );
  const around = pathOf(parentOf(element));
  const row = around.find((part) => part.matches(rows) && textOf(part) !== own);
  if (row || element.matches(fields)) return row;
  return around.slice(0, 4).find((part) => isRepeated(part) && textOf(part) !== own);
}

/** Returns the words of an element's row, or the name of its region. @param {Part} element */
export function placeOf(element) {
  const titles = pathOf(element)
    .filter((part) => part.matches(regions))
    .map((region) => labelOf(region) || textOf(/** @type {Part} */ (region.querySelector(headings))));
  return clip(textOf(rowOf(element)) || titles.find(Boolean) || "");
}
