// The frame's link to the page around it, and the storage that goes with it.
// Without an <errand-chat> element there is no link, and storage is the page's own.

/** @import { HostState, User } from "./types.js" */

/** @typedef {ReturnType<typeof createHost>} Host */

/** @param {URL} base */
export function createHost(base) {
  const embedded = parent !== window && new URLSearchParams(location.search).has("embed");
  const prefix = `errand:${base}:`;

  /** The host's storage, as last read. @type {Record<string, string | null>} */
  let borrowed = {};
  /** Writes on their way to the host, and those that storage refused. @type {Map<string, string | null>} */
  const unsaved = new Map();

  const host = {
    embedded,
    /** Set once the element has answered. @type {HostState | undefined} */
    state: undefined,
    /** Set once the element has answered. @type {import("../page/embedded/host-tools.js").HostTools | undefined} */
    tools: undefined,
    /** Set once the element has answered. @type {import("../page/embedded/launcher.js").Launcher | undefined} */
    launcher: undefined,
    /** Set once the element has answered. @type {import("../page/embedded/place.js").HostPlace | undefined} */
    place: undefined,
    /** Hears from the host's end of a card, once features/drawn.js has loaded. @type {((event: string, ...args: unknown[]) => unknown) | undefined} */
    hearCard: undefined,
    /** The origin of the element's page, once it has answered. */
    origin: "",

    // page/embedded.js replaces these six once the element has answered.
    /** Calls a method of the element, if there is one. @type {(method: string, ...args: unknown[]) => Promise<any>} */
    ask: async () => {},
    /** Hides the chat until a promise settles. @type {(done: Promise<unknown>) => void} */
    hideUntil() {},
    /** Tells the server where a handler's navigation has ended, if one is under way. @type {() => void} */
    followTrip() {},
    /** Tells the element of a new user. @type {(user: string) => void} */
    announce() {},
    /** Tells the element of another thread, or of a new status. @type {(status: string, sameThread: boolean, live: boolean) => void} */
    announceStatus() {},
    /** Finds whom the element's getToken names. @type {(whoIs: (token: string) => User | Promise<User>) => Promise<User | undefined>} */
    namedUser: async () => undefined,

    /** Fires the element's errand-error, if there is an element. @param {{message: string, code?: string}} problem */
    emitError: ({ message, code = "internal" }) => host.ask("error", { message, code }),

    /** @param {string} key */
    read(key) {
      try {
        if (unsaved.has(key)) return unsaved.get(key) ?? null;
        return embedded ? (borrowed[prefix + key] ?? null) : localStorage.getItem(prefix + key);
      } catch {
        return null; // storage is blocked
      }
    },

    /** Catches up with what other tabs have written, and returns every key. */
    async keys() {
      try {
        if (embedded) borrowed = Object.fromEntries(await host.ask("stored"));
        return Object.keys(embedded ? borrowed : localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
      } catch {
        return [...unsaved.keys()];
      }
    },

    /**
     * Writes a string, or removes it with null, and resolves to whether storage took it.
     * A browser may deny a frame its storage, or wipe it, so the element lends us the host's.
     * @param {string} key @param {string | null} value @param {boolean} [keep] leaves a value that is there
     */
    async write(key, value, keep) {
      if (keep && host.read(key)) return true;
      unsaved.set(key, value);
      try {
        if (embedded) {
          await host.ask("store", key, value, keep);
          borrowed[prefix + key] = value;
        } else if (value === null) localStorage.removeItem(prefix + key);
        else localStorage.setItem(prefix + key, value);
      } catch {
        return false;
      }
      if (unsaved.get(key) === value) unsaved.delete(key);
      return true;
    },
  };
  return host;
}
