// Practice and demonstrations. The server has sent every reachable state, so a key press is drawn at once.

import { Board, legend } from "../board.js";
import { button, el, setAvailable } from "../dom.js";
import { TEXT, wordsFor } from "../text.js";

/**
 * @param {Step<{scene: Playable}>} step
 * @param {Context<number[]>} context
 * @returns {Pick<View, "body" | "collect">}
 */
function steering({ world, content: { scene } }, { draft, saveDraft, signal, submitButton }) {
  const words = TEXT.steering;
  const board = new Board(world, scene, TEXT.map);
  const counter = el("p", { class: "moves-left" });
  const status = el("p", { class: "status", role: "status" });
  const pad = world.actions.map(({ id, label, symbol }, action) =>
    button({ "data-action": id, "aria-label": label, title: label }, () => move(action), symbol),
  );
  const undo = button({}, () => setRoute(actions.slice(0, -1)), words.undo);
  const restart = button({}, () => setRoute([]), words.restart);
  /** @type {number[]} */
  let actions = [];
  /** @type {boolean[]} */
  let legal = [];
  const finished = () => !legal.includes(true);

  /** @param {number[]} route */
  function setRoute(route) {
    actions = route;
    const states = [0];
    for (const [index, action] of actions.entries()) states.push(scene.next[action][states[index]]);
    legal = scene.next.map((after) => after[states[actions.length]] >= 0 && actions.length < world.horizon);
    board.show(states);
    counter.textContent = TEXT.movesLeft(world.horizon - actions.length);
    status.textContent = finished() ? words.finished : "";
    for (const [action, control] of pad.entries()) setAvailable(control, legal[action]);
    for (const control of [undo, restart]) setAvailable(control, actions.length > 0);
    saveDraft(actions);
    status.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {number} action */
  function move(action) {
    if (finished()) return;
    if (!legal[action]) {
      status.textContent = world.refusal;
      return;
    }
    setRoute([...actions, action]);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || status.closest("[inert]")) return;
    const action = world.actions.findIndex(({ keys }) =>
      keys.some((key) => key.toLowerCase() === event.key.toLowerCase()),
    );
    if (action < 0 && event.key !== "Backspace") return;
    event.preventDefault();
    if (event.repeat) return;
    if (action < 0) undo.click();
    else move(action);
    if (finished()) submitButton.focus({ preventScroll: true });
  }

  document.addEventListener("keydown", onKey, { signal });
  setRoute(draft ?? []);
  const aside = el(
    "div",
    { class: "aside steering" },
    counter,
    el("div", { class: "pad", role: "group", "aria-label": words.controls }, ...pad),
    el("p", { class: "hint" }, words.hint),
    el("div", { class: "row" }, undo, restart),
    status,
  );
  return {
    body: [el("div", { class: "split" }, board.element, aside), legend(world)],
    collect: () => (finished() ? { actions } : words.missing),
  };
}

/** @type {(step: Step<{scene: Playable}>, context: Context<number[]>) => View} */
export const practice = (step, context) => ({
  ...wordsFor(step).practice,
  ...steering(step, context),
  button: TEXT.continue,
});

/** @type {typeof practice} */
export const demonstration = (step, context) => ({ ...wordsFor(step).demonstration, ...steering(step, context) });
