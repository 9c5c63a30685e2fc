// Numbers the lines of a study file, and shows each fault beside its line.

import { el } from "../../participant/dom.js";

/** @param {HTMLElement} source */
function partsOf(source) {
  return {
    field: /** @type {HTMLTextAreaElement} */ (source.querySelector("textarea")),
    list: /** @type {HTMLElement} */ (source.querySelector(".faults")),
    lines: /** @type {HTMLElement} */ (source.querySelector(".lines")),
  };
}

/**
 * The lines are drawn again under the transparent field, where they wrap as its own do.
 * @param {HTMLElement} source
 */
function draw(source) {
  const { field, list, lines } = partsOf(source);
  const texts = field.value.split("\n");
  const rows = [...lines.children];
  for (const row of rows.slice(texts.length)) row.remove();
  for (const [at, text] of texts.entries()) {
    const row = rows[at] ?? lines.appendChild(el("div"));
    if (row.textContent !== text || row.childElementCount) row.textContent = text;
    row.className = "";
  }
  for (const fault of [...list.querySelectorAll("li")].reverse()) {
    const row = lines.children[Math.min(Number(fault.dataset.line), texts.length) - 1];
    row.className = "faulty";
    row.prepend(el("span", { class: "beside" }, fault.querySelector("span")?.textContent ?? ""));
  }
}

/**
 * @param {HTMLElement} source
 * @param {[line: number, text: string][]} faults
 */
export function showFaults(source, faults) {
  const { list } = partsOf(source);
  const items = faults.map(([line, text]) =>
    el("li", { "data-line": line }, el("button", { type: "button" }, `Line ${line}`), " ", el("span", {}, text)),
  );
  // The list is above the text, which must not jump while someone types.
  const top = source.getBoundingClientRect().bottom;
  if (items.map((item) => item.textContent).join("") !== list.textContent) list.replaceChildren(...items);
  draw(source);
  window.scrollBy(0, source.getBoundingClientRect().bottom - top);
}

/** @param {HTMLElement} source */
export function numberLines(source) {
  const { field, list, lines } = partsOf(source);
  field.addEventListener("input", () => draw(source));
  list.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const line = Number(target.parentElement?.dataset.line);
    const end = field.value.split("\n", line).join("\n").length;
    field.setSelectionRange(end, end);
    field.focus({ preventScroll: true });
    lines.children[line - 1]?.scrollIntoView({ block: "center" });
  });
  draw(source);
}
