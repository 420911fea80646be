// Keeps the reader's place in the transcript while a card changes its height.

import { $ } from "../../page/dom.js";

/** Keeps the browser's scroll anchoring off while the reader is at the end, so that they stay there wherever a card grows or shrinks.
 * A :has() on the scroller would do the same, but restyle the whole thread for each change in a card. */
export function anchorToEnd() {
  const latest = $("#latest");
  function update() {
    $("#scroller").style.overflowAnchor = latest.hidden ? "none" : "";
  }
  new MutationObserver(update).observe(latest, { attributeFilter: ["hidden"] });
  update();
}

export function scrollToEnd() {
  const scroller = $("#scroller");
  scroller.scrollTop = scroller.scrollHeight;
  // If a card has shrunk and then grows before the browser's own event, that would pass for the reader scrolling up.
  scroller.dispatchEvent(new Event("scroll"));
}

/** Makes a change to a card. Not every browser anchors the scroll position, and none anchors it to the end.
 * @param {Element} card @param {() => void} change */
export function keepPlace(card, change) {
  const scroller = $("#scroller");
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
  const { bottom } = card.getBoundingClientRect();
  const above = card.checkVisibility() && bottom <= scroller.getBoundingClientRect().top;
  change();
  if (atEnd) {
    scrollToEnd();
  } else if (above) {
    const shift = card.getBoundingClientRect().bottom - bottom;
    if (Math.abs(shift) >= 1) scroller.scrollTop += shift;
  }
}
