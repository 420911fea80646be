// The buttons that rate an answer, and the one that saves a comment. The server draws what comes of them.
import { $, all } from "../page/dom.js";

/** @param {any} button @param {import("../page/page.d.ts").Chat} chat */
export default async function rate(button, chat) {
  // Another thread may have been opened while this file loaded.
  if (!button.isConnected) return;
  const answer = button.closest("article");
  const seq = Number(answer.dataset.seq);
  const pressed = $('.answer-rating > [aria-pressed="true"]', answer);
  const comment = $(".answer-comment textarea", answer)?.value;
  const chosen = button.value ? button : pressed;
  if (!chosen) return;
  const takesBack = button === pressed;
  await chat.post("feedback", takesBack ? { seq, rating: "none" } : { seq, rating: chosen.value, comment });
  // A tab that polls hears of it a second later, and a click before that must already count as the next one.
  for (const each of all(".answer-rating > button", answer)) each.ariaPressed = `${each === chosen && !takesBack}`;
  if (button.value) return;
  if (document.activeElement === button || document.activeElement === document.body) chosen.focus();
  // The same comment again brings no new drawing.
  button.closest("details").open = false;
}
