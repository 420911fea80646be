// The handlers that this page can reach, in modules and in the host page, and what they declare.

import { describe } from "../shared/errors.js";
import { entryOf, execute, handlerOf, methodOf, ratingNames, worstRating } from "../shared/handler.js";
import { isTemporary, sleep } from "./http.js";
import { importModule, loadFeature } from "./load.js";
import { reportNow, reportPage } from "./page-report.js";
import { readEntry } from "./read-entry.js";

/** @import { Page } from "../contract.js" */
/** @import { Call, Handler } from "../embed.js" */
/** @import { Problem } from "../shared/errors.js" */
/** @import { Host } from "./host.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Entry, Execute, FoundTool, Mistake, Report, RequestOptions, Tool } from "./types.js" */

/** @typedef {ReturnType<typeof createTools>} Tools */
/** @typedef {{name: string, url: string, export?: string, exports?: any, retry?: () => Promise<void>}} Module */
/** The modules of one agent, for one user. @typedef {{key: string, modules: Module[], done?: boolean, loaded?: Promise<void>}} ModuleSet */

const moduleWait = 6000;

/**
 * @param {Page} page @param {Host} host @param {Identity} identity
 * @param {Report} report
 * @param {() => void} changed called when a module has loaded
 * @param {() => import("../features/drawn.js").Drawn | undefined} getDrawn
 */
