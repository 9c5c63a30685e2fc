// Shows an explanation a page at a time.

import { drawPage } from "./blocks.js";
import { button, el, setAvailable } from "./dom.js";
import { playInTurn } from "./player.js";
import { say } from "./words.js";

/**
 * @param {Step} step
 * @param {{signal: AbortSignal, autoplay?: boolean, page?: number, onTurn?: (page: number, isLast: boolean) => void}} options
 */
export function pager({ world, explanation }, { signal, autoplay = false, page = 0, onTurn }) {
  const { pages, page_noun: noun } = /** @type {Explanation} */ (explanation);
  const element = el("div", { class: "page" });
  const position = el("span", { "aria-live": "polite" });
  const previous = button({}, () => turn(page - 1), say("pager_previous"));
  const next = button({}, () => turn(page + 1), say("pager_next"));
  let leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());

  /** @param {number} to */
  function turn(to) {
    if (!pages[to]) return;
    page = to;
    leaving.abort();
    leaving = new AbortController();
    const drawn = drawPage(world, pages[page], leaving.signal);
    const isLast = page === pages.length - 1;
    element.replaceChildren(drawn.element);
    // On a phone the buttons are far below the top of the new page.
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    position.textContent = say("pager_position", { page: noun, number: page + 1, count: pages.length });
    setAvailable(previous, page > 0);
    setAvailable(next, !isLast);
    next.classList.toggle("primary", !isLast);
    if (autoplay) playInTurn(drawn.players);
    onTurn?.(page, isLast);
  }

  turn(page);
  return { element, controls: pages.length > 1 ? el("div", { class: "pager" }, previous, position, next) : null };
}

/**
 * The explanation folded away above a question, for studies that allow it.
 * @param {Step} step
 * @param {AbortSignal} signal
 */
export function reminder(step, signal) {
  const { element, controls } = pager(step, { signal });
  const lead = el("p", { class: "lead" }, step.explanation?.lead ?? "");
  return el("details", { class: "reminder" }, el("summary", {}, say("reminder")), lead, element, controls);
}
