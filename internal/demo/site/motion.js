// Draws on demand: a frame is requested only after a change or while something moves.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} t */
const ease = (t) => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);

export class Motion {
  /** @type {Map<unknown, {start: number, duration: number, step: (progress: number) => void}>} */
  #moves = new Map();
  #requested = false;
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#advance(performance.now());
      this.#requested = false;
      this.#draw();
      if (this.#moves.size) this.redraw();
    });
  }

  /**
   * Calls step with a progress from 0 to 1, in place of any move of the same subject.
   * @param {unknown} subject
   * @param {number} duration in milliseconds
   * @param {(progress: number) => void} step
   */
  animate(subject, duration, step) {
    this.stop(subject);
    if (reducedMotion.matches || document.hidden || !duration) step(1);
    else this.#moves.set(subject, { start: performance.now(), duration, step });
    this.redraw();
  }

  /** @param {unknown} subject */
  stop(subject) {
    this.#moves.delete(subject);
  }

  /** Jumps to the end of every move. */
  finish() {
    this.#advance(Infinity);
  }

  /** @param {number} now */
  #advance(now) {
    for (const [subject, { start, duration, step }] of this.#moves) {
      const t = Math.min(1, (now - start) / duration);
      if (t === 1) this.#moves.delete(subject);
      step(ease(t));
    }
  }
}
