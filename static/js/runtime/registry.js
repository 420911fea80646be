// The one path of every client call, whoever handles it: read its card, confirm, claim, run, post.
// next-step.js decides what is to be done, and this file does it.

import { cardOf, openCards, readCard } from "./call-cards.js";
import { newClaim } from "./claims.js";
import { decisionWait, sleep } from "./http.js";
import { keepLoadingFeature, loadFeature } from "./load.js";
import { watchNavigation } from "./navigation.js";
import { claimHasEnded, dangerOf, nextStep, pageWantsApproval, recoveryInterval } from "./next-step.js";

/** @import { Page } from "../contract.js" */
/** @import { Call, Place } from "../embed.js" */
/** @import { Claim, Claims } from "./claims.js" */
/** @import { Host } from "./host.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Progress, Tab } from "./next-step.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Outcome, Rating, Ticket, Trip } from "./types.js" */

/**
 * What this tab knows of an open call beyond its card and its job.
 * @typedef {Omit<Progress, "phase"> & {
 *   question?: AbortController, approvalStored?: boolean, approvedOn?: Place, announced?: boolean, finished?: boolean,
 *   rating?: {input?: string, granted?: boolean, result?: Rating}
 * }} Note `question` tells the confirm hook that its answer is not needed any more. `approvalStored` holds until the
 * card shows the approval, which binds the call to `approvedOn`. `announced` says that the host knows that the call waits for the user.
 * `rating` is what the tool's gate functions have made of that input; it has no result while they run.
 */

/** A claim of this tab's. It goes on when another thread is opened. @typedef {{id: string, phase: "running" | "posting", stop: AbortController, tries: number}} Job */

/**
 * What a claim may start from, beside its ticket.
 * @typedef {object} Given
 * @property {string} [handedOver] the state that an earlier document left
 * @property {Outcome} [answer] that of a picker
 * @property {Call} [early] the call as its card shows it, to run while the claim is on its way
 * @property {{call: Call, claimed: Promise<Call | undefined>}} [carried] the call before makes the claim, with its result
 */

/** How often a running handler's claim is checked while its thread is not displayed. */
const claimCheckInterval = 2000;

