// The finished calls that came with the thread, as views/last_calls.go chose them.

import { $ } from "../../page/dom.js";

/** @import { Call } from "../../embed.js" */

/** Returns a whole call, if the page has it. Each caller gets a copy of its own. @param {string} id @returns {Call | undefined} */
export function findLastCall(id) {
  /** @type {Call[]} */
  const calls = JSON.parse($("#thread").dataset.lastCalls ?? "[]");
  return calls.find((call) => call.id === id);
}
