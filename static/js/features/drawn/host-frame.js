// The chat's end of a frame that the host page draws in. The chat makes it empty, and the host
// navigates it, which gives it the host's origin. ../host-cards.js is the other end.

import { $, make, say } from "../../page/dom.js";
import { sleep } from "../../runtime/http.js";
import { newKey } from "./keys.js";

/** @import { AskPainter, HostTheme } from "./types.js" */

/** What the host may navigate a frame to. No one of them works in every browser, and one that has failed is dropped. */
const schemes = new Set(["about", "blob"]);
const loadWait = 5000;
/** The tallest frame, in pixels. */
const maxHeight = 20_000;

/**
 * Gives the host a frame in the slot. Resolves to false if it can get into none.
 * @param {HTMLElement} slot @param {string} title @param {AskPainter} ask asks about this drawing
 */
export async function mountFrame(slot, title, ask) {
  for (const scheme of schemes) {
    const frame = make("iframe", { name: `errand-card-${newKey()}`, title });
    slot.replaceChildren(frame);
    const loading = new Promise((resolve) => frame.addEventListener("load", resolve));
    const navigated = await ask("navigateFrame", frame.name, scheme);
    const loaded = navigated && (await Promise.race([loading, sleep(loadWait)]));
    const entered = frame.isConnected && (await ask("enterFrame", title));
    if (entered || !frame.isConnected) return true;
    if (loaded) schemes.delete(scheme);
  }
  return false;
}

/**
 * Gives the host a frame in the slot, or else the slot a button that opens a sheet in the host's page.
 * @param {HTMLElement} slot @param {string} title @param {AskPainter} ask asks about this drawing
 */
export async function mountInHost(slot, title, ask) {
  const framed = await mountFrame(slot, title, ask);
  if (framed) return;
  const button = make("button", { type: "button", textContent: say("open_card"), ariaHasPopup: "dialog" });
  button.onclick = () => ask("openSheet", true).then(() => button.focus({ preventScroll: true }));
  slot.replaceChildren(button);
  await ask("makeSheet", title, say("close"));
}

/** @param {HTMLElement} slot @param {number} height */
export function resizeFrame(slot, height) {
  $("iframe", slot)?.style.setProperty("height", `${Math.min(height, maxHeight)}px`);
}

/** A frame is see-through only in its document's own scheme. Where that is not the chat's, the slot gets the host's background.
 * @param {HTMLElement} slot @param {HostTheme} theme */
export function applyTheme(slot, { scheme, background }) {
  $("iframe", slot)?.style.setProperty("color-scheme", scheme);
  slot.style.setProperty(
    "--backing",
    scheme === "light" ? `light-dark(transparent, ${background})` : `light-dark(${background}, transparent)`,
  );
}
