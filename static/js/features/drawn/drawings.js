// Decides which cards the app draws, and when: once they come near the viewport, and then on each change.

import { cardFeatures, lazyRender } from "../../modules/parts/lazy-render.js";
import { $ } from "../../page/dom.js";
import { backoff, isTemporary, sleep } from "../../runtime/http.js";
import { loadFeature } from "../../runtime/load.js";
import { describe } from "../../shared/errors.js";
import { fetchCall, fetchCardFiles } from "../attached.js";
import { watchFirstLayout } from "./first-layout.js";
import { applyTheme, mountInHost, resizeFrame } from "./host-frame.js";
import { keepPlace, scrollToEnd } from "./keep-place.js";
import { newKey } from "./keys.js";
import { findLastCall } from "./last-calls.js";
import { inputAfter, stateOf, versionOf, viewOf } from "./read-card.js";
import { createSpareFrames, moveSpare } from "./spare-frames.js";

/** @import { Render } from "../../embed.js" */
/** @import { CardElement, Context, PainterEvents, View } from "./types.js" */

/** @typedef {"host" | "module" | "app"} Source who draws. An app is the view of an MCP tool */

/**
 * @typedef {object} Drawing
 * @property {number} key a spare frame brings its own
 * @property {Source} source
 * @property {Render} [readyMade] stands in for the host's render, where that is a ready-made module's
 * @property {CardElement} card a snapshot replaces it
 * @property {import("./spare-frames.js").Spare} [spare] the frame that it is drawn in, until that is in the card
 * @property {boolean} [near] it has been near the viewport
 * @property {Promise<unknown>} [mounted] settles once its element is in the card
 * @property {string} [version] of the card, when it was last given to the painter
 * @property {number} [written] how many characters of streamed input the painter has, once it is drawing from those
 * @property {boolean} [blank]
 * @property {() => void} [onSized] is called when the painter tells of its height, or that it has none
 */

/** How long the cards in the viewport may keep those around it waiting. A host page's frames are slow to make. */
const headStart = 1000;

/** How long a frame that has been drawn in may take to tell its height. */
const heightWait = 200;

/** About how many characters fill a narrow chat. */
const screenOfText = 1000;

const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** @param {DOMRectReadOnly} box @param {DOMRectReadOnly} view */
const overlaps = (box, view) => box.bottom > view.top && box.top < view.bottom;

/** @param {CardElement} card @returns {HTMLElement} */
const slotOf = (card) => $(".drawn", card);

/** @param {CardElement} card @returns {string} */
const titleOf = (card) => $("h2", card).textContent;

/** @param {Drawing} drawing */
const isInHost = ({ source, readyMade }) => source === "host" && !readyMade;

