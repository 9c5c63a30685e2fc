// Practice and demonstrations.

import { el } from "../dom.js";
import { flying } from "../flying.js";
import { legend } from "../shapes.js";
import { steering } from "../steering.js";
import { TEXT, wordsFor } from "../text.js";

/**
 * @param {Parameters<Play>[0]} step
 * @param {Parameters<Play>[1]} context
 * @returns {Pick<View, "body" | "collect" | "oneTab">}
 */
function playing(step, context) {
  const { board, aside, collect } = (step.content.pace ? flying : steering)(step, context);
  const split = el("div", { class: "split" }, board, el("div", { class: "aside steering" }, ...aside));
  return { body: [split, legend(step.world)], collect, oneTab: Boolean(step.content.pace) };
}

/** @type {(...play: Parameters<Play>) => View} */
export const practice = (step, context) => ({
  ...wordsFor(step).practice,
  ...playing(step, context),
  button: TEXT.continue,
});

/** @type {typeof practice} */
export const demonstration = (step, context) => ({ ...wordsFor(step).demonstration, ...playing(step, context) });
