import { el } from "../dom.js";
import { text } from "../items.js";
import { legend } from "../shapes.js";
import { say } from "../words.js";

/**
 * @param {Step<{max_length: number}>} step
 * @param {Context<string | null>} context
 * @returns {View}
 */
export function freeResponse(step, { draft, saveDraft }) {
  const label = el("p", { class: "question", id: "question" }, say("free_response_question"));
  const { element, read, write, problem } = text(step.content, { rows: 7 }, label.id);
  write(draft ?? null);
  element.addEventListener("input", () => saveDraft(read()));
  return {
    title: say("free_response_title"),
    lead: say("free_response_lead"),
    narrow: true,
    body: [label, element, legend(step.world)],
    collect: () => problem() || (read() === null ? say("free_response_missing") : { text: read() }),
  };
}
