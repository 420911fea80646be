// The host's end of a card's frame: taking it over from the chat, and keeping the chat told of its size.

import { sleep } from "../../runtime/http.js";
import { followHostStyles, isEmpty } from "./styles.js";

/** How long a frame that the chat has made may take to become known to this page's process. */
const findWait = 3000;
/** @type {string | undefined} */
let blobURL;

/** Gives a frame of the chat this page's origin. Resolves to its window, unless that is out of reach.
 * @param {HTMLIFrameElement} chat @param {string} name @param {string} scheme @returns {Promise<Window | undefined>} */
export async function navigateFrame(chat, name, scheme) {
  if (scheme === "blob") blobURL ??= URL.createObjectURL(new Blob(["<!doctype html>"], { type: "text/html" }));
  const deadline = performance.now() + findWait;
  while (performance.now() < deadline) {
    try {
      const frame = /** @type {any} */ (chat.contentWindow)[name];
      frame.location.replace(scheme === "blob" ? blobURL : "about:blank");
      return frame;
    } catch {
      await sleep(10);
    }
  }
  return undefined;
}

/** Empties a frame's document and returns it, or nothing if the browser keeps it sealed. @param {Window} frame */
function openDocument(frame) {
  try {
    // about:blank is in quirks mode. This ends that without writing a doctype, which Trusted Types would refuse.
    frame.document.open();
    frame.stop();
    return frame.document;
  } catch {
    return undefined;
  }
}

/**
 * Puts an element in a frame, with this page's styles. Returns nothing if the frame is sealed.
 * @param {Window} frame @param {string} title @param {HTMLElement} element
 * @param {(event: string, ...args: unknown[]) => void} tell tells the chat about this frame
 * @param {() => void} userActs
 */
export function enterFrame(frame, title, element, tell, userActs) {
  const inner = openDocument(frame);
  if (!inner) return undefined;
  const root = inner.createElement("html");
  root.append(inner.createElement("head"), inner.createElement("body"));
  inner.replaceChildren(root);
  inner.title = title;
  // Links and forms lead the page away, and not the card.
  const base = inner.head.appendChild(Object.assign(inner.createElement("base"), { target: "_top" }));
  if (document.querySelector("base[href]")) base.href = document.baseURI;

  const stop = new AbortController();
  const { signal } = stop;
  const styles = followHostStyles(inner, (theme) => tell("themed", theme), signal);
  inner.body.append(element);
  watchHeight(frame, (height) => tell("resized", height), styles.refresh, signal);
  for (const type of ["pointerdown", "keydown"]) frame.addEventListener(type, userActs, { capture: true, signal });

  function remove() {
    stop.abort();
    // The element outlives the frame, and would lose its listeners with it.
    if (element.ownerDocument === inner) document.adoptNode(element);
  }
  /** @param {PageTransitionEvent} event */
  function onLost({ persisted }) {
    if (persisted) return;
    remove();
    tell("frameLost");
  }
  frame.addEventListener("pagehide", onLost, { signal });
  return {
    styled: styles.loaded,
    remove,
    /** @param {string} text */
    setTitle(text) {
      inner.title = text;
    },
  };
}

/** @param {Window} frame @param {(height: number) => void} onHeight @param {() => void} onContent @param {AbortSignal} signal */
function watchHeight(frame, onHeight, onContent, signal) {
  const { documentElement: root, body } = frame.document;
  let told = 0;
  /** By how much the content was taller than the frame, unless it has changed since. */
  let lastExcess = NaN;

  function measure() {
    // Until the first draw, the chat's guess stands.
    if (!told && isEmpty(body)) return;
    const scrollbar = frame.innerHeight - root.clientHeight;
    const height = Math.ceil(Math.max(root.getBoundingClientRect().height, body.scrollHeight)) + scrollbar;
    const excess = height - frame.innerHeight;
    // Content that is sized by the viewport would outgrow the frame for ever.
    if (height === told || (excess > 0 && excess === lastExcess)) return;
    lastExcess = excess;
    told = height;
    onHeight(height);
  }

  const sizes = new /** @type {typeof window} */ (frame).ResizeObserver(measure);
  sizes.observe(body);
  // A browser may not lay out a frame that is out of sight, and so not notice its size.
  const changes = new MutationObserver(() => {
    lastExcess = NaN;
    onContent();
    measure();
  });
  changes.observe(body, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    changes.disconnect();
  });
}
