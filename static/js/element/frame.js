// The element's iframe: loading it, handing it a port, and saying so when it does not load.

import { codedError } from "../shared/errors.js";
import { add, base, emitError } from "./dom.js";

/** @import { ErrandChatElement } from "../embed.js" */
/** @import { RPC } from "../shared/rpc.js" */

/** How long the frame gets to greet us in all. */
const loadWait = 30_000;
/** How long it gets after its load event, which a refused frame fires too. */
const greetingWait = 2000;

/**
 * @param {ErrandChatElement} element @param {HTMLElement} panel @param {RPC} rpc
 * @param {() => Promise<import("../features/host-page.js").HostPage>} prepare loads what the element needs to answer the frame
 * @param {Promise<void>} awake until then a frame may load, but gets no port, and so makes no session and no stream
 * @param {(error: Error) => void} disconnect ends all that is owed to the frame's document
 */
export function createFrame(element, panel, rpc, prepare, awake, disconnect) {
  /** @type {HTMLIFrameElement | undefined} */
  let iframe;
  let timer = 0;
  /** The greeting that is waiting for `prepare`. @type {MessageEvent | undefined} */
  let greeting;
  const notice = add(panel, "p", { role: "alert", hidden: true });
  add(notice, "slot", { name: "error", textContent: "The chat could not be loaded." });
  const retry = add(notice, "button", { onclick: reload });
  add(retry, "slot", { name: "retry", textContent: "Try again" });

  /** Takes what is typed while a launcher's frame loads. A phone shows no keyboard for it. */
  const standIn = add(panel, "textarea");
  standIn.inputMode = "none";

  /** Shows the frame, or else the notice. @param {boolean} shown */
  function show(shown) {
    clearTimeout(timer);
    notice.hidden = shown;
    standIn.hidden = !shown || !!rpc.port;
    if (iframe) iframe.hidden = !shown;
  }

  function fail() {
    // The browser does not tell a page why a frame failed.
    const message = `cannot load ${iframe?.src}. Check that the server is up, and that its embed_origins lists ${location.origin}`;
    const error = codedError("load_failed", message);
    show(false);
    disconnect(error);
    emitError(element, error);
  }

  /** @param {number} ms */
  function expectGreeting(ms) {
    if (rpc.port || greeting) return;
    clearTimeout(timer);
    timer = setTimeout(fail, ms);
  }

  /** Loads the frame unless it is there, and keeps its title current. */
  function render() {
    if (!iframe) {
      const src = `${base}chat/${encodeURIComponent(element.agent ?? "")}?embed`;
      const onload = () => expectGreeting(greetingWait);
      iframe = add(panel, "iframe", { referrerPolicy: "strict-origin", src, allow: "clipboard-write", onload });
      expectGreeting(loadWait);
      // This only saves time. If it fails, the greeting tries again.
      prepare().catch(() => {});
    }
    iframe.title = element.label || "Chat";
    standIn.title = iframe.title;
  }

  function remove() {
    show(true);
    iframe?.remove();
    iframe = undefined;
    greeting = undefined;
  }

  function reload() {
    remove();
    render();
  }

  function focus() {
    if (!rpc.port) {
      standIn.focus();
      return;
    }
    rpc.tell("focus", standIn.value);
    standIn.value = "";
    iframe?.focus();
  }

  return {
    render,
    remove,
    focus,
    failed: () => !notice.hidden,

    /** Answers our own frame, and no other window. @param {MessageEvent} event */
    async onmessage(event) {
      const { source, origin, data } = event;
      const child = iframe?.contentWindow;
      if (!child || source !== child || origin !== base.origin || data !== "errand:hello") return;
      if (rpc.port) disconnect(codedError("disconnected", "the chat was reloaded"));
      expectGreeting(loadWait);
      greeting = event;
      const hostPage = await prepare().catch(() => {});
      if (greeting === event) clearTimeout(timer);
      await awake;
      if (greeting !== event) return;
      greeting = undefined;
      if (!hostPage) return fail();
      hostPage.connect(child);
      if (standIn.value || standIn.matches(":focus")) focus();
      show(true);
    },
  };
}
