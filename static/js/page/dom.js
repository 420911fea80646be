// What every part of the page needs of the document: elements, strings and notices.

export const { body } = document;
const strings = JSON.parse(body.dataset.strings ?? "{}");

/** @type {(selector: string, root?: ParentNode) => any} */
export const $ = (selector, root = document) => root.querySelector(selector);

/** @type {(selector: string, root?: ParentNode) => any[]} */
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** @type {(target: EventTarget, type: string, listener: (event: any) => unknown) => void} */
export const on = (target, type, listener) => target.addEventListener(type, listener);

/** @type {(tag: string, properties: object) => any} */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Copies one of the shell's templates. @type {(id: string) => any} */
export const clone = (id) => $(`#${id}`).content.firstElementChild.cloneNode(true);

/** Puts a value in the place of a text's placeholder. @type {(text: string, value?: unknown) => string} */
export const fill = (text, value) => text.replace(/{\w+}/g, () => `${value}`);

/** @type {(key: string, value?: unknown) => string} */
export const say = (key, value) => fill(strings[key], value);

// crypto.randomUUID is missing on plain http.
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Shows a problem. The same key replaces it; null removes it. @type {(key: string, message?: string | null) => void} */
export function report(key, message) {
  let notice = all("#notices > *").find((shown) => shown.dataset.key === key);
  if (!message) return notice?.remove();
  notice ??= $("#notices").appendChild(clone("notice"));
  notice.dataset.key = key;
  // Written again, the same text would be read out again.
  if ($("p", notice).textContent !== message) $("p", notice).textContent = message;
}

/** Says what went wrong and what to do next. @type {(error: any) => string} */
function explain({ status, retryAfter, message }) {
  if (status === 429) return `${say(retryAfter ? "limited_for" : "limited", retryAfter)}\n${message}`;
  if (status === 401) return ""; // the signed-out screen says it
  return status === 0 || status === 502 || status === 504 ? say("offline") : message;
}

/** @type {(error: unknown) => void} */
export const fail = (error) => report("action", explain(error));

/** Saves a response. Its type is dropped, so that no blob of ours can be opened as a page.
 * @type {(response: Response, name: string) => Promise<void>} */
export async function download(response, name) {
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
