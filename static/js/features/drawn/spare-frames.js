// Keeps a screenful of the host page's frames ready, since one takes longer to make than a whole thread does to open.
// A spare frame has never been drawn in. It goes to one card and ends with it, so nothing passes from card to card.

import { $, body, make } from "../../page/dom.js";
import { applyTheme, mountFrame } from "./host-frame.js";
import { newKey } from "./keys.js";

/** @import { AskPainter, HostTheme } from "./types.js" */

/** The host knows a spare frame as a drawing with this key. @typedef {{key: number, slot: HTMLElement, ready?: boolean, theme?: HostTheme}} Spare */

/** The pixels that a card takes up before it is drawn. */
const cardHeight = 160;
const maxSpares = 6;

/** @param {AskPainter} askHost */
export function createSpareFrames(askHost) {
  /** By their key. @type {Map<unknown, Spare>} */
  const spares = new Map();
  const shelf = make("div", { className: "spare-frames", inert: true });

  async function add() {
    /** @type {Spare} */
    const spare = { key: newKey(), slot: shelf.appendChild(make("div", {})) };
    spares.set(spare.key, spare);
    spare.ready = await mountFrame(spare.slot, "", (method, ...args) => askHost(method, spare.key, ...args));
    if (!spare.ready) drop(spare.key);
  }

  /** @param {unknown} key */
  function drop(key) {
    const spare = spares.get(key);
    if (!spare) return;
    spares.delete(key);
    askHost("abort", key);
    spare.slot.remove();
  }

  return {
    drop,
    /** @param {number} key */
    find: (key) => spares.get(key),

    /** Makes the frames that are missing. @param {number} width that of a card, so that a spare measures its content rightly at once */
    async refill(width) {
      // Any other way of moving a frame loads it again.
      if (!("moveBefore" in shelf) || width === 0) return;
      if (!shelf.isConnected) body.append(shelf);
      shelf.style.width = `${width}px`;
      const wanted = Math.min(Math.ceil($("#scroller").clientHeight / cardHeight), maxSpares);
      await Promise.all(Array.from({ length: wanted - spares.size }, add));
    },

    count: () => [...spares.values()].filter(({ ready }) => ready).length,

    /** Hands over a frame, if one is ready. It stays out of sight until it is moved. */
    take() {
      const spare = [...spares.values()].find(({ ready }) => ready);
      spares.delete(spare?.key);
      return spare;
    },
  };
}

/** Moves a spare's frame into a card's slot, and returns it. @param {Spare} spare @param {HTMLElement} slot @param {string} title */
export function moveSpare(spare, slot, title) {
  const frame = $("iframe", spare.slot);
  frame.title = title;
  /** @type {any} */ (slot).moveBefore(frame, null);
  spare.slot.remove();
  if (spare.theme) applyTheme(slot, spare.theme);
  return frame;
}
