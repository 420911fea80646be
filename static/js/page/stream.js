// Keeps the page up to date with its thread, through restarts, dead lines and expired tokens.
import { errorOf } from "../runtime/http.js";
import { keepLoadingFeature } from "../runtime/load.js";
import { openChannel } from "../shared/channel.js";
import htmx from "../vendor/htmx.esm.min.js";
import { $, on, report, wordsOf } from "./dom.js";

// Over HTTP/1.1 a browser opens six connections to an origin, and a sixth stream would
// hang every command. So only the tabs that were used last hold one; the others poll.
const STREAMS = 3;
const POLL = 1000;
// The server sends a heartbeat every 15 s.
const SILENCE = 25_000;
const STREAMING = ".card[data-state=streaming]";

// The patches that views/patch.go describes. htmx looks a selector up only when its turn comes.
htmx.registerExtension("patch", {
  /** @param {HTMLTemplateElement} patch @param {{tasks: object[]}} swap */
  htmx_process_patch(patch, { tasks }) {
    const fragment = patch.content;
    let target = patch.getAttribute("to");
    let swapSpec = patch.getAttribute("swap");
    if (swapSpec === "put") {
      const [element] = fragment.children;
      const known = `#${element.id}`;
      [target, swapSpec] = $(known) ? [known, "outerMorph"] : [target, "beforeend"];
      // If this task finds its target, it leaves an empty fragment for the next.
      if (target !== known && !element.matches(STREAMING))
        tasks.push({ target: `${target} > ${STREAMING}`, swapSpec: "beforebegin", fragment });
    }
    Object.assign($("#thread").dataset, patch.dataset);
    tasks.push({ target, swapSpec, fragment });
  },
});

/** Reports whether the server has said no, for a reason that the user should read. @param {number} status */
const refused = (status) => status > 399 && status <= 500 && status !== 401;

/**
 * Yields the messages of our server's event stream that have arrived together, each as its id and HTML. A heartbeat has no HTML.
 * This stands in for htmx's SSE extension, which can neither renew a token nor notice a dead line.
 * @param {Response} response
 * @param {() => void} alive is called whenever anything arrives
 */
async function* messages(response, alive) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => {});
    if (!chunk?.value) return;
    alive();
    const whole = (rest + chunk.value).split("\n\n");
    rest = whole.pop() ?? "";
    yield whole.map((message) => {
      const [id, ...lines] = message.split("\ndata: ");
      return [id.slice("id: ".length), lines.join("\n")];
    });
  }
}

/**
 * @param {import("./page.d.ts").Chat} chat
 * @param {(messages: string[], changed: boolean) => void} draw gets the HTML of messages. All but the last are mere text, and changed is false if that is too
 * @param {() => void} onNews is called when another tab has news
 */
