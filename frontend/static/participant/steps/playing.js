// Practice and demonstrations.

import { lookAt } from "../board.js";
import { Describer } from "../describe.js";
import { el } from "../dom.js";
import { flying } from "../flying.js";
import { isForPlay } from "../pad.js";
import { legend } from "../shapes.js";
import { steering } from "../steering.js";
import { say } from "../words.js";

/**
 * @param {Parameters<Play>[0]} step
 * @param {Parameters<Play>[1]} context
 * @returns {Pick<View, "body" | "collect" | "oneTab">}
 */
function playing(step, context) {
  const { board, aside, collect } = (step.content.pace ? flying : steering)(step, context);
  const inWords = new Describer(step.world, step.content.scene).clip([lookAt(step.content.scene, 0)]);
  /** @param {KeyboardEvent} event */
  const holdStill = (event) => event.key.startsWith("Arrow") && isForPlay(event) && event.preventDefault();
  // Even an arrow that this world does not use would scroll the map out of view.
  document.addEventListener("keydown", holdStill, { signal: context.signal });
  const split = el("div", { class: "split" }, board, inWords, el("div", { class: "aside steering" }, ...aside));
  return { body: [split, legend(step.world)], collect, oneTab: Boolean(step.content.pace) };
}

/** @type {(...play: Parameters<Play>) => View} */
export const practice = (step, context) => ({
  title: say("practice_title"),
  lead: say("practice_lead"),
  ...playing(step, context),
});

/** @type {typeof practice} */
export const demonstration = (step, context) => ({
  title: say("demonstration_title"),
  count: say("demonstration_count", { number: step.number, count: step.of }),
  lead: say("demonstration_lead"),
  button: say("demonstration_button"),
  ...playing(step, context),
});
