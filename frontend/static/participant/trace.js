// Notes how a step is worked on, and whether the participant is looking at it.

const SAVE_MS = 1000;
const EMPTY = { active_ms: 0, hidden_ms: 0, replays: 0, clip_pauses: 0, reloads: 0, pasted_characters: 0 };
let current = { ...EMPTY };

/** Play and timers stand still while the tab is hidden or a dialog covers the page. */
export const isAway = () => document.hidden || document.querySelector("dialog[open]") !== null;

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export function onAwayChange(listener, signal) {
  for (const type of ["visibilitychange", "coverchange"]) document.addEventListener(type, listener, { signal });
}

/** @param {"replays" | "clip_pauses"} event */
export function note(event) {
  current[event]++;
}

/**
 * Returns a function that reads the trace so far. A reload carries on from what `slot` kept.
 * @param {Slot | null} slot
 * @param {AbortSignal} signal
 */
export function startTrace(slot, signal) {
  const earlier = slot?.read();
  /** @type {typeof EMPTY} */
  const trace = earlier ? { ...earlier, reloads: earlier.reloads + 1 } : { ...EMPTY };
  let [since, wasAway] = [performance.now(), isAway()];
  current = trace;

  function save() {
    const elapsed = Math.round(performance.now() - since);
    trace[wasAway ? "hidden_ms" : "active_ms"] += elapsed;
    [since, wasAway] = [since + elapsed, isAway()];
    slot?.write(trace);
  }

  /** @param {DataTransfer | null} data */
  function countPasted(data) {
    trace.pasted_characters += [...(data?.getData("text") ?? "")].length;
  }

  const timer = setInterval(() => wasAway || save(), SAVE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  onAwayChange(save, signal);
  document.addEventListener("paste", (event) => countPasted(event.clipboardData), { signal });
  document.addEventListener("drop", (event) => countPasted(event.dataTransfer), { signal });
  save();
  return () => {
    save();
    return { ...trace, window_width: innerWidth, window_height: innerHeight };
  };
}
