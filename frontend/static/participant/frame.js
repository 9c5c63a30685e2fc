// The parts of the page that every step shares: the card, the progress bar and the notice.

import { el } from "./dom.js";
import { TEXT } from "./text.js";

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * Replaces the page's card. Focus moves to its heading, so a key still held down presses nothing.
 * @param {Pick<View, "title" | "count" | "lead" | "body" | "narrow">} view
 */
export function showCard({ title, count, lead, body, narrow }) {
  const heading = el("h1", { tabindex: -1 }, title, count ? el("span", { class: "count" }, ` ${count}`) : null);
  const card = el(
    "form",
    { class: narrow ? "card narrow" : "card", novalidate: true },
    heading,
    lead ? el("p", { class: "lead" }, lead) : null,
    ...body,
  );
  main.replaceChildren(card);
  window.scrollTo(0, 0);
  heading.focus({ preventScroll: true });
  return card;
}

/**
 * @param {Step} step
 * @param {number} stage
 */
export function showProgress(step, stage) {
  const stages = TEXT.stages.map((name, index) =>
    el("li", { "aria-current": index === stage ? "step" : undefined }, name),
  );
  document
    .getElementById("progress")
    ?.replaceChildren(
      el("ol", { class: "stages" }, ...stages),
      el("span", { class: "position" }, TEXT.position(step)),
      el("progress", { value: step.index, max: step.total - 1, "aria-label": TEXT.progress }),
    );
}

/** @param {string} message An empty one hides the notice. */
export function showNotice(message) {
  document.getElementById("notice")?.replaceChildren(...(message ? [message] : []));
}
