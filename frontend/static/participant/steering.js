// Turn-based play. A key press is drawn at once if its frame is here, and otherwise waits its turn.

import { Board } from "./board.js";
import { Describer } from "./describe.js";
import { button, el, setAvailable } from "./dom.js";
import { actionFor, isForPlay, pad } from "./pad.js";
import { MAX_PAUSES, Route } from "./route.js";
import { movesLeft, say } from "./words.js";

/** @type {Play} */
export function steering({ world, content: { scene } }, { draft, saveDraft, signal, submitButton, ahead }) {
  const describer = new Describer(world, scene);
  const position = el("p", { class: "unseen", "aria-live": "polite" });
  const board = new Board(world, scene, say("map"));
  const route = new Route(scene, world.horizon, ahead, catchUp);
  const counter = el("p", { class: "moves-left" });
  const status = el("p", { class: "status", role: "status" });
  const controls = pad(world.actions);
  const undo = button({}, () => enter(() => route.backTo(Math.max(route.actions.length - 1, 0))), say("steering_undo"));
  const restart = button({}, () => enter(() => route.backTo(0)), say("steering_restart"));
  const pauses = draft?.pauses ?? [];
  /** Each returns false if it is refused. @type {(() => unknown)[]} */
  const queue = [];
  let waitingSince = 0;

  /** @param {() => unknown} input */
  function enter(input) {
    queue.push(input);
    catchUp();
  }

  function catchUp() {
    if (waitingSince && route.options) {
      const ms = Math.round(performance.now() - waitingSince);
      if (pauses.length < MAX_PAUSES) pauses.push({ attempt: 0, move: route.actions.length, ms, cause: "network" });
      waitingSince = 0;
    }
    let refused = false;
    const wasFinished = route.finished;
    const entered = queue.length > 0 && route.options;
    while (queue.length && route.options) refused = queue.shift()?.() === false;
    if (queue.length) waitingSince ||= performance.now();
    if (entered) {
      saveDraft({ actions: route.actions, earlier: [], pauses, savedAt: Date.now() });
      status.dispatchEvent(new Event("input", { bubbles: true }));
    }
    draw(refused);
    if (entered && route.finished && !wasFinished) submitButton.focus({ preventScroll: true });
  }

  /** @param {boolean} refused */
  function draw(refused) {
    const { actions, looks, options, finished } = route;
    board.show(looks);
    const where = describer.position(looks);
    if (position.textContent !== where) position.textContent = where;
    if (world.smooth) board.offer(looks[actions.length], options ?? []);
    counter.textContent = movesLeft(world.horizon - actions.length);
    status.textContent = finished
      ? say("steering_finished")
      : refused
        ? world.refusal
        : queue.length
          ? say("steering_waiting")
          : "";
    for (const [action, control] of controls.buttons.entries()) setAvailable(control, options?.[action] !== null);
    for (const control of [undo, restart]) setAvailable(control, actions.length > 0);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = actionFor(world, event);
    const control = event.key === "Backspace" && isForPlay(event) ? undo : controls.buttons[action];
    if (!control) return;
    event.preventDefault();
    if (!event.repeat) control.click();
  }

  for (const [action, control] of controls.buttons.entries()) {
    control.addEventListener("click", () => enter(() => route.move(action)));
  }
  document.addEventListener("keydown", onKey, { signal });
  route.restore(draft?.actions ?? []).then(catchUp);
  draw(false);
  return {
    board: board.element,
    aside: [
      counter,
      controls.element,
      el("p", { class: "hint" }, say("steering_hint")),
      el("div", { class: "row" }, undo, restart),
      status,
      position,
    ],
    collect: () => (route.finished && !queue.length ? { actions: route.actions, pauses } : say("steering_missing")),
  };
}
