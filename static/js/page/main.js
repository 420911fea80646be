// The chat page: which thread is displayed, and how its parts and the runtime meet.
import { connect } from "../runtime/index.js";
import htmx from "../vendor/htmx.esm.min.js";
import { cards } from "./cards.js";
import { composer } from "./composer.js";
import { $, body, fail, newId, on, report, storedTheme, touch, wordsOf } from "./dom.js";
import { stream } from "./stream.js";
import { threads } from "./threads.js";
import { transcript } from "./transcript.js";

const root = document.documentElement;
const thread = $("#thread");
/** The user has reason to think that the displayed thread exists. A host may name one that is not made yet. */
let expected = false;

export const chat = /** @type {import("./page.d.ts").Chat} */ ({
  agent: body.dataset.agent,
  thread: "",
  report: (key, problem) => report(key, problem && wordsOf(problem)),
  open(agent, id, fixed) {
    // The id may come from a link, and goes into the path of every command. Escaping leaves a valid one as it is.
    Object.assign(chat, { agent, thread: id ? encodeURIComponent(id) : newId(), fresh: !id });
    body.dataset.fixed = fixed ? "true" : "";
    expected = !!id && !chat.runtime.framed;
    $("#stop").hidden = true;
    $("#missing").hidden = true;
    reading.reset();
    body.classList.toggle("pinned", chat.runtime.pinned());
    writing.open();
    live.start();
    list.highlight();
    list.open();
  },
  send: (text) => writing.send({ text }),
  clear() {
    // Until the first chat opens, what is in the composer is nobody else's.
    if (chat.thread) writing.close();
    chat.thread = "";
    $("#stop").hidden = true;
    $("#missing").hidden = true;
    report("action");
    live.stop();
    reading.reset();
    list.clear();
  },
  signedOut(out) {
    $("#signed-out").hidden = !out;
    body.classList.toggle("signed-out", out);
  },
  settle() {
    chat.fresh = false;
    writing.settle();
    updateAddress("replaceState");
  },
  visit(agent, id) {
    $("#sidebar").hidePopover();
    report("action");
    if (id !== chat.thread) {
      chat.open(agent, id ?? null, false);
      expected = !!id;
    }
    updateAddress("pushState");
    focusComposer();
  },
  discardDraft: (id) => writing.discard(id),
  post: (path, body = {}) => chat.runtime.request(`api/threads/${chat.thread}/${path}`, { method: "POST", body }),
  async load(path, around, ahead) {
    const shown = chat.thread;
    const text = ahead ?? (await (await chat.runtime.request(path)).text());
    if (shown !== chat.thread) return;
    around(() => {
      swap(text);
      calls.paint();
      chat.runtime.sync();
    });
  },
});

/** Gives the displayed chat its URL. A frame shares its host's history, so it leaves that alone.
 * @param {"pushState" | "replaceState"} how */
function updateAddress(how) {
  if (chat.runtime.framed) return;
  const url = `${chat.runtime.base}chat/${chat.agent}${chat.fresh ? "" : `/${chat.thread}`}`;
  if (url !== location.href) history[how](null, "", url);
}

// On a touch screen, focus would cover the chat with a keyboard.
function focusComposer() {
  if (!touch.matches) $("#message").focus();
}

const reading = transcript(chat);
const calls = cards(chat);
const list = threads(chat, () => live.notifyTabs());
const writing = composer(chat, beforeSend, list.refresh);
const live = stream(chat, draw, list.refresh);

function beforeSend() {
  report("action");
  live.markUsed();
  reading.latest();
}

/** Applies patches. With no settle delay, htmx has done so when this returns. @param {string} text */
const swap = (text) => htmx.swap({ text, sourceElement: body });

/** Draws messages of the stream. @param {string[]} messages @param {boolean} changed */
function draw(messages, changed) {
  reading.before();
  for (const html of messages) swap(html);
  reading.after(changed);
  if (!changed) return;
  const now = thread.dataset;
  // A thread's agent never changes, whatever the URL says.
  if (now.agent !== chat.agent || (now.status && chat.fresh)) {
    chat.agent = now.agent;
    chat.settle();
  }
  const idle = !/running|suspended/.test(now.status);
  if (idle && $("#stop:focus")) focusComposer();
  $("#stop").hidden = idle;
  calls.paint();
  writing.review().catch(fail);
  expected ||= !!now.status;
  $("#missing").hidden = !expected || !!now.status || writing.wasSent();
  chat.runtime.sync();
  list.review();
}

/** @type {import("./page.d.ts").Actions} */
const actions = {
  ...reading.actions,
  ...calls.actions,
  ...writing.actions,
  ...list.actions,
  stop: () => chat.post("cancel"),
  async retry(_, { detail }) {
    if (detail > 1) return;
    focusComposer();
    reading.latest();
    const asked = chat.thread;
    const declared = await chat.runtime.declaration();
    if (asked === chat.thread) await chat.post("retry", declared);
  },
  dismiss({ parentNode }) {
    parentNode.remove();
    focusComposer();
  },
  reload: () => location.reload(),
  // Another window may have the user's threads open.
  signOut: () => chat.runtime.signOut().then(live.notifyTabs),
  theme() {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  },
};

for (const [type, key] of [
  ["click", "act"],
  ["submit", "submit"],
]) {
  on(document, type, async (event) => {
    const element = event.target.closest(`[data-${key}]`);
    if (!element || element.closest(".drawn")) return;
    report("action");
    try {
      await actions[element.dataset[key]](element, event);
    } catch (error) {
      fail(error);
    }
  });
}

on(window, "popstate", () => {
  if (!chat.thread || chat.runtime.framed) return;
  const [, agent, id] = location.pathname.slice(chat.runtime.base.pathname.length).split("/");
  if (id !== chat.thread) chat.open(agent || `${body.dataset.agent}`, id, false);
});

const theme = storedTheme();
if (theme) root.dataset.theme = theme;
function storeTheme() {
  try {
    if (!root.classList.contains("host-scheme")) localStorage.setItem("errand-theme", root.dataset.theme ?? "");
  } catch {
    // Storage is blocked.
  }
}
// A handler module may set the theme too.
new MutationObserver(storeTheme).observe(root, { attributeFilter: ["data-theme"] });

Object.assign(chat, calls.page);
/** @type {import("../contract.d.ts").Page["mark"]} */
chat.mark = (id, mark, danger) => {
  calls.page.mark(id, mark, danger);
  list.review();
};
chat.runtime = connect(chat);
body.classList.toggle("framed", chat.runtime.framed);
if (!chat.runtime.framed) focusComposer();
