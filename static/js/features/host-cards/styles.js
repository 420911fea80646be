// Keeps the styles of a card's frame the same as the host page's.

import { sleep } from "../../runtime/http.js";
import { surveyHost } from "./survey.js";

/** @import { HostTheme } from "../drawn/types.js" */
/** @import { Survey } from "./survey.js" */

/** Nothing announces a rule that a script has inserted, an adopted sheet or an added font, so those are looked for this often. */
const surveyInterval = 500;
/** How long the first draw waits for linked stylesheets. */
const linkWait = 2000;

/** The root and the body keep the host's type and colours, but not its page's layout. @param {HostTheme} theme */
const resetRules = ({ scheme }) => `
  html, body {
    position: static !important; margin: 0 !important; border: 0 !important; box-shadow: none !important;
    width: auto !important; min-width: 0 !important; max-width: none !important;
    height: auto !important; min-height: 0 !important; max-height: none !important;
    background: none !important;
  }
  html {
    display: block !important; padding: 0 !important; overflow: auto hidden !important;
    scrollbar-gutter: auto !important; color-scheme: ${scheme} !important;
  }
  body { display: flow-root !important; padding: 6px !important; overflow: visible !important; }
  html::before, html::after, body::before, body::after { content: none !important; }`;

/** Reports whether nothing is drawn in a frame. @param {HTMLElement} body the frame's */
export const isEmpty = (body) => !body.querySelector(":scope > * > *") && !body.textContent && !body.firstElementChild?.shadowRoot;

/** What brings each frame up to date. @type {Set<(survey: Survey) => void>} */
const followers = new Set();
const changes = new MutationObserver(refresh);
let timer = 0;

function refresh() {
  const survey = surveyHost();
  for (const follow of followers) follow(survey);
}

function watchHost() {
  changes.observe(document.head, { subtree: true, childList: true, characterData: true, attributes: true });
  for (const root of [document.documentElement, document.body]) changes.observe(root, { attributes: true });
  timer = setInterval(refresh, surveyInterval);
}

/** @param {Document} inner the frame's @param {(theme: HostTheme) => void} onTheme @param {AbortSignal} signal ends it */
export function followHostStyles(inner, onTheme, signal) {
  const frame = /** @type {typeof window} */ (inner.defaultView);
  const reset = new frame.CSSStyleSheet();
  /** By the version of their source. @type {Map<number, HTMLElement | CSSStyleSheet>} */
  let copies = new Map();
  /** @type {Survey | undefined} */
  let applied;
  let visible = true;

  /** @param {Survey} survey */
  function follow(survey) {
    // A spare frame is out of sight too, but must be ready to be drawn in.
    if (survey === applied || (!visible && !isEmpty(inner.body))) return;
    copyAttributes(document.documentElement, inner.documentElement);
    copyAttributes(document.body, inner.body);
    copySheets(survey);
    for (const font of document.fonts) addFont(inner, font);
    if (JSON.stringify(survey.theme) !== JSON.stringify(applied?.theme)) {
      reset.replaceSync(resetRules(survey.theme));
      onTheme(survey.theme);
    }
    applied = survey;
  }

  /** A copy that is still good is not moved, since that would load it again. @param {Survey} survey */
  function copySheets({ elements, adopted }) {
    const old = copies;
    copies = new Map();
    let previous = /** @type {Element} */ (inner.head.querySelector("base"));
    for (const { source, version } of elements) {
      const copy = /** @type {HTMLElement} */ (old.get(version) ?? copyElement(source, previous));
      copies.set(version, copy);
      previous = copy;
    }
    for (const { source, version } of adopted) copies.set(version, old.get(version) ?? copyAdopted(source, frame));
    for (const [version, copy] of old) if (!copies.has(version) && "remove" in copy) copy.remove();
    inner.adoptedStyleSheets = [...adopted.map(({ version }) => /** @type {CSSStyleSheet} */ (copies.get(version))), reset];
  }

  // A frame that is out of sight catches up when it is back.
  const sight = new frame.IntersectionObserver((entries) => {
    visible = entries.some((entry) => entry.isIntersecting);
    follow(surveyHost());
  });
  sight.observe(inner.documentElement);

  if (followers.size === 0) watchHost();
  followers.add(follow);
  signal.addEventListener("abort", () => {
    sight.disconnect();
    followers.delete(follow);
    if (followers.size > 0) return;
    changes.disconnect();
    clearInterval(timer);
  });

  follow(surveyHost());
  const links = [...inner.querySelectorAll("link")].map(
    (link) => new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve })),
  );
  return {
    loaded: Promise.race([Promise.all(links), sleep(linkWait)]),
    /** A library may add rules as it draws. */
    refresh() {
      const wasVisible = visible;
      visible = true;
      follow(surveyHost());
      visible = wasVisible;
    },
  };
}

/** @param {HTMLElement} from @param {HTMLElement} to */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    const isForLooks = /^[a-z][\w-]*$/.test(name) && !/^(on|aria-|style$|hidden$|inert$)/.test(name);
    if (isForLooks && to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
  // A CSP refuses the attribute, but not the property.
  if (to.style.cssText !== from.style.cssText) to.style.cssText = from.style.cssText;
}

/** @param {HTMLLinkElement | HTMLStyleElement} source @param {Element} previous the copy goes after it */
function copyElement(source, previous) {
  const copy = /** @type {HTMLStyleElement} */ (previous.ownerDocument.createElement(source.localName));
  Object.assign(copy, { nonce: source.nonce, media: source.media, textContent: source.textContent });
  if (source instanceof HTMLLinkElement) {
    const { href, crossOrigin, integrity, referrerPolicy } = source;
    Object.assign(copy, { rel: "stylesheet", href, crossOrigin, integrity, referrerPolicy });
  }
  previous.after(copy);
  // CSS-in-JS libraries insert rules into an element that has no text.
  if (source instanceof HTMLStyleElement && !source.textContent.trim()) {
    for (const rule of source.sheet?.cssRules ?? []) copy.sheet?.insertRule(rule.cssText, copy.sheet.cssRules.length);
  }
  return copy;
}

/** A constructed sheet works only in the document that made it. @param {CSSStyleSheet} source @param {typeof window} frame */
function copyAdopted(source, frame) {
  const copy = new frame.CSSStyleSheet({ media: source.media.mediaText });
  copy.replaceSync([...source.cssRules].map((rule) => rule.cssText).join("\n"));
  return copy;
}

/** @param {Document} inner @param {FontFace} font */
function addFont(inner, font) {
  try {
    inner.fonts.add(font);
  } catch {
    // It belongs to a stylesheet, and comes with that.
  }
}
