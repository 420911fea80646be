// Calls a tool's render and preview. It runs where they live: in the chat for a module, or else in the host page.

import { describe } from "../../shared/errors.js";
import { encodeOutput } from "../../shared/handler.js";
import { followInput } from "./follow-input.js";

/** @import { Call, Card, Preview, Render } from "../../embed.js" */
/** @import { Action, View } from "./types.js" */

/** @typedef {{stop: AbortController, input: ReturnType<typeof followInput>}} Painting */
/** @typedef {Painting & {element: HTMLElement, view?: View, pending: number, checkBlank: () => void}} Drawing */

/** How long a framework gets to fill an element after render has returned. */
const fillWait = 400;
/** The same for a call that is done. Many tools draw only an approval, and their history should show no empty cards. */
const doneFillWait = 20;
/** How long a render that has not returned may leave its element empty. */
const hangWait = 3000;

/**
 * The functions are looked up for each use, so that the app may replace them at any time.
 * @param {object} app
 * @param {(tool: string, key: number) => Render | undefined} app.findRender
 * @param {(tool: string) => Preview | undefined} app.findPreview
 * @param {(event: keyof import("./types.js").PainterEvents, ...args: unknown[]) => any} app.tell
 */
export function createPainter({ findRender, findPreview, tell }) {
  /** By the key that the chat gave. @type {Map<number, Drawing>} */
  const drawings = new Map();
  /** @type {Map<number, Painting>} */
  const previews = new Map();

  /** @param {number} key @param {View} view @param {any} input @param {AbortSignal} signal @returns {Card} */
  function cardOf(key, { call, seen }, input, signal) {
    /** @param {Action} action @param {() => unknown} encode @returns {Promise<boolean>} */
    async function act(action, encode) {
      try {
        return await tell("act", key, action, seen, encode());
      } catch (error) {
        tell("failed", key, `${action}: ${describe(error)}`);
        return false;
      }
    }
    return {
      call: { ...call, input },
      state: call.state,
      input,
      partial: seen === undefined,
      output: call.outcome === "succeeded" ? call.output : undefined,
      data: call.data,
      signal,
      respond: (output) => act("respond", () => (output instanceof Error ? { error: describe(output) } : encodeOutput(output))),
      // As a listener it gets an event, which is no edit.
      approve: (edited) => act("approve", () => (edited?.preventDefault ? undefined : JSON.stringify(edited))),
      decline: (reason) => act("decline", () => (typeof reason === "string" ? reason : undefined)),
      send: (text) => act("send", () => String(text)),
    };
  }

  /** @param {number} key @param {unknown} input */
  async function render(key, input) {
    const drawing = drawings.get(key);
    if (!drawing?.view) return;
    const { element, view, stop } = drawing;
    drawing.pending++;
    drawing.checkBlank();
    try {
      await findRender(view.call.tool, key)?.(element, cardOf(key, view, input, stop.signal));
    } catch (error) {
      if (!stop.signal.aborted) tell("failed", key, describe(error));
    }
    drawing.pending--;
    drawing.checkBlank();
  }

  /** Returns a function that tells the chat whether the element is empty. @param {number} key @param {HTMLElement} element */
  function watchBlank(key, element) {
    let toldBlank = false;
    let timer = 0;
    const isBlank = () => !element.hasChildNodes() && !element.shadowRoot;
    function report() {
      if (toldBlank === isBlank()) return;
      toldBlank = isBlank();
      tell("blank", key, toldBlank);
    }
    function waitLimit() {
      const drawing = drawings.get(key);
      if (drawing?.pending) return hangWait;
      return drawing?.view?.call.state === "done" ? doneFillWait : fillWait;
    }
    function check() {
      clearTimeout(timer);
      if (isBlank()) timer = setTimeout(report, waitLimit());
      else report();
    }
    new MutationObserver(check).observe(element, { childList: true });
    return check;
  }

  /** Aborts the signal of a drawing or a preview. @param {number} key */
  function abort(key) {
    const painting = drawings.get(key) ?? previews.get(key);
    drawings.delete(key);
    previews.delete(key);
    painting?.input.cancel();
    painting?.stop.abort();
  }

  return {
    /** Returns the element of a drawing, which it begins if need be. @param {number} key */
    elementOf(key) {
      const known = drawings.get(key);
      if (known) return known.element;
      const element = document.createElement("div");
      const input = followInput((soFar) => render(key, soFar));
      drawings.set(key, { element, input, stop: new AbortController(), pending: 0, checkBlank: watchBlank(key, element) });
      return element;
    },

    /** @param {number} key @param {View} view */
    draw(key, view) {
      const drawing = drawings.get(key);
      if (!drawing) return;
      drawing.view = view;
      if (view.seen === undefined) return drawing.input.write("");
      drawing.input.cancel();
      render(key, JSON.parse(view.seen));
    },

    /** @param {number} key @param {Pick<Call, "id" | "tool">} call @param {() => boolean} [isStillWanted] */
    beginPreview(key, { id, tool }, isStillWanted = () => true) {
      const stop = new AbortController();
      let reported = false;
      const input = followInput(async (soFar) => {
        if (!isStillWanted()) return abort(key);
        try {
          await findPreview(tool)?.(soFar, { signal: stop.signal, callId: id });
        } catch (error) {
          // It may well cope with more of the input, so it goes on.
          if (!reported) tell("previewFailed", tool, describe(error));
          reported = true;
        }
      });
      previews.set(key, { stop, input });
    },

    /** Adds to the input of a drawing or a preview. @param {number} key @param {string} delta */
    write: (key, delta) => (drawings.get(key) ?? previews.get(key))?.input.write(delta),

    /** @param {number} key @param {string} json */
    previewWhole: (key, json) => previews.get(key)?.input.replace(JSON.parse(json)),

    /** Resolves once a preview has had all its input. Its signal then never aborts. @param {number} key */
    async keepPreview(key) {
      await previews.get(key)?.input.delivered();
      previews.delete(key);
    },

    abort,
    abortAll: () => [...drawings.keys(), ...previews.keys()].forEach(abort),
  };
}
