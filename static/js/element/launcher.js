// Draws the element: the panel for the frame, and the corner button with its count of unread answers.

import { add, emit } from "./dom.js";
import css from "./element.css";
import { storagePrefix } from "./storage.js";

/** @import { ErrandChatElement } from "../embed.js" */

// A constructed sheet needs no style-src from the host's CSP.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

const bubbleIcon = "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";
const crossIcon = "M6 6l12 12M18 6L6 18";

/** @param {ErrandChatElement} element */
export function createLauncher(element) {
  /** @type {import("../runtime/types.js").LauncherState} */
  let state = {};
  const root = element.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  const onclick = () => (state.open ? element.close() : element.open());
  const button = add(root, "button", { id: "launcher", part: /** @type {any} */ ("launcher"), onclick });
  const badge = add(button, "span");
  const icon = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const svg = button.appendChild(document.createElementNS(icon.namespaceURI, "svg"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.append(icon);
  const panel = add(root, "div", { part: /** @type {any} */ ("panel") });

  const storageKey = () => `${storagePrefix}launcher:${element.agent}:${element.id}`;

  function render() {
    const { launcher, scheme, accent, radius } = element;
    const label = element.label || "Chat";
    const { open = false, unread } = state;
    const ariaLabel = unread ? `${label}, ${unread} ${element.getAttribute("unread-label") ?? "unread"}` : label;
    Object.assign(button, { hidden: !launcher, ariaExpanded: open, ariaLabel });
    Object.assign(badge, { hidden: !unread, textContent: unread });
    Object.assign(panel, { className: launcher ? "floating" : "", inert: launcher && !open });
    icon.setAttribute("d", open ? crossIcon : bubbleIcon);
    for (const { style } of [button, panel]) {
      style.setProperty("--errand-accent", accent);
      style.setProperty("--errand-radius", radius);
      style.setProperty("--errand-scheme", scheme === "auto" ? null : scheme);
    }
  }

  /** Returns the whole state. @param {typeof state} [changes] */
  function store(changes) {
    Object.assign(state, changes);
    render();
    try {
      sessionStorage[storageKey()] = JSON.stringify(state);
    } catch {
      // Then it lasts as long as the page.
    }
    return state;
  }

  return {
    button,
    panel,
    render,
    store,
    /** Reports whether it is open, or has an answer to count or a run to follow. */
    isInUse: () => state.open || state.unread || state.awaited,

    restore() {
      try {
        state = JSON.parse(sessionStorage[storageKey()]);
      } catch {
        // Nothing is stored yet, or storage is blocked.
      }
      render();
    },

    /** @param {boolean} open */
    toggle(open) {
      if (open === !!state.open) return;
      store({ open, unread: 0 });
      emit(element, "toggle", { open });
    },
  };
}
