// Holds back the first layout of a thread until its last cards have their heights.
// A layout with guessed heights would keep the true ones waiting, and the cards would then jump.

import { $ } from "../../page/dom.js";
import { sleep } from "../../runtime/http.js";

/** How long a thread may wait for the heights. */
const maxWait = 50;

export function watchFirstLayout() {
  const thread = $("#thread");
  /** The part that the thread began with when it was last painted. */
  let painted = thread.firstElementChild;
  function notePainted() {
    painted = thread.firstElementChild;
  }
  new MutationObserver(() => requestAnimationFrame(notePainted)).observe(thread, { childList: true });

  return {
    /** Does nothing to a thread that is in sight already, since that would blink. @param {Promise<unknown>} sized */
    async holdUntil(sized) {
      if (thread.firstElementChild === painted) return;
      thread.style.contentVisibility = "hidden";
      await Promise.race([sized.catch(() => {}), sleep(maxWait)]);
      thread.style.contentVisibility = "";
    },
  };
}
