// Times how long a page is in view, and runs the rover on the same clock.

import { rover } from "./rover.js";
import { isAway, onAwayChange } from "./trace.js";

const MAX_PRESSES = 5000;
const CHECK_MS = 100;

/**
 * The clock stops while the participant is away, and goes on from `earlier` after a reload.
 * @param {Terms} terms
 * @param {{earlier?: Viewed, signal: AbortSignal, onTime: (viewed: Viewed) => void}} options
 */
export function viewing(terms, { earlier, signal, onTime }) {
  const presses = earlier?.presses ?? [];
  let banked = earlier?.viewed_ms ?? 0;
  /** @type {number | null} */
  let since = null;
  let running = false;

  const now = () => Math.min(Math.round(banked + (since === null ? 0 : performance.now() - since)), terms.max_ms);
  const read = () => ({ viewed_ms: now(), presses });

  /** @param {boolean} on */
  function run(on) {
    banked = now();
    running = on;
    since = running && !isAway() ? performance.now() : null;
  }

  function press() {
    if (running && now() < terms.max_ms && presses.length < MAX_PRESSES) presses.push(now());
  }

  const timer = setInterval(() => since !== null && onTime(read()), CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  onAwayChange(() => run(running), signal);
  return { run, read, rover: terms.rover && rover(terms.rover, { now, presses, press, signal }) };
}
