// Holds claims back while a handler may be taking the page elsewhere, so that the next page gets the next call.

import { sleep } from "./http.js";

/** How long claims wait for a handler's navigation to begin. */
const startWait = 1000;
/** How long they wait for it to end. */
const endWait = 15_000;

/** @param {() => boolean} isHandling @param {() => void} onReturn is called when the page is shown again */
export function watchNavigation(isHandling, onReturn) {
  const navigation = {
    noClaimsUntil: 0,
    /** A page goes on for a moment after it is left, but nothing would release a claim that it made then. */
    isLeft: false,
    /** How many calls have an afterResult callback to come or under way. */
    callbacks: 0,
    lastHandledAt: -Infinity,

    /** Takes one of `callbacks` off, once it is done. @param {Promise<unknown>} done */
    async waitForCallback(done) {
      await Promise.race([done, sleep(endWait)]);
      navigation.noClaimsUntil = Math.max(navigation.noClaimsUntil, performance.now() + startWait);
      navigation.callbacks--;
    },
  };
  // A frame hears this when its host is left, too. At other times it may be just a download.
  addEventListener("beforeunload", () => {
    const now = performance.now();
    if (isHandling() || now < navigation.lastHandledAt + startWait) navigation.noClaimsUntil = now + endWait;
  });
  addEventListener("pagehide", () => {
    navigation.isLeft = true;
  });
  addEventListener("pageshow", () => {
    navigation.isLeft = false;
    navigation.noClaimsUntil = 0;
    onReturn();
  });
  return navigation;
}
