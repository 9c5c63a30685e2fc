// A domain's actions as buttons and keys.

import { el } from "./dom.js";
import { say } from "./words.js";

/**
 * The action that a key stands for, or −1. A shortcut, or a key pressed while the step is being sent or covered, is none.
 * @param {World} world
 * @param {KeyboardEvent} event
 */
export function actionFor(world, event) {
  if (event.type === "keydown" && !isForPlay(event)) return -1;
  return world.actions.findIndex(({ keys }) => keys.some((key) => key.toLowerCase() === event.key.toLowerCase()));
}

/** @param {KeyboardEvent} event */
export const isForPlay = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("form[inert], dialog[open]"));

/** @param {string} key */
const keyName = (key) => (key === " " ? say("space_key") : key.length === 1 ? key.toUpperCase() : key);

/**
 * A button for each action. Those with an arrow key sit as the arrow keys do.
 * @param {Action[]} actions
 */
export function pad(actions) {
  const arrows = el("div", { class: "arrow-keys" });
  const others = el("div", { class: "row" });
  const buttons = actions.map(({ label, symbol, keys }) => {
    const arrow = keys.find((key) => key.startsWith("Arrow"));
    const words = arrow || !keys.length ? label : say("control_with_key", { action: label, key: keyName(keys[0]) });
    const control = el(
      "button",
      { type: "button", "data-key": arrow },
      el("span", { "aria-hidden": "true" }, symbol),
      el("small", {}, words),
    );
    (arrow ? arrows : others).append(control);
    return control;
  });
  const groups = [arrows, others].filter((group) => group.children.length);
  return {
    buttons,
    element: el("div", { class: "pad", role: "group", "aria-label": say("controls") }, ...groups),
  };
}
