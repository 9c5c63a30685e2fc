// Consent and instructions.

import { button, el, prose } from "../dom.js";
import { say } from "../words.js";

/**
 * @param {Step<{html: string}>} step
 * @param {Context} context
 * @returns {View}
 */
export function consent(step, { decline }) {
  const agreed = el("input", { type: "checkbox" });
  return {
    title: say("consent_title"),
    narrow: true,
    body: [prose(step.content.html), el("label", { class: "option" }, agreed, say("consent_agree"))],
    secondary: button({ class: "quiet" }, decline, say("consent_decline")),
    button: say("consent_button"),
    collect: () => (agreed.checked ? { agreed: true } : say("consent_missing")),
  };
}

/**
 * @param {Step<{html: string}>} step
 * @returns {View}
 */
export function instructions({ content, number, of }) {
  const count = of > 1 ? say("page_count", { number, count: of }) : "";
  return { title: say("instructions_title"), count, narrow: true, body: [prose(content.html)] };
}
