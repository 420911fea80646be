// Runs the actions of one page_act call in turn, and reports what they changed.

import { changesBetween, join, pageOf } from "./excerpts.js";
import { closePopup } from "./fields.js";
import { settle } from "./settle.js";
import { sleep } from "./sleep.js";
import { maskURL, quote } from "./text.js";
import { address, checkables, closest, ignored, pathOf } from "./tree.js";
import { beginEdit, endEdits, undoEdits } from "./undo.js";
import { requireEnabled, requireUsable } from "./usable.js";
import { verbs } from "./verbs.js";
import { watchPage } from "./watch.js";

/** @import { HandlerOptions } from "../../embed.js" */
/** @import { Sighting } from "./targets.js" */
/** @import { Action, Part, Reader, Work } from "./types.js" */
/** @import { Edit } from "./undo.js" */

/** How long a target gets to appear, or to come out from under a closing menu. */
const targetWait = 700;
/** How long a load gets to replace the page before it is taken for a download. */
const loadWait = 10_000;
/** How long a page's late timers are still held to a grant. */
const guardLasts = 1500;
const needsApproval = "this needs the user's approval, so make the call again";

/** Ends the watch of the last call, which may still be guarding. */
let endLastWatch = () => {};

/** The field that the last action wrote in, in this call or an earlier one. @type {Part | undefined} */
let lastWritten;

const route = () => location.pathname + location.hash;

/** Returns what the verbs need to work on the page. @param {Reader} reader @param {AbortSignal} signal */
function beginWork({ isSecret, nameOf, readOutline, valueOf }, signal) {
  endLastWatch();
  let userTookOver = false;
  const watch = watchPage(onUserInput, onInvalid);
  function onUserInput() {
    userTookOver = true;
    watch.end();
  }
  /** @param {Part} field */
  function onInvalid(field) {
    const name = nameOf(field);
    if (!closest(field, ignored)) watch.notes.push(`${quote(name)} is invalid. ${isSecret(field, name) ? "" : field.validationMessage}`);
  }
  endLastWatch = watch.end;
  /** @type {Work} */
  const work = {
    async pause(ms) {
      await sleep(ms);
      signal.throwIfAborted();
      if (userTookOver) throw new Error("the user has taken over the page, so ask them before you go on");
    },
    permit: requireEnabled,
    read: readOutline,
    readValue: valueOf,
    settle: () => settle(watch, work.pause, () => false),
  };
  return { watch, work, userTookOver: () => userTookOver };
}

/** @param {Edit[] | undefined} edits @param {Reader} reader @param {AbortSignal} signal */
export async function undo(edits, reader, signal) {
  const { watch, work } = beginWork(reader, signal);
  await undoEdits(edits, work).finally(watch.end);
}

/**
 * @param {Action[]} actions @param {(Sighting | undefined)[]} sightings of their targets @param {HandlerOptions} options @param {Reader} reader
 * @param {(isAside: boolean) => void} stepAside keeps the chat out of the way of an action
 */
