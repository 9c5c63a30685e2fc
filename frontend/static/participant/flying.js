// Real-time play: a move at every tick, by whichever key is held. If its frame is not here yet, play pauses.

import { Board } from "./board.js";
import { button, el } from "./dom.js";
import { actionFor, pad } from "./pad.js";
import { MAX_PAUSES, Route } from "./route.js";
import { isAway, onAwayChange } from "./trace.js";
import { movesLeft, say } from "./words.js";

/** The action taken while no key is held. */
const IDLE = 0;
/** After a longer wait for the line, play goes on only when the participant says so. */
const BRIEF_PAUSE_MS = 1000;
/** Long enough that the second half of a double click on "Try again" cannot start the attempt. */
const RESET_MS = 800;

/**
 * The keys and buttons that are held. A tap between two ticks still counts at the next.
 * @param {World} world
 * @param {AbortSignal} signal
 * @param {() => void} onPress
 */
function joystick(world, signal, onPress) {
  const { buttons, element } = pad(world.actions);
  /** @type {number[]} */
  let held = [];
  /** @type {number | undefined} */
  let tapped;

  /** @type {(action: number, down: boolean) => void} */
  function set(action, down) {
    held = held.filter((other) => other !== action);
    buttons[action].classList.toggle("held", down);
    if (!down) return;
    held.push(action);
    tapped = action;
    onPress();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = actionFor(world, event);
    if (action < 0) return;
    event.preventDefault();
    if (!event.repeat) set(action, event.type === "keydown");
  }

  for (const [action, control] of buttons.entries()) {
    control.addEventListener("pointerdown", () => set(action, true));
    for (const type of ["pointerup", "pointerleave"]) control.addEventListener(type, () => set(action, false));
    control.addEventListener("contextmenu", (event) => event.preventDefault());
    control.addEventListener("click", (event) => {
      // From the keyboard or a screen reader, there was no pointer to go down and up.
      if (event.detail === 0) for (const down of [true, false]) set(action, down);
    });
  }
  buttons[IDLE].hidden = world.actions[IDLE].keys.length === 0;
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("keyup", onKey, { signal });
  window.addEventListener("blur", () => held.map((action) => set(action, false)), { signal });
  return {
    element,
    read() {
      const action = tapped ?? held.at(-1) ?? IDLE;
      tapped = undefined;
      return action;
    },
  };
}

/** @typedef {"loading" | "ready" | "flying" | "network" | "away" | "over"} Phase */

/**
 * @param {Phase} phase
 * @param {number} attempt
 * @param {number | null} attempts
 */
function statusIn(phase, attempt, attempts) {
  if (phase === "over") {
    if (attempts === null) return say("flying_practised");
    return attempt < attempts ? say("flying_over", { count: attempts - attempt }) : say("flying_last");
  }
  const count = phase === "ready" && attempts ? `${say("flying_attempt", { number: attempt, count: attempts })} ` : "";
  return phase === "flying" ? "" : count + say(`flying_${phase}`);
}

/** @type {Play} */
export function flying({ world, content: { scene, pace } }, { draft, saveDraft, signal, submitButton, ahead }) {
  const { moves_per_second: speed, attempts } = /** @type {Pace} */ (pace);
  const board = new Board(world, scene, say("map"));
  const route = new Route(scene, world.horizon, ahead, onNews);
  const stick = joystick(world, signal, go);
  const counter = el("p", { class: "moves-left" });
  const status = el("p", { class: "status", role: "status" });
  const start = button({ class: "primary" }, go);
  const again = button({}, tryAgain);
  const earlier = draft?.earlier ?? [];
  let pauses = draft?.pauses ?? [];
  /** @type {Phase} */
  let phase = "loading";
  let pausedAt = draft?.savedAt ?? 0;
  /** @type {"network" | "away"} */
  let cause = "away";
  let timer = 0;

  /** @param {Phase} next */
  function enter(next) {
    phase = next;
    board.show(route.looks);
    counter.textContent = movesLeft(world.horizon - route.actions.length);
    const message = statusIn(phase, earlier.length + 1, attempts);
    if (status.textContent !== message) status.textContent = message;
    start.textContent = say(phase === "away" ? "flying_resume" : "flying_start");
    start.hidden = phase !== "ready" && phase !== "away";
    again.textContent = say("flying_again");
    again.hidden = phase !== "over" || earlier.length + 1 === attempts;
  }

  function save() {
    saveDraft({ actions: route.actions, earlier, pauses, savedAt: Date.now() });
  }

  /** @param {typeof cause} why */
  function pause(why) {
    clearTimeout(timer);
    if (phase === "flying") [pausedAt, cause] = [Date.now(), why];
    enter(why);
  }

  function onNews() {
    if (phase !== "network" || !route.options) return;
    if (Date.now() - pausedAt < BRIEF_PAUSE_MS) fly();
    else enter("away");
  }

  function go() {
    if (phase === "ready" || phase === "away") fly();
  }

  function fly() {
    if (!route.options) return;
    if ((phase === "network" || phase === "away") && pauses.length < MAX_PAUSES) {
      const ms = Math.max(Date.now() - pausedAt, 0);
      pauses.push({ attempt: earlier.length, move: route.actions.length, ms, cause });
    }
    phase = "flying";
    tick(performance.now());
  }

  /** @param {number} due */
  function tick(due) {
    const options = route.options;
    if (!options) return pause("network");
    if (!route.move(stick.read())) route.move(options.findIndex(Boolean));
    save();
    enter(route.finished ? "over" : "flying");
    if (route.finished) {
      status.dispatchEvent(new Event("input", { bubbles: true }));
      return submitButton.focus({ preventScroll: true });
    }
    // After a late tick, the next is not hurried by more than a little.
    const next = Math.max(due, performance.now() - 20) + 1000 / speed;
    timer = window.setTimeout(() => tick(next), next - performance.now());
  }

  function tryAgain() {
    if (attempts === null) pauses = [];
    else earlier.push([...route.actions]);
    route.backTo(0);
    save();
    enter("loading");
    timer = window.setTimeout(() => {
      stick.read();
      enter("ready");
      start.focus({ preventScroll: true });
    }, RESET_MS);
  }

  const isUnderWay = () => phase === "flying" || phase === "network";
  onAwayChange(() => isAway() && isUnderWay() && pause("away"), signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  board.glide(1000 / speed);
  route
    .restore(draft?.actions ?? [])
    .then(() => enter(route.finished ? "over" : route.actions.length ? "away" : "ready"));
  enter("loading");
  return {
    board: board.element,
    aside: [
      counter,
      stick.element,
      el("p", { class: "hint" }, say("flying_hint", { action: world.actions[IDLE].label })),
      el("div", { class: "row launch" }, start, again),
      status,
    ],
    collect: () => (phase === "over" ? { actions: route.actions, earlier, pauses } : say("flying_missing")),
  };
}
