// Lets the app draw in cards and preview their input. This end watches the transcript and decides what is called when.
// drawn/painter.js makes the calls: here for a module, and through host-cards.js for the host page.

import { $, all, own } from "../page/dom.js";
import { loadStylesheet } from "../page/stylesheet.js";
import { cardActions } from "./drawn/actions.js";
import { createDrawings } from "./drawn/drawings.js";
import { anchorToEnd } from "./drawn/keep-place.js";
import { createPainter } from "./drawn/painter.js";
import { createPreviews } from "./drawn/previews.js";

/** @import { Context, PainterEvents } from "./drawn/types.js" */

/** @typedef {Awaited<ReturnType<typeof start>>} Drawn */

const watchedAttributes = ["data-state", "data-input", "data-outcome", "data-mark", "data-page"];

/** @param {Node} node */
const holdsCard = (node) => node instanceof Element && (node.matches("[data-call-id]") || !!$("[data-call-id]", node));
/** @param {MutationRecord} record */
const changesCards = ({ type, addedNodes, removedNodes }) => type === "attributes" || [...addedNodes, ...removedNodes].some(holdsCard);

/** @param {Omit<Context, "painterOf" | "reportFailure">} runtime */
export async function start(runtime) {
  const { host } = runtime;
  const hostDraws = host.state?.tools.some(({ functions, feature }) => functions?.includes("render") && !feature);
  // The host's end loads beside the thread. If it fails, the first card tries again.
  if (hostDraws) host.ask("loadCards").catch(() => {});
  await loadStylesheet("drawn.css");
  const thread = $("#thread");
  anchorToEnd();

  /** @type {Context} */
  const context = {
    ...runtime,
    painterOf: (inHost) => (inHost ? askHost : askModule),
    reportFailure(code, message) {
      if (host.embedded) host.emitError({ code, message });
      else console.error(message);
    },
  };
  const drawings = createDrawings(context);
  const previews = createPreviews(context);
  const act = cardActions(context, previews.beforeRun);

  /** @type {PainterEvents} */
  const events = {
    ...drawings.events,
    previewFailed: (tool, why) => context.reportFailure("preview_failed", `The preview of ${tool} failed: ${why}`),
    act: (key, ...action) => act(drawings.cardOf(key), ...action),
  };
  /** @type {(event: string, ...args: unknown[]) => any} */
  const hear = (event, ...args) => /** @type {any} */ (events)[event](...args);
  host.hearCard = hear;

  const painter = createPainter({
    findRender: drawings.findLocalRender,
    findPreview: (tool) => /** @type {any} */ (runtime.tools.find(tool).preview),
    tell: hear,
  });
  /** @param {string} method @param {unknown[]} args */
  const askModule = (method, ...args) => /** @type {any} */ (painter)[method](...args);
  /** @param {string} method @param {unknown[]} args */
  const askHost = (method, ...args) => host.ask("cards", method, ...args).catch((error) => drawings.hostFailed(args[0], error));

  function refresh() {
    const cards = new Map(all(own("[data-call-id]"), thread).map((card) => [card.dataset.callId, card]));
    drawings.review(cards);
    previews.review(cards);
  }

  new MutationObserver((records) => {
    if (records.some(changesCards)) refresh();
  }).observe(thread, { subtree: true, childList: true, attributeFilter: watchedAttributes });

  thread.addEventListener("errand-input", (/** @type {any} */ { target, detail }) => {
    drawings.write(target, detail.delta);
    previews.write(target, detail.delta);
  });

  return { refresh, hasFailed: drawings.hasFailed, beforeRun: previews.beforeRun };
}
