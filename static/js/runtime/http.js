/** @import { RequestOptions } from "./types.js" */

/** @param {number} status @param {string} message @param {object} [more] */
export const apiError = (status, message, more) => Object.assign(new Error(message), { status }, more);

/** Reports whether the same request may yet succeed. @param {any} error */
export const passing = ({ status }) => status === 0 || status === 408 || status === 429 || status >= 500;

/** The pause in milliseconds before another try. @param {number} failures @param {any} [error] */
export const backoff = (failures, error) => error?.retryAfter * 1000 || Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {any} error */
export const describe = (error) => String(error?.message || error || "the handler failed");

/** @param {string} [token] @returns {Record<string, string>} */
export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** @param {string} token @param {RequestOptions} options */
function initOf(token, { body, method = body ? "POST" : "GET", keepalive, signal }) {
  const headers = authorization(token);
  if (method !== "GET") headers["Content-Type"] = "application/json";
  return { method, headers, body: JSON.stringify(method === "POST" ? (body ?? {}) : body), keepalive, signal };
}

/**
 * Leaves a request with the browser, which makes it once this page is gone, unless its signal has aborted.
 * @param {URL} url @param {string} token @param {RequestOptions} options
 */
export function sendLater(url, token, options) {
  try {
    /** @type {any} */ (window).fetchLater(url, initOf(token, options));
  } catch {
    // Not every browser can, and none on plain http or past its quota.
  }
}

/**
 * Makes one request. It rejects with an ApiError unless the answer is 2xx.
 * @param {URL} url @param {string} token @param {RequestOptions} [options]
 */
export async function send(url, token, options = {}) {
  const init = initOf(token, options);
  const response = await (options.onProgress ? upload(url, init, options.onProgress) : fetch(url, init)).catch(() => {
    throw apiError(0, "the server cannot be reached");
  });
  if (response.ok) return response;
  const { error, signIn } = await response.json().catch(() => ({}));
  const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
  throw apiError(response.status, error ?? `the server answered ${response.status}`, { signIn, retryAfter });
}

/**
 * Stands in for fetch, which cannot tell how much of a body has gone.
 * @param {URL} url
 * @param {{method: string, headers: Record<string, string>, body: string}} init
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Response>}
 */
function upload(url, { method, headers, body }, onProgress) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, url);
    for (const name in headers) xhr.setRequestHeader(name, headers[name]);
    xhr.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    xhr.onerror = xhr.onabort = reject;
    xhr.onload = () =>
      resolve(new Response(xhr.response || null, { status: xhr.status, headers: { "Retry-After": xhr.getResponseHeader("Retry-After") ?? "" } }));
    xhr.send(body);
  });
}
