/** @import { ClientTools } from "../embed.js" */

/** @type {ClientTools} */
export default {
  setTheme: {
    description: "Switch the page's colour theme. With auto it follows the user's system.",
    inputSchema: { type: "object", properties: { theme: { type: "string", enum: ["light", "dark", "auto"] } }, required: ["theme"] },
    idempotent: true,
    run({ theme }) {
      const { dataset } = document.documentElement;
      if (theme === "auto") delete dataset.theme;
      else dataset.theme = theme;
      return { theme };
    },
  },
};
