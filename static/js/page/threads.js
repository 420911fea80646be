// The thread list: search, paging, and the dialog that renames, exports and deletes.
import { $, all, body, download, on } from "./dom.js";

/** @param {import("./page.d.ts").Chat} chat @param {(agent: string, thread?: string) => void} visit @param {() => void} nudge */
export function threads(chat, visit, nudge) {
  const search = $("#search");
  const dialog = $("#options");
  const title = $("#title");
  /** The thread that the dialog is about. */
  let chosen = "";
  let timer = 0;
  let latest = 0;

  /** @param {Record<string, string>} query */
  function load(query) {
    const mine = ++latest;
    const agent = chat.runtime.pinned() ? chat.agent : "";
    return chat.load(`ui/threads?${new URLSearchParams({ agent, search: search.value, ...query })}`, (swap) => {
      if (mine !== latest) return;
      swap();
      highlight();
    });
  }

  function highlight() {
    for (const link of all("#threads a")) link.ariaCurrent = link.dataset.id === chat.thread ? "page" : null;
    document.title = [$("#threads [aria-current] bdi")?.textContent, body.dataset.name].filter(Boolean).join(" · ");
  }

  /** Reloads the list soon, once for a burst of changes. A failure is left to the next time. */
  function refresh() {
    clearTimeout(timer);
    if (!chat.thread || body.dataset.fixed || (document.hidden && $("#threads li"))) return;
    timer = setTimeout(() => load({ limit: `${all("#threads a").length}` }).catch(() => {}), 150);
  }

  /** Refreshes the list unless it already has the thread on show first, and rightly marked. */
  function review() {
    const link = $("#threads :first-child > [aria-current]");
    if (!link || !$(".needs", link) !== !$("[data-state^=awaiting]")) refresh();
  }

  on(search, "input", refresh);
  on(document, "visibilitychange", refresh);
  on($("#sidebar"), "toggle", refresh);
  // A backend may start a run that needs the user, of which no stream here would tell.
  setInterval(() => $("#threads").scrollTop || refresh(), 30_000);
  // Escape closes the drawer alone, and not a launcher around it too.
  on(document, "keydown", (event) => {
    if (event.key !== "Escape" || dialog.open || !$("#sidebar:popover-open")) return;
    event.preventDefault();
    $("#sidebar").hidePopover();
  });

  /** @param {string} path @param {Parameters<import("../contract.d.ts").Runtime["request"]>[1]} [options] */
  function request(path, options) {
    dialog.close();
    return chat.runtime.request(`api/threads/${chosen}${path}`, options).finally(() => (refresh(), nudge()));
  }

  /** @type {import("./page.d.ts").Actions} */
  const actions = {
    fresh: () => visit(chat.agent),
    visit({ dataset }, event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(dataset.agent, dataset.id);
    },
    async more({ value, parentNode: { previousSibling } }) {
      await load({ cursor: value });
      $("a", previousSibling.nextSibling ?? previousSibling)?.focus();
    },
    options({ parentNode: row }) {
      chosen = $("a", row).dataset.id;
      title.value = $("bdi", row).textContent;
      $("#delete").open = false;
      dialog.showModal();
      title.select();
    },
    rename: () => request("/rename", { method: "POST", body: { title: title.value } }),
    save: async ({ value }) => download(await request(`/export?format=${value}`), `${title.value}.${value === "json" ? value : "md"}`),
    async erase() {
      await request("", { method: "DELETE" });
      chat.runtime.remember(`draft:${chosen}`, null);
      if (chosen === chat.thread) visit(chat.agent);
    },
  };

  function clear() {
    latest++;
    dialog.close();
    search.value = title.value = "";
    $("#threads").replaceChildren();
    highlight();
  }

  return { refresh, review, highlight, clear, actions };
}
