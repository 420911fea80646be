// Calls methods across a MessagePort. The element and its frame each hold one end.

import { codedError, describe } from "./errors.js";

/** @typedef {Record<string, (...args: any[]) => unknown>} Methods */
/** @typedef {(method: string, ...args: unknown[]) => Promise<any>} Ask */

/** One end. What needs a port is in connectRPC, so that embed.js can leave it out. */
export class RPC {
  /** @type {MessagePort | undefined} */
  port;
  #lastId = 0;
  /** The questions without an answer, by id. @type {Map<number, {message: object, resolve: (value: any) => void, reject: (error: Error) => void}>} */
  waiting = new Map();

  /** Closes the port, and rejects the open questions. @param {Error} error */
  close(error) {
    this.port?.close();
    this.port = undefined;
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
  }

  /** Resolves to what the method returns. Without a port, the question waits for one. @type {Ask} */
  ask = (method, ...args) =>
    new Promise((resolve, reject) => {
      this.#lastId++;
      const message = { id: this.#lastId, method, args };
      this.waiting.set(message.id, { message, resolve, reject });
      this.port?.postMessage(message);
    });

  /** Calls a method and ignores its answer. Without a port it does nothing. @param {string} method @param {unknown[]} args */
  tell(method, ...args) {
    this.port?.postMessage({ method, args });
  }
}

/**
 * Gives an end its port.
 * @param {RPC} rpc @param {MessagePort} port @param {Methods} methods what the other end may call
 * @param {() => void} [first] runs before the questions that have waited for a port are sent
 */
export function connectRPC(rpc, port, methods, first) {
  rpc.port = port;
  port.onmessage = async ({ data: { id, method, args, value, error, code } }) => {
    if (method) {
      try {
        port.postMessage({ id, value: await methods[method](...args) });
      } catch (/** @type {any} */ error) {
        port.postMessage({ id, error: describe(error), code: error?.code });
      }
      return;
    }
    if (error) rpc.waiting.get(id)?.reject(codedError(code, error));
    else rpc.waiting.get(id)?.resolve(value);
    rpc.waiting.delete(id);
  };
  first?.();
  for (const { message } of rpc.waiting.values()) port.postMessage(message);
}
