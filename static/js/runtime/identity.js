// Who the user is: a cookie at top level; in a frame the host's JWT or an anonymous token.

import { codedError } from "../shared/errors.js";
import { authorization, backoff, isTemporary, rethrowUnless401, send, sendLater, userChanged } from "./http.js";

/** @import { Host } from "./host.js" */
/** @import { RequestOptions, User } from "./types.js" */

/** @typedef {ReturnType<typeof createIdentity>} Identity */

/**
 * @param {URL} base
 * @param {Host} host
 * @param {object} on
 * @param {() => void} on.leave the user is about to go, and their credential still stands
 * @param {() => void} on.change the page must start afresh
 * @param {(problem: import("../shared/errors.js").Problem | null) => void} on.problem
 */
export function createIdentity(base, host, on) {
  const framed = parent !== window;
  /** Outlasts a refused token, so that running handlers can report once it is renewed. @type {User | undefined} */
  let user;
  /** @type {boolean | undefined} */
  let signedIn;
  /** Where the server has said that its sign-in begins. @type {string | undefined} */
  let signInPath;
  /** The removal of what the browser kept for the last user. @type {Promise<void> | undefined} */
  let erasing;
  /** The search under way, which resolves to its error, if any. @type {PromiseWithResolvers<any> | undefined} */
  let search;
  /** The search under way may well end at another user, so requests wait for it. */
  let userMayChange = false;
  let searches = 0;
  let failures = 0;
  let timer = 0;

  /** A post outlives the page, which a sign-out needs. @param {string} path @param {string} token @param {object} [body] */
  const ask = async (path, token, body) =>
    (await send(new URL(path, base), token, { body, keepalive: !!body, signal: AbortSignal.timeout(20_000) })).json();
  /** The user, with what a page needs next. */
  function startPath() {
    const { agent = "", thread } = host.state ?? document.body.dataset;
    const shown = agent || `${document.body.dataset.agent}`;
    return `ui/start?${new URLSearchParams({ agent: shown, listed: framed && (agent || thread) ? shown : "" })}`;
  }
  /** @param {string} token @returns {Promise<User>} */
  const whoIs = async (token) => ({ ...(await ask(signedIn ? "api/me" : startPath(), token)), token });

  async function anonymous() {
    const kept = host.read("token");
    const known = kept && (await whoIs(kept).catch(rethrowUnless401));
    if (known) return known;
    const visitor = await ask(startPath(), "", {});
    // Of two frames that start together the first wins, or one's threads would be lost at the next load.
    await host.keys();
    await host.write("token", visitor.token, !kept || kept !== host.read("token"));
    await host.keys();
    const token = host.read("token") ?? visitor.token;
    return token === visitor.token ? visitor : whoIs(token);
  }

  /** @param {boolean} [restart] @returns {Promise<User | undefined>} */
  async function find(restart) {
    await erasing;
    await host.keys();
    if (!framed) {
      try {
        return await whoIs(user?.token ?? "");
      } catch (/** @type {any} */ error) {
        // Only a page that has just been opened goes there unasked: the provider would undo a sign-out made in another tab.
        if (error.signIn && signedIn === undefined) location.assign(`${error.signIn}?return=${encodeURIComponent(location.pathname)}`);
        if (error.status !== 401 || error.signIn || signedIn !== undefined) throw error;
        return anonymous(); // the browser takes no cookies at all
      }
    }
    const named = await host.namedUser((token) => (restart && signedIn && token === user?.token ? user : whoIs(token)));
    if (named) return named;
    if (host.state?.tokenOnly) return undefined;
    // Where anonymous use is off, a frame on the server's own site may still have a cookie.
    return (await anonymous().catch(rethrowUnless401)) ?? whoIs("");
  }

  /** @param {User | undefined} next */
  function become(next) {
    const same = user?.id === next?.id;
    if (!same) on.leave();
    const changed = !same || signedIn !== !!next || !user?.agents?.length !== !next?.agents?.length;
    user = next;
    signedIn = !!next;
    if (changed) on.change();
    // What the page has not taken by now would be out of date later.
    delete user?.ahead;
  }

  /**
   * Finds out who the user is now, and keeps trying if that fails.
   * @param {boolean} [restart] drops a search under way, whose answer would be out of date
   */
  function refresh(restart) {
    if (search && !restart) return search.promise;
    search ??= Promise.withResolvers();
    userMayChange ||= restart || !signedIn;
    clearTimeout(timer);
    searches++;
    const thisSearch = searches;
    /** @param {User | undefined} found @param {any} [error] */
    const done = (found, error) => {
      if (thisSearch !== searches) return;
      search?.resolve(error);
      search = undefined;
      userMayChange = false;
      signInPath = error?.signIn;
      const refused = error && !isTemporary(error);
      if (!error) become(found);
      else if ((refused || (restart && user)) && signedIn !== false) {
        // After a new getToken, what is displayed may be another user's.
        signedIn = false;
        on.change();
      }
      const tokenAtFault = refused && host.state?.tokenSource;
      on.problem(error && (tokenAtFault || (!signedIn && error.status !== 401)) ? error : null);
      if (refused && !tokenAtFault) host.emitError(error); // for the host's developer, not its visitor
      failures = error ? failures + 1 : 0;
      if (error && (!refused || (tokenAtFault && failures < 8))) timer = setTimeout(refresh, backoff(failures, error));
    };
    find(restart).then(done, (error) => done(undefined, error));
    return search.promise;
  }

  const settled = () => (userMayChange ? search?.promise : undefined);

  /** Resolves to the token of the user with this id. @param {string | undefined} id @param {boolean} [renew] */
  async function tokenOf(id, renew) {
    const error = await (renew ? refresh() : settled());
    if (user && user.id !== (id ?? user.id)) throw userChanged();
    if (!user || !signedIn || (renew && error)) throw error ?? codedError("unauthorized", "signed out", { status: 401 });
    return user.token;
  }

  return {
    /** The user whose threads are displayed. */
    get id() {
      return signedIn ? user?.id : undefined;
    },
    firstAgent: () => user?.agents?.[0]?.slug ?? "",
    lastUser: () => user,
    signInPath: () => signInPath,
    /** @param {string} id */
    databaseOf: (id) => `errand:${base}:${id}`,
    /** Returns, once, an answer that came along with the user. @param {string} key @returns {any} */
    takeAhead(key) {
      const answer = user?.ahead?.[key];
      delete user?.ahead?.[key];
      return answer;
    },
    ask,
    refresh,
    settled,

    /** The host has given a new getToken. */
    restart() {
      failures = 0;
      const found = refresh(true);
      // What is displayed may be another user's.
      if (signedIn) host.hideUntil(found);
    },

    /** @param {boolean} [renew] */
    headers: async (renew) => authorization(await tokenOf(user?.id, renew)),

    /** A request never goes out for another user than the one whom it was made for. @param {string} path @param {RequestOptions} [options] */
    async request(path, options) {
      const url = new URL(path, base);
      const id = options?.as ?? user?.id;
      // The page is going, so there is no time to wait.
      if (options?.keepalive) return send(url, user?.token ?? "", options);
      const token = await tokenOf(id);
      return send(url, token, options).catch(async (error) => {
        rethrowUnless401(error);
        return send(url, await tokenOf(id, token === user?.token), options);
      });
    },

    /** Like request, once this page is gone. @param {string} path @param {RequestOptions} options */
    requestLater: (path, options) => sendLater(new URL(path, base), user?.token ?? "", options),

    /** Clears the page of its user. A frame then looks for its next one. @param {() => Promise<void>} erase clears the browser */
    forget(erase) {
      become(undefined);
      erasing = erase();
      if (framed) refresh(true);
      return erasing;
    },
  };
}
