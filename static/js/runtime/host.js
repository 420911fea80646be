// The frame's link to the page around it, and the storage that goes with it.
// Without an <errand-chat> element there is no link, and storage is the page's own.

/** @import { HostState, Write } from "./types.js" */

/** @typedef {ReturnType<typeof createHost>} Host */

/**
 * @param {URL} base
 * @param {Record<string, (...args: any[]) => unknown>} methods what the element may call; `state` hears of each change
 */
export function createHost(base, methods) {
  const embedded = parent !== window && new URLSearchParams(location.search).has("embed");
  const prefix = `errand:${base}:`;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  /** @type {MessagePort | undefined} */
  let port;
  let asked = 0;

  /** The host's storage, as last read. @type {Record<string, string | null>} */
  let lent = {};
  /** Writes on their way to the host, and those that storage refused. @type {Map<string, string | null>} */
  const unsaved = new Map();

  const host = {
    embedded,
    /** Set once the element has answered. @type {HostState | undefined} */
    state: undefined,

    /** Calls a method of the element, if there is one. @param {string} method @param {unknown[]} args @returns {Promise<any>} */
    ask: (method, ...args) =>
      new Promise((resolve, reject) => {
        if (!port) return resolve(undefined);
        waiting.set(++asked, { resolve, reject });
        port.postMessage({ id: asked, method, args });
      }),

    /** @param {string} key */
    read(key) {
      try {
        return (unsaved.has(key) ? unsaved.get(key) : embedded ? lent[key] : localStorage.getItem(prefix + key)) ?? null;
      } catch {
        return null; // storage is blocked
      }
    },

    /** Catches up with what other tabs have written, and returns every key. */
    async keys() {
      try {
        if (embedded) return Object.keys((lent = await host.ask("stored")));
        return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
      } catch {
        return [...unsaved.keys()];
      }
    },

    /** A browser may deny a frame its storage, or wipe it, so the element lends us the host's. @type {Write} */
    async write(key, value, mode) {
      if (mode === "will") return host.ask("store", key, value, mode);
      if (mode && host.read(key)) return true;
      unsaved.set(key, value);
      try {
        if (embedded) {
          await host.ask("store", key, value, mode);
          lent[key] = value;
        } else if (value === null) localStorage.removeItem(prefix + key);
        else localStorage.setItem(prefix + key, value);
      } catch {
        return false;
      }
      if (unsaved.get(key) === value) unsaved.delete(key);
      return true;
    },
  };

  /** @param {MessageEvent} event */
  async function receive({ data: { id, method, args, value, error } }) {
    if (!method) {
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve(value);
      return waiting.delete(id);
    }
    try {
      port?.postMessage({ id, value: await methods[method](...args) });
    } catch (/** @type {any} */ error) {
      port?.postMessage({ id, error: error.message });
    }
  }

  if (embedded) {
    const allowed = [location.origin, ...(document.body.dataset.embedOrigins ?? "").split(" ")];
    // The element hands over a port. Nothing else on the window is heeded, and no other frame can reach the port.
    addEventListener("message", ({ source, origin, data, ports }) => {
      if (port || source !== parent || !allowed.includes(origin) || data !== "errand:port" || !ports[0]) return;
      port = ports[0];
      port.onmessage = receive;
    });
    parent.postMessage("errand:hello", "*");
  }
  return host;
}
