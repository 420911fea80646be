// Reading a thread: scrolling, selection, copying, files and what a screen reader hears.
import { $, all, download, make, on, say } from "./dom.js";

/** Moves the older lines of streaming code into a block of their own. In one block, each new word
 * would have all lines laid out again. The latest spans stay, since patches still aim at them.
 * @param {Element} code */
function setAside(code) {
  const spans = all(":scope > span", code).slice(0, -32);
  const text = spans[32] ? spans.map((span) => span.textContent).join("") : "";
  const end = text.lastIndexOf("\n") + 1;
  if (!end) return;
  spans[0].before(make("div", { textContent: text.slice(0, end) }));
  spans.pop().textContent = text.slice(end);
  for (const span of spans) span.remove();
}

/** @param {import("./page.d.ts").Chat} chat */
export function transcript(chat) {
  const thread = $("#thread");
  const scroller = $("#scroller");
  const selection = /** @type {Selection} */ (getSelection());
  // In a shadow root the spoken copy is out of reach of find-in-page and select-all.
  const announcer = $("#announcer").attachShadow({ mode: "closed" });
  const heard = new WeakMap();
  /** @type {Map<string, Promise<string>>} */
  const images = new Map();
  let following = true;
  let top = 0;
  let quiet = true;
  /** @type {{draft: Element, text: string, ends: number[]} | undefined} */
  let held;

  const gap = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

  function follow() {
    // A scroll event comes a frame late, so the position itself says whether the reader has moved.
    if (gap() < 8) following = true;
    else if (scroller.scrollTop < top) following = false;
    $("#latest").hidden = following;
    top = scroller.scrollTop;
  }

  function keepUp() {
    follow();
    if (following && thread.dataset.status) scroller.scrollTop = scroller.scrollHeight;
    top = scroller.scrollTop;
  }

  function latest() {
    following = true;
    top = 0;
    keepUp();
  }

  on(scroller, "scroll", follow);
  const sizes = new ResizeObserver(keepUp);
  for (const box of [scroller, $("#content")]) sizes.observe(box);
  // Unfolding something is reading it, so it must not be scrolled away. An approval keeps its buttons in sight.
  on(thread, "click", ({ target }) => target.closest("summary:not(.editor *, .why *)") && (following = false));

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
    held = draft?.contains(focusNode)
      ? { draft: /** @type {Element} */ (draft.parentElement), text: `${selection}`, ends: [count(anchorNode, anchorOffset), count(focusNode, focusOffset)] }
      : undefined;
  }

  /** @param {{draft: Element, ends: number[]}} selected */
  function reselect({ draft, ends }) {
    const points = ends.flatMap((count, i) => {
      // The earlier end sits before a character, and the later one after.
      const opens = +(count < ends[1 - i]);
      const texts = document.createTreeWalker($(".text", draft) ?? draft, NodeFilter.SHOW_TEXT);
      for (let node; (node = texts.nextNode()); ) {
        for (const { index } of `${node.nodeValue}`.matchAll(/\S/g)) if (--count + opens < 1) return [node, index + 1 - opens];
      }
      return [draft, 0];
    });
    selection.setBaseAndExtent(.../** @type {[Node, number, Node, number]} */ (points));
  }

  /** @param {boolean} changed */
  function after(changed) {
    for (const code of all(".draft pre > code", thread)) setAside(code);
    if (held && held.text !== `${selection}`) reselect(held);
    $("#run").classList.toggle("writing", !!$(":scope > .draft > .text > *", thread));
    if (changed) dress();
  }

  /** Adds what the server cannot draw, and tells a screen reader of what is new. */
  function dress() {
    for (const code of all(".assistant:not(.draft) .code:not(:has(button))", thread)) {
      code.appendChild(make("button", { className: "icon", ariaLabel: say("copy_code") })).dataset.act = "copy";
    }
    for (const box of all(".assistant:not(.draft) :is(pre, .table)", thread)) box.tabIndex = 0;
    for (const image of all("img[data-file]:not([src])", thread)) {
      const id = image.dataset.file;
      const url = images.get(id) ?? file(id).then(async (response) => URL.createObjectURL(await response.blob()));
      images.set(id, url);
      url.then((src) => (image.src = src), () => images.delete(id));
    }
    const spoken = "#thread > .assistant:not(.draft) > .text, [data-state^=awaiting] > :is(header, .ask), [data-status=failed] + * .failed";
    const news = all(spoken).filter((part) => {
      // A failure is told apart from the last by its text node, which each run replaces.
      const version = part.closest("article") ?? part.lastChild.firstChild;
      return heard.get(part) !== version && heard.set(part, version);
    });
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

  function reset() {
    for (const url of images.values()) url.then(URL.revokeObjectURL, () => {});
    images.clear();
    thread.replaceChildren();
    announcer.replaceChildren();
    for (const key in thread.dataset) delete thread.dataset[key];
    quiet = true;
    latest();
  }

  /** @type {import("./page.d.ts").Actions} */
  const actions = {
    latest,
    download: async ({ value, name }) => download(await file(value), name),
    older: ({ value }) =>
      chat.load(`ui/threads/${chat.thread}/older?before=${value}`, (swap) => {
        if ($("#older")?.value !== value) return;
        const below = gap();
        swap();
        quiet = true;
        dress();
        scroller.scrollTop += gap() - below;
        scroller.focus();
      }),
    async copy(button) {
      const source = $("pre, .text", button.closest(".code, article"));
      try {
        await navigator.clipboard.writeText(source.innerText);
      } catch {
        // Plain http has no clipboard API, and a frame may be denied it.
        selection.selectAllChildren(source);
        document.execCommand("copy");
        selection.empty();
      }
      announce(say("copied"));
      button.classList.add("done");
      setTimeout(() => button.classList.remove("done"), 1500);
    },
  };

  return { before, after, reset, latest, actions };
}
