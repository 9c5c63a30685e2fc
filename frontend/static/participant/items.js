// The controls of questionnaire items. None has a value until the participant gives it one.

import { el } from "./dom.js";
import { say } from "./words.js";

/** @type {Control} */
function options({ type, options, multiple }, attributes, labelId) {
  const inputs = options.map(() => el("input", { type: multiple ? "checkbox" : "radio", ...attributes }));
  const labels = options.map((option, at) => el("label", { class: "option" }, inputs[at], el("span", {}, option)));
  const group = { class: type, role: multiple ? "group" : "radiogroup", "aria-labelledby": labelId };
  return {
    element: el("div", group, ...labels),
    read() {
      const chosen = inputs.flatMap((input, at) => (input.checked ? [at + 1] : []));
      return chosen.length ? (multiple ? chosen : chosen[0]) : null;
    },
    write(value) {
      for (const [at, input] of inputs.entries()) input.checked = [value].flat().includes(at + 1);
    },
  };
}

/** @type {Control} */
function slider({ min, max, step, low, high }, attributes, labelId) {
  const ends = [
    el("span", { id: `${labelId}-low` }, low || `${min}`),
    el("span", { id: `${labelId}-high` }, high || `${max}`),
  ];
  const labelled = { "aria-labelledby": [labelId, ...ends.map(({ id }) => id)].join(" ") };
  const input = el("input", { type: "range", min, max, step, ...attributes, ...labelled });
  const shown = el("strong", { "aria-hidden": "true" });
  let isTouched = false;

  /** @param {boolean} touched */
  function draw(touched) {
    isTouched = touched;
    input.classList.toggle("untouched", !touched);
    shown.textContent = touched ? input.value : say("slider_untouched");
    input.setAttribute("aria-valuetext", shown.textContent);
  }

  input.addEventListener("input", () => draw(true));
  // A press where the unseen thumb rests changes nothing, and Safari on a phone ignores a tap on the track.
  input.addEventListener("pointerup", ({ clientX, button }) => {
    if (isTouched || button !== 0) return;
    const { left, width } = input.getBoundingClientRect();
    const share = (clientX - left) / width;
    input.value = String(min + (max - min) * (document.dir === "rtl" ? 1 - share : share));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return {
    element: el("div", { class: "slider" }, input, el("div", {}, ends[0], shown, ends[1])),
    read: () => (isTouched ? input.valueAsNumber : null),
    write(value) {
      input.value = String(value ?? (min + max) / 2);
      draw(value !== null);
    },
  };
}

/** @type {Control} */
function number({ min, max, step }, attributes, labelId) {
  // Without `min`, the browser counts steps from 0, as the server does.
  const input = el("input", { type: "number", step: step ?? "any", ...attributes, "aria-labelledby": labelId });
  // Scrolling over it would otherwise change the number.
  input.addEventListener("wheel", () => input.blur(), { passive: true });
  return {
    element: input,
    read: () => (input.value === "" ? null : input.valueAsNumber),
    write(value) {
      input.value = String(value ?? "");
    },
    problem() {
      if (input.validity.badInput) return say("number_invalid");
      if (input.valueAsNumber < min) return say("number_too_low", { limit: min });
      if (input.valueAsNumber > max) return say("number_too_high", { limit: max });
      return input.validity.stepMismatch ? say("number_off_step", { step }) : "";
    },
  };
}

/**
 * No maxlength, which would cut pasted text without a word.
 * @param {{max_length: number}} item
 * @param {import("./dom.js").Attributes} attributes
 * @param {string} labelId
 */
export function text({ max_length: limit }, attributes, labelId) {
  const input = el("textarea", { rows: 3, dir: "auto", ...attributes, "aria-labelledby": labelId });
  const length = el("p", { class: "hint length" });
  const sizes = () => ({ count: [...input.value].length, limit });
  const draw = () => length.replaceChildren(say("text_length", sizes()));
  input.addEventListener("input", draw);
  return {
    element: el("div", {}, input, length),
    // Half an emoji is not valid JSON text.
    read: () => (input.value.trim() ? input.value.replace(/\p{Surrogate}/gu, "\ufffd") : null),
    /** @param {Value} value */
    write(value) {
      input.value = String(value ?? "");
      draw();
    },
    problem: () => (sizes().count > limit ? say("text_too_long", sizes()) : ""),
  };
}

/** @type {Record<Question["type"], Control>} */
export const CONTROLS = { choice: options, likert: options, slider, number, text };
