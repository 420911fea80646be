// Decides what this tab does about an open call. It reads nothing but its arguments, and changes nothing.

/** @import { Mark } from "../contract.js" */
/** @import { Call, Danger, Place } from "../embed.js" */

/**
 * How far this tab has got with a call.
 * @typedef {object} Progress
 * @property {"idle" | "running" | "posting" | "finished"} phase running begins with the request for the claim
 * @property {"unasked" | "asking" | "answered"} hook how far the confirm hook has got
 * @property {boolean} mine this tab approved or claimed it
 * @property {boolean} [isNew] its card has only just come
 * @property {number} failedClaims claims in a row that were refused or led to nothing
 * @property {number} [dueAt] that of the last step
 */

/** What this page has for the call's tool.
 * @typedef {{hasHandler: boolean, hasRender?: boolean, hasUndo?: boolean, asks?: boolean, danger?: Danger, grantable?: boolean}} LocalTool */

/**
 * @typedef {object} Tab
 * @property {number} now in milliseconds, like every time here
 * @property {string} [scope]
 * @property {Place} [place] the host's page and tab, in an embed
 * @property {Step} [held] what the run's binding to a page and tab makes of the call, if it holds it back
 * @property {boolean} toolsReady the modules have loaded
 * @property {boolean} hasConfirmHook
 * @property {boolean} paused by the host, or because the page has been left
 * @property {boolean} hidden
 * @property {boolean} leads it was the last to send, approve or claim in this thread
 * @property {boolean} blocked an earlier call of the step is open, or an afterResult callback is running
 * @property {number} noClaimsUntil the page may be navigating until then
 */

/**
 * @typedef {object} Step
 * @property {Mark} [mark] what to show on the card
 * @property {"confirm" | "claim" | "recover" | "visit"} [action] what to do now. recover posts what a closed tab has left in
 * storage, and visit tells the server which page this tab is on
 * @property {number} [dueAt] when to decide again, if nothing changes before
 * @property {boolean} [runsEarly] the handler need not wait for the answer to its claim
 * @property {boolean} [losesLead] another tab has approved or claimed the call
 * @property {boolean} [resetsHook] the call needs no approval now, so the hook is asked anew if it goes stale
 */

/** The least first. */
export const dangers = ["read", "write", "destructive"];
/** How long other tabs leave a call to the one that leads. */
export const leaderHeadStart = 800;
/** How long other tabs leave an undo to the one that asked. */
export const undoHeadStart = 5000;
/** How often a call that another tab holds is checked on. */
export const recoveryInterval = 2000;

/** The worse of the server's danger and this page's own. @param {Call} call @param {Partial<LocalTool>} tool */
export const dangerOf = (call, { danger = "read" }) => (dangers.indexOf(danger) > dangers.indexOf(call.danger) ? danger : call.danger);

/** Reports whether this page's declaration wants an approval that the call does not have. @param {Call} call @param {Partial<LocalTool>} tool */
export function pageWantsApproval(call, tool) {
  const danger = dangerOf(call, tool);
  const covered = call.granted && tool.grantable !== false && danger !== "destructive";
  return !call.approved && !covered && (!!tool.asks || danger !== call.danger);
}

/** Reports whether the card shows that a claim, which was the call's try number `tries`, has ended. A card from before the claim has fewer tries.
 * @param {{state?: string, tries: number}} card @param {number} tries */
export const claimHasEnded = (card, tries) =>
  card.state === "done" || card.tries > tries || (card.tries === tries && card.state !== "claimed");

/** @param {Call} call an open client or undo call @param {Progress} progress @param {LocalTool} tool @param {Tab} tab @returns {Step} */
export function nextStep(call, progress, tool, tab) {
  if (progress.phase === "posting") return { mark: "posting" };
  if (progress.phase !== "idle") return {};
  if (call.kind === "undo") return undoStep(call, progress, tool, tab);
  const losesLead = !progress.mine && (call.state === "claimed" || !!call.approved);
  if (call.state === "claimed") return { losesLead, ...watchOtherTab(progress, tab) };
  if (call.scope && call.scope !== tab.scope) return { losesLead, mark: "elsewhere" };
  if (!tab.toolsReady) return { losesLead };
  if (tab.held) return { losesLead, ...tab.held };
  if (call.state === "awaiting_approval" || pageWantsApproval(call, tool)) return { losesLead, ...seekApproval(call, progress, tab) };
  const leads = call.page ? call.page.tab === tab.place?.tab : tab.leads && !losesLead;
  const step = { losesLead, resetsHook: true, ...seekClaim(progress, tool, { ...tab, leads }) };
  // Only the tab that has just asked, and only on news: any other may be looking at an old card.
  return call.repeatable && progress.isNew && tab.leads && dangerOf(call, tool) === "read" ? { ...step, runsEarly: true } : step;
}

/** An undo is for the tab that asked for it. Another on the same page takes it only if that one does not.
 * @param {Call} call @param {Progress} progress @param {LocalTool} tool @param {Tab} tab @returns {Step} */
function undoStep(call, progress, tool, tab) {
  if (call.state === "claimed") return watchOtherTab(progress, tab);
  if (!tool.hasUndo || !isHere(call, tab) || tab.blocked || tab.paused) return {};
  const asked = progress.mine || (!!call.page && call.page.tab === tab.place?.tab);
  if (asked && !progress.failedClaims) return { action: "claim" };
  const dueAt = progress.dueAt ?? tab.now + undoHeadStart;
  return dueAt > tab.now ? { dueAt } : { action: "claim" };
}

/** Reports whether a tab is on a call's page and in its scope. @param {Pick<Call, "scope" | "page">} call @param {Pick<Tab, "scope" | "place">} tab */
export const isHere = ({ scope, page }, tab) => (!scope || scope === tab.scope) && (!page || page.id === tab.place?.id);

/** The tab that holds the claim may have been closed before it could say so. @param {Progress} progress @param {Tab} tab @returns {Step} */
function watchOtherTab({ dueAt }, { now }) {
  if (dueAt === undefined) return { dueAt: now + recoveryInterval };
  if (dueAt > now) return { dueAt };
  return { action: "recover", dueAt: now + recoveryInterval };
}

/** @param {Call} call @param {Progress} progress @param {Tab} tab @returns {Step} */
function seekApproval(call, { hook }, tab) {
  if (hook === "asking") return { mark: "confirming" };
  if (hook === "unasked" && tab.hasConfirmHook) {
    return tab.blocked || tab.paused || tab.hidden ? { mark: "queued" } : { mark: "confirming", action: "confirm" };
  }
  // The server's own card has the controls already.
  return call.state === "awaiting_approval" ? {} : { mark: "ask" };
}

/** @param {Progress} progress @param {LocalTool} tool @param {Tab} tab @returns {Step} */
function seekClaim(progress, tool, tab) {
  if (tab.paused) return { mark: "queued" };
  if (!tool.hasHandler) return { mark: tool.hasRender ? "picking" : "no-handler" };
  if (tab.blocked) return { mark: "queued" };
  const delay = claimDelay(progress, tab);
  const turnAt = delay ? (progress.dueAt ?? tab.now + delay) : 0;
  const dueAt = Math.max(turnAt, tab.noClaimsUntil);
  return dueAt > tab.now ? { dueAt } : { action: "claim" };
}

/** @param {Progress} progress @param {Tab} tab */
function claimDelay({ failedClaims }, { leads, hidden }) {
  if (failedClaims) return leaderHeadStart * 2 ** Math.min(failedClaims, 6);
  if (leads) return 0;
  return hidden ? 2 * leaderHeadStart : leaderHeadStart;
}
