// The introduction and the rover's practice, which are the same for everyone, and the explanation, which is not.

import { Board, lookAt } from "../board.js";
import { Describer } from "../describe.js";
import { button, el, setAvailable } from "../dom.js";
import { pager } from "../explanation.js";
import { legend } from "../shapes.js";
import { viewing } from "../viewing.js";
import { say } from "../words.js";

/** A longer limit only guards the server, and is not shown. */
const LONGEST_SHOWN_MS = 3_600_000;

/**
 * @param {Step<{scene: Clip}>} step
 * @returns {View}
 */
export function introduction(step) {
  const board = new Board(step.world, step.content.scene, say("map"));
  const looks = [lookAt(step.content.scene, 0)];
  const inWords = new Describer(step.world, step.content.scene).clip(looks);
  board.show(looks);
  const list = el("ul", { class: "rules" }, ...step.world.rules.map((rule) => el("li", {}, rule)));
  const aside = el("div", { class: "aside" }, el("h2", {}, say("introduction_rules")), list);
  const body = [el("div", { class: "split" }, board.element, inWords, aside), legend(step.world)];
  return { title: say("introduction_title"), lead: say("introduction_lead"), body };
}

/**
 * @param {Step<Terms>} step
 * @param {Context} context
 * @returns {View}
 */
export function roverPractice({ content }, { signal, submitButton }) {
  const status = el("p", { class: "status", role: "status" });
  const clock = viewing(content, {
    signal,
    onTime({ viewed_ms }) {
      if (viewed_ms < content.min_ms) return;
      clock.run(false);
      status.textContent = say("rover_practice_over");
      submitButton.hidden = false;
      submitButton.focus();
    },
  });
  const start = button(
    { class: "primary" },
    begin,
    say("rover_practice_start", { seconds: Math.round(content.min_ms / 1000) }),
  );

  function begin() {
    start.hidden = true;
    status.textContent = say("rover_practice_running");
    clock.run(true);
  }

  submitButton.hidden = true;
  const rules = el(
    "ul",
    { class: "rules" },
    ...["rover_practice_safe", "rover_practice_unsafe"].map((rule) => el("li", {}, say(rule))),
  );
  const aside = el("div", { class: "aside" }, rules, start, status);
  const body = [el("div", { class: "split" }, clock.rover, aside)];
  return {
    title: say("rover_practice_title"),
    lead: say("rover_practice_lead"),
    body,
    narrow: true,
    button: say("rover_practice_button"),
    collect: clock.read,
  };
}

/**
 * @param {Step<Terms & {kept: boolean}>} step
 * @param {Context<{page: number, seenAll: boolean, viewed: Viewed}>} context
 * @returns {View}
 */
export function explanation(step, { draft, saveDraft, signal, submitButton }) {
  const { title, lead } = /** @type {Explanation} */ (step.explanation);
  const { kept, min_ms: least, max_ms: most } = step.content;
  const warning =
    most <= LONGEST_SHOWN_MS ? say("explanation_limited", { seconds: most / 1000 }) : say("explanation_warning");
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
    if (most <= LONGEST_SHOWN_MS) timeLeft.textContent = say("explanation_closes_in", { seconds: secondsTo(most) });
    else timeLeft.textContent = secondsTo(least) > 0 ? say("explanation_opens_in", { seconds: secondsTo(least) }) : "";
    if (secondsTo(most) <= 0) submitButton.form?.requestSubmit();
  }

  function collect() {
    if (clock.read().viewed_ms < least) return say("explanation_too_soon", { seconds: least / 1000 });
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
    lead: kept ? lead : `${lead} ${warning}`,
    body: [clock.rover ? el("div", { class: "with-rover" }, clock.rover, shown) : shown],
    secondary: el("div", { class: "pager" }, controls, timeLeft),
    button: say("explanation_button"),
    oneTab: true,
    collect,
  };
}
