// Ends a trip: waits for the page that it has led to, and gives the server that page's tools and context.

import { sleep } from "../../runtime/http.js";

/** @import { Host } from "../../runtime/host.js" */
/** @import { HostState, Trip } from "../../runtime/types.js" */
/** @import { HostPlace } from "./place.js" */

/**
 * What the runtime does for a trip.
 * @typedef {object} Follower
 * @property {() => Promise<object>} declare
 * @property {import("../../runtime/claims.js").Claims} claims
 * @property {(trip: Trip) => void} resume takes up a claim that was handed over
 */

const lookInterval = 100;
/** How long a page that is paused, loading or ever changing its tools is waited for. */
const longestWait = 8000;

/** Returns how long a page must stay as it is, in case it has more tools to register. @param {Trip} trip @param {HostState} state */
function quietNeeded(trip, { tools }) {
  if (trip.moves === 0) return 300;
  return tools.length > 0 ? 1000 : 3000;
}

/** Returns a function that ends the displayed thread's trip, if there is one. @param {Host} host @param {HostPlace} place @param {Follower} follower */
export function followTrips(host, place, { declare, claims, resume }) {
  const state = () => /** @type {HostState} */ (host.state);
  let following = false;

  /** Resolves once the page has settled, or the trip is no longer this frame's to end. */
  async function settled() {
    let seen = "";
    let idleSince = performance.now();
    let quietSince = idleSince;
    for (let trip = place.trip(); trip; trip = place.trip()) {
      const { page, paused, tools } = state();
      const now = performance.now();
      const looks = JSON.stringify([page.key, trip.moves, tools]);
      if (trip.busy) idleSince = now;
      if (trip.busy || paused || (page.loading && trip.moves > 0) || looks !== seen) quietSince = now;
      seen = looks;
      if (now > quietSince + quietNeeded(trip, state()) || now > idleSince + longestWait) return;
      await sleep(lookInterval);
      // A tool that is added to the same object is announced by nothing.
      await host.ask("publish");
    }
  }

  async function arrive() {
    await settled();
    const moves = place.trip()?.moves;
    const declared = await declare().catch(() => ({}));
    const trip = place.trip();
    if (!trip || trip.busy || trip.moves !== moves) return;
    const { ticket, byHandler, unfinished } = trip;
    const { scope } = state();
    const body = { ...declared, claim: ticket.claim, navigation: trip.id, byHandler, unfinished, scope, page: place.bind() };
    // A refusal means that the run has ended meanwhile.
    await claims.post(ticket.user, { path: `${ticket.path}arrive`, body }).catch(() => {});
    await host.ask("endTrip", trip);
    if (trip.handedOver === undefined) return;
    if (byHandler && scope === ticket.scope) resume(trip);
    else claims.open(ticket, undefined, true).giveBack();
  }

  return async () => {
    if (following) return;
    following = true;
    try {
      while (place.trip()) await arrive();
    } finally {
      following = false;
    }
  };
}
