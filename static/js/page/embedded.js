// The script of the chat page in an <errand-chat> element: main.js, and the frame's end of its link to the element.

import { leadIntoHost } from "../features/links.js";
import { finishSignOut, followSignOut, isDismissed, signOut } from "../features/signout.js";
import { unreachable } from "../runtime/http.js";
import { codedError, describe } from "../shared/errors.js";
import { connectRPC, RPC } from "../shared/rpc.js";
import { followTrips } from "./embedded/arrival.js";
import { applyHostStyle } from "./embedded/host-style.js";
import { createHostTools } from "./embedded/host-tools.js";
import { createLauncher } from "./embedded/launcher.js";
import { createPlace } from "./embedded/place.js";
import { chat } from "./main.js";

/** @import { Page } from "../contract.js" */
/** @import { Host } from "../runtime/host.js" */
/** @import { Identity } from "../runtime/identity.js" */
/** @import { ElementState, HostState } from "../runtime/types.js" */

/**
 * @typedef {object} RuntimeParts
 * @property {Host} host
 * @property {Identity} identity
 * @property {import("../runtime/tools.js").Tools} tools
 * @property {import("../runtime/claims.js").Claims} claims
 * @property {{resume: import("./embedded/arrival.js").Follower["resume"]}} registry
 * @property {() => string | null} lastThread the agent and thread that this tab was last in
 * @property {() => unknown} open opens the thread that the element asks for, if there is a user
 * @property {() => void} review takes up the calls
 */

/** Greets the element, and resolves to its answer, which holds a port. Nothing else on the window is heeded. @returns {Promise<MessageEvent>} */
const greetElement = () =>
  new Promise((resolve) => {
    addEventListener("message", (event) => {
      if (event.source === parent && event.data === "errand:port" && event.ports[0]) resolve(event);
    });
    parent.postMessage("errand:hello", "*");
  });

/**
 * Reports whether an origin is one of the server's embed_origins. As in a CSP, a wildcard stands for one label or more.
 * @param {string} origin
 */
function isListed(origin) {
  const patterns = [location.origin, ...(document.body.dataset.embedOrigins ?? "").split(" ")];
  return patterns.some((pattern) => {
    const [scheme, domain] = pattern.split("*");
    if (domain === undefined) return origin === pattern;
    return origin.startsWith(scheme) && origin.endsWith(domain);
  });
}

/** @param {ElementState} element @param {string} origin that of its page @returns {HostState} */
function interpret({ attributes, hooks, tokenSource, ...rest }, origin) {
  const { agent, thread, scope, paused, launcher, webmcp, pilot, auth, scheme, accent, radius, font } = attributes;
  return {
    ...rest,
    agent: agent ?? "",
    thread: thread || null,
    scope: scope || origin,
    paused,
    launcher,
    webmcp,
    pilot,
    tokenOnly: auth === "token",
    tokenSource: hooks.includes("getToken") ? tokenSource : 0,
    confirms: hooks.includes("confirmClientAction"),
    ownsLoop: hooks.includes("onClientTools"),
    style: { scheme, accent, radius, font },
  };
}

/**
 * Links the host to the element, if its page is a listed one. No other frame can reach the port.
 * @param {MessageEvent} answer the element's, to our greeting
 * @param {Page} page @param {RuntimeParts} parts
 */
