// Icons, and the legend that names them.

import { el, svg } from "./dom.js";
import { say } from "./words.js";

/** An icon's box, in which one world unit is drawn. */
export const UNIT = 100;

/** @param {Shape} shape */
export function drawShape([d, fill, stroke, width, text]) {
  if (text) return svg("text", { x: UNIT / 2, y: UNIT / 2, fill, "font-size": width }, text);
  return svg("path", { d, fill, stroke, "stroke-width": width });
}

/**
 * @param {World} world
 * @param {string} icon A name, a picture's data URL, or "" for nothing.
 */
export function drawIcon(world, icon) {
  if (icon.startsWith("data:")) return [svg("image", { href: icon, width: UNIT, height: UNIT })];
  return icon ? world.icons[icon].map(drawShape) : [];
}

/**
 * @param {World} world
 * @param {string[]} names
 */
export function icons(world, names) {
  const drawn = names.map((name) => svg("svg", { viewBox: `0 0 ${UNIT} ${UNIT}` }, ...drawIcon(world, name)));
  return names.length ? el("span", { class: "icons", "aria-hidden": "true" }, ...drawn) : null;
}

/** @param {World} world */
export function legend(world) {
  const entries = world.legend.map(({ icon, label }) => el("li", {}, icons(world, [icon]), label));
  return entries.length ? el("ul", { class: "legend", "aria-label": say("legend") }, ...entries) : null;
}
