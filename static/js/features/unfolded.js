// Scrolls what the user has just unfolded into sight.
import { $ } from "../page/dom.js";

/** The pixels that stay clear above the line. */
const topMargin = 8;

/** Returns the last element of what an open fold shows. That need not be inside it. @param {Element} details */
function endOf(details) {
  if (details.matches(".line, .more")) return details.closest(".card") ?? details;
  if (!details.matches(".fold")) return details;
  let end = details;
  for (let next = details.nextElementSibling; next && !next.matches(".fold"); next = next.nextElementSibling) {
    if (next.matches("[data-folded]")) end = next;
  }
  return end;
}

/** Scrolls as far as it takes, but never past the line itself. scrollIntoView would move a host page too.
 * @param {HTMLElement} summary one that has been clicked */
export default async function showUnfolded(summary) {
  // A fold's cards appear only with its toggle event.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const details = summary.closest("details");
  if (!details?.open || details.closest(".drawn")) return;
  const scroller = $("#scroller");
  const view = scroller.getBoundingClientRect();
  const bottomMargin = parseFloat(getComputedStyle(scroller).scrollPaddingBottom);
  const outOfSight = endOf(details).getBoundingClientRect().bottom + bottomMargin - view.bottom;
  const room = summary.getBoundingClientRect().top - topMargin - view.top;
  const distance = Math.min(outOfSight, room);
  if (distance > 0) scroller.scrollTop += distance;
}
