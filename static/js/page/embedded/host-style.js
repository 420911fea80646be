// The look that an <errand-chat> element gives its frame.
import { storedTheme } from "../dom.js";

/** @typedef {import("../../runtime/types.js").HostState["style"]} Style */

/** Applies the element's style. @param {Style} style @param {Style} [before] the last one that it gave */
export function applyHostStyle(style, before) {
  if (JSON.stringify(style) === JSON.stringify(before)) return;
  const root = document.documentElement;
  const { scheme, ...properties } = style;
  // A scheme that is taken away goes back to the user's choice; one that never was leaves the theme alone.
  if (scheme || before?.scheme) {
    const forced = !!scheme && scheme !== "auto";
    root.classList.toggle("host-scheme", forced);
    root.dataset.theme = forced ? scheme : (storedTheme() ?? "");
  }
  for (const [name, value] of Object.entries(properties)) root.style.setProperty(`--${name}`, value ?? "");
}
