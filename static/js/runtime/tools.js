// The handlers that this page can reach, in modules and in the host page, and what they declare.

import { describe, passing, sleep } from "./http.js";

/** @import { Page } from "../contract.js" */
/** @import { Call, Handler } from "../embed.js" */
/** @import { Host } from "./host.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Execution, Outcome, RequestOptions, Tool } from "./types.js" */

/** @typedef {ReturnType<typeof createTools>} Tools */
/** @typedef {{name: string, url: string, exports?: any}} Module */

const moduleWait = 6000;
const contextWait = 3000;

/**
 * @param {Page} page @param {Host} host @param {Identity} identity
 * @param {(key: string, message: string | null) => void} report
 * @param {() => void} changed called when a module has loaded
 */
export function createTools(page, host, identity, report, changed) {
  /** @type {{key: string, modules: Module[], done?: boolean, loaded: Promise<void>} | undefined} */
  let current;
  /** @type {Map<string, Tool>} */
  let tools = new Map();
  /** Why the server refused a declaration, by its JSON. @type {Map<string, string>} */
  const refused = new Map();
  /** @type {Map<string, string>} */
  let faults = new Map();
  const logged = new Set();
  let executions = 0;

  /** @param {Module} module */
  async function load(module) {
    const key = `module:${module.name}`;
    const fail = (/** @type {string} */ why) => report(key, `The module ${module.name} did not load: ${why}`);
    const loading = import(module.url).then((exports) => {
      if (!(exports.default ? typeof exports.default === "object" : exports.confirmClientAction)) {
        throw new Error("its default export must map tool names to handlers");
      }
      module.exports = exports;
      report(key, null);
      index();
      changed();
    });
    const late = await Promise.race([loading.catch((error) => fail(String(error))), sleep(moduleWait).then(() => true)]);
    if (late) fail("it is taking too long");
  }

  /** Loads the modules of the agent on show, unless that has begun. */
  function loaded() {
    const key = `${identity.id}:${page.agent}`;
    if (current?.key === key) return current.loaded;
    /** @type {NonNullable<typeof current>} */
    const mine = (current = {
      key,
      modules: [],
      loaded: identity
        .request(`api/agents/${encodeURIComponent(page.agent)}/modules`)
        .then(async (response) => void (await Promise.all((mine.modules = (await response.json()).modules).map(load))))
        .catch((error) => {
          // The page tells its user why when it opens the thread.
          if (error.status === 403 || error.status === 404) return void host.ask("error", error.message);
          if (current === mine) current = undefined;
          if (passing(error)) setTimeout(changed, 2000);
          throw error;
        })
        .then(() => {
          mine.done = true;
          index();
          changed();
        }),
    });
    return mine.loaded;
  }

  /** @param {Call} call @param {AbortSignal} signal @returns {Execution} */
  function executeInHost(call, signal) {
    const id = ++executions;
    signal.onabort = () => host.ask("abort", id);
    return { outcome: host.ask("run", id, call).catch((error) => ({ error: describe(error) })), finish: (stored) => host.ask("finish", id, stored) };
  }

  /** Rebuilds the map of names. The host comes first, then the modules in the server's order. */
  function index() {
    const before = faults;
    tools = new Map();
    faults = new Map();
    /** @param {string} source @param {string} name @param {Tool["execute"]} execute @param {() => string | undefined} declared */
    const add = (source, name, execute, declared) => {
      const first = tools.get(name);
      const fault = (/** @type {string} */ why) => faults.set(name, `The tool ${name} in ${source} is left out: ${why}`);
      try {
        const json = declared();
        const declaration = json && { ...JSON.parse(json), name };
        if (!/^[\w-]{1,64}$/.test(name)) throw new Error("a name is 1 to 64 letters, digits, _ or -");
        // Its handler and its gate stay, for the server may declare the tool too.
        const refusal = refused.get(JSON.stringify(declaration));
        if (refusal) fault(refusal);
        tools.set(name, { source: first?.source ?? source, execute: first?.execute ?? execute, declaration: first?.declaration ?? declaration });
      } catch (error) {
        fault(describe(error));
      }
      const clash = first?.execute && execute && `The tool ${name} has two handlers: the one in ${first.source} runs, not the one in ${source}.`;
      if (clash && !logged.has(clash)) {
        logged.add(clash);
        if (host.embedded) host.ask("error", clash);
        else console.error(clash);
      }
    };
    for (const { name, runs, json, error } of host.state?.tools ?? []) {
      add("the host page", name, runs ? executeInHost : undefined, () => {
        if (error) throw new Error(error);
        return json;
      });
    }
    for (const module of current?.modules ?? []) {
      for (const [name, entry] of Object.entries(module.exports?.default ?? {})) {
        const run = entry?.run ?? entry;
        /** @type {Tool["execute"]} */
        const execute = (call, signal) => executeHere(run.bind(entry === run ? module.exports.default : entry), call, signal, page);
        add(module.name, name, execute, () => {
          if (typeof run !== "function") throw new Error("it needs a run function");
          return entry === run ? undefined : JSON.stringify(entry);
        });
      }
    }
    for (const name of [...before.keys(), ...faults.keys()]) report(`tool:${name}`, faults.get(name) ?? null);
  }

  /** Takes out of a command the one part of its declaration that an error names. @param {any} body @param {string} message */
  function mend(body, message) {
    const [, name, position, limit] = /\btool "([\w-]+)"|^tools\/(\d+)|(\d+) \(limits\.page_tools/.exec(message) ?? [];
    const declared = /** @type {{name: string}[]} */ (body.tools ?? []);
    if (declared.length > +limit) {
      report("tools", `The tools from ${declared[+limit].name} on are left out: ${message}`);
      return { ...body, tools: declared.slice(0, +limit) };
    }
    const bad = declared.filter((tool, i) => tool.name === name || i === +position);
    if (bad.length) {
      for (const tool of bad) refused.set(JSON.stringify(tool), message);
      index();
      return { ...body, tools: declared.filter((tool) => !bad.includes(tool)) };
    }
    if (body.context && message.startsWith("the context ")) {
      report("context", `The page's context is left out: ${message}`);
      return { ...body, context: null };
    }
  }

  const confirmer = () => current?.modules.find((module) => module.exports?.confirmClientAction)?.exports.confirmClientAction;

  return {
    index,

    /** Reports whether the modules of the agent on show are in, and fetches them if not. */
    ready() {
      loaded().catch(() => {});
      return !!current?.done;
    },

    /** @param {string} name @returns {Partial<Tool>} */
    find(name) {
      const tool = tools.get(name);
      return { ...tool, execute: tool?.execute ?? (host.state?.ownsLoop ? executeInHost : undefined) };
    },

    /** @returns {((call: Call) => unknown) | undefined} */
    confirmHook: () => (host.state?.confirms ? (call) => host.ask("confirm", call) : confirmer()),

    /** The tools and context as they are now. */
    async declare() {
      await loaded();
      let context;
      try {
        // The element sends its state ahead of this answer, so the tools are fresh too.
        const json = await Promise.race([host.ask("context"), sleep(contextWait).then(() => Promise.reject("getContext is taking too long"))]);
        context = json && JSON.parse(json);
        report("context", null);
      } catch (error) {
        context = null;
        report("context", `The page's context is left out: ${describe(error)}`);
      }
      const offered = [...tools.values()].flatMap(({ declaration }) => (declaration && !refused.has(JSON.stringify(declaration)) ? declaration : []));
      return { tools: offered, context };
    },

    /** Like the identity's request, but one bad declaration does not sink the command. @param {string} path @param {RequestOptions} [options] */
    async request(path, options) {
      for (;;) {
        try {
          return await identity.request(path, options);
        } catch (/** @type {any} */ error) {
          const body = (error.status === 400 || error.status === 413) && options?.body && mend(options.body, error.message);
          if (!body) throw error;
          options = { ...options, body };
        }
      }
    },
  };
}

/** @param {Handler} handler @param {Call} call @param {AbortSignal} signal @param {Page} page @returns {Execution} */
function executeHere(handler, call, signal, page) {
  /** @type {(() => unknown)[]} */
  const after = [];
  /** @returns {Promise<Outcome>} */
  async function run() {
    const output = await handler(call.input, {
      signal,
      callId: call.id,
      progress: (text, fraction) => page.progress(call.id, String(text), fraction),
      afterResult: (then) => void after.push(then),
    });
    /** @type {Blob[]} */
    const blobs = [];
    try {
      const json = JSON.stringify(output, (_, value) =>
        value instanceof Blob ? (blobs.push(value), { name: /** @type {File} */ (value).name, type: value.type, size: value.size }) : value,
      );
      return { json, blobs, after: after.length > 0 };
    } catch (error) {
      return { error: `the tool ran, but its output is not JSON: ${describe(error)}` };
    }
  }
  return {
    outcome: run().catch((error) => ({ error: describe(error) })),
    async finish(stored) {
      if (stored) for (const then of after) await then();
    },
  };
}
