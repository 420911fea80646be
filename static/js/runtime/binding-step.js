// Decides whether a call must wait because its run is bound to another page or tab. Only an embed has this rule.
// It reads nothing but its arguments, and changes nothing.

/** @import { Call, Place } from "../embed.js" */
/** @import { Step } from "./next-step.js" */

/**
 * @typedef {object} Whereabouts
 * @property {number} now in milliseconds
 * @property {Place} [place] the host's page and tab
 * @property {boolean} [onTrip] the server has yet to hear where a handler's navigation has ended
 * @property {boolean} [ownerSilent] the call is for another tab, which does not answer
 * @property {number} noVisitsUntil the last visit may not have reached the cards until then
 */

/** How often the tab that a call is for is asked whether it is still there. */
const ownerInterval = 1000;

/** Returns the step for a call that is not for this page and tab just now. @param {Call} call @param {Whereabouts} tab @returns {Step | undefined} */
export function heldByBinding(call, { place, onTrip, ownerSilent, noVisitsUntil, now }) {
  if (!call.page || !place) return undefined;
  const asking = call.state === "awaiting_approval";
  if (onTrip) return asking ? {} : { mark: "queued" };
  const ownTab = call.page.tab === place.tab;
  if (!ownTab && !ownerSilent) return { mark: asking ? undefined : "other-tab", dueAt: now + ownerInterval };
  if (call.danger === "read") return undefined;
  const away = call.page.id !== place.id;
  // Opening another tab is no move, so that tab has nothing to report of a call that asks anyway.
  const serverIsBehind = away !== !!call.moved && (ownTab || !asking || !away);
  if (serverIsBehind) return now < noVisitsUntil ? { dueAt: noVisitsUntil } : { action: "visit", dueAt: now + ownerInterval };
  // Only the built-in card names both pages, so the confirm hook is not asked.
  return away ? {} : undefined;
}
