// Finds the displayed cards, and reads their calls.

/** @import { Call } from "../embed.js" */

/** @param {string} id */
export const cardOf = (id) => /** @type {HTMLElement | null} */ (document.querySelector(`#thread [data-call-id="${CSS.escape(id)}"]`));

export const openCards = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#thread [data-call-id]:not([data-state=done], [data-state=streaming])")]);

/** @param {HTMLElement} card @returns {Call} */
export function readCard({ dataset }) {
  const { callId: id, tool, input = "{}", state, danger, kind, lane, step, scope, page } = dataset;
  return /** @type {Call} */ ({
    id,
    tool,
    state,
    danger,
    kind,
    lane,
    scope,
    step: Number(step),
    input: kind === "client" ? JSON.parse(input) : undefined,
    approved: "approved" in dataset,
    stale: "stale" in dataset,
    moved: "moved" in dataset,
    granted: "granted" in dataset,
    repeatable: "repeatable" in dataset,
    page: page && JSON.parse(page),
  });
}