/** @param {Page} page @param {Host} host @param {Identity} identity @param {Tools} tools @param {Claims} claims */
export function createRegistry(page, host, identity, tools, claims) {
  /** @type {Map<string, Note>} */
  const notes = new Map();
  /** @type {Set<Job>} */
  const jobs = new Set();
  const navigation = watchNavigation(() => jobs.size > 0, scan);
  /** The thread in which this tab last sent, approved or claimed. */
  let ledThread = "";
  let timer = 0;
  /** The step of the undo calls that this tab has asked for. */
  let askedUndo = 0;
  /** Draws the Undo buttons, once a call has been undoable. @type {Promise<() => void> | undefined} */
  let undoButtons;

  /** @param {string} id @returns {Note} */
  const noteOf = (id) => notes.get(id) ?? { hook: "unasked", mine: false, failedClaims: 0 };
  /** @param {string} id */
  const pathOf = (id) => `api/threads/${page.thread}/calls/${id}/`;

  /** Looks at every open call that is displayed, and takes each as far as it can go. */
  function scan() {
    clearTimeout(timer);
    const root = document.getElementById("thread");
    if (!identity.id || !root || root.dataset.thread !== page.thread) return;
    host.followTrip();
    for (const job of jobs) {
      const { state, tries = 0 } = cardOf(job.id)?.dataset ?? {};
      if (job.phase === "running" && claimHasEnded({ state, tries: Number(tries) }, job.tries)) job.stop.abort();
    }
    const closed = new Set(notes.keys());
    const busyQueues = new Set();
    let wakeAt = Infinity;
    for (const card of openCards()) {
      const call = readCard(card);
      const note = noteOf(call.id);
      note.isNew = !notes.has(call.id);
      notes.set(call.id, note);
      closed.delete(call.id);
      // The user may have moved before the card could show the approval.
      if (call.approved || (call.moved && note.approvedOn?.id === call.page?.id)) note.approvalStored = false;
      else if (note.approvalStored)
        Object.assign(call, { state: "ready", approved: true, moved: false, page: note.approvedOn ?? call.page });

      const inPage = call.kind === "client" || call.kind === "undo";
      const queue = call.kind === "undo" ? `undo ${call.page?.id}` : call.step;
      const tool = localTool(call, note, card.dataset.input);
      const mark = inPage ? takeStep(call, note, tool, busyQueues.has(queue)) : null;
      if (inPage) busyQueues.add(queue);
      if (mark !== "confirming") withdrawQuestion(note);
      page.mark(call.id, mark, dangerOf(call, tool));
      if (call.kind !== "undo") host.place?.paint(card, call, mark);
      wakeAt = Math.min(wakeAt, note.dueAt ?? Infinity);

      const needsUser = host.launcher?.needsUser(call, mark);
      if (needsUser && !note.announced) host.launcher?.open();
      note.announced = needsUser;
    }
    for (const id of closed) {
      page.mark(id, null);
      withdrawQuestion(noteOf(id));
      notes.delete(id);
    }
    if (wakeAt < Infinity) timer = setTimeout(scan, wakeAt - performance.now());
    if (root.querySelector("[data-undoable]")) drawUndoButtons();
  }

  async function drawUndoButtons() {
    undoButtons ??= keepLoadingFeature("undo").then(({ createUndo }) => createUndo(page, host, identity, tools, takeUndo));
    const draw = await undoButtons;
    draw();
  }

  /** @param {Call} undo as the server has just made it */
  function takeUndo(undo) {
    askedUndo = undo.step;
    scan();
  }

  /** Returns what this page has for a call. Its gate functions are asked once for each input, and again if a grant comes.
   * @param {Call} call @param {Note} note @param {string} [input] as JSON */
  function localTool(call, note, input) {
    const tool = tools.find(call.tool, call.id);
    const rate = call.kind === "client" && tool.rate;
    if (rate && (note.rating?.input !== input || (call.granted && !note.rating?.granted))) {
      /** @type {Note["rating"]} */
      const rating = { input, granted: call.granted };
      note.rating = rating;
      rate(call).then((result) => {
        rating.result = result;
        scan();
      });
    }
    const result = rate ? note.rating?.result : {};
    return { ...tool, hasHandler: !!tool.execute, grantable: tool.declaration?.grantable, ...result, isRating: !result };
  }

  /** Takes the next step of a call that runs in a page, and returns its mark.
   * @param {Call} call @param {Note} note @param {ReturnType<typeof localTool>} tool @param {boolean} behind an earlier call */
  function takeStep(call, note, tool, behind) {
    const job = [...jobs].find(({ id, stop }) => id === call.id && !stop.signal.aborted);
    const phase = job?.phase ?? (note.finished ? "finished" : "idle");
    const undo = call.kind === "undo";
    note.mine ||= undo && call.step === askedUndo;
    const step = nextStep(call, { ...note, phase }, tool, tabFor(call, tool, behind));
    note.dueAt = step.dueAt;
    if (step.losesLead) ledThread = "";
    if (step.resetsHook) note.hook = "unasked";
    if (step.action === "confirm") confirm(call, note);
    if (step.action === "claim") handle(note, newTicket(call.id, undo), { early: step.runsEarly ? call : undefined });
    if (step.action === "visit") host.place?.visit(call.id);
    if (step.action === "recover") claims.recover(/** @type {string} */ (identity.id), recoveryInterval);
    return step.mark ?? null;
  }

  /** @param {Call} call @param {{isRating: boolean}} tool @param {boolean} behind an earlier call @returns {Tab} */
  function tabFor(call, tool, behind) {
    return {
      now: performance.now(),
      scope: host.state?.scope,
      place: host.place?.current(),
      held: host.place?.hold(call),
      toolsReady: tools.ready() && !tool.isRating,
      hasConfirmHook: !!tools.confirmHook(),
      paused: !!host.state?.paused || navigation.isLeft,
      hidden: document.hidden,
      leads: ledThread === page.thread,
      blocked: behind || navigation.callbacks > 0,
      noClaimsUntil: navigation.noClaimsUntil,
    };
  }

  /** Returns the call after this one in its step, if this tab could claim it now. @param {Call} call */
  function claimableAfter(call) {
    const cards = openCards().filter(({ dataset }) => dataset.kind === "client" && Number(dataset.step) === call.step);
    const own = cards.findIndex(({ dataset }) => dataset.callId === call.id);
    const next = own >= 0 && cards[own + 1] && readCard(cards[own + 1]);
    return next && !isHandling(next.id) && isClaimable(next) ? next : undefined;
  }

  /** @param {Call} call the first open one of its step */
  function isClaimable(call) {
    const note = noteOf(call.id);
    const tool = localTool(call, note, note.rating?.input);
    return nextStep(call, { ...note, phase: "idle" }, tool, tabFor(call, tool, false)).action === "claim";
  }

  /** @param {Call} call @param {Note} note */
  async function confirm(call, note) {
    const hook = tools.confirmHook();
    const seen = `${cardOf(call.id)?.dataset.input}`;
    note.hook = "asking";
    note.question = new AbortController();
    const { signal } = note.question;
    // A hook that has answered is not told of its own decision.
    const answered = () => {
      note.question = undefined;
    };
    await loadFeature("confirm")
      .then((feature) => feature.confirm(hook, call, seen, signal, { approve, decline, answered }))
      .catch(page.undecided);
    if (signal.aborted) return;
    answered();
    note.hook = "answered";
    scan();
  }

  /** @param {string} id @param {string} seen @param {string | undefined} input @param {AbortSignal} signal @param {boolean} [grant] */
  const approve = (id, seen, input, signal, grant) =>
    postApproval([id], `${pathOf(id)}approve`, { grant, verbatim: { seen, input } }, signal);

  /** @param {{id: string, seen: string, input?: string}[]} calls @param {AbortSignal} signal */
  function approveAll(calls, signal) {
    const list = calls.map(({ id, seen, input }) => `{"id":${JSON.stringify(id)},"seen":${seen}${input ? `,"input":${input}` : ""}}`);
    const ids = calls.map(({ id }) => id);
    return postApproval(ids, `api/threads/${page.thread}/approve`, { verbatim: { calls: `[${list}]` } }, signal);
  }

  /** @param {string[]} ids @param {string} path @param {object} body @param {AbortSignal} signal */
  async function postApproval(ids, path, body, signal) {
    const approved = ids.map(noteOf);
    const { thread } = page;
    for (const note of approved) note.mine = true;
    const isBound = ids.map(cardOf).some((card) => card?.dataset.page && card.dataset.scope === host.state?.scope);
    const place = isBound ? host.place?.bind() : undefined;
    host.ask("userDirectsRun");
    await identity.request(path, { body: { ...body, page: place }, signal });
    // The click's gesture lasts a few seconds, so the claim does not wait for the stream.
    for (const note of approved) Object.assign(note, { approvedOn: place, approvalStored: true, failedClaims: 0 });
    ledThread = thread;
    scan();
  }

  /** @param {string} id @param {string | undefined} reason @param {AbortSignal} signal */
  async function decline(id, reason, signal) {
    const note = noteOf(id);
    await identity.request(`${pathOf(id)}decline`, { body: { reason }, signal });
    note.finished = true;
  }

  /** @param {string} call @param {boolean} [undo] @returns {Ticket} */
  function newTicket(call, undo) {
    const user = /** @type {string} */ (identity.id);
    return { user, thread: page.thread, call, path: pathOf(call), scope: host.state?.scope, claim: newClaim(), undo };
  }

  /** Takes up a claim that this tab's last document has handed over. @param {Trip} trip */
  const resume = ({ ticket, handedOver }) => handle(noteOf(ticket.call), ticket, { handedOver });

  /** Returns what goes with a result. On a trip, the page's tools and context follow with the arrival. */
  async function describePage() {
    const declared = host.place?.trip() ? {} : await tools.declare().catch(() => ({}));
    const trip = host.place?.trip();
    return trip ? { navigation: trip.id } : { ...declared, page: host.place?.current() };
  }

  /**
   * Claims a call, runs its handler and posts the result. Resolves to whether an output was stored.
   * @param {Note} note @param {Ticket} ticket
   * @param {Given} given
   */
  async function handle(note, ticket, { handedOver, answer, early, carried }) {
    const { call: id, user, thread, scope } = ticket;
    const resumed = handedOver !== undefined;
    const start = { ticket, handedOver, page: host.state?.page.key };
    const stillHere = () => identity.id === user && page.thread === thread && host.state?.scope === scope;
    const claim = claims.open(ticket, host.place?.current(), resumed);
    /** @type {Job} */
    const job = { id, phase: "running", stop: new AbortController(), tries: Infinity };
    const { signal } = job.stop;
    jobs.add(job);
    /** @type {PromiseWithResolvers<Call | undefined>} */
    const nextClaimed = Promise.withResolvers();
    /** @type {Call | undefined} */
    let next;

    async function take() {
      const call = await claim.take(carried?.claimed);
      // A claim that its own result has overtaken is no failure. One that was carried is simply made again.
      if (job.phase === "posting" || (carried && !call)) return undefined;
      note.mine = !!call;
      if (!ticket.undo) ledThread = call ? thread : "";
      if (call) {
        job.tries = call.tries ?? 1;
      } else {
        note.failedClaims++;
        note.approvalStored = false;
        job.stop.abort();
      }
      return call;
    }

    /** Begins to handle the step's next call, and returns its claim. @param {Call} call */
    function claimAfter(call) {
      const following = !answer && !resumed && stillHere() && claimableAfter(call);
      if (!following) return undefined;
      const nextTicket = newTicket(following.id);
      handle(noteOf(following.id), nextTicket, { carried: { call: following, claimed: nextClaimed.promise } });
      return { call: following.id, claim: nextTicket.claim };
    }

    try {
      const taking = take();
      const call = early ? { ...early, state: /** @type {const} */ ("claimed"), tries: 1 } : await taking;
      if (!call) return false;
      await claim.begin();

      // Anything may have changed while the claim was on its way.
      const tool = localTool(call, note, note.rating?.input);
      const allowed = carried
        ? isClaimable(carried.call)
        : resumed || (!host.state?.paused && !tool.isRating && !pageWantsApproval(call, tool));
      let execute = ticket.undo ? tool.undo : tool.execute;
      if (resumed) execute = host.tools?.execute;
      if (answer) execute = () => ({ outcome: Promise.resolve(answer), finish: async () => {} });
      const execution = allowed && stillHere() && !signal.aborted ? execute?.(call, signal, start) : undefined;
      const outcome = execution && (await watchClaim(job, claim, execution.outcome));
      if (!outcome || outcome.missing) {
        await taking;
        note.failedClaims = 1;
        await claim.giveBack();
        return false;
      }

      if (outcome.stayed) navigation.noClaimsUntil = 0;
      // A page that is being left has its requests cut off, so this error may say nothing of what happened.
      const navigationLeft = navigation.noClaimsUntil - performance.now();
      if (outcome.error && navigationLeft > 0) await sleep(navigationLeft);
      job.phase = "posting";
      if (outcome.after) navigation.callbacks++;
      scan();
      const report = await claim.report(
        outcome,
        async () => (stillHere() ? describePage() : {}),
        () => claimAfter(call),
      );
      const { stored } = report;
      next = report.next;
      // The claim may yet be granted, with no result to follow.
      if (early && !stored && !signal.aborted) taking.then(claim.giveBack);
      note.finished ||= stored;
      note.failedClaims = stored || signal.aborted ? 0 : 1;
      const finishing = execution.finish(stored).catch(console.error);
      if (outcome.after) await navigation.waitForCallback(finishing);
      return stored;
    } finally {
      navigation.lastHandledAt = performance.now();
      jobs.delete(job);
      nextClaimed.resolve(next);
      // A claimed call's handler starts first. The stream brings a scan right after.
      if (!next) scan();
    }
  }

  /** @param {string} id */
  const isHandling = (id) => [...jobs].some((job) => job.id === id);

  /** Gives a picker's call its result. Resolves to whether this was the one that was stored. @param {string} id @param {Outcome} answer */
  async function respond(id, answer) {
    const card = cardOf(id);
    const note = noteOf(id);
    const isReady = card?.dataset.state === "ready" || note.approvalStored;
    if (!card || !isReady || card.dataset.mark === "ask" || note.finished || isHandling(id)) return false;
    const call = readCard(card);
    const place = host.place?.current();
    // The user has answered here, so the run comes to this tab, as it does with an approval.
    if (call.page && call.page.id === place?.id && call.page.tab !== place.tab && !call.approved) {
      await approve(id, `${card.dataset.input}`, undefined, AbortSignal.timeout(decisionWait));
    }
    if (navigation.isLeft) return false;
    host.ask("userDirectsRun");
    return handle(note, newTicket(id), { answer });
  }

  return {
    scan,
    resume,
    respond,
    isHandling,
    leads: () => ledThread === page.thread,
    approve,
    approveAll,
    decline,
    /** @param {string} id @param {AbortSignal} signal */
    async skip(id, signal) {
      await identity.request(`${pathOf(id)}skip`, { body: {}, signal });
    },

    /** Gives this tab first go at the calls of the displayed thread, or takes that away. @param {boolean} leads */
    lead(leads) {
      ledThread = leads ? page.thread : "";
    },

    /** The page or its user is going. */
    leave() {
      claims.leave();
      for (const job of jobs) job.stop.abort();
      for (const note of notes.values()) withdrawQuestion(note);
      notes.clear();
      askedUndo = 0;
      ledThread = "";
    },
  };
}

/** Waits for a handler, and stops it if its claim ends meanwhile. Only the displayed thread has a stream to say so.
 * @param {Job} job @param {Claim} claim @param {Promise<Outcome>} outcome */
function watchClaim(job, claim, outcome) {
  const timer = setInterval(async () => {
    if (cardOf(job.id) || job.stop.signal.aborted) return;
    const stands = await claim.stands();
    if (!stands) job.stop.abort();
  }, claimCheckInterval);
  return outcome.finally(() => clearInterval(timer));
}

/** Aborts the confirm hook's signal. If the call needs a decision later, the hook is asked again. @param {Note} note */
function withdrawQuestion(note) {
  if (!note.question) return;
  note.question.abort();
  note.question = undefined;
  note.hook = "unasked";
}
