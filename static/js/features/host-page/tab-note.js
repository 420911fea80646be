// What a tab keeps from one document to the next. It is in sessionStorage only between the two:
// a duplicate of the tab gets a copy of that storage, and must not pass for the tab.

import { openChannel } from "../../shared/channel.js";

/** @import { Trip } from "../../runtime/types.js" */

const storageKey = `errand:${new URL("../../../", import.meta.url)}:tab`;

/** The Navigation API, where the browser has it. @type {any} */
export const navigationAPI = /** @type {any} */ (window).navigation;

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** `threads` holds the thread that each element last displayed. @type {{id: string, threads: Record<string, string>, trip?: Trip}} */
export const tabNote = { id: randomId(), threads: {} };

/** A page without the chat that stays for longer has waited for the user, and is no redirect. */
const redirectTakes = 2000;

/** A note that is taken up sooner has not been copied meanwhile. To ask anyway would drop the last page from the back/forward cache. */
const duplicatingTakes = 2000;

const otherTabs = openChannel(storageKey);

/**
 * Reports whether this document came straight after the one that left a note, or after one that redirected.
 * @param {string} key of that one's history entry @param {number} gap from when it was left until this one was asked for
 */
function comesAfter(key, gap) {
  const soon = gap < redirectTakes;
  if (!navigationAPI?.activation) return soon;
  const { from, entry, navigationType } = navigationAPI.activation;
  // The user may have used the page's router before this script loaded.
  if (entry.key !== navigationAPI.currentEntry.key && navigator.userActivation.hasBeenActive) return false;
  const previous = navigationAPI.entries()[navigationAPI.currentEntry.index - 1];
  return from.key === key || (soon && navigationType === "replace" && previous?.key === key);
}

/** Takes up what the tab's last document has left. @param {number} askedForAt when the browser was asked for this one, by the wall clock */
export function takeTabNote(askedForAt) {
  tabNote.trip = undefined;
  try {
    const { entry, leftAt, ...left } = JSON.parse(sessionStorage[storageKey]);
    sessionStorage.removeItem(storageKey);
    const activation = navigationAPI?.activation;
    // The tab may have been duplicated while it showed a page without the chat.
    if (activation && !activation.from) return;
    Object.assign(tabNote, left);
    const isNext = comesAfter(entry, askedForAt - leftAt);
    if (!isNext) tabNote.trip = undefined;
    // Or it was duplicated on such a page, and has gone on from there. A sleeping launcher leaves the note in storage too.
    const mayHaveSlept = !tabNote.trip && Date.now() - askedForAt > duplicatingTakes;
    if (!isNext || mayHaveSlept) otherTabs.postMessage({ asked: tabNote.id });
  } catch {
    // Nothing was left, or storage is blocked.
  }
}

/** Leaves an id to the tab that had it first. @param {() => void} onNewId */
export function keepTabIdUnique(onNewId) {
  otherTabs.onmessage = ({ data: { asked, taken } }) => {
    if (asked === tabNote.id) otherTabs.postMessage({ taken: asked });
    if (taken !== tabNote.id) return;
    tabNote.id = randomId();
    onNewId();
  };
}

/** Calls back when this tab's last document leaves its note late, as it may when this one comes from the back/forward cache. @param {() => void} callback */
export function onLateTabNote(callback) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === storageKey && newValue?.includes(tabNote.id) && sessionStorage[storageKey]) callback();
  });
}

export function leaveTabNote() {
  try {
    sessionStorage[storageKey] = JSON.stringify({ ...tabNote, entry: navigationAPI?.currentEntry?.key, leftAt: Date.now() });
  } catch {
    // Then the next document counts as another tab.
  }
}
