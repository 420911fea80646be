// The thread list: search, paging, and which threads need the user.
import { loadFeature } from "../runtime/load.js";
import { $, all, body, on } from "./dom.js";

/** @param {import("./page.d.ts").Chat} chat @param {() => void} notifyTabs tells other tabs of a change */
export function threads(chat, notifyTabs) {
  const search = $("#search");
  /** The displayed thread, as far as its row depends on it. */
  let state = "";
  /** The title comes from the first message, so an edit of that changes it. */
  let first = { thread: "", id: "" };
  let timer = 0;
  let latest = 0;

  const listedAgent = () => (chat.runtime.pinned() ? chat.agent : "");

  /** @param {Record<string, string>} query @param {string} [ahead] the answer, if the page has it already */
  function load(query, ahead) {
    latest++;
    const thisLoad = latest;
    /** @param {() => void} swap */
    const show = (swap) => {
      if (thisLoad !== latest) return;
      swap();
      highlight();
    };
    return chat.load(`ui/threads?${new URLSearchParams({ agent: listedAgent(), search: search.value, ...query })}`, show, ahead);
  }

  /** Fills the list for a chat that has just been opened. */
  function open() {
    const ahead = chat.runtime.takeAhead(`threads:${listedAgent()}`);
    if (ahead && !body.dataset.fixed) load({}, ahead);
    else refresh();
  }

  const needsUser = () => !!$("[data-state^=awaiting], .mark button, [data-mark=elsewhere]");

  function highlight() {
    for (const link of all("#threads a")) link.ariaCurrent = link.dataset.id === chat.thread ? "page" : null;
    // The server cannot tell that a ready call has a page, which is about to run it.
    for (const badge of all("#threads .needs")) badge.hidden = badge.parentNode.ariaCurrent && !needsUser();
    document.title = [$("#threads [aria-current] bdi")?.textContent, body.dataset.name].filter(Boolean).join(" · ");
  }

  /** Reloads the list soon, once for a burst of changes. A failure is left to the next time. */
  function refresh() {
    clearTimeout(timer);
    if (!chat.thread || body.dataset.fixed || (document.hidden && $("#threads li"))) return;
    timer = setTimeout(() => load({ limit: `${all("#threads a").length}` }).catch(() => {}), 150);
  }

  /** Follows the displayed thread. The list is reloaded unless it already has that thread first, and rightly marked. */
  function review() {
    const before = first;
    first = { thread: chat.thread, id: $("#thread .user")?.id ?? "" };
    if (before.id && before.thread === first.thread && before.id !== first.id) refresh();
    const now = [chat.thread, $("#thread").dataset.status, needsUser(), !$("[data-state=claimed]")].join();
    if (now === state) return;
    state = now;
    highlight();
    notifyTabs();
    // A new chat has no row.
    if (chat.fresh) return;
    const link = $("#threads :first-child > [aria-current]");
    if (!link || !!$(".needs", link) !== needsUser()) refresh();
  }

  on(search, "input", refresh);
  on(document, "visibilitychange", refresh);
  on($("#sidebar"), "toggle", refresh);
  // A backend may start a run that needs the user, of which no stream here would tell.
  setInterval(() => {
    if (!$("#threads").scrollTop) refresh();
  }, 30_000);

  /** @type {import("./page.d.ts").Actions} */
  const actions = {
    fresh: () => chat.visit(chat.agent),
    visit({ dataset }, event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      chat.visit(dataset.agent, dataset.id);
    },
    list: async (button) => (await loadFeature("thread-actions"))[button.name](button, { chat, load, refresh, notifyTabs }),
  };

  function clear() {
    latest++;
    $("#options").close();
    search.value = "";
    $("#title").value = "";
    $("#threads").replaceChildren();
    highlight();
  }

  return { open, refresh, review, highlight, clear, actions };
}
