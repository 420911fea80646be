// What a drawn card can do for its user: respond, approve, decline and send.

import { $, own } from "../../page/dom.js";
import { decisionWait } from "../../runtime/http.js";
import { loadFeature } from "../../runtime/load.js";
import { stateOf } from "./read-card.js";

/** @import { Action, CardElement, Context } from "./types.js" */

/** @param {Context} context @param {(call: {id: string}) => Promise<unknown>} keepPreview */
export function cardActions({ page, registry, tools }, keepPreview) {
  /** The calls whose decision is on its way. @type {Set<string>} */
  const deciding = new Set();

  /** @param {string} id @param {(signal: AbortSignal) => Promise<unknown>} store resolves to false if it has told the user why not */
  async function decide(id, store) {
    if (deciding.has(id)) return false;
    deciding.add(id);
    try {
      const stored = await store(AbortSignal.timeout(decisionWait));
      return stored !== false;
    } catch (error) {
      page.undecided(error);
      return false;
    } finally {
      deciding.delete(id);
    }
  }

  /** Approves what the user has made of the input in Errand's editor. Resolves to false if that has faults, and shows them there.
   * @param {CardElement} card @param {string} seen @param {AbortSignal} signal */
  async function approveEdited(card, seen, signal) {
    /** @type {typeof import("../forms.js")} */
    const forms = await loadFeature("forms");
    forms.clearFaults(card);
    try {
      const [input] = forms.editedInputs([card]);
      await registry.approve(card.id, seen, input, signal);
      return true;
    } catch (/** @type {any} */ error) {
      if (error.status !== 400 && error.status !== 422) throw error;
      forms.showFaults(card, error.faults);
      return false;
    }
  }

  /** @param {string} id @param {import("../../runtime/types.js").Outcome} outcome @param {boolean} undoable */
  async function respond(id, outcome, undoable) {
    const stored = await registry.respond(id, { ...outcome, undoable }).catch(page.undecided);
    if (stored) await keepPreview({ id });
    return !!stored;
  }

  /**
   * Resolves to whether the action took effect.
   * @param {CardElement | undefined} card @param {Action} action
   * @param {string | undefined} seen the input that the app was drawing from @param {any} value
   * @returns {Promise<boolean>}
   */
  return async (card, action, seen, value) => {
    if (!card?.isConnected) return false;
    if (action === "send") {
      return page.send(value).then(
        () => true,
        () => false,
      );
    }
    const { callId: id = "", tool: name = "", kind, input } = card.dataset;
    if (seen === undefined || seen !== input) return false;
    if (action === "respond") {
      const tool = tools.find(name);
      const waitsForCard = kind === "client" && stateOf(card) === "ready" && !tool.execute;
      return waitsForCard && respond(id, value, tool.hasUndo);
    }
    if (stateOf(card) !== "awaiting_approval") return false;
    if (action === "decline") return decide(id, (signal) => registry.decline(id, value, signal));
    const usesEditor = value === undefined && $(own(".editor[open], .changes"), card);
    if (usesEditor) return decide(id, (signal) => approveEdited(card, seen, signal));
    return decide(id, (signal) => registry.approve(id, seen, value, signal));
  };
}
