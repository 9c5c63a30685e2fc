import { itemLabel } from "../blocks.js";
import { el } from "../dom.js";
import { say } from "../words.js";

/** @typedef {Item & {id: string}} Feature */

/**
 * Radio buttons and not a slider, so that nothing has a value until it is chosen.
 * @param {string} name
 * @param {string} legend
 * @param {[value: number, label: string][]} options
 */
function scale(name, legend, options) {
  const inputs = options.map(([value]) => el("input", { type: "radio", name, value }));
  const labels = options.map(([, label], index) => el("label", {}, inputs[index], el("span", {}, label)));
  return {
    element: el("fieldset", { class: "scale" }, el("legend", {}, legend), el("div", {}, ...labels)),
    value: () => Number(inputs.find((input) => input.checked)?.value ?? 0),
  };
}

/**
 * @param {Step<{features: Feature[], max_weight: number}>} step
 * @param {Context<boolean[]>} context
 * @returns {View}
 */
export function featureSelection(step, { draft, saveDraft }) {
  /** @type {[number, string][]} */
  const amounts = Array.from({ length: step.content.max_weight }, (_, index) => [index + 1, `${index + 1}`]);
  const rows = step.content.features.map((feature) => {
    const ticked = el("input", { type: "checkbox", name: feature.id });
    const sign = scale(`${feature.id}-sign`, say("selection_direction"), [
      [1, say("gains")],
      [-1, say("loses")],
    ]);
    const size = scale(`${feature.id}-size`, say("selection_amount", { unit: feature.unit }), amounts);
    const weigh = el("div", { class: "weigh", role: "group", "aria-label": feature.label }, sign.element, size.element);
    const element = el("li", {}, el("label", {}, ticked, itemLabel(step.world, feature)), weigh);
    return { feature, ticked, element, weight: () => sign.value() * size.value() };
  });
  const nothing = el("input", { type: "checkbox" });
  const list = el(
    "ul",
    { class: "features" },
    ...rows.map((row) => row.element),
    el("li", {}, el("label", {}, nothing, el("strong", {}, say("selection_nothing")))),
  );
  const inputs = [...list.querySelectorAll("input")];
  for (const [index, checked] of (draft ?? []).entries()) inputs[index].checked = checked;
  list.addEventListener("change", ({ target }) => {
    if (target !== nothing) nothing.checked = false;
    else if (nothing.checked) for (const { ticked } of rows) ticked.checked = false;
    saveDraft(inputs.map((input) => input.checked));
  });

  function collect() {
    const picked = rows.filter((row) => row.ticked.checked);
    const incomplete = picked.find((row) => row.weight() === 0);
    if (incomplete) return say("selection_incomplete", { feature: incomplete.feature.label });
    if (picked.length === 0 && !nothing.checked) return say("selection_missing");
    return { weights: Object.fromEntries(picked.map((row) => [row.feature.id, row.weight()])) };
  }

  return { title: say("selection_title"), lead: say("selection_lead"), narrow: true, body: [list], collect };
}
