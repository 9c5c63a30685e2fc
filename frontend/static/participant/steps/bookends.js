// Consent and thanks.

import { button, el } from "../dom.js";
import { showCard } from "../frame.js";
import { TEXT } from "../text.js";

/** @param {string} html Made by the server from the study's Markdown, with raw HTML escaped. */
function prose(html) {
  const element = el("div", { class: "prose" });
  element.innerHTML = html;
  return element;
}

/**
 * @param {Step<{html: string}>} step
 * @returns {View}
 */
export function consent(step) {
  const words = TEXT.consent;
  const agreed = el("input", { type: "checkbox" });
  const decline = () => showCard({ title: words.declinedTitle, lead: words.declined, body: [], narrow: true });
  return {
    title: words.title,
    narrow: true,
    body: [prose(step.content.html), el("label", { class: "option" }, agreed, words.agree)],
    secondary: button({ class: "quiet" }, decline, words.decline),
    button: words.button,
    collect: () => (agreed.checked ? { agreed: true } : words.missing),
  };
}

/**
 * @param {Step<{html: string}>} step
 * @returns {View}
 */
export function end(step) {
  return { ...TEXT.end, narrow: true, body: [prose(step.content.html)] };
}
