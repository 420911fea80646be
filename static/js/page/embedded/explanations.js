// Puts what a host tool's `explain` says of a call on its card, for as long as the call waits for the user.

import { $ } from "../dom.js";

/** @import { Call, Place } from "../../embed.js" */
/** @import { Host } from "../../runtime/host.js" */

/** @typedef {{input?: string, list: HTMLElement, stop: AbortController}} Explanation */

/** @param {HTMLElement | null} card */
const isAsking = (card) => !!card?.matches("[data-state=awaiting_approval], [data-mark=ask], [data-mark=confirming]");

/** Returns a function that brings a card's explanation up to date. @param {Host} host */
export function createExplanations(host) {
  /** By the id of their call. @type {Map<string, Explanation>} */
  const explanations = new Map();
  // A card that is done or gone is not painted again.
  const changes = new MutationObserver(() => {
    for (const id of explanations.keys()) if (!isAsking(document.getElementById(id))) end(id);
  });

  /** @param {string} id */
  function end(id) {
    explanations.get(id)?.list.remove();
    explanations.get(id)?.stop.abort();
    explanations.delete(id);
    if (explanations.size === 0) changes.disconnect();
  }

  /** @param {string} id */
  function show(id) {
    const card = document.getElementById(id);
    const list = explanations.get(id)?.list;
    if (card && list?.hasChildNodes() && list.parentNode !== card) $(":scope > .drawn", card).after(list);
  }

  /** @param {Call} call @param {string} [input] as JSON */
  async function begin(call, input) {
    end(call.id);
    const list = Object.assign(document.createElement("ol"), { className: "explained" });
    const stop = new AbortController();
    explanations.set(call.id, { input, list, stop });
    changes.observe($("#thread"), { subtree: true, childList: true, attributeFilter: ["data-state", "data-mark"] });
    // Without an explanation, the card shows the input.
    const lines = await host.tools?.explain(call, stop.signal).catch(console.error);
    for (const line of lines ?? []) list.append(Object.assign(document.createElement("li"), { textContent: line, dir: "auto" }));
    show(call.id);
  }

  /** @param {HTMLElement} card @param {Call} call @param {Place} here */
  return (card, call, here) => {
    const explains = host.state?.tools.some(({ name, functions }) => name === call.tool && functions?.includes("explain"));
    const isHere = !call.page || call.page.id === here.id;
    if (!explains || !isHere || call.kind !== "client" || !isAsking(card)) end(call.id);
    else if (explanations.get(call.id)?.input === card.dataset.input) show(call.id);
    else begin(call, card.dataset.input);
  };
}
