// What an <errand-chat> element lends its frame: the host's handlers, context, address and database.
// It runs in the host page, and loads beside the frame, so that embed.js stays small.

import { emit, emitError } from "../element/dom.js";
import { importModule } from "../runtime/load.js";
import { entryOf } from "../shared/handler.js";
import { connectRPC } from "../shared/rpc.js";
import { pageKey } from "./host-page/page-key.js";
import { tabNote } from "./host-page/tab-note.js";
import { createTools } from "./host-page/tools.js";
import { trips } from "./host-page/trips.js";

/** @import { ClientTools, ErrandChatElement } from "../embed.js" */
/** @import { RPC } from "../shared/rpc.js" */

/** @typedef {ReturnType<typeof lendPage>} HostPage */

/**
 * @param {ErrandChatElement} element @param {RPC} rpc
 * @param {object} own what the element has itself
 * @param {URL} own.base the server's root
 * @param {string} own.storagePrefix
 * @param {() => void} own.publish tells the frame the element's state
 * @param {typeof import("../element/storage.js").store} own.store
 * @param {Map<string, string>} own.writesOnUnload
 * @param {import("../shared/rpc.js").Methods} own.methods
 */
export function lendPage(element, rpc, { base, storagePrefix, publish, store, writesOnUnload, methods: ownMethods }) {
  /** @type {ClientTools} */
  let webTools = {};
  /** What the host has last said of its page, apart from the URL. */
  let named = [element.page, element.scope].join();
  /** @type {import("./pilot.js").Pilot | undefined} */
  let pilot;
  const allTools = () =>
    new Map(Object.entries({ ...(element.pilot && pilot?.tools), ...(element.webmcp && webTools), ...element.clientTools }));
  const tools = createTools(element, rpc, allTools, publish);
  const onToolChange = () => rpc.tell("toolchange");
  /** Aborts when the frame's document goes. */
  let connection = new AbortController();

  /** What draws for the frame's present document. @type {Promise<any> | undefined} */
  let cards;

  async function loadCards() {
    const { createHostCards } = await importModule(`${base}static/js/features/host-cards.js`);
    const page = { findTool: (/** @type {string} */ name) => allTools().get(name), key: () => pageKey(element), userActs: trips.userActs };
    return createHostCards(element.shadowRoot?.querySelector("iframe"), rpc, page);
  }

  function getCards() {
    cards ??= loadCards().catch((error) => {
      cards = undefined;
      throw error;
    });
    return cards;
  }

  /** @type {import("../shared/rpc.js").Methods} */
  const methods = {
    ...ownMethods,
    ...tools.methods,
    publish,
    error: (problem) => emitError(element, problem),
    emit: (type, detail) => emit(element, type, detail),
    close: () => element.close(),
    cards: async (method, ...args) => (await getCards())[method](...args),
    async loadCards() {
      await getCards();
    },
    token: () => element.getToken?.(),
    async context(forMessage) {
      try {
        const context = await element.getContext?.();
        return JSON.stringify(element.pilot && pilot ? pilot.addToContext(context, forMessage) : context);
      } finally {
        publish();
      }
    },
    async findTools() {
      const { findTools } = await import(`${base}static/js/features/webmcp.js`);
      webTools = await findTools(onToolChange, connection.signal);
      publish();
    },
    async loadPilot(strings) {
      const { createPilot } = await importModule(`${base}static/js/features/pilot.js`);
      pilot ??= createPilot(element, strings);
      publish();
    },

    store(key, value, keep) {
      if (value === null) writesOnUnload.delete(key);
      store(key, value, keep);
    },
    storeOnUnload(key, value) {
      writesOnUnload.set(key, value);
    },
    stored: () => Object.entries(localStorage).filter(([key]) => key.startsWith(storagePrefix)),
    async transact(user, ...args) {
      const { transact } = await import(`${base}static/js/features/database.js`);
      return transact(storagePrefix + user, ...args);
    },
    deleteDatabase(user) {
      indexedDB.deleteDatabase(storagePrefix + user);
    },
    rememberThread(key, thread) {
      tabNote.threads[key] = thread;
    },

    location: () => location.href,
    link(detail) {
      if (!detail.url.startsWith(`${location.origin}/`)) return;
      trips.userActs();
      const uncancelled = emit(element, "link", detail, true);
      if (uncancelled) location.assign(detail.url);
    },
    userDirectsRun: trips.userDirectsRun,
    endTrip: trips.end,
  };

  return {
    /** Gives the frame a port that only it holds. @param {Window} frame */
    connect(frame) {
      const { port1, port2 } = new MessageChannel();
      frame.postMessage("errand:port", base.origin, [port2]);
      trips.listeners.add(publish);
      connectRPC(rpc, port1, methods, publish);
    },
    disconnect() {
      trips.listeners.delete(publish);
      tools.abortAll();
      cards?.then((loaded) => loaded.abortAll()).catch(() => {});
      cards = undefined;
      connection.abort();
      connection = new AbortController();
    },

    /** This file's part of what the frame is told. */
    state() {
      const before = named;
      named = [element.page, element.scope].join();
      trips.look(named !== before);
      const others = /** @type {Document} */ (element.getRootNode()).querySelectorAll("errand-chat");
      return {
        slot: [...others].filter((other) => other.agent === element.agent && !other.thread).indexOf(element),
        tools: [...allTools()].map(([name, tool]) => ({ ...entryOf(name, tool), feature: /** @type {any} */ (tool)?.render?.feature })),
        page: { key: pageKey(element), url: location.href, title: document.title, loading: document.readyState !== "complete" },
        tab: { id: tabNote.id, threads: tabNote.threads, returns: trips.returns() },
        trip: trips.current(),
      };
    },
  };
}
