// A claim, from asking for it to the post that ends it. What is owed to the
// server is kept in browser storage as a finished command, a result or a
// release, so a later page can post it but has nothing that it could run.
//
// A release is written only as its page is left. Another tab, even a duplicate,
// therefore never finds one for a claim that is still live.

import { describe } from "../shared/errors.js";
import { readAsDataURL } from "../shared/files.js";
import { backoff, isTemporary, sleep } from "./http.js";

/** @import { Call, Place } from "../embed.js" */
/** @import { Host } from "./host.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Outcome, Ticket } from "./types.js" */

/** @typedef {{path: string, body: Record<string, unknown>}} Command */
/** @typedef {ReturnType<typeof createClaims>} Claims */
/** @typedef {ReturnType<Claims["open"]>} Claim */

/** Browsers refuse a keepalive request above 64 KiB, and a character may take three bytes. */
const keepaliveChars = 20_000;
/** Far above the server's limit: it only spares the tab from encoding a film. */
const maxFileBytes = 100 << 20;

export const newClaim = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {Host} host @param {Identity["request"]} request @param {Identity["requestLater"]} requestLater */
export function createClaims(host, request, requestLater) {
  /** What each live claim does if the page is left now, by its key in storage. @type {Map<string, () => void>} */
  const live = new Map();
  const recovering = new Set();
  /** What changes the release of each claim whose handler has begun, by the claim. @type {Map<string, (more: object) => Promise<unknown>>} */
  const amenders = new Map();

  /** Posts until the server gives an answer that will not change. @param {string} as @param {Command} command */
  async function post(as, { path, body }) {
    for (let failures = 0; ; failures++) {
      try {
        // A connection can die without a word. Each try gets longer, for slow uploads.
        return await (await request(path, { as, body, signal: AbortSignal.timeout(20_000 * (failures + 1)) })).json();
      } catch (/** @type {any} */ error) {
        if (error.status && error.status !== 401 && !isTemporary(error)) throw error;
        await sleep(backoff(failures, error));
      }
    }
  }

  /** Resolves to the server's answer, if the command was stored as it stood.
   * @param {string} as @param {string} key @param {Command} command @returns {Promise<{next?: Call} | undefined>} */
  async function deliver(as, key, command) {
    let answer;
    try {
      answer = await post(as, command);
    } catch (/** @type {any} */ error) {
      if (error.status === 403) return undefined; // it stays for when that user is back
      if (error.status !== 404 && error.status !== 409 && command.path.endsWith("result")) {
        const body = { claim: command.body.claim, error: `the tool ran, but its result was refused: ${error.message}` };
        await post(as, { ...command, body }).catch(() => {});
      }
    }
    host.write(key, null);
    return answer;
  }

  return {
    post,

    /** Adds to what a claim's release will say, if its page is left. @param {string} claim @param {object} more */
    amendRelease: (claim, more) => amenders.get(claim)?.(more),

    /**
     * Posts what this user's other pages have left behind.
     * @param {string} user @param {number} [delay] how long to leave it to a page that may still be there
     */
    async recover(user, delay) {
      const keys = await host.keys();
      if (delay) {
        await sleep(delay);
        await host.keys();
      }
      for (const key of keys) {
        const saved = key.startsWith(`${user}:owed:`) && host.read(key);
        if (!saved || live.has(key) || recovering.has(key)) continue;
        recovering.add(key);
        deliver(user, key, JSON.parse(saved)).then(() => recovering.delete(key));
      }
    },

    /** Settles every claim as well as can be done without waiting. */
    leave() {
      for (const leave of live.values()) leave();
      live.clear();
      amenders.clear();
    },

    /** Makes a fresh claim, or takes up one that was handed over. @param {Ticket} ticket @param {Place} [page] @param {boolean} [begun] */
    open({ user, path, scope, claim, undo }, page, begun) {
      const key = `${user}:owed:${claim}`;
      const claiming = { path: `${path}claim`, body: { claim, scope, page, undo } };
      /** @type {Command} */
      const release = { path: `${path}release`, body: { claim, unused: !begun } };
      /** @type {Command | undefined} */
      let result;
      let resultSaved = false;
      /** The server has yet to grant the claim. */
      let unclaimed = true;
      /** Cancels the release that the browser holds. */
      let deferredRelease = new AbortController();

      const storeReleaseOnUnload = () => host.ask("storeOnUnload", key, JSON.stringify(release)).catch(() => {});
      function leave() {
        deferredRelease.abort();
        const last = result && JSON.stringify(result).length < keepaliveChars ? result : !resultSaved && release;
        if (!last) return;
        host.write(key, JSON.stringify(last));
        request(last.path, { body: last.body, keepalive: true }).catch(() => {});
      }
      function forget() {
        live.delete(key);
        amenders.delete(claim);
        deferredRelease.abort();
      }
      /** @param {Command} command */
      const end = (command) => deliver(user, key, command).finally(forget);
      /** Changes the release, wherever it is kept. @param {object} more */
      async function amend(more) {
        const body = { ...release.body, ...more };
        if (!live.has(key) || result || (amenders.has(claim) && JSON.stringify(body) === JSON.stringify(release.body))) return;
        amenders.set(claim, amend);
        release.body = body;
        deferredRelease.abort();
        deferredRelease = new AbortController();
        // A tab that is busy when it is closed never gets to its pagehide.
        requestLater(release.path, { body, signal: deferredRelease.signal });
        await storeReleaseOnUnload();
      }

      return {
        /** Resolves to the call as the server has it, or to nothing if it is not ours.
         * @param {Promise<Call | undefined>} [carried] the same, if another call's result makes the claim @returns {Promise<Call | undefined>} */
        async take(carried) {
          live.set(key, leave);
          storeReleaseOnUnload();
          const call = await (carried ?? post(user, claiming).catch(() => {}));
          if (call) {
            unclaimed = false;
          } else {
            forget();
            host.write(key, null);
          }
          return call;
        },

        /** Resolves to false once the server has taken the claim back. */
        stands: () =>
          request(claiming.path, { as: user, body: claiming.body }).then(
            () => true,
            ({ status }) => status !== 404 && status !== 409,
          ),

        /** Wait for this before the handler starts: from then on no page may say that it never did. */
        begin: () => amend({ unused: false }),

        giveBack: () => end({ ...release, body: { claim, unused: !begun } }),

        /**
         * Resolves to whether the handler's output was stored, and to the call that was claimed with it.
         * @param {Outcome} outcome @param {() => Promise<object>} extras what goes along with it
         * @param {() => object | undefined} nextClaim is asked at the last moment
         * @returns {Promise<{stored: boolean, next?: Call}>}
         */
        async report(outcome, extras, nextClaim) {
          const body = await resultOf(outcome).catch((error) => ({
            error: `the tool ran, but its files cannot be sent: ${describe(error)}`,
          }));
          // Once the claim is released, what an aborted handler says must not overtake the release.
          if (!live.has(key)) return { stored: false };
          result = { path: `${path}result`, body: { claim, scope, unclaimed, navigation: outcome.navigation, ...body } };
          // It is kept without waiting for the extras, which may be slow.
          const saving = host.write(key, JSON.stringify(result));
          const more = extras();
          resultSaved = await saving;
          if (resultSaved) deferredRelease.abort();
          Object.assign(result.body, await more);
          // The next claim is not kept: a page that is left must not make one.
          const answer = await end({ ...result, body: { ...result.body, next: nextClaim() } });
          return { stored: !!answer && !("error" in body), next: answer?.next };
        },
      };
    },
  };
}

/** @param {Outcome} outcome */
async function resultOf({ error, json = "null", blobs = [], data, cardFiles = [], undoable }) {
  const size = [...blobs, ...cardFiles].reduce((sum, blob) => sum + blob.size, 0);
  if (size > maxFileBytes) throw new Error("they are too large (limits.file_bytes)");
  const forCard = cardFiles.length ? await Promise.all(cardFiles.map(encode)) : undefined;
  if (error) return { error, verbatim: { data }, cardFiles: forCard };
  return { verbatim: { output: json, data }, files: await Promise.all(blobs.map(encode)), cardFiles: forCard, undoable };
}

/** @param {Blob & {name?: string}} blob */
const encode = async (blob) => ({ name: blob.name, type: blob.type, data: (await readAsDataURL(blob)).split(";base64,")[1] });
