import assert from "node:assert/strict";
import { test } from "node:test";
import { heldByBinding } from "./binding-step.js";
import { claimHasEnded, dangerOf, nextStep, undoHeadStart } from "./next-step.js";

const now = 10_000;

/** Decides about a ready call in a leading tab that has its handler, but for the changes. Frozen input holds it to being pure. */
function decide({ call, progress, tool, tab } = {}) {
  const held = heldByBinding(Object.freeze({ state: "ready", danger: "write", ...call }), Object.freeze({ now, ...tab }));
  const step = nextStep(
    Object.freeze({ state: "ready", danger: "write", ...call }),
    Object.freeze({ phase: "idle", hook: "unasked", mine: false, failedClaims: 0, ...progress }),
    Object.freeze({ hasHandler: true, ...tool }),
    Object.freeze({ now, scope: "here", toolsReady: true, leads: true, noClaimsUntil: 0, held, ...tab }),
  );
  return Object.fromEntries(Object.entries(step).filter(([, value]) => value));
}

const gated = { state: "awaiting_approval" };
const withHook = { hasConfirmHook: true };
const claim = { action: "claim", resetsHook: true };
const claimIn = (ms) => ({ dueAt: now + ms, resetsHook: true });
const queued = { mark: "queued", resetsHook: true };

/** A call for page a in tab 1, as seen from a page and tab. */
const bound = (id, tabId, { call, tab, ...rest } = {}) => ({
  call: { page: { id: "a", tab: "1" }, ...call },
  tab: { place: { id, tab: tabId }, noVisitsUntil: 0, ...tab },
  ...rest,
});
const repeatable = ({ call, ...rest } = {}) => ({
  call: { danger: "read", repeatable: true, ...call },
  progress: { isNew: true },
  ...rest,
});
const moved = { ...gated, moved: true };
const visit = { action: "visit", dueAt: now + 1000 };
const silent = { ownerSilent: true };

const cases = {
  "the leading tab claims at once": [{}, claim],
  "a repeatable call that has just come runs before its claim": [repeatable(), { ...claim, runsEarly: true }],
  "an old card of one waits for its claim": [repeatable({ progress: { isNew: false } }), claim],
  "so does one that this page holds for a change": [repeatable({ call: { granted: true }, tool: { danger: "write" } }), claim],
  "so does a tab that did not begin the run": [repeatable({ tab: { leads: false } }), claimIn(800)],
  "another tab gives it a head start": [{ tab: { leads: false } }, claimIn(800)],
  "a hidden tab gives a longer one": [{ tab: { leads: false, hidden: true } }, claimIn(1600)],
  "a hidden tab that leads does not wait": [{ tab: { hidden: true } }, claim],
  "looking again does not restart the wait": [{ tab: { leads: false }, progress: { dueAt: now + 5 } }, claimIn(5)],
  "the wait ends in a claim": [{ tab: { leads: false }, progress: { dueAt: now } }, claim],
  "gaining the lead ends the wait": [{ progress: { dueAt: now + 500 } }, claim],
  "failed claims back off, even in the lead": [{ progress: { failedClaims: 2 } }, claimIn(3200)],
  "the backoff has a ceiling": [{ progress: { failedClaims: 50 } }, claimIn(51_200)],
  "a navigation holds the claim back": [{ tab: { noClaimsUntil: now + 70 } }, claimIn(70)],
  "an earlier call comes first": [{ tab: { blocked: true } }, queued],
  "a paused host may yet give the handler": [{ tab: { paused: true }, tool: { hasHandler: false } }, queued],
  "a missing handler is shown even behind another call": [
    { tab: { blocked: true }, tool: { hasHandler: false } },
    { mark: "no-handler", resetsHook: true },
  ],
  "nothing is said until the modules are in": [{ tab: { toolsReady: false }, tool: { hasHandler: false } }, {}],
  "a call of another scope is left": [{ call: { scope: "there" } }, { mark: "elsewhere" }],
  "a call of this scope is claimed": [{ call: { scope: "here" } }, claim],

  "a running call is not claimed again": [{ progress: { phase: "running" } }, {}],
  "a result on its way is shown": [{ progress: { phase: "posting" } }, { mark: "posting" }],
  "a finished call is left, though its card lags": [{ progress: { phase: "finished" } }, {}],

  "another tab's claim takes the lead and is watched": [{ call: { state: "claimed" } }, { losesLead: true, dueAt: now + 2000 }],
  "the watch keeps its time": [{ call: { state: "claimed" }, progress: { mine: true, dueAt: now + 9 } }, { dueAt: now + 9 }],
  "the watch looks in storage when it is due": [
    { call: { state: "claimed" }, progress: { dueAt: now } },
    { losesLead: true, action: "recover", dueAt: now + 2000 },
  ],
  "the tab that approved goes first": [{ call: { approved: true }, progress: { mine: true } }, claim],
  "the tab that sent gives way to it": [{ call: { approved: true } }, { losesLead: true, ...claimIn(800) }],

  "a gated call is left to its card": [{ call: gated }, {}],
  "the hook is asked": [
    { call: gated, tab: withHook },
    { mark: "confirming", action: "confirm" },
  ],
  "the hook is asked once": [{ call: gated, tab: withHook, progress: { hook: "asking" } }, { mark: "confirming" }],
  "a hook without a decision leaves it to the card": [{ call: gated, tab: withHook, progress: { hook: "answered" } }, {}],
  "a hidden tab does not ask the hook": [{ call: gated, tab: { ...withHook, hidden: true } }, { mark: "queued" }],
  "a paused tab does not ask the hook": [{ call: gated, tab: { ...withHook, paused: true } }, { mark: "queued" }],
  "the hook is asked in order": [{ call: gated, tab: { ...withHook, blocked: true } }, { mark: "queued" }],
  "the page may want an approval": [{ tool: { asks: true } }, { mark: "ask" }],
  "so does its higher danger": [{ tool: { danger: "destructive" } }, { mark: "ask" }],
  "its lower danger lifts no gate": [{ call: gated, tool: { danger: "read" } }, {}],
  "an approval satisfies the page": [{ call: { approved: true }, tool: { asks: true }, progress: { mine: true } }, claim],

  "the run's tab claims at once, even just after a load": [bound("a", "1", { tab: { leads: false } }), claim],
  "it waits while its handler's navigation is unreported": [bound("b", "1", { tab: { onTrip: true } }), { mark: "queued" }],
  "another tab on the same page does not claim": [bound("a", "2"), { mark: "other-tab", dueAt: now + 1000 }],
  "nor ask its hook": [bound("a", "2", { call: gated, tab: withHook }), { dueAt: now + 1000 }],
  "it takes its turn once the run's tab is silent": [bound("a", "2", { tab: silent }), claimIn(800)],
  "and from another page it has the call ask": [bound("b", "2", { tab: silent }), visit],
  "it has no move to report of a call that asks anyway": [bound("b", "2", { call: gated, tab: silent }), {}],
  "a move is reported, not claimed": [bound("b", "1"), visit],
  "also without a handler": [bound("b", "1", { tool: { hasHandler: false } }), visit],
  "also with an approval open": [bound("b", "1", { call: gated, tab: withHook }), visit],
  "also after an approval": [bound("b", "1", { call: { approved: true }, progress: { mine: true } }), visit],
  "one report serves all calls": [bound("b", "1", { tab: { noVisitsUntil: now + 30 } }), { dueAt: now + 30 }],
  "the hook does not decide a move": [bound("b", "1", { call: moved, tab: withHook }), {}],
  "coming back is reported": [bound("a", "1", { call: moved }), visit],
  "a read runs where the user is": [bound("b", "1", { call: { danger: "read" } }), claim],
  "the scope comes first": [bound("b", "1", { call: { scope: "there" } }), { mark: "elsewhere" }],
};
for (const [name, [changes, want]] of Object.entries(cases)) test(name, () => assert.deepEqual(decide(changes), want));

