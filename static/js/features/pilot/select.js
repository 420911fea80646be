// Chooses an option by its text: in a <select>, or in whatever opens when a custom dropdown is clicked.

import { announceChange, changeFocus, click, fire, press, setValue } from "./events.js";

import { optionsOf } from "./state.js";
import { choose, clip, quote, tidy } from "./text.js";
import { closest, dropdownInputs, focusedElement, holds, isDisplayed, isInPopup, pathOf } from "./tree.js";

/** @import { Item, Part, Work } from "./types.js" */

/** How often a long list is scrolled on in search of an option. */
const scrollSteps = 100;

/** How long a list gets to fade away. */
const fadeTime = 600;

/** The option that was last chosen in each dropdown. @type {WeakMap<Part, Part>} */
const lastChosen = new WeakMap();

/** Options are known by being new on the page, so a list that is closing must have gone first. @param {Part} control @param {Work} work */
async function outlastFading(control, work) {
  const option = lastChosen.get(control);
  const end = performance.now() + fadeTime;
  while (option && isDisplayed(option) && control.ariaExpanded === "false" && performance.now() < end) await work.pause(20);
}

/** @param {unknown} value @param {Iterable<string>} names */
const noSuchOption = (value, names) => new Error(`it has no option ${quote(value)}, but: ${clip([...names].join(", "), 1000)}`);

/** @param {Part} option */
const labelOf = (option) => tidy(option.label);

/** @param {Part} select */
const choicesOf = (select) => optionsOf(select).filter((option) => !option.matches(":disabled"));

/** @param {Part} select @param {unknown} value */
function findOption(select, value) {
  const options = choicesOf(select);
  const option = choose(options, labelOf, value);
  if (!option) throw noSuchOption(value, options.map(labelOf));
  return option;
}

/** Chooses just these options of a <select multiple>. @param {Part} select @param {unknown} value their texts, parted by commas */
export function replaceChoices(select, value) {
  const options = choicesOf(select);
  const labels = new Set(options.map(labelOf));
  const parts = tidy(value).split(/, ?/).filter(Boolean);
  const chosen = new Set();
  while (parts.length > 0) {
    // An option's own text may have commas.
    const last = parts.findLastIndex((_, index) => labels.has(parts.slice(0, index + 1).join(", ")));
    chosen.add(findOption(select, parts.splice(0, Math.max(last, 0) + 1).join(", ")));
  }
  for (const option of options) option.selected = chosen.has(option);
  announceChange(select);
}

/** @param {Part} field @param {unknown} value */
function search(field, value) {
  changeFocus(field, "focus");
  setValue(field, `${value}`);
  announceChange(field);
  press(field, "End");
}

/** Some dropdowns have their search box in the list that opens. @param {Part} element @param {Part} control */
const isSearchOfList = (element, control) =>
  element.matches("input:read-write:is([type=search],[role=searchbox],[aria-autocomplete])") &&
  !closest(element, "[data-errand~=confirm]") &&
  isInPopup(element, control);

/** @param {Part} control @param {unknown} value @param {Work} work */
export async function select(control, value, work) {
  if (control.localName === "select") {
    findOption(control, value).selected = true;
    return announceChange(control);
  }
  await outlastFading(control, work);
  const { items } = work.read();
  const before = new Set(items.map(({ element }) => element));
  const wasOpen = control.ariaExpanded === "true";
  /** @type {Item[]} */
  let options = [];
  const seen = new Set();

  /** Returns the option, if it is on display. Until the list is whole, only its exact name will do. @param {boolean} [isWhole] */
  function look(isWhole) {
    options = work
      .read()
      .items.filter(
        ({ element, role }) =>
          element !== control &&
          /option|menuitem|treeitem|clickable|text$|button|link/.test(role) &&
          (!before.has(element) || (wasOpen && (role === "option" || (role === "clickable" && isInPopup(element, control))))),
      );
    for (const { name } of options) seen.add(name);
    const proper = options.filter(({ role }) => role === "option");
    const option = choose(proper.length > 0 ? proper : options, ({ name }) => name, value);
    return isWhole || option?.name.length === tidy(value).length ? option : undefined;
  }

  async function lookPatiently() {
    await work.pause(0);
    const option = look();
    if (option) return option;
    await work.settle();
    return look();
  }

  async function scrollThrough() {
    const around = pathOf(options[options.length >> 1]?.element);
    const list = around.find((part) => part.scrollHeight > part.clientHeight + 20 && !holds(part, control));
    for (let steps = 0; list && steps < scrollSteps; steps++) {
      const top = list.scrollTop;
      list.scrollTop = steps ? top + list.clientHeight : 0;
      if (steps && list.scrollTop === top) break;
      fire(list, "", "scroll", { bubbles: false });
      await work.pause(20);
      const option = look();
      if (option) return option;
    }
    return look(true);
  }

  const takesOnlyKeys = control.matches(dropdownInputs);
  if (takesOnlyKeys) press(control, "ArrowDown");
  else if (!wasOpen) click(control);
  let option = look();
  const canSearch = !takesOnlyKeys && control.matches("input:read-write");
  if (!option && canSearch) {
    await work.pause(0);
    option = look();
  }
  if (!option && canSearch) search(control, value);
  option ??= await lookPatiently();
  const box = !option && !canSearch && work.read().items.find(({ element }) => !before.has(element) && isSearchOfList(element, control));
  if (box) {
    search(box.element, value);
    option = await lookPatiently();
  }
  option ??= await scrollThrough();
  if (!option) {
    if (takesOnlyKeys) press(focusedElement(), "Escape");
    else if (control.ariaExpanded === "true") press(control, "Escape");
    throw noSuchOption(value, seen);
  }
  work.permit(option.element);
  lastChosen.set(control, option.element);
  option.element.scrollIntoView({ block: "nearest" });
  // In a list of several choices, a second click would take it back.
  if (option.element.ariaSelected !== "true" || !option.element.closest("[aria-multiselectable=true]")) click(option.element);
  await work.pause(0);
  if (control.ariaExpanded !== "true") return;
  // Such a list also stays open. One that holds the focus may lie on a backdrop, which covers the rest of the form.
  const focused = focusedElement();
  if (closest(focused, "[role=listbox]")) {
    press(focused, "Escape");
  } else if (!work.selectsAgain) {
    // Any other closes when its field is left, or the mouse is pressed elsewhere.
    changeFocus(control, "blur");
    fire(control.ownerDocument.body, "Mouse", "mousedown");
  }
}
