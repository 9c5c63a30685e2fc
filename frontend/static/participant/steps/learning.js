// The introduction, which is the same for everyone, and the explanation, which is not.

import { Board, legend } from "../board.js";
import { el } from "../dom.js";
import { pager } from "../explanation.js";
import { TEXT, wordsFor } from "../text.js";

/**
 * @param {Step<{scene: Clip}>} step
 * @returns {View}
 */
export function introduction(step) {
  const { title, lead, rules } = wordsFor(step).introduction;
  const board = new Board(step.world, step.content.scene, TEXT.map);
  board.show([0]);
  const list = el("ul", { class: "rules" }, ...step.world.rules.map((rule) => el("li", {}, rule)));
  const aside = el("div", { class: "aside" }, el("h2", {}, rules), list);
  const body = [el("div", { class: "split" }, board.element, aside), legend(step.world)];
  return { title, lead, body, button: TEXT.continue };
}

/**
 * @param {Step<{kept: boolean}>} step
 * @param {Context<{page: number, seenAll: boolean}>} context
 * @returns {View}
 */
export function explanation(step, { draft, saveDraft, signal, submitButton }) {
  const { title, lead } = /** @type {Explanation} */ (step.explanation);
  const words = wordsFor(step).explanation;
  let seenAll = draft?.seenAll ?? false;
  const { element, controls } = pager(step, {
    signal,
    autoplay: true,
    page: draft?.page,
    onTurn(page, isLast) {
      seenAll ||= isLast;
      submitButton.hidden = !seenAll;
      saveDraft({ page, seenAll });
    },
  });
  return {
    title,
    lead: step.content.kept ? lead : `${lead} ${words.warning}`,
    body: [element, legend(step.world)],
    secondary: controls,
    button: words.button,
  };
}