/** @param {Context} context */
export function createDrawings({ base, page, host, tools, registry, painterOf, reportFailure }) {
  /** By the id of their call. @type {Map<string, Drawing>} */
  const drawings = new Map();
  /** The version of the card at which a render threw, by the id of its call. It is tried again at the next. @type {Map<string, string>} */
  const failures = new Map();
  const nearViewport = new IntersectionObserver(onNear, { root: $("#scroller"), rootMargin: "100% 0px" });
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => allowKeyboardScroll(target.closest(".drawn"))));
  const spares = createSpareFrames((method, ...args) => painterOf(true)(method, ...args));
  const firstLayout = watchFirstLayout();
  /** @type {Promise<unknown>} */
  let viewDrawn = Promise.resolve();
  for (const type of ["toggle", "pointerenter", "focusin"]) $("#sidebar").addEventListener(type, prepareForAnotherThread);

  /** @param {unknown} key */
  const withKey = (key) => [...drawings.values()].find((drawing) => drawing.key === key);
  /** @param {Drawing} drawing */
  const isLive = (drawing) => drawings.get(drawing.card.id) === drawing;
  /** @param {Drawing} drawing @param {string} method @param {unknown[]} args */
  const ask = (drawing, method, ...args) => painterOf(isInHost(drawing))(method, drawing.key, ...args);

  /** @param {CardElement} card @returns {Source | undefined} */
  function sourceOf(card) {
    const { tool = "", kind, state, outcome, origin, app, tries } = card.dataset;
    if (kind === "undo" || outcome === "rejected" || origin) return undefined;
    if (failures.has(card.id) && failures.get(card.id) === versionOf(card)) return undefined;
    const { render } = tools.find(tool);
    if (render) return render === "host" ? "host" : "module";
    // A stranger's view gets no input that has not passed the gate. The modules may yet bring a render.
    return app && (tries || state === "streaming") && tools.ready() ? "app" : undefined;
  }

  /** @param {CardElement} card */
  function readyMadeOf(card) {
    const { feature = "" } = host.state?.tools.find(({ name }) => name === card.dataset.tool) ?? {};
    return cardFeatures.includes(feature) ? lazyRender(feature) : undefined;
  }

  /** @param {Map<string, CardElement>} cards those that are displayed, by the id of their call */
  function review(cards) {
    for (const id of failures.keys()) if (!cards.has(id)) failures.delete(id);
    for (const [id, drawing] of drawings) if (!cards.has(id)) remove(drawing);
    const isOpening = drawings.size === 0;
    for (const card of cards.values()) reviewCard(card);
    // The folds go in a microtask of their own. To measure before that would be to lay the thread out twice.
    if (isOpening && drawings.size > 0) holdOthersBack(Promise.resolve().then(drawOpening));
  }

  /** Draws the cards that a thread opens with. Where they turn out short, that brings more into view. */
  async function drawOpening() {
    const opensAtEnd = $("#latest").hidden;
    const last = opensAtEnd ? lastHostCards() : [];
    const drawingLast = drawInView(last);
    if (last.length > 0) await firstLayout.holdUntil(drawingLast);
    // The transcript would scroll there only after a frame had laid out the cards at the top.
    if (opensAtEnd) scrollToEnd();
    await Promise.all([drawingLast, drawInView(undrawnInView())]);
    if ($("#latest").hidden) scrollToEnd();
    for (let cards = undrawnInView(); cards.length > 0; cards = undrawnInView()) await drawInView(cards);
  }

  /** Returns the host's finished cards that end the thread, as many as have a spare frame. Nothing is measured for that. */
  function lastHostCards() {
    const cards = [];
    let textBelow = 0;
    for (let part = $("#thread").lastElementChild; part && cards.length < spares.count(); part = part.previousElementSibling) {
      const drawing = drawings.get(part.id);
      if (drawing && isInHost(drawing) && stateOf(drawing.card) === "done") cards.push(part);
      else textBelow += part.textContent.length;
      if (textBelow > screenOfText) break;
    }
    return cards;
  }

  /** The observer would tell of these only after the next paint. */
  function undrawnInView() {
    const view = $("#scroller").getBoundingClientRect();
    return [...drawings.values()]
      .filter(({ near }) => !near)
      .map(({ card }) => card)
      .filter((card) => overlaps(card.getBoundingClientRect(), view) && card.checkVisibility());
  }

  /** @param {CardElement} card */
  function reviewCard(card) {
    const source = sourceOf(card);
    const known = drawings.get(card.id);
    if (known && known.source !== source) remove(known);
    if (!source) return;
    const drawing = drawings.get(card.id) ?? { key: newKey(), source, card, readyMade: readyMadeOf(card) };
    drawings.set(card.id, drawing);
    if (drawing.card !== card) {
      nearViewport.unobserve(drawing.card);
      drawing.card = card;
      if (drawing.mounted) mount(drawing);
    }
    card.toggleAttribute("data-drawn", !drawing.blank);
    if (drawing.near) update(drawing);
    else nearViewport.observe(card);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  function onNear(entries) {
    const near = entries.filter((entry) => entry.isIntersecting);
    const view = $("#scroller").getBoundingClientRect();
    const inView = near.filter(({ boundingClientRect }) => overlaps(boundingClientRect, view));
    if (inView.length) holdOthersBack(drawInView(inView.map(({ target }) => target)));
    viewDrawn.then(() => near.forEach(({ target }) => begin(target)));
  }

  /** @param {Element[]} cards */
  const drawInView = (cards) => Promise.all(cards.map(drawToItsHeight));

  /** @param {Element} card */
  async function drawToItsHeight(card) {
    const drawing = drawings.get(card.id);
    if (drawing?.card !== card || drawing.near) return;
    if (!isInHost(drawing)) return begin(card);
    const sized = new Promise((resolve) => {
      drawing.onSized = () => resolve(undefined);
    });
    takeSpare(drawing);
    await begin(card);
    await Promise.race([sized, sleep(heightWait)]);
    if (drawing.spare) keepPlace(drawing.card, () => placeSpare(drawing));
  }

  /** Has the cards around the viewport wait for those in it, and then for new spare frames. @param {Promise<unknown>} drawingView */
  function holdOthersBack(drawingView) {
    const done = drawingView.then(nextPaint).then(refillSpares);
    viewDrawn = Promise.race([Promise.all([viewDrawn, done]), sleep(headStart)]);
  }

  /** A page makes no spare frames until it has drawn in a frame, or its user turns to the list of threads. */
  function refillSpares() {
    const framed = [...drawings.values()].findLast((drawing) => isInHost(drawing) && !drawing.blank && $("iframe", slotOf(drawing.card)));
    return framed && spares.refill(framed.card.offsetWidth);
  }

  function prepareForAnotherThread() {
    const hostDraws = host.state?.tools.some(
      ({ functions, feature = "" }) => functions?.includes("render") && !cardFeatures.includes(feature),
    );
    if (hostDraws && !refillSpares()) spares.refill($("#thread").clientWidth);
  }

  /** Has the host draw in a spare frame, if one is ready. @param {Drawing} drawing */
  function takeSpare(drawing) {
    // A call that waits for the user may want the focus, which a spare frame cannot take.
    if (stateOf(drawing.card) !== "done") return;
    drawing.spare = spares.take();
    if (!drawing.spare) return;
    drawing.key = drawing.spare.key;
    drawing.mounted = Promise.resolve();
    ask(drawing, "setTitle", titleOf(drawing.card));
  }

  /** Moves a spare frame into its card. That is left until it has been measured, which a frame on the move cannot be. @param {Drawing} drawing */
  function placeSpare(drawing) {
    const { spare, card } = drawing;
    if (!spare) return;
    drawing.spare = undefined;
    sizes.observe(moveSpare(spare, slotOf(card), titleOf(card)));
  }

  /** @param {Element} card */
  async function begin(card) {
    const drawing = drawings.get(card.id);
    if (drawing?.card !== card) return;
    nearViewport.unobserve(card);
    drawing.near = true;
    await update(drawing);
  }

  /** Puts the drawing's element in its card. @param {Drawing} drawing */
  function mount(drawing) {
    const { card } = drawing;
    const slot = slotOf(card);
    dropSpare(drawing);
    if (isInHost(drawing)) {
      const mounting = mountInHost(slot, titleOf(card), (method, ...args) => isLive(drawing) && ask(drawing, method, ...args));
      drawing.mounted = mounting.then(() => {
        if (slot.firstElementChild) sizes.observe(slot.firstElementChild);
      });
    } else {
      sizes.observe(slot.appendChild(ask(drawing, "elementOf")));
      drawing.mounted = Promise.resolve();
    }
  }

  /** @param {CardElement} card */
  const waitsForCard = (card) => stateOf(card) === "ready" && card.dataset.kind === "client" && !tools.find(`${card.dataset.tool}`).execute;

  /** Has the card drawn as it is now, unless it has been. @param {Drawing} drawing */
  async function update(drawing) {
    const version = versionOf(drawing.card);
    if (version === drawing.version) return;
    drawing.version = version;
    const isCurrent = () => isLive(drawing) && drawing.version === version;
    try {
      const viewing = wholeView(viewOf(drawing.card), isCurrent);
      if (isInHost(drawing) && !drawing.mounted) mount(drawing);
      const [view] = await Promise.all([viewing, drawing.mounted]);
      if (!isCurrent()) return;
      const painting = paint(drawing, view);
      if (isInHost(drawing) && waitsForCard(drawing.card)) ask(drawing, "openSheet", false);
      drawing.written = view.seen === undefined ? 0 : undefined;
      write(drawing.card);
      await painting;
    } catch (error) {
      if (isCurrent()) fail(drawing, describe(error));
    }
  }

  /** @param {Drawing} drawing @param {View} view */
  function paint(drawing, view) {
    // A frame changes its size only later, when the host tells of it.
    if (isInHost(drawing)) return ask(drawing, "draw", view);
    return keepPlace(drawing.card, () => {
      if (!drawing.mounted) mount(drawing);
      ask(drawing, "draw", view);
    });
  }

  /** Adds what a card's attributes leave out of a done call. @param {View} view @param {() => boolean} isWanted @returns {Promise<View>} */
  async function wholeView(view, isWanted) {
    for (let failed = 0; view.call.state === "done" && isWanted(); failed++) {
      try {
        const known = findLastCall(view.call.id);
        const fetching = known ? fetchCardFiles(tools.request, page.thread, known) : fetchCall(tools.request, page.thread, view.call.id);
        return { ...view, call: await fetching };
      } catch (error) {
        if (!isTemporary(error)) throw error;
        await sleep(backoff(failed, error));
      }
    }
    return view;
  }

  /** @param {CardElement} card @param {string} [delta] */
  function write(card, delta) {
    const drawing = drawings.get(card.id);
    if (drawing?.written === undefined) return;
    const text = inputAfter(card, drawing.written, delta);
    drawing.written += text.length;
    if (text) ask(drawing, "write", text);
  }

  /** @param {Drawing} drawing */
  function remove(drawing) {
    const { card } = drawing;
    const slot = slotOf(card);
    drawings.delete(card.id);
    nearViewport.unobserve(card);
    if (drawing.mounted) ask(drawing, "abort");
    dropSpare(drawing);
    if (slot.firstElementChild) sizes.unobserve(slot.firstElementChild);
    slot.replaceChildren();
    card.removeAttribute("data-drawn");
  }

  /** Falls back to the built-in card. @param {Drawing | undefined} drawing @param {string} why */
  function fail(drawing, why) {
    if (!drawing) return;
    const { card } = drawing;
    if (!failures.has(card.id)) reportFailure("render_failed", `The card of ${card.dataset.tool} could not be drawn: ${why}`);
    failures.set(card.id, drawing.version ?? "");
    keepPlace(card, () => remove(drawing));
    reviewCard(card);
    registry.scan();
  }

  /** @type {Render} */
  const renderApp = (element, card) =>
    new Promise((_, reject) => {
      const chat = { base, thread: page.thread, request: tools.request, fail: reject };
      loadFeature("mcp-app")
        .then((feature) => {
          if (!card.signal.aborted) feature.render(element, card, chat);
        })
        .catch(reject);
    });

  /** @param {number} key @param {(drawing: Drawing) => void} change */
  function changeSize(key, change) {
    const drawing = withKey(key);
    if (!drawing) return;
    const apply = () => {
      placeSpare(drawing);
      change(drawing);
    };
    // Spare frames come in a burst. The transcript keeps to its end by itself, so one layout can serve them all.
    if (drawing.spare && $("#latest").hidden) apply();
    else keepPlace(drawing.card, apply);
    drawing.onSized?.();
  }

  /** @type {Omit<PainterEvents, "act" | "previewFailed">} */
  const events = {
    failed: (key, why) => fail(withKey(key), why),
    blank: (key, blank) =>
      changeSize(key, (drawing) => {
        drawing.blank = blank;
        drawing.card.toggleAttribute("data-drawn", !blank);
        if (waitsForCard(drawing.card)) queueMicrotask(registry.scan);
      }),
    resized: (key, height) => changeSize(key, ({ card }) => resizeFrame(slotOf(card), height)),
    themed(key, theme) {
      const drawing = withKey(key);
      if (drawing) applyTheme(slotOf(drawing.card), theme);
      const spare = drawing?.spare ?? spares.find(key);
      if (spare) spare.theme = theme;
    },
    frameLost(key) {
      spares.drop(key);
      const drawing = withKey(key);
      if (drawing?.card.isConnected) mount(drawing);
    },
  };

  return {
    review,
    write,
    events,
    /** @param {number} key */
    cardOf: (key) => withKey(key)?.card,
    /** @param {unknown} key @param {unknown} error */
    hostFailed: (key, error) => fail(withKey(key), describe(error)),
    /** Reports whether a call has nothing drawn that its user could answer with. @param {string} [id] */
    hasFailed: (id = "") => !!drawings.get(id)?.blank || (failures.has(id) && !drawings.has(id)),
    /** @param {string} tool @param {number} key */
    findLocalRender(tool, key) {
      const drawing = withKey(key);
      if (drawing?.source === "app") return renderApp;
      return drawing?.readyMade ?? /** @type {Render} */ (tools.find(tool).render);
    },
  };
}

/** @param {Drawing} drawing */
function dropSpare(drawing) {
  drawing.spare?.slot.remove();
  drawing.spare = undefined;
}

/** @param {HTMLElement | null} slot */
function allowKeyboardScroll(slot) {
  if (!slot) return;
  if (slot.scrollHeight > slot.clientHeight || slot.scrollWidth > slot.clientWidth) slot.tabIndex = 0;
  else slot.removeAttribute("tabindex");
}
