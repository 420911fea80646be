/** @import { ClientTools } from "../embed.js" */

/** The way that is left on plain http, and in a frame without `allow="clipboard-write"`. @param {string} text */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("the browser refused: copying needs a click on Approve in this tab");
}

/** @type {ClientTools} */
export default {
  copyToClipboard: {
    description: "Put text on the user's clipboard.",
    inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
    needsApproval: true,
    async run({ text }) {
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        copyByCommand(text);
      }
      return { copied: true };
    },
  },
};