export function createTools(page, host, identity, report, changed, getDrawn) {
  /** @type {ModuleSet | undefined} */
  let current;
  /** @type {Map<string, Tool>} */
  let tools = new Map();
  /** Why the server refused a declaration, by its JSON. @type {Map<string, Problem>} */
  const refused = new Map();
  /** @type {Mistake[]} */
  let mistakes = [];
  let hadMistakes = false;
  if (import.meta.development) {
    reportPage(page, host, identity, () => ({ tools, mistakes, modules: current?.done ? current.modules : undefined }));
  }

  /** @param {Module} module @param {number} failures */
  async function load(module, failures) {
    const key = `module:${module.name}`;
    const fail = (/** @type {string} */ why) =>
      report(key, { code: "module_failed", message: `The module ${module.name} did not load: ${why}` });
    module.retry = undefined;
    const loading = importModule(module.url)
      .then((file) => {
        const exports = module.export ? file[module.export] : file;
        if (!(exports.default ? typeof exports.default === "object" : exports.confirmClientAction)) {
          throw new Error("its default export must map tool names to handlers");
        }
        module.exports = exports;
        report(key, null);
        index();
        changed();
      })
      .catch((error) => {
        fail(error instanceof Error ? String(error) : describe(error));
        // A module's own mistake would only happen again. Browsers give a failed download no type of its own.
        if (!/^TypeError.*(fetch|import)/i.test(error)) return;
        module.retry = () => load(module, failures + 1);
        const retryIfWanted = () => {
          if (current?.modules.includes(module)) module.retry?.();
        };
        setTimeout(retryIfWanted, Math.min(500 * 2 ** failures, 15_000));
      });
    const late = await Promise.race([loading, sleep(moduleWait).then(() => true)]);
    if (late) fail("it is taking too long");
  }

  /** Loads the modules of the displayed agent, unless that has begun. */
  function loaded() {
    const key = `${identity.id}:${page.agent}`;
    if (current?.key === key) return current.loaded;
    /** @type {ModuleSet} */
    const set = { key, modules: [] };
    current = set;
    set.loaded = loadSet(set);
    return set.loaded;
  }

  async function listModules() {
    const response = await identity.request(`api/agents/${encodeURIComponent(page.agent)}/modules`, {
      signal: AbortSignal.timeout(20_000),
    });
    return (await response.json()).modules;
  }

  /** @param {ModuleSet} set */
  async function loadSet(set) {
    try {
      set.modules = identity.takeAhead(`modules:${page.agent}`) ?? (await listModules());
      await Promise.all(set.modules.map((module) => load(module, 0)));
    } catch (/** @type {any} */ error) {
      if (error.status !== 403 && error.status !== 404) {
        if (current === set) current = undefined;
        if (!error.status || isTemporary(error)) setTimeout(changed, 2000);
        throw error;
      }
      // The page tells its user why when it opens the thread.
      host.emitError(error);
    }
    set.done = true;
    index();
    changed();
  }

  /** Of two sources with the same tool, each part comes from the first that has it.
   * @param {string} source @param {Entry} entry @param {Partial<Tool>} parts its functions @param {boolean} [hasFallback] */
  function add(source, entry, parts, hasFallback) {
    const { name } = entry;
    const first = tools.get(name);
    const { mistake, ...declared } = readEntry(entry, refused, hasFallback);
    if (mistake) mistakes.push({ name, source, ...mistake });
    if (first?.execute && parts.execute) mistakes.push({ name, source, kind: "clash", detail: first.source });
    /** @type {Record<string, unknown>} */
    const tool = { source, ...declared, ...parts };
    for (const [key, value] of Object.entries(first ?? {})) if (value !== undefined) tool[key] = value;
    if (first?.asks && !first.declaration) tool.declaration = undefined; // the first has a mistake
    tools.set(name, /** @type {any} */ (tool));
  }

  /** @param {Module} module @param {string} name @param {any} tool */
  function addModuleTool(module, name, tool) {
    /** @param {Handler} [handler] @returns {Tool["execute"]} */
    const runnerOf = (handler) => handler && ((call, signal) => execute(handler, call, signal, { tool, showProgress: page.progress }));
    add(module.name, entryOf(name, tool), {
      execute: runnerOf(handlerOf(tool, module.exports.default)),
      undo: runnerOf(methodOf(tool, "undo")),
      rate: ratingNames.some((key) => methodOf(tool, key)) ? (call) => rateInModule(tool, call) : undefined,
      render: methodOf(tool, "render"),
      isReadyMadeCard: tool?.render && !!tool.render.feature,
      preview: methodOf(tool, "preview"),
    });
  }

  /** Rebuilds the map of names. The host comes first, then the modules in the server's order. */
  function index() {
    tools = new Map();
    mistakes = [];
    for (const entry of host.state?.tools ?? []) add("the host page", entry, host.tools?.partsOf(entry) ?? {}, host.state?.ownsLoop);
    for (const module of current?.modules ?? []) {
      for (const [name, tool] of Object.entries(module.exports?.default ?? {})) addModuleTool(module, name, tool);
    }
    hadMistakes ||= mistakes.length > 0;
    if (!hadMistakes) return;
    loadFeature("declarations").then(
      ({ showMistakes }) => showMistakes(mistakes, host, report),
      () => setTimeout(index, 4000),
    );
  }

  /** @param {Call} call an undo */
  async function withAttachedFiles(call) {
    const { thread } = page;
    const { withFiles } = await loadFeature("attached");
    return withFiles(identity.request, thread, call);
  }

  return {
    index,

    /** Reports whether the modules of the displayed agent are in, and fetches them if not. */
    ready() {
      loaded()?.catch(() => {});
      return !!current?.done;
    },

    /** @param {string} name @param {string} [callId] @returns {FoundTool} */
    find(name, callId) {
      /** @type {Partial<Tool>} */
      const tool = tools.get(name) ?? {};
      // A tool that renders and has no handler waits for its card, and not for onClientTools.
      const run = tool.execute ?? (host.state?.ownsLoop && !tool.render ? host.tools?.execute : undefined);
      const undo = tool.undo && executeAfter(tool.undo, withAttachedFiles);
      const drawn = getDrawn();
      const hasRender = !!tool.render && !drawn?.hasFailed(callId);
      const execute = run && tool.preview && drawn ? executeAfter(run, drawn.beforeRun) : run;
      return { ...tool, execute, undo, hasUndo: !!undo, hasRender };
    },

    /** Reports whether a tool has something for features/drawn.js to do. A ready-made card has nothing in an empty chat.
     * @param {boolean} isEmpty */
    anyDraws: (isEmpty) => [...tools.values()].some((tool) => tool.preview || (tool.render && !(isEmpty && tool.isReadyMadeCard))),

    /** @returns {((call: Call, options: {signal: AbortSignal}) => unknown) | undefined} */
    confirmHook() {
      if (host.state?.confirms) return host.tools?.confirm;
      return current?.modules.find((module) => module.exports?.confirmClientAction)?.exports.confirmClientAction;
    },

    /** The tools and context as they are now. @param {boolean} [forMessage] */
    async declare(forMessage) {
      await loaded();
      await Promise.all((current?.modules ?? []).map((module) => module.retry?.()));
      // The element sends its state ahead of this answer, so the tools are fresh too.
      const context = await host.tools?.context(report, forMessage);
      if (import.meta.development) await reportNow(); // the step that follows notes the handlers
      const offered = [...tools.values()].flatMap(({ declaration, look }) => [declaration ?? [], look ?? []].flat());
      return { tools: offered, context };
    },

    /** Like the identity's request, but one bad declaration does not sink the command. @param {string} path @param {RequestOptions} [options] */
    async request(path, options) {
      try {
        return await identity.request(path, options);
      } catch (/** @type {any} */ error) {
        if (!options?.body?.tools || (error.status !== 400 && error.status !== 413)) throw error;
        const { sendWithoutRefused } = await loadFeature("refusals");
        return sendWithoutRefused(error, path, options, { identity, refused, index, report });
      }
    },
  };
}

/** @param {unknown} tool @param {Call} call */
const rateInModule = (tool, call) =>
  loadFeature("rating").then(
    ({ rateCall }) => rateCall(tool, call),
    () => worstRating,
  );

/**
 * Makes a handler wait for a preparation. If that fails, or the call is stopped meanwhile, nothing has run.
 * @param {Execute} start @param {(call: Call) => Promise<Call>} prepare @returns {Execute}
 */
function executeAfter(start, prepare) {
  return (call, signal, options) => {
    const starting = prepare(call).then(
      (prepared) => (signal.aborted ? undefined : start(prepared, signal, options)),
      () => undefined,
    );
    return {
      outcome: starting.then((execution) => execution?.outcome ?? { missing: true }),
      finish: async (stored) => (await starting)?.finish(stored),
    };
  };
}