test("the worse danger holds", () => {
  assert.equal(dangerOf({ danger: "write" }, { danger: "read" }), "write");
  assert.equal(dangerOf({ danger: "read" }, { danger: "write" }), "write");
  assert.equal(dangerOf({ danger: "read" }, {}), "read");
});

test("a claim ends only by a card that is as new as it", () => {
  assert.equal(claimHasEnded({ state: "ready", tries: 1 }, 2), false);
  assert.equal(claimHasEnded({ state: "claimed", tries: 2 }, 2), false);
  assert.equal(claimHasEnded({ state: "ready", tries: 2 }, 2), true);
  assert.equal(claimHasEnded({ state: "claimed", tries: 3 }, 2), true);
  assert.equal(claimHasEnded({ state: "done", tries: 0 }, Infinity), true);
});

test("a grant stands in for the page's own approval, but never for a destructive call", () => {
  const call = { granted: true };
  assert.deepEqual(decide({ call, tool: { asks: true } }), claim);
  assert.deepEqual(decide({ call: { ...call, danger: "read" }, tool: { danger: "write" } }), claim);
  assert.deepEqual(decide({ call, tool: { danger: "destructive" } }), { mark: "ask" });
  assert.deepEqual(decide({ call, tool: { asks: true, grantable: false } }), { mark: "ask" });
});

test("a tool that only renders is left unclaimed for its card", () => {
  assert.deepEqual(decide({ tool: { hasHandler: false, hasRender: true } }), { mark: "picking", resetsHook: true });
});

test("an undo is for the tab that asked, and then for any other on its page", () => {
  const undo = { call: { kind: "undo", approved: true }, tool: { hasUndo: true } };
  assert.deepEqual(decide({ ...undo, progress: { mine: true } }), { action: "claim" });
  assert.deepEqual(decide(bound("a", "1", undo)), { action: "claim" });
  assert.deepEqual(decide(bound("a", "2", undo)), { dueAt: now + undoHeadStart });
  assert.deepEqual(decide({ ...undo, progress: { dueAt: now } }), { action: "claim" });
  assert.deepEqual(decide({ ...undo, progress: { mine: true, failedClaims: 1 } }), { dueAt: now + undoHeadStart });
  assert.deepEqual(decide(bound("b", "1", undo)), {});
  assert.deepEqual(decide({ ...undo, progress: { mine: true }, tab: { blocked: true } }), {});
  assert.deepEqual(decide({ ...undo, progress: { mine: true }, tool: {} }), {});
});
