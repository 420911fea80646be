// Keeps the page up to date with its thread, through restarts, dead lines and expired tokens.
/* global htmx */
import { $, body, on, report } from "./dom.js";

// Over HTTP/1.1 a browser opens six connections to an origin, and a sixth stream would
// hang every command. So only the tabs that were used last hold one; the others poll.
const STREAMS = 3;
const POLL = 1000;
// The server sends a heartbeat every 15 s.
const SILENCE = 25_000;

// The patches that views/patch.go describes. htmx looks a selector up only when its turn comes.
htmx.registerExtension("patch", {
  /** @param {HTMLTemplateElement} patch @param {{tasks: object[]}} swap */
  htmx_process_patch(patch, { tasks }) {
    const fragment = patch.content;
    let target = patch.getAttribute("to");
    let swapSpec = patch.getAttribute("swap");
    if (swapSpec === "put") {
      const known = `#${fragment.children[0].id}`;
      [target, swapSpec] = $(known) ? [known, "outerMorph"] : [target, "beforeend"];
    }
    Object.assign($("#thread").dataset, patch.dataset);
    tasks.push({ target, swapSpec, fragment });
  },
});

/** Reports whether the server has said no, for a reason that the user should read. @param {number} status */
const refused = (status) => status > 399 && status < 500 && status !== 401;

/** Returns a response's body, which tells of each sign of life and ends quietly when the line breaks.
 * @param {Response} response @param {() => void} alive */
function watch(response, alive) {
  const reader = response.body?.getReader();
  return new ReadableStream({
    async pull(out) {
      const chunk = await reader?.read().catch(() => {});
      if (!chunk?.value) return out.close();
      alive();
      out.enqueue(chunk.value);
    },
  });
}

/**
 * @param {import("./page.d.ts").Chat} chat
 * @param {{before(): void, after(changed: boolean): void, nudged(): void}} hooks
 *   Around each message; changed is false for mere text. nudged says that another tab has news.
 */
export function stream(chat, { before, after, nudged }) {
  const tabs = new BroadcastChannel("errand-streams");
  const banner = $("#reconnecting");
  const tab = Math.random();
  /** The tabs that were used after this one. */
  const ahead = new Set();
  let used = 0;
  let place = "";
  let session = 0;
  let request = new AbortController();
  let wake = () => {};
  let polling = false;

  function review() {
    if (polling !== ahead.size >= STREAMS) request.abort();
    wake();
  }

  function use() {
    if (used && !ahead.size) return;
    ahead.clear();
    tabs.postMessage([tab, (used = Date.now() + tab)]);
    review();
  }

  tabs.onmessage = ({ data: [other, time] }) => {
    if (time > used) ahead.add(other);
    else ahead.delete(other);
    if (!other) nudged();
    review();
  };
  for (const type of ["focus", "pointerdown", "keydown", "pageshow"]) on(window, type, use);
  on(window, "pagehide", () => tabs.postMessage([tab, (used = 0)]));
  on(window, "online", () => (request.abort(), wake()));
  on(document, "visibilitychange", () => document.hidden || use());

  /** Reads one stream to its end. Returns its status, or 0 if there was no answer.
   * @param {boolean} renew */
  async function read(renew) {
    const mine = (request = new AbortController());
    const { signal } = mine;
    const source = body.appendChild(document.createElement("i"));
    let status = 0;
    let timer = 0;
    const alive = () => {
      clearTimeout(timer);
      timer = setTimeout(() => (mine.abort(), (banner.hidden = false)), SILENCE);
    };
    on(source, "htmx:sse:before:message", (event) => (signal.aborted ? event.preventDefault() : before()));
    on(source, "htmx:sse:after:message", ({ detail: { message } }) => {
      if (!signal.aborted) after(place !== (place = message.id));
    });
    polling = ahead.size >= STREAMS;
    const path = `ui/threads/${encodeURIComponent(chat.thread)}/stream?agent=${encodeURIComponent(chat.agent)}${polling ? "&poll" : ""}`;
    // htmx reads and swaps. It would neither renew a token nor notice a dead line, so the request is ours.
    await htmx.ajax("GET", chat.runtime.base + path, {
      source,
      swap: "none",
      async fetch(/** @type {string} */ url) {
        try {
          const headers = { ...(await chat.runtime.headers(renew)), "Last-Event-ID": place };
          alive();
          const response = await fetch(url, { headers, signal });
          status = response.status;
          banner.hidden ||= status < 500;
          report("stream", refused(status) ? (await response.json()).error : null);
          if (response.ok) return new Response(watch(response, alive), response);
        } catch {
          // The status tells.
        }
        return new Response();
      },
    });
    clearTimeout(timer);
    source.remove();
    return signal.aborted ? 200 : status;
  }

  function stop() {
    session++;
    request.abort();
    wake();
    place = "";
    banner.hidden = true;
    report("stream");
  }

  async function start() {
    stop();
    use();
    for (let mine = session, failures = 0, status = 0; mine === session; ) {
      const began = Date.now();
      status = await read(status === 401);
      if (mine !== session) return;
      failures = status === 200 ? 0 : failures + 1;
      if (failures > 1 && !refused(status)) banner.hidden = false;
      const pause = failures ? Math.min(100 * 2 ** failures, refused(status) ? 30_000 : 3000) : began + POLL - Date.now();
      if (!request.signal.aborted) {
        await new Promise((resolve) => setTimeout((wake = () => resolve(0)), pause * (0.75 + tab / 4)));
      }
    }
  }

  return { start, stop, use, nudge: () => tabs.postMessage([]) };
}
