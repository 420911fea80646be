// Draws a ring around an element, and a note beside it. Styles are set as properties, which any CSP allows.

import { faceOf } from "./targets.js";
import { boxOf, isDisplayed, isUnderChat } from "./tree.js";

/** @import { Part } from "./types.js" */

const gap = 4;
const noteWidth = 280;

/** The top layer puts it above a modal dialog too. @param {string} style @param {string} [text] */
function addLayer(style, text = "") {
  const layer = Object.assign(document.createElement("div"), { popover: "manual", textContent: text });
  layer.dataset.errand = "ignore";
  layer.style.cssText = `all:initial;position:fixed;box-sizing:border-box;pointer-events:none;border-radius:6px;box-shadow:0 0 0 2px #fff;${style}`;
  document.body.append(layer);
  layer.showPopover();
  return layer;
}

/** Returns a clip path that keeps a ring off the chat, which may lie over a part of it. @param {DOMRect} ring */
function pathAroundChat(ring) {
  const chat = /** @type {Part | undefined} */ (document.querySelector("errand-chat")?.shadowRoot?.querySelector("iframe"));
  if (!chat || !isDisplayed(chat)) return "none";
  /** @param {{x: number, y: number, width: number, height: number}} box */
  const around = ({ x, y, width, height }) => `M${x - ring.x} ${y - ring.y}h${width}v${height}h${-width}z`;
  return `path(evenodd,"${around({ x: 0, y: 0, width: innerWidth, height: innerHeight })}${around(boxOf(chat))}")`;
}

/** @param {Part} element @param {AbortSignal} signal takes it away @param {string} [note] */
export function highlight(element, signal, note) {
  if (signal.aborted || element === document.body) return;
  const ring = addLayer("outline:3px solid #4f46e5;outline-offset:2px");
  const label = note
    ? addLayer(`max-width:${noteWidth}px;padding:8px 12px;font:14px/1.4 system-ui;background:#4f46e5;color:#fff`, note)
    : undefined;
  if (label) Object.assign(label, { role: "status", dir: "auto" });
  let frame = 0;

  function follow() {
    const box = boxOf(faceOf(element));
    const { x, y, width, height, bottom } = box;
    Object.assign(ring.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${height}px`,
      clipPath: pathAroundChat(box),
      opacity: width && !isUnderChat(box) ? 1 : 0,
    });
    if (label) {
      const fitsBelow = bottom + label.offsetHeight + 3 * gap < innerHeight;
      const top = fitsBelow ? bottom + 3 * gap : y - label.offsetHeight - 3 * gap;
      const left = Math.min(x, innerWidth - noteWidth - gap);
      Object.assign(label.style, { left: `${Math.max(gap, left)}px`, top: `${Math.max(gap, top)}px` });
    }
    frame = requestAnimationFrame(follow);
  }
  follow();
  signal.addEventListener("abort", () => {
    cancelAnimationFrame(frame);
    ring.remove();
    label?.remove();
  });
}
