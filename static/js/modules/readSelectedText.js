/** @import { ClientTools } from "../embed.js" */

let selected = "";

// Clicking into the composer, or on a button, drops the selection that the user is about to ask about.
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (selection && !selection.isCollapsed) selected = String(selection);
  else if (document.hasFocus() && !document.activeElement?.matches("textarea, input, button, iframe, errand-chat")) selected = "";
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
