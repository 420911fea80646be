// What each `do` of an action does.

import { beginHover, endHover } from "./css-hover.js";
import { drag } from "./drag.js";
import { changeFocus, click, fire, hover, press } from "./events.js";
import { check, fill, type } from "./fields.js";
import { join } from "./excerpts.js";
import { replaceChoices, select } from "./select.js";
import { quote } from "./text.js";
import { checkables, dropdownInputs, pathOf } from "./tree.js";

/** @import { Part, Verb, Work } from "./types.js" */

const longestWait = 10_000;

/** @param {Part} element @param {unknown} value @param {Work} work */
async function scroll(element, value = "down", work) {
  const way = `${value}`;
  const isSideways = /left|right/.test(way);
  /** @param {Part} part */
  const scrolls = (part) =>
    /auto|scroll/.test(getComputedStyle(part).overflow) &&
    (isSideways ? part.scrollWidth > part.clientWidth : part.scrollHeight > part.clientHeight);
  const box =
    pathOf(element).find((part) => part.localName !== "body" && scrolls(part)) ??
    /** @type {Part} */ (element.ownerDocument.scrollingElement);
  const size = /top|bottom/.test(way) ? box.scrollHeight : 0.9 * (isSideways ? box.clientWidth : box.clientHeight);
  const distance = Number(way) || (/up|top|left/.test(way) ? -size : size);
  // A list that draws its own scrollbar listens to the wheel.
  if (fire(element, "Wheel", "wheel", { [isSideways ? "deltaX" : "deltaY"]: distance })) {
    box.scrollBy({ [isSideways ? "left" : "top"]: distance, behavior: "instant" });
  }
  await work.pause(20);
}

/** @param {Part} _ @param {unknown} value milliseconds, or a text to wait for @param {Work} work */
async function wait(_, value = 1000, work) {
  const time = Number(value);
  const end = performance.now() + Math.min(time >= 0 ? time : Infinity, longestWait);
  while (performance.now() < end) {
    if (Number.isNaN(time) && join(work.read().lines).includes(`${value}`)) return;
    await work.pause(50);
  }
  if (Number.isNaN(time)) throw new Error(`${quote(value)} has not appeared`);
}

/** @type {Record<Verb, (element: Part, value: any, work: Work) => unknown>} */
export const verbs = {
  click(element, value) {
    click(element, value === "double" ? 2 : 1);
    endHover();
  },
  fill(element, value, work) {
    if (element.type === "select-multiple") return replaceChoices(element, value);
    if (element.matches(`select,${dropdownInputs}`)) return select(element, value, work);
    return element.matches(checkables) ? check(element, value, work) : fill(element, value, work);
  },
  type,
  select,
  check,
  press(element, keys) {
    changeFocus(element, "focus");
    const isLeft = press(element, `${keys}`);
    if (isLeft && /^(Control|Ctrl|Meta|Cmd)\+a$/i.test(keys) && element.matches(":read-write"))
      element.ownerDocument.execCommand("selectAll");
  },
  hover(element) {
    beginHover(element);
    hover(element);
  },
  drag,
  scroll,
  wait,
};
