import { el } from "../dom.js";
import { legend } from "../shapes.js";
import { TEXT, wordsFor } from "../text.js";

/**
 * @param {Step<{max_length: number}>} step
 * @param {Context<string>} context
 * @returns {View}
 */
export function freeResponse(step, { draft, saveDraft }) {
  const words = wordsFor(step).freeResponse;
  // No maxlength, which would cut pasted text without a word. The server says when it is too long.
  const text = el("textarea", { id: "response", rows: 7, autocomplete: "off" });
  const length = el("p", { class: "hint length" });
  const update = () => {
    length.textContent = words.length([...text.value].length, step.content.max_length);
    saveDraft(text.value);
  };
  text.value = draft ?? "";
  text.addEventListener("input", update);
  update();
  return {
    title: words.title,
    lead: words.lead,
    narrow: true,
    body: [el("label", { class: "question", for: text.id }, words.label), text, length, legend(step.world)],
    button: TEXT.continue,
    collect: () => (text.value.trim() ? { text: text.value } : words.missing),
  };
}
