// Calls the render and preview of the host page's tools. The element loads it, so it runs in the host page.

import { methodOf } from "../shared/handler.js";
import { createPainter } from "./drawn/painter.js";
import { enterFrame, navigateFrame } from "./host-cards/frame.js";
import { createSheet } from "./host-cards/sheet.js";

/** @import { RPC } from "../shared/rpc.js" */

/**
 * Returns the methods that the chat calls. Each takes the key of a drawing or a preview first.
 * @param {HTMLIFrameElement} chat the element's frame
 * @param {RPC} rpc
 * @param {object} page
 * @param {(name: string) => unknown} page.findTool
 * @param {() => string} page.key says which page the host shows
 * @param {() => void} page.userActs
 */
export function createHostCards(chat, rpc, page) {
  /** The frames that are being navigated. @type {Map<number, Window>} */
  const navigated = new Map();
  /** What holds each drawing's element. @type {Map<number, {remove(): void, open?(focus: boolean): Promise<void>, close?(): void, setTitle?(title: string): void}>} */
  const holders = new Map();

  /** @param {string} event @param {any[]} args */
  function tell(event, ...args) {
    // What comes of an action is to be seen in the chat.
    if (event === "act") holders.get(args[0])?.close?.();
    return rpc.ask("card", event, ...args).catch(() => false);
  }

  const painter = createPainter({
    findRender: (name) => methodOf(page.findTool(name), "render"),
    findPreview: (name) => methodOf(page.findTool(name), "preview"),
    tell,
  });

  /** @param {number} key */
  function release(key) {
    holders.get(key)?.remove();
    holders.delete(key);
    navigated.delete(key);
  }

  return {
    ...painter,

    /** @param {number} key @param {string} name @param {string} scheme */
    async navigateFrame(key, name, scheme) {
      release(key);
      const frame = await navigateFrame(chat, name, scheme);
      if (frame) navigated.set(key, frame);
      return !!frame;
    },

    /** @param {number} key @param {string} title */
    async enterFrame(key, title) {
      const frame = navigated.get(key);
      const holder =
        frame && enterFrame(frame, title, painter.elementOf(key), (event, ...args) => tell(event, key, ...args), page.userActs);
      if (!holder) return false;
      holders.set(key, holder);
      await holder.styled;
      return true;
    },

    /** Names a spare frame for the card that has taken it. @param {number} key @param {string} title */
    setTitle: (key, title) => holders.get(key)?.setTitle?.(title),

    /** @param {number} key @param {string} title @param {string} closeLabel */
    makeSheet(key, title, closeLabel) {
      release(key);
      holders.set(key, createSheet(chat, title, closeLabel, painter.elementOf(key)));
    },

    /** Resolves once the sheet has closed again, or at once if the drawing has a frame. @param {number} key @param {boolean} focus */
    openSheet: (key, focus) => holders.get(key)?.open?.(focus),

    /** The page may change before the chat hears of it. @param {number} key @param {any} call @param {string} pageKey */
    beginPreview: (key, call, pageKey) => painter.beginPreview(key, call, () => page.key() === pageKey),

    /** @param {number} key */
    abort(key) {
      painter.abort(key);
      release(key);
    },

    abortAll() {
      painter.abortAll();
      for (const key of holders.keys()) release(key);
    },
  };
}
