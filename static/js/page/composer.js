// Writing and sending: the draft, its attachments, and editing the last message.
import { $, body, fail, make, newId, on, report, say } from "./dom.js";

/** @typedef {{name: string, type: string, data: string}} Upload */

/** Returns how a model would read a file, as the server decides it. @param {File} file */
async function kindOf(file) {
  if (/^image\/(png|jpeg|gif|webp)$/.test(file.type)) return "image";
  if (file.type === "application/pdf") return "pdf";
  return /[\0\ufffd]/.test(await file.slice(0, 8192).text().then((start) => start.slice(0, -1))) ? "other" : "text";
}

/** @param {import("./page.d.ts").Chat} chat @param {() => void} sending */
export function composer(chat, sending) {
  const form = $("#composer");
  const input = $("#message");
  const picker = $("#picker");
  const upload = $("#upload");
  /** @type {Map<HTMLElement, {size: number, upload: Promise<Upload>}>} */
  const files = new Map();
  /** The draft's id stays until its text changes, so that sending it again never doubles it. */
  let id = "";
  /** The message that the draft edits, if any. */
  let replace = 0;
  /** The draft that made way for that message. */
  let aside = "";
  /** Where the draft is kept; "" while no chat is on show. */
  let key = "";
  /** Counts changes of user, so that what one wrote is never sent or shown as the next one's. */
  let users = 0;
  let queue = Promise.resolve();
  let opened = () => {};
  const ready = new Promise((resolve) => (opened = () => resolve(0)));

  /** @param {string} text */
  function write(text, draftId = "", edits = 0) {
    // Setting the same value would end an input method's composition.
    if (input.value !== text) input.value = text;
    id = draftId;
    replace = edits;
    $("#editing").hidden = !edits;
    if (CSS.supports("field-sizing", "content")) return;
    input.style.height = 0;
    input.style.height = text ? `${input.scrollHeight}px` : "";
  }

  const save = () => key && chat.runtime.remember(key, input.value ? JSON.stringify([input.value, id, replace]) : null);

  /** @param {string} text */
  function change(text, edits = replace) {
    write(text, "", edits);
    save();
  }

  /** Takes up the draft of the chat on show. Text that was typed before the first one opened stays. */
  function open() {
    const early = !key && input.value;
    if (key) empty();
    key = `draft:${chat.fresh && !chat.runtime.framed ? `${chat.agent}:` : chat.thread}`;
    if (early) change(early);
    else write(.../** @type {[string]} */ (JSON.parse(chat.runtime.recall(key) ?? '[""]')));
    opened();
  }

  function close() {
    users++;
    key = "";
    empty();
  }

  function unedit() {
    change(aside, 0);
    input.focus();
  }

  function empty() {
    aside = "";
    write("");
    files.clear();
    $("#attachments").replaceChildren();
  }

  /** Sends messages in order, each to the thread in which it was written.
   * @param {{text: string, id?: string, replace?: number}} message @param {Promise<Upload>[]} uploads */
  async function send(message, uploads = []) {
    await ready;
    const { agent, thread, runtime } = chat;
    const user = users;
    if (chat.fresh) {
      runtime.remember(key, null);
      key = `draft:${thread}`;
      save();
      chat.settle();
    }
    sending();
    const post = async () => {
      form.ariaBusy = true;
      const body = { agent, id: newId(), ...message, files: await Promise.all(uploads), ...(await runtime.declaration()) };
      if (user !== users) throw new Error(say("signed_out"));
      const onProgress = uploads.length ? (/** @type {number} */ value) => Object.assign(upload, { value, hidden: false }) : undefined;
      await runtime.request(`api/threads/${thread}/messages`, { method: "POST", body, onProgress });
    };
    queue = queue.then(post, post).finally(() => {
      upload.hidden = true;
      form.ariaBusy = null;
    });
    return queue;
  }

  async function submit() {
    const message = { text: input.value, id: id || newId(), replace };
    const taken = [...files];
    if (!message.text.trim() && !taken[0]) return;
    write("");
    files.clear();
    const sent = send(message, taken.map(([, file]) => file.upload));
    await ready;
    // Until the server has it, the message is still the draft, which a reload brings back.
    const [home, user] = [key, users];
    const draft = JSON.stringify(Object.values(message));
    chat.runtime.remember(home, draft);
    try {
      await sent;
      for (const [chip] of taken) chip.remove();
      if (chat.runtime.recall(home) === draft) chat.runtime.remember(home, null);
      if (message.replace && home === key && !input.value) unedit();
    } catch (error) {
      if (user !== users) return;
      fail(error);
      if (home !== key) return;
      for (const [chip, file] of taken) if (chip.isConnected) files.set(chip, file);
      if (input.value) write(`${message.text}\n${input.value}`);
      else write(message.text, message.id, message.replace);
      save();
    }
  }

  /** @param {Iterable<File>} list */
  async function attach(list) {
    report("action");
    for (const file of [...list]) {
      const { name, type, size } = file;
      const kind = await kindOf(file).catch(() => "other");
      const limits = form.dataset;
      let refusal;
      if ($("#thread").dataset.reads?.includes(kind) === false) refusal = say("file_kind", name);
      else if (files.size >= limits.files) refusal = say("file_count", limits.files);
      else if ([...files.values()].reduce((sum, other) => sum + other.size, size) > limits.bytes) refusal = say("file_size", limits.size);
      if (refusal) {
        report("action", refusal);
        continue;
      }
      const chip = make("button", { type: "button", className: "file", textContent: name, ariaLabel: say("remove", name) });
      chip.onclick = () => (files.delete(chip), chip.remove(), (id = ""), input.focus());
      const reader = new FileReader();
      reader.readAsDataURL(file);
      const read = new Promise((resolve, reject) => {
        reader.onerror = () => reject(reader.error);
        reader.onload = () => {
          const src = `${reader.result}`;
          if (kind === "image") chip.prepend(make("img", { src, alt: "" }));
          resolve({ name, type, data: src.split(",").pop() });
        };
      });
      files.set(chip, { size, upload: read });
      $("#attachments").append(chip);
      id = "";
    }
  }

  on(form, "submit", submit);
  form.hidden = false;
  on(input, "input", () => change(input.value));
  on(input, "keydown", (event) => {
    // Safari has ended the composition by the time of the Enter that picks a candidate, and marks it with 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape" && replace) unedit();
    else if (event.key === "Enter" && !event.shiftKey) form.requestSubmit();
    else return;
    event.preventDefault();
  });
  on(picker, "change", () => attach(picker.files).then(() => (picker.value = "")));
  // A spreadsheet offers a picture of its cells beside their text.
  on(input, "paste", ({ clipboardData }) => clipboardData.types.includes("text/plain") || attach(clipboardData.files));
  for (const type of ["dragover", "dragleave", "drop"]) {
    on(document, type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") attach(event.dataTransfer.files);
    });
  }

  /** Drops a draft that turns out to have arrived, and stops editing a message that is no longer the last. */
  function review() {
    if (id && $(`.user[data-id="${id}"]`)) {
      empty();
      save();
      report("action");
    }
    if (replace && !$(`#user-${replace}:nth-last-child(1 of .user)`)) change(input.value, 0);
  }

  /** @type {import("./page.d.ts").Actions} */
  const actions = {
    attach: () => picker.click(),
    starter: ({ textContent: text }, { detail }) => detail > 1 || (input.focus(), send({ text })),
    edit(button) {
      const message = button.closest("article");
      if (!replace) aside = input.value;
      change($(".text", message).textContent, +message.dataset.seq);
      input.focus();
    },
    unedit,
  };
  return { open, close, send, review, actions };
}
