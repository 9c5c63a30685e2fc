// The introduction and the rover's practice, which are the same for everyone, and the explanation, which is not.

import { Board, lookAt } from "../board.js";
import { button, el, setAvailable } from "../dom.js";
import { pager } from "../explanation.js";
import { legend } from "../shapes.js";
import { TEXT, wordsFor } from "../text.js";
import { viewing } from "../viewing.js";

/** A longer limit only guards the server, and is not shown. */
const LONGEST_SHOWN_MS = 3_600_000;

/**
 * @param {Step<{scene: Clip}>} step
 * @returns {View}
 */
export function introduction(step) {
  const { title, lead, rules } = wordsFor(step).introduction;
  const board = new Board(step.world, step.content.scene, TEXT.map);
  board.show([lookAt(step.content.scene, 0)]);
  const list = el("ul", { class: "rules" }, ...step.world.rules.map((rule) => el("li", {}, rule)));
  const aside = el("div", { class: "aside" }, el("h2", {}, rules), list);
  const body = [el("div", { class: "split" }, board.element, aside), legend(step.world)];
  return { title, lead, body, button: TEXT.continue };
}

/**
 * @param {Step<Terms>} step
 * @param {Context} context
 * @returns {View}
 */
export function roverPractice({ content }, { signal, submitButton }) {
  const words = TEXT.roverPractice;
  const status = el("p", { class: "status", role: "status" });
  const clock = viewing(content, {
    signal,
    onTime({ viewed_ms }) {
      if (viewed_ms < content.min_ms) return;
      clock.run(false);
      status.textContent = words.over;
      submitButton.hidden = false;
      submitButton.focus();
    },
  });
  const start = button({ class: "primary" }, begin, words.start(Math.round(content.min_ms / 1000)));

  function begin() {
    start.hidden = true;
    status.textContent = words.running;
    clock.run(true);
  }

  submitButton.hidden = true;
  const rules = el("ul", { class: "rules" }, ...words.rules.map((rule) => el("li", {}, rule)));
  const aside = el("div", { class: "aside" }, rules, start, status);
  const body = [el("div", { class: "split" }, clock.rover, aside)];
  return { title: words.title, lead: words.lead, body, narrow: true, button: words.button, collect: clock.read };
}

/**
 * @param {Step<Terms & {kept: boolean}>} step
 * @param {Context<{page: number, seenAll: boolean, viewed: Viewed}>} context
 * @returns {View}
 */
export function explanation(step, { draft, saveDraft, signal, submitButton }) {
  const { title, lead } = /** @type {Explanation} */ (step.explanation);
  const { kept, min_ms: least, max_ms: most } = step.content;
  const words = wordsFor(step).explanation;
  const timeLeft = el("span", { class: "time-left", role: "timer" });
  const clock = viewing(step.content, { earlier: draft?.viewed, signal, onTime });
  let { page, seenAll } = draft ?? { page: 0, seenAll: false };
  const { element, controls } = pager(step, {
    signal,
    autoplay: true,
    page,
    onTurn(to, isLast) {
      page = to;
      seenAll ||= isLast;
      submitButton.hidden = !seenAll;
      saveDraft({ page, seenAll, viewed: clock.read() });
    },
  });
  const shown = el("div", {}, element, legend(step.world));

  /** @param {Viewed} viewed */
  function onTime(viewed) {
    /** @param {number} limit */
    const secondsTo = (limit) => Math.ceil((limit - viewed.viewed_ms) / 1000);
    saveDraft({ page, seenAll, viewed });
    setAvailable(submitButton, secondsTo(least) <= 0);
    if (most <= LONGEST_SHOWN_MS) timeLeft.textContent = words.closesIn(secondsTo(most));
    else timeLeft.textContent = secondsTo(least) > 0 ? words.opensIn(secondsTo(least)) : "";
    if (secondsTo(most) <= 0) submitButton.form?.requestSubmit();
  }

  function collect() {
    if (clock.read().viewed_ms < least) return words.tooSoon(least / 1000);
    // It is hidden while the answer is on its way, so that a slow line gives no extra time.
    clock.run(false);
    shown.classList.add("over");
    saveDraft({ page, seenAll, viewed: clock.read() });
    return clock.read();
  }

  setAvailable(submitButton, least === 0);
  clock.run(true);
  return {
    title,
    lead: kept ? lead : `${lead} ${most <= LONGEST_SHOWN_MS ? words.limited(most / 1000) : words.warning}`,
    body: [clock.rover ? el("div", { class: "with-rover" }, clock.rover, shown) : shown],
    secondary: el("div", { class: "pager" }, controls, timeLeft),
    button: words.button,
    oneTab: true,
    collect,
  };
}
