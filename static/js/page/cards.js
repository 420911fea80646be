// What a person does with a card, and what only this tab knows of it.
import { $, all, clone, fill, say } from "./dom.js";

/** Parses JSON so that a number too long for JavaScript is written back as it came. @param {string} text */
function parse(text) {
  const { rawJSON } = /** @type {any} */ (JSON);
  /** @type {any} */
  const keep = (/** @type {string} */ _, /** @type {any} */ value, /** @type {any} */ read) =>
    rawJSON && typeof value === "number" && Math.abs(value) >= 2 ** 53 ? rawJSON(read.source) : value;
  return JSON.parse(text, keep);
}

/** Returns the input as its open editor shows it, or undefined if nothing was changed. @param {HTMLElement} card */
function edited(card) {
  let input;
  for (const field of all(".editor[open] :is(input, textarea, select)", card)) {
    const { value, dataset, required } = field;
    if (!field.reportValidity()) throw new Error(field.validationMessage);
    // A textarea changes line ends, so a field that was left alone must not be read back.
    if (value === (field.defaultValue?.replace(/\r\n?/g, "\n") ?? $("[selected]", field)?.value ?? (required ? null : ""))) continue;
    try {
      input ??= parse(`${card.dataset.input}`);
      if (dataset.key === undefined) input = parse(value);
      else input[dataset.key] = "text" in dataset ? value : value ? (field.step ? +value : parse(value)) : undefined;
    } catch {
      field.focus();
      throw new Error(say("bad_json"));
    }
  }
  return input;
}

/** @param {import("./page.d.ts").Chat} chat */
export function cards(chat) {
  /** @type {Map<string, [string | null, string | undefined]>} */
  const marks = new Map();
  /** @type {Map<string, [string, number | undefined]>} */
  const reports = new Map();
  let decided = "";

  /** Puts marks and progress on their cards, since a redrawn card has lost them. */
  function paint() {
    for (const card of all(".card:not([data-state=done])")) {
      const { id, dataset } = card;
      const mark = marks.get(id)?.[0] ?? "";
      if ((dataset.mark ?? "") !== mark) {
        $(".mark", card)?.remove();
        dataset.mark = mark;
        // A card that awaits approval has the controls already.
        if (mark && !(mark === "ask" && $(".why", card))) {
          const text = $("p", card.appendChild(clone(`mark-${mark}`)));
          if (text) text.textContent = fill(text.textContent, mark === "elsewhere" ? dataset.scope : dataset.tool);
          if (mark === "ask") {
            // The card's own data-danger stays the server's: the runtime asks because the two differ.
            for (const badge of all(`.mark [data-risk]:not([data-risk=${marks.get(id)?.[1]}])`, card)) badge.remove();
            $(".json", card).defaultValue = JSON.stringify(parse(`${dataset.input}`), null, 2);
          }
        }
      }
      const progress = reports.get(id);
      if (progress && dataset.state === "claimed") {
        const [label, bar] = ($(".progress", card) ?? card.appendChild(clone("progress"))).children;
        label.textContent = progress[0];
        if (Number.isFinite(progress[1])) bar.value = progress[1];
        else bar.removeAttribute("value");
      }
    }
    $("#run").classList.toggle("yours", !!$("[data-state^=awaiting], .mark button") && !$("[data-state=claimed]"));
  }

  /** Makes an action that decides a call.
   * @param {(id: string, card: HTMLElement, element: any, event: any) => unknown} decide */
  const deciding = (decide) => async (/** @type {HTMLElement} */ element, /** @type {any} */ event) => {
    const card = /** @type {HTMLElement} */ (element.closest(".card"));
    // The second click of a double click may land on the next card.
    if (event.detail > 1 && card.id !== decided) return;
    decided = card.id;
    const done = decide(card.id, card, element, event);
    // The button is about to go, and would take the keyboard's place with it.
    card.focus({ preventScroll: true });
    await done;
  };

  /** @type {import("./page.d.ts").Actions} */
  const actions = {
    approve: deciding((id, card) => chat.runtime.approve(id, edited(card))),
    decline: deciding((id, card) => chat.runtime.decline(id, $(".reason", card).value || undefined)),
    skip: deciding((id) => chat.runtime.skip(id)),
    answer: deciding((id, card, form, { submitter }) => {
      const { type, options } = JSON.parse(`${card.dataset.input}`);
      const given = /** @type {any[]} */ (new FormData(form, submitter).getAll("value"));
      const picks = [...new Set(given.map((i) => options?.[i]))];
      const [first] = given;
      const values = { text: first, number: +first, boolean: first === "true", choice: picks[0], choices: picks };
      return chat.post(`calls/${id}/answer`, { value: values[/** @type {keyof values} */ (type)] });
    }),
  };

  /** @type {Pick<import("../contract.d.ts").Page, "mark" | "progress">} */
  const page = {
    mark(id, mark, danger) {
      if ((marks.get(id)?.[0] ?? null) === mark) return;
      marks.set(id, [mark, danger]);
      paint();
    },
    progress(id, text, fraction) {
      reports.set(id, [text, fraction]);
      paint();
    },
  };
  return { paint, actions, page };
}
