// Tells the console which tools this page has, and where their handlers are. Only the script for --dev holds it.

import { handlerOf } from "../shared/handler.js";

/** @import { Page } from "../contract.js" */
/** @import { Host } from "./host.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Module } from "./tools.js" */
/** @import { Mistake, Tool } from "./types.js" */

const checkInterval = 500;
/** The server forgets a page that has long been silent. */
const repeatInterval = 5000;
const answerWait = 3000;
const pilotTool = /^page_(read|act|show|go)$/;

/** Resolves once the server knows the page as it is now, or has failed to answer. */
export let reportNow = async () => {};

/** @param {Page} page @param {Host} host @param {Identity} identity
 * @param {() => {tools: Map<string, Tool>, mistakes: Mistake[], modules?: Module[]}} read
 * returns the tools, with their modules once those have loaded */
export function reportPage(page, host, identity, read) {
  const id = Math.random().toString(36).slice(2);
  let last = { text: "", at: 0 };
  let sending = Promise.resolve();

  async function send() {
    const { tools, mistakes, modules } = read();
    if (!identity.id || !page.thread || !modules) return;
    const body = {
      id,
      agent: page.agent,
      thread: page.thread,
      host: host.origin,
      scope: host.state?.scope,
      page: host.state && host.place?.current(),
      tools: [...tools.values()].flatMap(({ declaration }) => declaration ?? []),
      handlers: [...tools].flatMap(([name, tool]) => handlerFor(name, tool, host, modules) ?? []),
      leftOut: mistakes.filter(({ kind }) => kind !== "clash").map(({ name }) => name),
      handlesAll: host.state?.ownsLoop,
    };
    const text = JSON.stringify([identity.id, body]);
    if (text === last.text && performance.now() < last.at + repeatInterval) return;
    last = { text, at: performance.now() };
    await identity.request("ui/report", { body, signal: AbortSignal.timeout(answerWait) }).catch(() => {});
  }

  // One report at a time, so that an older one cannot overtake a newer.
  reportNow = () => {
    sending = sending.then(send).catch(console.warn);
    return sending;
  };
  setInterval(reportNow, checkInterval);
  addEventListener("pagehide", () => {
    last.text = "";
    if (identity.id) identity.request("ui/report", { body: { id, closed: true }, keepalive: true }).catch(() => {});
  });
}

/** Says whose handler runs, in the order of tools.js. A tool that only renders is answered in its card.
 * @param {string} name @param {Tool} tool @param {Host} host @param {Module[]} modules */
function handlerFor(name, tool, host, modules) {
  if (!tool.execute && !tool.render) return undefined;
  const inHost = tool.execute ? host.state?.tools.some((entry) => entry.name === name && entry.runs) : tool.render === "host";
  if (inHost) return { tool: name, from: host.state?.pilot && pilotTool.test(name) ? "pilot" : "host" };
  const module = modules.find(({ exports }) => (tool.execute ? handlerOf(exports?.default?.[name]) : exports?.default?.[name]?.render));
  return { tool: name, from: "module", module: module?.name, url: module?.url };
}
