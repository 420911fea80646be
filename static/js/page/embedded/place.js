// Which page of the host this frame is on, and in which tab. Of the page's URL the server gets only a digest.

import { heldByBinding } from "../../runtime/binding-step.js";
import { openChannel } from "../../shared/channel.js";
import { createExplanations } from "./explanations.js";
import { paintMove, rememberPage } from "./move-notice.js";
import { sha256 } from "./sha256.js";

/** @import { Mark, Page } from "../../contract.js" */
/** @import { Call, Place } from "../../embed.js" */
/** @import { Host } from "../../runtime/host.js" */
/** @import { Identity } from "../../runtime/identity.js" */
/** @import { Step } from "../../runtime/next-step.js" */
/** @import { HostState } from "../../runtime/types.js" */

/**
 * @typedef {object} HostPlace
 * @property {() => Place} current
 * @property {() => HostState["trip"]} trip returns the tab's trip, if it is one of the displayed thread's
 * @property {() => Place} bind returns this place for a command that may bind a run to it, and keeps the way back
 * @property {(call: Call) => Step | undefined} hold returns the step for a call that is not for this page and tab just now
 * @property {(call: string) => void} visit tells the server which page this tab is on while a call waits
 * @property {(card: HTMLElement, call: Call, mark: Mark | null) => void} paint says on a card what its call will do, and if it is for another page
 */

/** How long another tab gets to answer. The server has a wait of its own before it lets a run change tabs. */
const answerWait = 3000;
const visitInterval = 1000;

/** @param {Host} host @param {Identity} identity @param {Page} page @returns {HostPlace} */
export function createPlace(host, identity, page) {
  const state = () => /** @type {HostState} */ (host.state);
  let digested = { key: "", id: "" };
  let noVisitsUntil = 0;

  /** @returns {Place} */
  function current() {
    const { key, title } = state().page;
    if (key !== digested.key) digested = { key, id: sha256(key).slice(0, 32) };
    // Some apps give a page its address as a title.
    const { host: site, pathname } = new URL(state().page.url);
    return { id: digested.id, title: title.includes(site + pathname) ? "" : title.slice(0, 200), tab: state().tab.id };
  }

  const explain = createExplanations(host);
  const tabs = openChannel("errand-tabs");
  /** Since when each tab has owed an answer. @type {Map<string, number>} */
  const askedAt = new Map();
  tabs.onmessage = ({ data: { asked, thread, answered } }) => {
    askedAt.delete(answered);
    if (asked && asked === host.state?.tab.id && thread === page.thread) tabs.postMessage({ answered: asked });
  };

  /** Asks whether a tab still displays this thread, and reports whether it has long failed to answer. @param {string} tab */
  function isSilent(tab) {
    const since = askedAt.get(tab) ?? performance.now();
    askedAt.set(tab, since);
    tabs.postMessage({ asked: tab, thread: page.thread });
    return performance.now() > since + answerWait;
  }

  function trip() {
    const { trip } = state();
    return trip?.ticket.thread === page.thread && trip.ticket.user === identity.id ? trip : undefined;
  }

  return {
    current,
    trip,

    bind() {
      const place = current();
      rememberPage(host, `${identity.id}`, place.id);
      return place;
    },

    hold(call) {
      const place = current();
      const ownerSilent = call.page && call.page.tab !== place.tab && isSilent(call.page.tab);
      return heldByBinding(call, { now: performance.now(), place, onTrip: !!trip(), ownerSilent, noVisitsUntil });
    },

    // The card shows what comes of it. If nothing does, the next step is another visit.
    visit(call) {
      noVisitsUntil = performance.now() + visitInterval;
      identity.request(`api/threads/${page.thread}/calls/${call}/visit`, { body: { page: current() } }).catch(() => {});
    },

    paint(card, call, mark) {
      explain(card, call, current());
      paintMove(card, call, mark, current(), host, `${identity.id}`);
    },
  };
}
