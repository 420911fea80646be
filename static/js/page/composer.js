// Writing and sending. Each chat has one draft, which is stored at every change until the server has it.
import { loadFeature } from "../runtime/load.js";
import { codedError } from "../shared/errors.js";
import { $, body, fail, newId, on, say, touch } from "./dom.js";

/** @import { Actions, Chat, Draft, Message } from "./page.d.ts" */

/** @returns {Message} */
const blank = () => ({ text: "", id: "", replace: 0, files: [] });

/** @param {Message} message */
const isBlank = (message) => !message.text && !message.files.length && !message.replace;

/** @param {Draft} draft */
const messagesOf = (draft) => [draft.message, draft.aside, ...draft.unsent];

/** @param {Draft} draft */
const filesOf = (draft) => messagesOf(draft).flatMap((message) => message.files);

/** Makes one message of two. @param {Message} first @param {Message} second @returns {Message} */
function join(first, second) {
  if (isBlank(first)) return second;
  if (isBlank(second)) return first;
  return { ...blank(), text: `${first.text}\n${second.text}`, files: [...first.files, ...second.files] };
}

/** Puts a message in the composer. An edit sets aside what is there, and any other message joins it.
 * @param {Draft} draft @param {Message} message */
function insert(draft, message) {
  if (!message.replace) {
    draft.aside = join(message, draft.aside);
    return;
  }
  if (!draft.message.replace) draft.aside = join(draft.aside, draft.message);
  draft.message = message;
}