export async function act(actions, sightings, { signal, approved, handOver }, reader, stepAside) {
  const { coversOption, findTarget, highlight, isCovered, isDownload, isMarkedSafe, keyOf, readOutline, refOf, unmasked, withoutSecrets } =
    reader;
  const { watch, work, userTookOver } = beginWork(reader, signal);
  const from = location.href;
  const fromRoute = route();
  const before = readOutline().lines;
  /** @type {Edit[]} */
  const edits = [];
  /** @type {{ran: number, notes?: string[], error?: string}} */
  const report = { ran: 0 };
  let ring = new AbortController();
  let stay = () => {};

  /** @param {Action} action @returns {Promise<Part>} */
  async function awaitTarget(action) {
    const end = performance.now() + (report.ran ? targetWait : targetWait / 2);
    for (;;) {
      try {
        const element = findTarget(action);
        requireUsable(element, action, reader);
        return element;
      } catch (/** @type {any} */ error) {
        const cover = error.cause;
        if (cover && lastWritten) {
          closePopup(lastWritten, cover);
          lastWritten = undefined;
        } else if (performance.now() > end) throw error;
      }
      await work.pause(20);
    }
  }

  /** @param {Part} element @param {Action} action */
  function requireAllowed(element, action) {
    if (!approved && !isCovered(element, action)) throw new Error(needsApproval);
    acceptRowChange(sightings.findLast((_, index) => index < report.ran && actions[index].do !== "wait"));
    const seen = sightings[report.ran];
    if (seen) reader.requireAsSeen(element, action, seen, report.ran === 0);
  }

  /** What an action does to the rows around it is expected, unless the next record has moved up into it. @param {Sighting} [seen] */
  function acceptRowChange(seen) {
    for (const other of sightings) {
      if (!seen?.row || !other?.row?.contains(seen.row)) continue;
      const key = keyOf(other.row);
      if (key !== other.nextKey) other.key = key;
    }
  }

  /** Reports whether the page shows more than the action's own effect, and no sign of being at work.
   * @param {import("./types.js").Line[]} lines as they were before the action @param {Part} element */
  function hasAnswered(lines, element) {
    const { changed, gone } = changesBetween(lines, readOutline().lines);
    const own = `[${refOf(element)}]`;
    if (
      /(…|\.\.\.)"?( |$)|\b(load|sav|work|process|redirect)ing|wait/im.test(changed) ||
      element.matches(":disabled") ||
      document.querySelector("[aria-busy=true]")
    )
      return false;
    return !!gone || changed.split("\n").some((line) => line && !(line.includes(own) && element.matches(":read-write")));
  }

  /** @param {Action} action */
  async function perform(action) {
    if (action.value === undefined && /fill|type|select|press/.test(action.do)) throw new Error("it needs a value");
    const element = await awaitTarget(action);
    work.to = action.do === "drag" && action.to ? findTarget({ do: "scroll", ref: action.to }) : undefined;
    const next = actions[report.ran + 1];
    work.selectsAgain = next?.do === "select" && next.ref === action.ref && next.name === action.name;
    requireAllowed(element, action);
    work.permit = (option) => {
      requireEnabled(option);
      if (approved || coversOption(option, element) || isMarkedSafe(option)) return;
      unmasked.add(element);
      throw new Error(needsApproval);
    };
    for (const part of pathOf(element)) watch.add(part.getRootNode());
    ring.abort();
    ring = new AbortController();
    highlight(element, ring.signal);

    const isEdit = /fill|type|select|check/.test(action.do) || (action.do === "click" && element.matches(checkables));
    const edit = isEdit ? beginEdit(element, work) : undefined;
    if (edit) edits.push(edit);
    const isLast = report.ran === actions.length - 1;
    const lines = report.ran && isLast ? readOutline().lines : before;
    const newWindow = action.do === "click" && closest(element, "a[target=_blank]");
    if (newWindow) watch.notes.push(`it opens a new window, which you cannot see and the browser may block: ${maskURL(newWindow.href)}`);
    watch.allowedURL = closest(element, "a[href]")?.href;
    watch.isGuarding = !approved && !isMarkedSafe(element);
    stay = await handOver({ ran: report.ran + 1, of: actions.length });
    // The user may have taken over meanwhile, which ends the guard.
    await work.pause(0);
    stepAside(action.do !== "wait");
    await verbs[action.do](element, action.value, work);
    lastWritten = /fill|type/.test(action.do) ? element : undefined;
    report.ran++;
    await work.pause(0);
    if (isLast || watch.requests > 0)
      await settle(watch, work.pause, () => !isLast || (action.do !== "hover" && hasAnswered(lines, element)));
    if (watch.hasBlocked) {
      report.ran--;
      unmasked.add(element);
      await edit?.restore(work);
      throw new Error(`it submits or leaves the site: ${needsApproval}`);
    }
    if (/fill|type/.test(action.do) && element.value === edit?.before && edit && `${action.value}` !== edit.before)
      watch.notes.push(`${quote(action.name)} still holds its old value`);
    await outlastLoad(action);
  }

  /** Returns only if this document stays. Otherwise the next one reports. @param {Action} action */
  async function outlastLoad({ name = "" }) {
    if (!watch.load) return;
    await handOver({ ran: report.ran, of: actions.length, notes: watch.notes.map(withoutSecrets) });
    const end = performance.now() + loadWait;
    /** @param {number} ms */
    async function isStillLoading(ms) {
      const until = performance.now() + ms;
      while (watch.load && performance.now() < until) await work.pause(50);
      return !!watch.load;
    }
    const isKnown = watch.load && !watch.load.isPost && (await isDownload(watch.load.url, name, isStillLoading));
    if (!isKnown) await isStillLoading(end - performance.now());
    if (!watch.load) return;
    watch.notes.push(`${isKnown ? "download" : "a download, or a page that is still loading"}: ${maskURL(watch.load.url)}`);
    watch.load = undefined;
    stay();
  }

  for (const [index, action] of actions.entries()) {
    try {
      // A router may show another record in the same elements.
      if (route() !== fromRoute) throw new Error("the page has changed");
      await perform(action);
    } catch (/** @type {any} */ error) {
      report.error = `action ${index + 1}, ${action.do} ${quote(action.name ?? "")}: ${error.message}`;
      break;
    }
  }
  stepAside(false);
  ring.abort();
  watch.isGuarding = false;
  if (!approved && watch.timers.size > 0) sleep(guardLasts).then(watch.end);
  else watch.end();

  const after = readOutline().lines;
  const changes = changesBetween(before, after);
  // With no change in sight, history.back() may be under way.
  if (!watch.load && (changes.changed || changes.gone)) stay();
  if (watch.notes.length > 0) report.notes = [...new Set(watch.notes)].map(withoutSecrets);
  report.error &&= withoutSecrets(report.error);
  // A link to "#" leads nowhere.
  const isNewPage = location.href.replace(/#$/, "") !== from.replace(/#$/, "");
  return {
    output: { ...report, ...(isNewPage ? { ...address(), ...pageOf(join(after)) } : changes) },
    // What has been sent is not taken back by putting the fields back.
    edits: isNewPage || watch.hasSubmitted ? [] : endEdits(edits, work),
    userTookOver: userTookOver(),
  };
}
