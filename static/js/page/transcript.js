// Reading a thread: scrolling, selection, copying, files and what a screen reader hears.
import { loadFeature } from "../runtime/load.js";
import { copyByCommand } from "../shared/clipboard.js";
import { $, all, make, on, say } from "./dom.js";
import { reselect } from "./reselect.js";

/** @param {import("./page.d.ts").Chat} chat */
export function transcript(chat) {
  const thread = $("#thread");
  const scroller = $("#scroller");
  const selection = /** @type {Selection} */ (getSelection());
  // In a shadow root the spoken copy is out of reach of find-in-page and select-all.
  const announcer = $("#announcer").attachShadow({ mode: "closed" });
  const heard = new WeakMap();
  /** The features that have loaded; null for one that failed, until the thread next changes. @type {Map<string, any>} */
  const features = new Map();
  let following = true;
  let top = 0;
  let quiet = true;
  /** @type {{draft: Element, text: string, ends: number[]} | undefined} */
  let savedSelection;

  const gap = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

  function follow() {
    // A scroll event comes a frame late, so the position itself says whether the reader has moved.
    if (gap() < 8) following = true;
    else if (scroller.scrollTop < top) following = false;
    $("#latest").hidden = following;
    top = scroller.scrollTop;
  }

  function scrollAlong() {
    follow();
    if (following && thread.dataset.status) scroller.scrollTop = scroller.scrollHeight;
    top = scroller.scrollTop;
  }

  function latest() {
    following = true;
    top = 0;
    scrollAlong();
  }

  on(scroller, "scroll", follow);
  const sizes = new ResizeObserver(scrollAlong);
  for (const box of [scroller, $("#content")]) sizes.observe(box);
  // Unfolding something is reading it, so it must not be scrolled away. An approval keeps its buttons in sight.
  on(thread, "click", ({ target }) => {
    const summary = target.closest("summary:not(.editor *, .why *)");
    if (!summary) return;
    following = false;
    apply("unfolded", summary);
  });
  // Loaded only at the click, it would move the page under the next one.
  on(thread, "pointerover", ({ target }) => {
    if (target.closest("summary")) loadFeature("unfolded").catch(() => {});
  });

  // Streaming redraws a draft's last block, and its end redraws all of it. A selection is
  // carried over as a count of the visible characters before each of its ends.
  function before() {
    follow();
    const { anchorNode, anchorOffset, focusNode, focusOffset, isCollapsed } = selection;
    const draft = isCollapsed ? null : anchorNode?.parentElement?.closest(".draft .text");
    /** @type {(node: any, offset: number) => number} */
    const count = (node, offset) => {
      const range = new Range();
      range.setStart(/** @type {Element} */ (draft), 0);
      range.setEnd(node, offset);
      return `${range}`.replace(/\s/g, "").length;
    };
    savedSelection = draft?.contains(focusNode)
      ? {
          draft: /** @type {Element} */ (draft.parentElement),
          text: `${selection}`,
          ends: [count(anchorNode, anchorOffset), count(focusNode, focusOffset)],
        }
      : undefined;
  }

  /** Runs a feature: at once if it has loaded, so that nothing is painted without it. The page is readable if it never does.
   * @param {string} name @param {unknown} subject */
  function apply(name, subject) {
    if (features.has(name)) {
      features.get(name)?.(subject);
      return;
    }
    loadFeature(name).then(
      (feature) => {
        features.set(name, feature.default);
        feature.default(subject);
      },
      () => features.set(name, null),
    );
  }

  /** @param {boolean} changed */
  function after(changed) {
    if (changed) decorate();
    if ($(".draft pre > code > :nth-child(65)", thread)) apply("long-code", thread);
    if ($(".math:not([data-typeset])", thread)) apply("math", thread);
    if (savedSelection && savedSelection.text !== `${selection}`) reselect(savedSelection);
    $("#run").classList.toggle("writing", !!$(":scope > .draft > .text > *", thread));
  }

  /** Adds what the server cannot draw, and tells a screen reader of what is new. */
  function decorate() {
    for (const [name, feature] of features) if (!feature) features.delete(name);
    for (const code of all(".assistant:not(.draft) .code:not(:has(button))", thread)) {
      code.appendChild(make("button", { className: "icon", ariaLabel: say("copy_code") })).dataset.act = "copy";
    }
    for (const box of all(".assistant:not(.draft) :is(pre, .table)", thread)) box.tabIndex = 0;
    if ($("img[data-file]", thread)) apply("images", { thread, file });
    const spoken = "#thread > .assistant:not(.draft) > .text, [data-state^=awaiting] > :is(header, .ask), [data-status=failed] + * .failed";
    const news = [];
    for (const part of all(spoken)) {
      // A failure is told apart from the last by its text node, which each run replaces.
      const version = part.closest("article") ?? part.lastChild.firstChild;
      if (heard.get(part) !== version) news.push(part);
      heard.set(part, version);
    }
    // After a long absence all is new, and only the end is worth reading out.
    if (!quiet) for (const part of news.slice(-4)) announce(part.innerText);
    quiet = false;
  }

  /** @param {string} text */
  function announce(text) {
    const line = announcer.appendChild(make("p", { textContent: text }));
    setTimeout(() => line.remove(), 10_000);
  }

  /** @param {string} id */
  const file = (id) => chat.runtime.request(`api/threads/${chat.thread}/files/${id}`);

  /** An answer's Markdown is fetched, since few are ever copied. @param {HTMLElement} source */
  async function textToCopy(source) {
    if (!source.matches(".assistant")) return $("pre, .text", source).innerText;
    const response = await chat.runtime.request(`api/threads/${chat.thread}/export?message=${source.dataset.seq}`);
    return response.text();
  }

  function reset() {
    $("#viewer")?.remove();
    // An MCP view is owed a last message while its frame is still there.
    thread.dispatchEvent(new Event("errand-leave"));
    thread.replaceChildren();
    features.get("images")?.({ thread, file }); // frees them
    announcer.replaceChildren();
    for (const key in thread.dataset) delete thread.dataset[key];
    quiet = true;
    latest();
  }

  /** @type {import("./page.d.ts").Actions} */
  const actions = {
    latest,
    download: async ({ value, name }) => (await loadFeature("download")).download(await file(value), name),
    enlarge: async (button) => (await loadFeature("viewer")).default(button, () => file(button.value)),
    rate: async (button) => (await loadFeature("feedback")).default(button, chat),
    older: ({ value }) =>
      chat.load(`ui/threads/${chat.thread}/older?before=${value}`, (swap) => {
        if ($("#older")?.value !== value) return;
        const below = gap();
        before();
        swap();
        quiet = true;
        after(true);
        scroller.scrollTop += gap() - below;
        scroller.focus();
      }),
    async copy(button) {
      const text = textToCopy(button.closest(".code, article"));
      try {
        // Safari allows a write only during the click, but waits for what is to be written.
        const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
        blob.catch(() => {});
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      } catch {
        // Plain http has no clipboard API, and a frame may be denied it.
        const copied = copyByCommand(await text);
        if (!copied) throw new Error(say("not_copied"));
      }
      announce(say("copied"));
      button.classList.add("done");
      setTimeout(() => button.classList.remove("done"), 1500);
    },
  };

  return { before, after, reset, latest, actions };
}
