// A closed launcher sleeps: it has no frame until the visitor, the host or a run needs one. In any doubt it wakes.

import { add, base } from "./dom.js";
import { read } from "./storage.js";

/** @import { ErrandChatElement } from "../embed.js" */

/** How long the server gets to answer. The frame then takes over, and says what is wrong. */
const answerWait = 10_000;

/** `skipsNewVisitors` says that a visitor without a token can have no run. See embed-anonymous.js. */
export const server = { skipsNewVisitors: false };

/**
 * Resolves to the id of a token's user if they have no live run, to "" for a new visitor, and else to nothing.
 * It posts a form in a hidden frame. Unlike fetch, that needs no preflight, and no connect-src in the host's CSP.
 * @param {ErrandChatElement} element @param {string} token @returns {Promise<string | undefined>}
 */
async function askIfIdle(element, token) {
  const iframe = add(/** @type {ShadowRoot} */ (element.shadowRoot), "iframe", { hidden: true });
  const answered = new AbortController();
  try {
    return await new Promise((resolve) => {
      const inner = /** @type {Document} */ (iframe.contentDocument);
      // The server needs the origin, and must not get the URL.
      add(inner.head, "meta", { name: "referrer", content: "strict-origin" });
      const form = add(inner.body, "form", { method: "post", action: `${base}ui/idle` });
      for (const [name, value] of Object.entries({ token, agent: element.agent, thread: element.thread })) {
        add(form, "input", { name, value: value ?? "" });
      }
      /** @param {MessageEvent} event */
      function onMessage({ source, origin, data }) {
        if (source === iframe.contentWindow && origin === base.origin) resolve(data);
      }
      addEventListener("message", onMessage, answered);
      const giveUp = () => resolve(undefined);
      inner.addEventListener("securitypolicyviolation", giveUp);
      // An error page loads too, and sends no message.
      iframe.onload = () => setTimeout(giveUp, 1000);
      setTimeout(giveUp, answerWait);
      form.submit();
    });
  } finally {
    answered.abort();
    iframe.remove();
  }
}

/**
 * @param {ErrandChatElement} element @param {() => void} wake
 * @param {(user: {id: string, named: boolean} | null) => void} onUser hears who the user is, if anyone, and whether getToken named them
 */
export function createSleep(element, wake, onUser) {
  /** What was last looked into. */
  let asked = "";

  /** Resolves to the user if the element may sleep on, and to null if nobody is signed in. */
  async function findIdleUser() {
    const named = await element.getToken?.();
    if (!named && element.auth === "token") return null;
    const token = named || read("token") || "";
    const id = !token && server.skipsNewVisitors ? "" : await askIfIdle(element, token);
    return typeof id === "string" ? { id, named: !!named } : undefined;
  }

  return {
    /** Wakes the element if its user has a live run, or one whose end they have not seen. @param {unknown[]} reasons it asks again only for new ones */
    async review(...reasons) {
      const asking = JSON.stringify(reasons);
      if (asking === asked) return;
      asked = asking;
      const user = await findIdleUser().catch(() => {});
      if (asking !== asked) return;
      if (user === undefined || (user && read(`${user.id}:live:${element.agent}`))) wake();
      else onUser(user);
    },
  };
}
