// Works the element's launcher: its count of unread answers, and when it opens and closes.

/** @import { Mark } from "../../contract.js" */
/** @import { Call } from "../../embed.js" */
/** @import { Ask } from "../../shared/rpc.js" */
/** @import { HostState, LauncherState } from "../../runtime/types.js" */

/** @typedef {ReturnType<typeof createLauncher>} Launcher */

/**
 * @param {{ask: Ask, state?: HostState, read: (key: string) => string | null, write: (key: string, value: string | null) => unknown}} host
 * @param {{id?: string}} identity
 * @param {{ready: () => boolean}} tools
 */
export function createLauncher(host, identity, tools) {
  /** Resolves to the whole state, which the element keeps. @param {LauncherState} [changes] @returns {Promise<LauncherState>} */
  const update = (changes) => host.ask("launcher", changes);

  return {
    open() {
      if (host.state?.launcher) host.ask("open");
    },
    close() {
      if (host.state?.launcher) host.ask("close");
    },

    /** Reports whether a call waits for something that only an open chat shows. @param {Call} call @param {Mark | null} mark */
    needsUser(call, mark) {
      const leftScope = mark === "elsewhere" && !!call.page && call.page.tab === host.state?.tab.id;
      return mark === "ask" || mark === "picking" || leftScope || (!mark && call.state.startsWith("awaiting") && tools.ready());
    },

    /** Starts a new count for a new user. @param {string} user */
    async setUser(user) {
      const state = await update();
      if (user !== state.user) update({ user, unread: 0, awaited: false });
    },

    /** Counts an answer that comes while the panel is closed.
     * @param {{thread: string, status: string}} run @param {boolean} ended @param {boolean} live */
    async setStatus({ thread, status }, ended, live) {
      // This note wakes the launchers of other tabs, and of a later visit.
      const noteKey = `${identity.id}:live:${host.state?.agent || null}`;
      const noted = host.read(noteKey);
      if (live || noted) host.write(noteKey, live ? thread : null);
      const { open, unread = 0, awaited } = await update();
      // The run may have begun on an earlier page, and may even have ended between the two.
      const answered = (ended || (!live && (thread === awaited || thread === noted))) && status && status !== "cancelled";
      update({ awaited: live && thread });
      if (answered && !open && host.state?.launcher) update({ unread: unread + 1 });
    },
  };
}
