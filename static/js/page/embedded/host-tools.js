// Calls the handlers and hooks of the page around an <errand-chat> element.
import { sleep } from "../../runtime/http.js";
import { describe } from "../../shared/errors.js";
import { ratingNames, worstRating } from "../../shared/handler.js";

/** @import { Call } from "../../embed.js" */
/** @import { Entry, Execution, Report, Start, Tool } from "../../runtime/types.js" */

/** @typedef {ReturnType<typeof createHostTools>} HostTools */

const contextWait = 3000;

/** @param {import("../../shared/rpc.js").Ask} ask calls a method of the element */
export function createHostTools(ask) {
  let lastId = 0;
  /** Settles once the tools that the element's attributes ask for are in. @type {Promise<unknown>} */
  let loadingTools = Promise.resolve();

  /** @param {string} method @param {unknown[]} args */
  function loadTools(method, ...args) {
    const loading = ask(method, ...args).catch(({ message }) => ask("error", { message, code: "module_failed" }));
    loadingTools = Promise.all([loadingTools, loading]);
  }

  /** Numbers a request to the host, which hears when the signal aborts. @param {AbortSignal} signal */
  function idFor(signal) {
    lastId++;
    const id = lastId;
    signal.addEventListener("abort", () => ask("abort", id));
    return id;
  }

  /** @param {Call} call @param {AbortSignal} signal @param {Start} start @returns {Execution} */
  function execute(call, signal, start) {
    const id = idFor(signal);
    return {
      outcome: ask("run", id, call, start).catch((error) => ({ error: describe(error) })),
      finish: (stored) => ask("finish", id, stored),
    };
  }

  /** Resolves to the context as JSON, and rejects if getContext is slow. @param {boolean} [forMessage] */
  async function askContext(forMessage) {
    const answer = loadingTools.then(() => ask("context", forMessage));
    const inTime = await Promise.race([answer.then(() => true), sleep(contextWait)]);
    if (inTime) return answer;
    // The host may be busy with what a handler began. It answers in order, so the context then comes ahead of this.
    if (!forMessage) await ask("location");
    return Promise.race([answer, Promise.reject("getContext is taking too long")]);
  }

  /** @param {Call} call @returns {Promise<import("../../runtime/types.js").Rating>} */
  const rate = (call) => ask("rate", call).catch(() => worstRating);

  return {
    findWebTools: () => loadTools("findTools"),
    loadPilot: () => loadTools("loadPilot", JSON.parse(document.body.dataset.strings ?? "{}")),

    /** @param {Call} call @param {AbortSignal} signal @returns {Promise<string[]>} */
    explain(call, signal) {
      const id = idFor(signal);
      signal.addEventListener("abort", () => ask("finish", id));
      return ask("explain", id, call);
    },

    execute,

    /** Returns the functions of one of the host's tools. @param {Entry} entry @returns {Partial<Tool>} */
    partsOf(entry) {
      const has = (/** @type {string} */ key) => entry.functions?.includes(key) || undefined;
      return {
        execute: entry.runs ? execute : undefined,
        undo: has("undo") && execute,
        rate: ratingNames.some(has) ? rate : undefined,
        render: has("render") && "host",
        isReadyMadeCard: has("render") && !!entry.feature,
        preview: has("preview") && "host",
      };
    },

    /** @param {Call} call @param {{signal: AbortSignal}} options */
    confirm(call, { signal }) {
      const id = idFor(signal);
      return ask("confirm", id, call).finally(() => ask("finish", id));
    },

    /** Resolves to what getContext gives, or to null if it fails.
     * @param {Report} report @param {boolean} [forMessage] */
    async context(report, forMessage) {
      try {
        const json = await askContext(forMessage);
        report("context", null);
        return json && JSON.parse(json);
      } catch (error) {
        report("context", { code: "context_failed", message: `The page's context is left out: ${describe(error)}` });
        return null;
      }
    },
  };
}
