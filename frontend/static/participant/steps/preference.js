import { el } from "../dom.js";
import { Player, playInTurn } from "../player.js";
import { legend } from "../shapes.js";
import { TEXT, wordsFor } from "../text.js";

/**
 * @param {Step<{routes: Clip[]}>} step
 * @param {Context<number>} context
 * @returns {View}
 */
export function preference(step, { draft, saveDraft, signal }) {
  const { title, count, lead, routes: labels, missing } = wordsFor(step).preference;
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
    count,
    lead,
    body: [el("div", { class: "pair", role: "group", "aria-label": title }, ...options), legend(step.world)],
    button: TEXT.continue,
    collect: () => (chosen === undefined ? missing : { side: chosen }),
  };
}
