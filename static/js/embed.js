// The <errand-chat> element. It holds the chat's frame, and through features/host-page.js
// lends it the host page's handlers, token and storage. The frame decides what runs and when.

import { base, emit } from "./element/dom.js";
import { createFrame } from "./element/frame.js";
import { createLauncher } from "./element/launcher.js";
import { createSleep } from "./element/sleep.js";
import { flush, read, storagePrefix, store } from "./element/storage.js";
import { importModule } from "./runtime/load.js";
import { openChannel } from "./shared/channel.js";
import { codedError } from "./shared/errors.js";
import { RPC } from "./shared/rpc.js";

/** @import { ErrandChatElement } from "./embed.js" */
/** @import { HostPage } from "./features/host-page.js" */
/** @import { ElementState } from "./runtime/types.js" */

const hooks = ["clientTools", "confirmClientAction", "onClientTools", "getToken", "getContext"];
const flags = ["launcher", "eager", "paused", "webmcp", "pilot"];
const attributes = [...flags, "agent", "thread", "scope", "page", "auth", "scheme", "accent", "radius", "font", "label"];

/** The elements that are in the page. @type {Set<ErrandChat>} */
const chats = new Set();

/** Whom the host has signed out since this page loaded, in any tab. "" is whoever getToken names. @type {string[]} */
const dismissed = [];
const signOuts = openChannel(storagePrefix);

/** Hands an event of the window to each element. @param {string} type @param {(chat: ErrandChat, event: any) => void} listener */
const listen = (type, listener) => addEventListener(type, (event) => chats.forEach((chat) => listener(chat, event)));

class ErrandChat extends HTMLElement {
  static observedAttributes = attributes;

