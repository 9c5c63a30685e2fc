import { el } from "../dom.js";
import { Player, playInTurn } from "../player.js";
import { legend } from "../shapes.js";
import { say } from "../words.js";

/**
 * @param {Step<{routes: Clip[]}>} step
 * @param {Context<number>} context
 * @returns {View}
 */
export function preference(step, { draft, saveDraft, signal }) {
  const [title, labels] = [say("preference_title"), [say("preference_first"), say("preference_second")]];
  const players = step.content.routes.map(
    (clip, side) => new Player(step.world, clip, { label: labels[side], signal }),
  );
  let chosen = draft;
  const options = players.map((player, side) => {
    const input = el("input", { type: "radio", name: "route", value: side, checked: side === chosen });
    input.addEventListener("change", () => {
      chosen = side;
      saveDraft(side);
    });
    return el("div", { class: "route" }, el("label", { class: "option" }, input, labels[side]), player.element);
  });
  playInTurn(players);
  return {
    title,
    count: say("preference_count", { number: step.number, count: step.of }),
    lead: say("preference_lead"),
    body: [el("div", { class: "pair", role: "group", "aria-label": title }, ...options), legend(step.world)],
    collect: () => (chosen === undefined ? say("preference_missing") : { side: chosen }),
  };
}
