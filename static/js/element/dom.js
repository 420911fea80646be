// What the element's parts need of the host's document.

/** The server's root. It is right only in /embed.js. */
export const base = new URL(".", import.meta.url);

/** @template {keyof HTMLElementTagNameMap} K @param {Node} parent @param {K} tag @param {Partial<HTMLElementTagNameMap[K]>} [properties] @returns {HTMLElementTagNameMap[K]} */
export const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** Returns false if a listener cancelled the event. @param {Element} element @param {string} type @param {object} [detail] @param {boolean} [cancelable] */
export const emit = (element, type, detail, cancelable) =>
  element.dispatchEvent(new CustomEvent(`errand-${type}`, { detail, cancelable, bubbles: true, composed: true }));

/** @param {Element} element @param {import("../shared/errors.js").Problem} problem */
export function emitError(element, { message, code }) {
  console.error(`errand-chat: ${message}`);
  emit(element, "error", { message, code });
}