export function stream(chat, draw, onNews) {
  const tabs = openChannel("errand");
  const banner = $("#reconnecting");
  const tab = Math.random();
  /** The tabs that were used after this one. */
  const ahead = new Set();
  let usedAt = 0;
  let lastEventId = "";
  let session = 0;
  let request = new AbortController();
  let wake = () => {};
  let polling = false;
  /** @type {Promise<typeof import("../features/streaming-input.js")> | undefined} */
  let streamingInput;
  const mustPoll = () => ahead.size >= STREAMS;

  /** Asks the server now: for a stream, if this tab has gained or lost the right to one. */
  function review() {
    if (polling !== mustPoll()) request.abort();
    wake();
  }

  function markUsed() {
    if (usedAt && !ahead.size) return;
    ahead.clear();
    usedAt = Date.now() + tab;
    tabs.postMessage([tab, usedAt]);
    review();
  }

  // A message is a tab and when it was last used, or empty for news.
  tabs.onmessage = ({ data: [other, time] }) => {
    if (time > usedAt) ahead.add(other);
    else ahead.delete(other);
    if (!other) onNews();
    review();
  };
  for (const type of ["focus", "pointerdown", "keydown"]) on(window, type, markUsed);
  // A page that is kept for Back would keep its connection too.
  on(window, "pagehide", () => {
    halt();
    usedAt = 0;
    tabs.postMessage([tab, usedAt]);
  });
  on(window, "pageshow", ({ persisted }) => {
    if (persisted && chat.thread) run();
  });
  on(window, "online", () => {
    request.abort();
    wake();
  });
  on(document, "visibilitychange", () => {
    if (!document.hidden) markUsed();
  });

  /** Each draw lays the page out, so text that has arrived together is drawn together. @param {string[][]} batch @param {AbortSignal} signal */
  function drawBatch(batch, signal) {
    const withHTML = batch.filter(([, html]) => html);
    let pending = [];
    for (const [i, [id, html]] of withHTML.entries()) {
      if (signal.aborted) return;
      const changed = id !== lastEventId;
      lastEventId = id;
      pending.push(html);
      if (!changed && i < withHTML.length - 1) continue;
      try {
        draw(pending, changed);
      } catch (error) {
        reportError(error); // and go on, since the next message may be a call
      }
      pending = [];
    }
    if (!$(STREAMING)) return;
    streamingInput ??= keepLoadingFeature("streaming-input");
    streamingInput.then((feature) => feature.default());
  }

  /** Reads one stream to its end. Returns its status, or 0 if there was no answer.
   * @param {number} lastStatus that of the stream before it */
  async function read(lastStatus) {
    const controller = new AbortController();
    request = controller;
    const { signal } = controller;
    let timer = 0;
    const alive = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        controller.abort();
        banner.hidden = false;
      }, SILENCE);
    };
    polling = mustPoll();
    const flags = (polling ? "&poll" : "") + (chat.runtime.framed ? "&embed" : "");
    const path = `ui/threads/${chat.thread}/stream?agent=${encodeURIComponent(chat.agent)}${flags}`;
    alive();
    const response = await chat.runtime
      .headers(lastStatus === 401)
      .then((headers) => fetch(chat.runtime.base + path, { headers: { ...headers, "Last-Event-ID": lastEventId }, signal }))
      .catch(() => {});
    const status = response?.status ?? 0;
    if (response) {
      banner.hidden ||= status <= 500;
      report("stream", refused(status) ? wordsOf(await errorOf(response)) : null);
    }
    if (response?.ok) {
      // One poll after another is no reconnection, and would take the notice away before it is read.
      const reconnected = !polling || lastStatus !== 200;
      if (reconnected && $("#notices [data-kind=offline]")) report("action");
      for await (const batch of messages(response, alive)) drawBatch(batch, signal);
    }
    clearTimeout(timer);
    return signal.aborted ? 200 : status;
  }

  async function run() {
    halt();
    markUsed();
    const thisSession = session;
    let failures = 0;
    let status = 0;
    while (thisSession === session) {
      const began = Date.now();
      status = await read(status);
      if (thisSession !== session) return;
      failures = status === 200 ? 0 : failures + 1;
      if (failures > 1 && !refused(status)) banner.hidden = false;
      const pause = failures ? Math.min(100 * 2 ** failures, refused(status) ? 30_000 : 3000) : began + POLL - Date.now();
      // The pauses differ from tab to tab, so that a restarted server does not get them all at once.
      if (!request.signal.aborted) await sleepUntilWoken(pause * (0.75 + tab / 4));
    }
  }

  /** @param {number} ms */
  const sleepUntilWoken = (ms) =>
    new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(wake, ms);
    });

  function halt() {
    session++;
    request.abort();
    wake();
  }

  function stop() {
    halt();
    lastEventId = "";
    banner.hidden = true;
    report("stream");
  }

  function start() {
    stop();
    run();
  }

  return { start, stop, markUsed, notifyTabs: () => tabs.postMessage([]) };
}
