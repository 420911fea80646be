/** @import { ClientTools } from "../embed.js" */

let selected = "";

// Clicking into the composer, or on a button, drops the selection that the user is about to ask about.
document.addEventListener("selectionchange", () => {
  const focused = document.activeElement;
  if (focused?.matches("textarea, input")) return;
  const text = String(getSelection() ?? "");
  if (text || (document.hasFocus() && !focused?.matches("button, iframe, errand-chat"))) selected = text;
});

/** @type {ClientTools} */
export default {
  readSelectedText: {
    description: "Read the text that the user has selected in the page. It is empty if there is none.",
    danger: "read",
    idempotent: true,
    run: () => ({ text: selected }),
  },
};
