// Joins the identity, the tools and the registry to the page that draws, and to the element around it.

import { createClaims } from "./claims.js";
import { createHost } from "./host.js";
import { sleep, userChanged } from "./http.js";
import { createIdentity } from "./identity.js";
import { keepLoadingFeature, loadFeature } from "./load.js";
import { createRegistry } from "./registry.js";
import { createTools } from "./tools.js";

/** @import { Page, Runtime } from "../contract.js" */
/** @import { Report } from "./types.js" */

/** @param {Page} page @returns {Runtime} */
export function connect(page) {
  const base = new URL("../../../", import.meta.url);
  const framed = parent !== window;
  const shell = document.body.dataset;
  /** @type {Map<string, string | undefined>} */
  const problems = new Map();
  /** The thread as the last swap left it. */
  let seen = { thread: "", status: "", message: "" };
  /** This tab has sent something that the stream has yet to show. */
  let sending = false;
  let opened = false;
  /** Whose things the page shows. It lags the identity while they are put away. @type {string | undefined} */
  let owner;

  /** Set once a tool or a card has needed it. @type {import("../features/drawn.js").Drawn | undefined} */
  let drawn;
  let loadingDrawn = false;

  const host = createHost(base);
  const identity = createIdentity(base, host, {
    leave: () => registry.leave(),
    problem(problem) {
      report("identity", problem);
      explain();
    },
    change() {
      if (opened) page.clear();
      owner = identity.firstAgent() ? identity.id : undefined;
      page.signedOut(!owner);
      seen = { thread: "", status: "", message: "" };
      explain();
      if (!owner) return;
      open();
      recover();
      host.announce(owner);
    },
  });
  const tools = createTools(page, host, identity, report, review, () => drawn);
  const claims = createClaims(host, tools.request, identity.requestLater);
  const registry = createRegistry(page, host, identity, tools, claims);

  /** @param {string} key */
  const recall = (key) => (owner ? host.read(`${owner}:${key}`) : null);
  /** @param {string} key @param {string | null} value */
  function remember(key, value) {
    if (owner) host.write(`${owner}:${key}`, value);
  }

  /** Takes up whatever has changed about the calls, the tools or the host. */
  function review() {
    drawn?.refresh();
    registry.scan();
    if (!loadingDrawn && (tools.anyDraws(!seen.status) || document.querySelector("#thread [data-app]"))) loadDrawn();
  }

  async function loadDrawn() {
    loadingDrawn = true;
    const feature = await keepLoadingFeature("drawn");
    drawn = await feature.start({ base, page, host, tools, registry }).catch(() => sleep(4000));
    loadingDrawn = !!drawn;
    review();
  }

  function recover() {
    if (identity.id) claims.recover(identity.id);
  }

  /** The agent and thread that the element or the URL asks for. */
  const wanted = () => host.state ?? { agent: shell.agent ?? "", thread: shell.thread || null, slot: 0 };
  const lastThreadKey = () => `last:${wanted().agent}:${wanted().slot}`;
  /** A tab stays with its own thread, whatever other tabs have opened since. */
  const lastThread = () => host.state?.tab.threads[`${owner}:${lastThreadKey()}`] ?? recall(lastThreadKey());

  function rememberThread() {
    const shown = `${page.agent}/${page.thread}`;
    remember(lastThreadKey(), shown);
    host.ask("rememberThread", `${owner}:${lastThreadKey()}`, shown);
  }

  /** Says on the signed-out screen what to do next. If that cannot be loaded, the screen's stock words stay. */
  function explain() {
    if (!owner) loadFeature("signin").then((feature) => feature.explain(host, identity, base), console.warn);
  }

  function open() {
    const { thread } = wanted();
    const agent = wanted().agent || identity.firstAgent();
    if (!framed) page.open(opened ? page.agent : agent, opened ? null : thread, false);
    else if (thread) page.open(agent, thread, true);
    else {
      // The visitor may have picked another agent since.
      const [lastAgent, id] = lastThread()?.split("/") ?? [agent];
      page.open(lastAgent, id ?? null, false);
    }
    opened = true;
    tools.ready();
  }

  /** @type {Report} */
  function report(key, problem) {
    if (problems.get(key) === problem?.message) return;
    problems.set(key, problem?.message);
    page.report(key, problem);
    if (problem) host.emitError(problem);
  }

  function sync() {
    const root = document.getElementById("thread");
    const { thread, status = "" } = root?.dataset ?? {};
    if (!root || !identity.id || thread !== page.thread) return;
    const message = [...root.querySelectorAll("[data-role=user]")].at(-1)?.id ?? "";
    const same = thread === seen.thread;
    if (!same && framed && !wanted().thread) rememberThread();
    const [wasLive, live] = [seen.status, status].map((status) => status === "running" || status === "suspended");
    if (!same || status !== seen.status) host.announceStatus(status, same, live);
    // A run's calls are for the tab that began it.
    if (same && (message !== seen.message || live !== wasLive)) {
      if (message !== seen.message || !live) registry.lead(sending);
      if (live) sending = false;
    }
    seen = { thread, status, message };
    review();
  }

  addEventListener("pagehide", registry.leave);
  addEventListener("pageshow", (event) => {
    if (event.persisted) recover();
  });
  document.addEventListener("visibilitychange", () => {
    // Another tab may have changed the user meanwhile.
    if (!document.hidden && opened) identity.refresh();
    registry.scan();
  });
  if (!host.embedded) identity.refresh();
  if (framed && !host.embedded) {
    keepLoadingFeature("links").then((feature) => feature.leadIntoHost(host));
    // Until that has given a link the host's address, it would lead this frame away from the chat.
    addEventListener("click", (event) => {
      if (/** @type {Element} */ (event.target).closest?.('a[data-relative=""]')) event.preventDefault();
    });
  }

  return {
    base,
    framed,
    pinned: () => framed && !!(wanted().agent || wanted().thread),
    headers: identity.headers,
    request: tools.request,
    signOut: () => loadFeature("signout").then((feature) => feature.signOut(host, identity)),
    approve: registry.approve,
    approveAll: registry.approveAll,
    decline: registry.decline,
    skip: registry.skip,
    sync,
    recall,
    remember,
    database: () => (owner ? identity.databaseOf(owner) : ""),
    transactInHost: (...request) => host.ask("transact", owner, ...request),
    slot: () => wanted().slot,
    takeAhead: identity.takeAhead,
    parts: { host, identity, tools, claims, registry, lastThread, review, open: () => owner && open() },
    async declaration() {
      const sender = owner;
      await identity.settled();
      const declared = await tools.declare(true);
      if (sender !== owner) throw userChanged();
      sending = true;
      registry.lead(true);
      host.ask("userDirectsRun");
      return { ...declared, scope: host.state?.scope, page: host.place?.bind() };
    },
  };
}
