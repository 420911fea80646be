// A control's value and state, as the outline gives them.

import { contentOf, labelOf, textOf, valueRoles } from "./names.js";
import { isSecret, withoutSecrets } from "./secrets.js";
import { clip, quote, tidy } from "./text.js";
import { dropdownInputs, ignored, isStandIn } from "./tree.js";

/** @import { Item, Part } from "./types.js" */

const valueLength = 2000;
const optionsListed = 25;
/** Each is a word of the outline, and with `aria-` the attribute that says so. */
const flags = ["selected", "expanded", "required", "invalid", "readonly", "disabled", "multiple"];

/** @param {Part} element */
export const isChecked = (element) =>
  element.localName === "input" ? element.checked : (element.ariaChecked ?? element.ariaPressed) === "true";

/** @param {Part} select @returns {Part[]} */
export const optionsOf = (select) => [...select.options].filter((option) => !option.hidden && !option.closest(ignored));

/** @param {Part} element @returns {string} */
export function valueOf(element) {
  if (element.localName === "select")
    return optionsOf(element)
      .flatMap((option) => (option.selected ? option.label : []))
      .join(", ");
  if (isStandIn(element)) return "";
  if (element.matches(dropdownInputs)) return labelOf(element);
  if (element.matches("input,textarea")) return element.value;
  if (element.isContentEditable && !element.querySelector(ignored)) return element.innerText.trim();
  const shown = /** @type {Part | null} */ (element.querySelector("[role=textbox]"));
  return element.ariaValueText ?? element.ariaValueNow ?? (contentOf(element, valueLength).text || textOf(shown));
}

/** @param {Item} item @param {boolean} inRow where room is short */
export function stateOf({ element, role, name }, inRow) {
  const words = [];
  if (valueRoles.test(role)) {
    if (isSecret(element, name)) return " secret";
    const value = withoutSecrets(valueOf(element));
    if (value) words.push(`= ${quote(clip(value, valueLength))}`);
    if (/date|time|month|week|color/.test(element.type)) words.push(element.type);
    if (!value && element.placeholder && element.placeholder !== name) words.push(`placeholder ${quote(element.placeholder)}`);
    if (role === "slider") words.push(`${element.ariaValueMin ?? (element.min || 0)}..${element.ariaValueMax ?? (element.max || 100)}`);
  }
  if (isChecked(element)) words.push("checked");
  else if (/checkbox|switch/.test(role) && !inRow) words.push("unchecked");
  for (const flag of flags) {
    const value = element.getAttribute(`aria-${flag}`);
    if (value === "true" || element.hasAttribute(flag)) words.push(flag);
    else if (value && flag === "expanded") words.push("collapsed");
  }
  if (element.ariaSort?.endsWith("ing")) words.push(element.ariaSort);
  if (element.localName === "summary") words.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  // Last, so that no other word is read as a part of an option.
  if (element.localName === "select" && !inRow) {
    const labels = optionsOf(element).map((option) => tidy(option.label));
    words.push(`options: ${labels.slice(0, optionsListed).join(", ")}${labels.length > optionsListed ? ", …" : ""}`);
  }
  return words.map((word) => ` ${word}`).join("");
}
