// Says on a card that its call is for another page, names both pages, and offers the way back.
// The addresses stay in this browser.

import { $, clone } from "../dom.js";

/** @import { Mark } from "../../contract.js" */
/** @import { Call, Place } from "../../embed.js" */
/** @import { Host } from "../../runtime/host.js" */
/** @import { HostState } from "../../runtime/types.js" */

/** @typedef {{id: string, key: string, url: string}} KnownPage */

/** Only a live run needs its page, and few are live at once. */
const pagesKept = 10;

/** @param {Host} host @param {string} user @returns {KnownPage[]} */
const knownPages = (host, user) => JSON.parse(host.read(`${user}:pages`) ?? "[]");

/** Keeps the address of the page that the host shows. @param {Host} host @param {string} user @param {string} id */
export function rememberPage(host, user, id) {
  const { key, url } = /** @type {HostState} */ (host.state).page;
  const others = knownPages(host, user).filter((known) => known.id !== id);
  host.write(`${user}:pages`, JSON.stringify([{ id, key, url }, ...others].slice(0, pagesKept)));
}

/** Returns the least that tells a page from another. @param {Omit<KnownPage, "id">} page @param {Omit<KnownPage, "id">} [other] */
function shortAddress({ key, url }, other) {
  if (key.startsWith("page:")) return key.slice("page:".length);
  const { pathname, search, hash } = new URL(url);
  return other && new URL(other.url).pathname === pathname ? pathname + search + hash : pathname;
}

/** @param {HTMLElement} card @param {Call} call @param {Mark | null} mark @param {Place} here @param {Host} host @param {string} user */
export function paintMove(card, call, mark, here, host, user) {
  const asks = call.danger !== "read" && call.state === "awaiting_approval" && mark !== "elsewhere";
  const shown = asks || mark === "elsewhere" || mark === "no-handler";
  if (!shown || !call.page || call.page.id === here.id) {
    $(".moved", card)?.remove();
    return;
  }
  const { id, title } = call.page;
  const from = knownPages(host, user).find((known) => known.id === id);
  const to = /** @type {HostState} */ (host.state).page;
  const titlesSuffice = title && here.title && title !== here.title;
  const names = {
    ".from": [title, !titlesSuffice && from && shortAddress(from, to)],
    ".to": [here.title, !titlesSuffice && shortAddress(to, from)],
  };

  const notice = $(".moved", card) ?? $("header", card).insertAdjacentElement("afterend", clone("moved"));
  for (const [selector, parts] of Object.entries(names)) {
    const name = parts.filter(Boolean).join(" · ");
    // Written again, the same text would be read out again.
    if (name && $(selector, notice).textContent !== name) $(selector, notice).textContent = name;
  }
  $(".if-approved", notice).hidden = !asks;
  const back = $("button", notice);
  back.hidden = !from || from.url === to.url;
  back.onclick = () => host.ask("link", { url: from?.url, href: from?.url });
}
