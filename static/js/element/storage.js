// Lends the frame the host page's localStorage, since a browser may deny a frame its own.

import { base } from "./dom.js";

export const storagePrefix = `errand:${base}:`;

/** @param {string} key */
export function read(key) {
  try {
    return localStorage.getItem(storagePrefix + key);
  } catch {
    return null; // storage is blocked
  }
}

/** @param {string} key @param {string | null} value null removes it @param {boolean} [keep] leaves a value that is there */
export function store(key, value, keep) {
  key = storagePrefix + key;
  if (value === null) localStorage.removeItem(key);
  else if (!keep || !localStorage.getItem(key)) localStorage.setItem(key, value);
}

/** Stores and empties what a frame has left for when it is gone. @param {Map<string, string>} writes */
export function flush(writes) {
  try {
    for (const [key, value] of writes) store(key, value, true);
  } catch {
    // Without storage, the frame's own release has to do.
  }
  writes.clear();
}