function connect({ origin, ports: [port] }, page, { host, identity, tools, claims, registry, lastThread, open, review }) {
  if (!isListed(origin)) return;

  /** @param {HostState} state */
  function adopt(state) {
    const before = host.state;
    // The element reports twice for each call, and mostly has nothing new to say.
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    host.state = state;
    tools.index();
    if (state.tokenSource !== before?.tokenSource || state.tokenOnly !== before.tokenOnly) identity.restart();
    // A page that comes back from the browser's cache may display a thread that its tab has since left.
    const outdated = state.tab.returns !== before?.tab.returns && !state.thread && lastThread() !== `${page.agent}/${page.thread}`;
    if (state.agent !== before?.agent || state.thread !== before.thread || outdated) open();
    review();
  }

  const place = createPlace(host, identity, page);
  const rpc = new RPC();
  /** What the element may call. @type {import("../shared/rpc.js").Methods} */
  const methods = {
    state(element) {
      const state = interpret(element, origin);
      applyHostStyle(state.style, host.state?.style);
      if (state.webmcp && !host.state?.webmcp) host.tools?.findWebTools();
      if (state.pilot && !host.state?.pilot) host.tools?.loadPilot();
      // A release must hold the run back too, if the page is left before the handler returns.
      if (state.trip) claims.amendRelease(state.trip.ticket.claim, { navigation: state.trip.id });
      adopt(state);
    },
    handOver: (claim) => claims.amendRelease(claim, { handOver: true }),
    toolchange() {
      if (host.state?.webmcp) host.tools?.findWebTools();
    },
    progress: (id, text, fraction) => page.progress(id, text, fraction),
    card: (event, ...args) => host.hearCard?.(event, ...args),
    signOut: (lastId) => signOut(host, identity, lastId),
    signedOut: (id) => followSignOut(host, identity, id),
    /** Another tab has changed the anonymous token. */
    token() {
      identity.refresh(true);
    },
    /** `typed` is what the user wrote while this frame was loading. */
    focus(typed) {
      const input = /** @type {HTMLTextAreaElement} */ (document.getElementById("message"));
      // On a touch screen, focus would cover the chat with a keyboard.
      if (!matchMedia("(pointer: coarse)").matches) input.focus();
      if (!typed) return;
      const pressedEnter = typed.endsWith("\n");
      input.value = (pressedEnter ? typed.trimEnd() : typed) + input.value;
      input.dispatchEvent(new Event("input"));
      if (pressedEnter) input.form?.requestSubmit();
    },
    async send(text) {
      const error = await identity.settled();
      if (!identity.id) throw error ?? codedError("unauthorized", "signed out");
      if (!identity.firstAgent()) throw codedError("no_agent", "the user's claims allow no agent");
      await page.send(text);
    },
  };

  /** @type {Host["namedUser"]} */
  async function namedUser(whoIs) {
    await finishSignOut(host, identity);
    if (isDismissed(host)) return undefined;
    const token = await rpc.ask("token").catch((error) => {
      throw unreachable(`getToken failed: ${describe(error)}`, "get_token_failed");
    });
    if (!token) return undefined;
    const user = await whoIs(token);
    return isDismissed(host, user.id) ? undefined : user;
  }

  /** @type {Host["announce"]} */
  function announce(id) {
    host.launcher?.setUser(id);
    rpc.ask("user", { id, tokenSource: identity.lastUser()?.anonymous ? undefined : host.state?.tokenSource });
  }

  /** @type {Host["announceStatus"]} */
  function announceStatus(status, sameThread, live) {
    const { agent, thread } = page;
    if (!sameThread) rpc.ask("emit", "thread", { agent, thread });
    host.launcher?.setStatus({ thread, status }, sameThread && !live, live);
    if (status) rpc.ask("emit", "status", { thread, status });
  }

  Object.assign(host, {
    ask: rpc.ask,
    origin,
    hideUntil,
    namedUser,
    announce,
    announceStatus,
    tools: createHostTools(rpc.ask),
    launcher: createLauncher(host, identity, tools),
  });
  Object.assign(host, { place, followTrip: followTrips(host, place, { declare: tools.declare, claims, resume: registry.resume }) });
  connectRPC(rpc, port, methods);
  addEventListener("keydown", (event) => {
    const taken = event.defaultPrevented || event.isComposing || document.querySelector("dialog[open], #sidebar:popover-open");
    if (event.key === "Escape" && !taken) host.launcher?.close();
  });
}

/**
 * Hides the whole chat for a while. It loses nothing, in case the same user is back afterwards.
 * @param {Promise<unknown>} done
 */
async function hideUntil(done) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // Unlike `display`, these leave the reader's place in the thread as it is.
  Object.assign(document.body.style, { visibility: "hidden", contentVisibility: "hidden" });
  await done;
  Object.assign(document.body.style, { visibility: "", contentVisibility: "" });
  if (document.hasFocus()) focused?.focus({ preventScroll: true });
}

const { parts } = chat.runtime;
if (parts.host.embedded) {
  leadIntoHost(parts.host);
  greetElement().then((answer) => connect(answer, chat, parts));
}