/** @param {Chat} chat @param {() => void} onSend @param {() => void} onSentElsewhere is called when a chat that is not displayed has taken a message */
export function composer(chat, onSend, onSentElsewhere) {
  const form = $("#composer");
  const input = $("#message");
  const picker = $("#picker");
  /** @type {Draft} */
  let draft = { key: "", message: blank(), aside: blank(), unsent: [] };
  /** The drafts of the displayed user. No other is stored or sent. @type {WeakSet<Draft>} */
  let owned = new WeakSet();
  /** The messages that this page is sending, with their drafts. @type {Map<Message, Draft>} */
  const sending = new Map();
  /** @type {Promise<unknown> | undefined} */
  let attaching;
  /** @type {ReturnType<typeof import("../features/attachments.js").attachments> | undefined} */
  let attachments;
  let queue = Promise.resolve();
  /** Resolves once a chat is displayed. @type {PromiseWithResolvers<void>} */
  let opened = Promise.withResolvers();

  async function loadAttachments() {
    const feature = await loadFeature("attachments");
    attachments ??= feature.attachments(chat, () => draft, commit);
    return /** @type {NonNullable<typeof attachments>} */ (attachments);
  }

  const newChatKey = () => `draft:${chat.agent}:${chat.runtime.slot() || ""}`;

  /** A thread's draft is that of the new chat until the server has the thread. @param {string} thread */
  const keyOf = (thread) => (read(newChatKey()).thread === thread ? newChatKey() : `draft:${thread}`);

  /** @param {string} key @returns {Draft} */
  function read(key) {
    const stored = JSON.parse(chat.runtime.recall(key) ?? "[]");
    // A list holds a bare text, or nothing.
    return stored.message ? stored : { key, message: { ...blank(), text: stored[0] ?? "" }, aside: blank(), unsent: [] };
  }

  /** Stores a draft, and resolves once its files are stored too. @param {Draft} saved */
  async function save(saved) {
    if (!owned.has(saved)) return;
    const before = filesOf(read(saved.key));
    const after = filesOf(saved);
    // A frame reopens its last chat by id, and has to know that it was a new one.
    const needed = !messagesOf(saved).every(isBlank) || (saved.fresh && chat.runtime.framed);
    chat.runtime.remember(saved.key, needed ? JSON.stringify(saved) : null);
    if (!before.length && !after.length) return;
    // Even an import of what has loaded takes a while, in which a reload would strand a removed file.
    const loaded = attachments ?? (await loadAttachments().catch(fail));
    await loaded?.store(before, after);
  }

  function show() {
    const { text, replace, files } = draft.message;
    // Setting the same value would end an input method's composition.
    if (input.value !== text) input.value = text;
    $("#editing").hidden = !replace;
    if (attachments) attachments.draw();
    else if (files.length) loadAttachments().then(show, fail);
    if (CSS.supports("field-sizing", "content")) return;
    input.style.height = 0;
    input.style.height = text ? `${input.scrollHeight}px` : "";
  }

  /** Stores and shows a changed draft. What was set aside returns once no edit is under way. */
  function commit(changed = draft) {
    if (!messagesOf(changed).some((message) => message.replace)) {
      changed.message = join(changed.aside, changed.message);
      changed.aside = blank();
    }
    show();
    return save(changed);
  }

  /** Reports whether the draft holds a message that the server may have, though it has not said so. */
  const wasSent = () => messagesOf(draft).some((message) => message.id);

  /** Takes up the draft of the displayed chat. Text that was typed while none was open stays. */
  function open() {
    const early = draft.key ? blank() : draft.message;
    const key = chat.fresh ? newChatKey() : keyOf(chat.thread);
    const busy = [...sending.values()].find((other) => other.key === key);
    draft = busy ?? read(key);
    // A first message is tried again in the same thread, so that it cannot arrive twice.
    if (chat.fresh && !busy && wasSent()) chat.thread = draft.thread ?? chat.thread;
    chat.fresh = key === newChatKey();
    draft.fresh = chat.fresh;
    draft.thread = chat.thread;
    attaching = undefined;
    owned.add(draft);
    insert(draft, early);
    commit();
    opened.resolve();
  }

  function close() {
    if (draft.key) opened = Promise.withResolvers();
    owned = new WeakSet();
    sending.clear();
    draft = read("");
    show();
  }

  /** Gives a new chat's draft to the thread that the chat has become. */
  function settle(settled = draft) {
    if (!settled.fresh || !owned.has(settled)) return;
    // Another tab's new chat may have taken the place since.
    if (read(settled.key).thread === settled.thread) chat.runtime.remember(settled.key, null);
    settled.key = `draft:${settled.thread}`;
    settled.fresh = false;
    save(settled);
  }

  /** Removes a thread's draft, with its files. @param {string} thread */
  function discard(thread) {
    const empty = { ...read(""), key: keyOf(thread) };
    owned.add(empty);
    save(empty);
  }

  /** Sends messages in order, each to the thread in which it was written. @param {Partial<Message>} message */
  async function send(message) {
    await opened.promise;
    const { agent, thread, runtime } = chat;
    const home = draft;
    onSend();
    const post = async () => {
      form.ariaBusy = true;
      const loaded = message.files?.length ? await loadAttachments() : undefined;
      const files = await loaded?.encode(/** @type {Message} */ (message), thread);
      const body = { agent, id: newId(), keep: message.replace ? [] : undefined, ...message, ...files, ...(await runtime.declaration()) };
      if (!owned.has(home)) throw codedError("user_changed", say("signed_out"));
      await runtime.request(`api/threads/${thread}/messages`, { method: "POST", body, onProgress: loaded?.progress });
      if (home.thread === thread) settle(home);
      if (chat.thread === thread) chat.settle();
      else onSentElsewhere();
    };
    queue = queue.then(post, post).finally(() => {
      $("#upload").hidden = true;
      form.ariaBusy = null;
    });
    return queue;
  }

  async function submit() {
    const { message } = draft;
    if (attaching) await attaching;
    if (message !== draft.message || (!message.text.trim() && !message.files.length)) return;
    message.id ||= newId();
    draft.message = blank();
    show();
    await opened.promise;
    const home = draft;
    home.unsent.push(message);
    sending.set(message, home);
    commit();
    try {
      await send(message);
    } catch (error) {
      // The stream may have shown that it arrived, though the answer was lost.
      if (owned.has(home) && !$(`.user[data-id="${message.id}"]`)) {
        fail(error);
        insert(home, message);
      }
    }
    sending.delete(message);
    home.unsent = home.unsent.filter((other) => other !== message);
    commit(home);
  }

  /** @param {Iterable<File>} list */
  async function attach(list) {
    const files = [...list];
    await opened.promise;
    const home = draft;
    attaching = loadAttachments().then((loaded) => (owned.has(home) ? loaded.attach(home, files) : undefined));
    attaching.catch((error) => {
      // The feature could not be loaded, so the files wait for the connection.
      fail(error);
      setTimeout(() => {
        if (home === draft) attach(files);
      }, 2000);
    });
  }

  /** Brings the draft into line with the transcript. */
  async function review() {
    if (!messagesOf(draft).some((message) => (message.id || message.replace) && !sending.has(message))) return;
    const { reviewDraft } = await loadFeature("draft-review");
    if (draft.thread !== $("#thread").dataset.thread) return;
    const changed = reviewDraft(draft, sending, insert);
    if (changed) commit();
  }

  function unedit() {
    draft.message = blank();
    commit();
    input.focus();
  }

  on(form, "submit", () => submit().catch(fail));
  form.hidden = false;
  on(input, "input", () => {
    draft.message.text = input.value;
    draft.message.id = "";
    show();
    save(draft);
  });
  on(input, "keydown", (event) => {
    // Safari has ended the composition by the time of the Enter that picks a candidate, and marks it with 229.
    if (event.isComposing || event.keyCode === 229) return;
    const sends = touch.matches ? event.ctrlKey || event.metaKey : !event.shiftKey;
    if (event.key === "Escape" && draft.message.replace) unedit();
    else if (event.key === "Enter" && sends) form.requestSubmit();
    else return;
    event.preventDefault();
  });
  function labelEnterKey() {
    input.enterKeyHint = touch.matches ? "enter" : "send";
  }
  labelEnterKey();
  on(touch, "change", labelEnterKey);
  on(picker, "change", () => {
    attach(picker.files);
    picker.value = "";
  });
  // A spreadsheet offers a picture of its cells beside their text.
  on(input, "paste", ({ clipboardData }) => {
    if (clipboardData.files.length && !clipboardData.types.includes("text/plain")) attach(clipboardData.files);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    on(document, type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") attach(event.dataTransfer.files);
    });
  }

  /** @type {Actions} */
  const actions = {
    attach: () => picker.click(),
    async starter({ textContent: text }, { detail }) {
      if (detail > 1) return;
      input.focus();
      await send({ text });
    },
    async edit(button) {
      const article = button.closest("article");
      // Even an import of what has loaded takes a while, in which a reload would lose the edit.
      const files = $(".file", article) ? (attachments ?? (await loadAttachments())).keptFiles(article) : [];
      if (!article.isConnected) return;
      const replace = +article.dataset.seq;
      if (replace !== draft.message.replace) insert(draft, { text: $(".text", article).textContent, id: "", replace, files });
      commit();
      input.focus();
    },
    unedit,
  };
  return { open, close, settle, discard, send, review, wasSent, actions };
}