  static {
    for (const name of [...hooks, ...attributes]) {
      Object.defineProperty(this.prototype, name, {
        /** @this {ErrandChat} */
        get() {
          if (hooks.includes(name)) return this.#hooks[name];
          return flags.includes(name) ? this.hasAttribute(name) : this.getAttribute(name);
        },
        /** @this {ErrandChat} */
        set(value) {
          if (hooks.includes(name)) this.#setHook(name, value);
          else if (flags.includes(name)) this.toggleAttribute(name, !!value || value === "");
          else if (value == null) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
    signOuts.onmessage = ({ data }) => this.#spreadSignOut(data);
    listen("message", (chat, event) => chat.#frame.onmessage(event));
    listen("pagehide", (chat) => flush(chat.#writesOnUnload));
    listen("pageshow", (chat) => chat.connectedCallback());
    listen("visibilitychange", (chat) => {
      if (document.hidden) return;
      chat.#returns++;
      chat.#changed();
    });
    // A modal dialog would shut a launcher out, unless the pilot is there to move it in.
    listen("focusin", (chat, { target }) => {
      if (chat.#self.pilot && target.closest?.("dialog,[role$=dialog]")) chat.#wake();
    });
    listen("storage", (chat, { key, newValue }) => {
      // Another tab has begun a run.
      if (newValue && key.endsWith(`:live:${chat.#self.agent}`)) chat.#wake();
      if (key === `${storagePrefix}token`) chat.#rpc.tell("token");
    });
  }

  /**
   * Tells this page's chats of a sign-out.
   * @param {{id?: string, ignore: string}} signOut who was displayed, and whose tokens to ignore from now on
   * @param {ErrandChat} [origin] the chat that is signing out itself
   */
  static #spreadSignOut({ id, ignore }, origin) {
    dismissed.push(ignore);
    for (const chat of chats) {
      chat.#launcher.store({ unread: 0, awaited: false });
      chat.#wake();
      chat.#publish();
      if (chat !== origin) chat.#rpc.tell("signedOut", id);
    }
  }

  /** This element, with the properties that the static block defines. */
  #self = /** @type {ErrandChatElement & Record<string, any>} */ (/** @type {unknown} */ (this));
  /** @type {Record<string, any>} */
  #hooks = {};
  #tokenSource = 0;
  /** How many of the dismissed are from before this getToken, and so do not bind it. */
  #earlierSignOuts = 0;
  /** The frame's last user, and which getToken named them, if one did. @type {{id: string, tokenSource?: number} | undefined} */
  #user;
  /** What to store if this page is left, since the frame could no longer tell us. @type {Map<string, string>} */
  #writesOnUnload = new Map();
  /** errand-ready has been fired for #user, who was found without a frame. */
  #readyEarly = false;
  /** How often the tab has come back into view. */
  #returns = 0;
  #isAwake = false;
  /** @type {PromiseWithResolvers<void>} */
  #awake = Promise.withResolvers();
  /** Set before the frame gets its port. @type {HostPage | undefined} */
  #hostPage;

  /** Tells the frame all about this element. */
  #publish = () => {
    if (!this.#rpc.port || !this.#hostPage) return;
    const element = this.#self;
    /** @type {ElementState} */
    const state = {
      ...this.#hostPage.state(),
      attributes: Object.fromEntries(attributes.map((name) => [name, element[name]])),
      hooks: hooks.filter((name) => element[name]),
      tokenSource: this.#tokenSource,
      dismissed: dismissed.slice(this.#earlierSignOuts),
    };
    this.#rpc.tell("state", state);
  };

  /** What the frame may call, beside what #hostPage adds. @type {import("./shared/rpc.js").Methods} */
  #methods = {
    user: (user) => {
      // A new visitor had no id until now.
      const isSame = this.#user?.id ? this.#user.id === user.id : !user.tokenSource;
      const isKnown = this.#readyEarly && isSame;
      this.#user = user;
      this.#readyEarly = !this.#isAwake;
      if (!isKnown) emit(this, "ready");
    },
    launcher: (changes) => this.#launcher.store(changes),
    // Focus stays where it is, so that no stray key answers.
    open: () => this.#launcher.toggle(true),
  };
  #rpc = new RPC();

  /** Loads the part of this element that only a frame needs. */
  #prepare = async () => {
    const { lendPage } = await importModule(`${base}static/js/features/host-page.js`);
    const own = { base, storagePrefix, store, publish: this.#publish, methods: this.#methods, writesOnUnload: this.#writesOnUnload };
    this.#hostPage ??= lendPage(this.#self, this.#rpc, own);
    return /** @type {HostPage} */ (this.#hostPage);
  };

  /** Ends the link to the frame's document. @param {Error} error */
  #disconnect = (error) => {
    flush(this.#writesOnUnload);
    this.#rpc.close(error);
    this.#hostPage?.disconnect();
  };

  #launcher = createLauncher(this.#self);
  #frame = createFrame(this.#self, this.#launcher.panel, this.#rpc, this.#prepare, this.#awake.promise, this.#disconnect);

  #wake = () => {
    if (this.#isAwake) return;
    this.#isAwake = true;
    this.#awake.resolve();
    // A frame that was loaded ahead gets another try.
    if (this.#frame.failed()) this.#frame.remove();
    this.#changed();
  };

  #sleep = createSleep(this.#self, this.#wake, (user) => {
    if (this.#isAwake) return;
    if (user) this.#methods.user({ id: user.id, tokenSource: user.named ? this.#tokenSource : undefined });
    else this.#readyEarly = false;
  });

  constructor() {
    super();
    // The frame loads ahead of the click.
    this.#launcher.button.onpointerenter = this.#frame.render;
    this.#launcher.button.onfocus = this.#frame.render;
    // A property that was set before this script loaded hides its accessor.
    for (const name of [...hooks, ...attributes]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this.#self[name];
      delete this.#self[name];
      this.#self[name] = value;
    }
  }

  connectedCallback() {
    chats.add(this);
    this.#launcher.restore();
    this.#changed();
  }

  /** With this, moveBefore keeps the frame alive. */
  connectedMoveCallback() {}

  async disconnectedCallback() {
    chats.delete(this);
    this.#frame.remove();
    if (!this.#rpc.port) {
      // An element that is only being moved keeps what it has yet to ask.
      await null;
      if (this.isConnected) return;
    }
    this.#disconnect(codedError("disconnected", "the chat was removed"));
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "agent" && !this.#rpc.port) {
      this.#frame.remove();
      this.#launcher.restore();
    }
    this.#changed();
  }

  open() {
    this.#launcher.toggle(true);
    this.#wake();
    this.#frame.focus();
  }

  close() {
    const focused = this.shadowRoot?.activeElement;
    this.#launcher.toggle(false);
    if (focused) this.#launcher.button.focus();
  }

  /** @param {string} text */
  send(text) {
    return this.#ask("send", String(text));
  }

  signOut() {
    const user = this.#user;
    // The user whom an earlier getToken named says nothing of whom this one will.
    const named = user?.tokenSource === this.#tokenSource;
    const signOut = { id: user?.id, ignore: named ? user.id : "" };
    // This page or element may be gone before the frame has done it. The next frame then finds this note.
    this.#writesOnUnload.set("signOut", user?.id ?? "");
    signOuts.postMessage(signOut);
    ErrandChat.#spreadSignOut(signOut, this);
    return this.#ask("signOut", user?.id);
  }

  /** @param {string} name @param {unknown} value */
  #setHook(name, value) {
    if (name === "getToken" && value !== this.#hooks[name]) {
      this.#tokenSource++;
      this.#earlierSignOuts = dismissed.length;
    }
    this.#hooks[name] = value;
    this.#changed();
  }

  /** It waits, so that the frame sees no half of the changes that are made together. */
  async #changed() {
    await null;
    if (!this.isConnected) return;
    const { launcher, eager, agent, thread, auth } = this.#self;
    if (!launcher || eager || this.#launcher.isInUse() || read("signOut") !== null) this.#wake();
    if (this.#isAwake) this.#frame.render();
    else this.#sleep.review(agent, thread, auth, this.#tokenSource, this.#returns);
    this.#publish();
    this.#launcher.render();
  }

  /** @param {string} method @param {unknown[]} args @returns {Promise<void>} */
  async #ask(method, ...args) {
    this.#wake();
    if (this.#frame.failed()) throw codedError("load_failed", "the chat could not be loaded");
    this.#publish();
    return this.#rpc.ask(method, ...args);
  }
}

if (!customElements.get("errand-chat")) customElements.define("errand-chat", ErrandChat);
