// The one renderer: draws any domain's scenes, icons and legend as SVG.

import { el, svg } from "./dom.js";
import { TEXT } from "./text.js";

/** An icon's box, in which one world unit is drawn. */
const UNIT = 100;
/** A trail keeps to the right, so that going back along it shows as a second line. */
const LANE = 9;
const AGENT = "agent";

/**
 * @param {World} world
 * @param {string} name
 */
function shapes(world, name) {
  return world.icons[name].map(([d, fill, stroke, width]) => svg("path", { d, fill, stroke, "stroke-width": width }));
}

/**
 * @param {World} world
 * @param {string[]} names
 */
export function icons(world, names) {
  const drawn = names.map((name) => svg("svg", { viewBox: `0 0 ${UNIT} ${UNIT}` }, ...shapes(world, name)));
  return el("span", { class: "icons", "aria-hidden": "true" }, ...drawn);
}

/** @param {World} world */
export function legend(world) {
  const entries = world.legend.map(({ icon, label }) => el("li", {}, icons(world, [icon]), label));
  return el("ul", { class: "legend", "aria-label": TEXT.legend }, ...entries);
}

/**
 * A line through the points, and an arrowhead halfway along each move.
 * @param {Point[]} points
 */
function trailPaths(points) {
  let line = "";
  let arrows = "";
  for (let index = 1; index < points.length; index++) {
    const [[x0, y0], [x1, y1]] = [points[index - 1], points[index]];
    const length = Math.hypot(x1 - x0, y1 - y0);
    if (length === 0) continue;
    const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
    /** @type {(along: number, across: number) => string} */
    const at = (along, across) => `${x0 + dx * along - dy * across} ${y0 + dy * along + dx * across}`;
    line += `${line ? "L" : "M"}${at(LANE, LANE)}L${at(length - LANE, LANE)}`;
    arrows += `M${at(length / 2 - 8, LANE - 10)}L${at(length / 2 + 9, LANE)}L${at(length / 2 - 8, LANE + 10)}z`;
  }
  return { line, arrows };
}

export class Board {
  /** @type {Map<string, {icon: string, node: SVGGElement}>} */
  #onStage = new Map();
  #stage = svg("g");
  #ahead = svg("path", { class: "ahead" });
  #halo = svg("path", { class: "halo" });
  #line = svg("path", { class: "trail" });
  #arrows = svg("path", { class: "arrows" });

  /**
   * @param {World} world
   * @param {Footage} footage
   * @param {string} label
   */
  constructor(world, footage, label) {
    this.world = world;
    this.footage = footage;
    const backdrop = footage.backdrop.map(([icon, x, y]) =>
      svg("g", { transform: `translate(${(x - 0.5) * UNIT} ${(y - 0.5) * UNIT})` }, ...shapes(world, icon)),
    );
    const viewBox = `-6 -6 ${footage.width * UNIT + 12} ${footage.height * UNIT + 12}`;
    const layers = [...backdrop, this.#ahead, this.#halo, this.#line, this.#arrows, this.#stage];
    this.element = svg("svg", { class: "board", viewBox, role: "img", "aria-label": label }, ...layers);
  }

  /**
   * Draws the last of these frames, with the agent's trail through them all.
   * @param {number[]} frames
   */
  show(frames) {
    const { line, arrows } = trailPaths(this.#agentAt(frames));
    this.#halo.setAttribute("d", line);
    this.#line.setAttribute("d", line);
    this.#arrows.setAttribute("d", arrows);
    const sprites = new Map(
      this.#sprites(frames[frames.length - 1]).map((sprite, at) => [sprite[3] || `${at}`, sprite]),
    );
    for (const [id, { icon, node }] of this.#onStage) {
      if (sprites.get(id)?.[0] === icon) continue;
      node.remove();
      this.#onStage.delete(id);
    }
    for (const [id, [icon, x, y, , faded]] of sprites) {
      const node = this.#onStage.get(id)?.node ?? this.#enter(id, icon);
      node.style.transform = `translate(${(x - 0.5) * UNIT}px, ${(y - 0.5) * UNIT}px)`;
      node.classList.toggle("faded", faded);
    }
  }

  /**
   * Dots the way that the agent will go.
   * @param {number[]} frames
   */
  foreshadow(frames) {
    this.#ahead.setAttribute("d", trailPaths(this.#agentAt(frames)).line);
  }

  /**
   * Rings the place where the agent is in this frame.
   * @param {number} frame
   */
  ring(frame) {
    for (const [cx, cy] of this.#agentAt([frame])) {
      const circle = { cx, cy, r: 0.56 * UNIT };
      this.element.append(
        svg("circle", { class: "ring-halo", ...circle }),
        svg("circle", { class: "ring", ...circle }),
      );
    }
  }

  /**
   * @param {string} id
   * @param {string} icon
   */
  #enter(id, icon) {
    const tick = svg(
      "g",
      { class: "tick" },
      svg("circle", { cx: 78, cy: 22, r: 16 }),
      svg("path", { d: "M70 22l6 6 10-12" }),
    );
    const node = svg("g", { class: "sprite" }, svg("g", { class: "figure" }, ...shapes(this.world, icon)), tick);
    this.#onStage.set(id, { icon, node });
    this.#stage.append(node);
    return node;
  }

  /** @param {number} frame */
  #sprites(frame) {
    const { sprites, looks, frames } = this.footage;
    return looks[frames[frame]].map((row) => sprites[row]);
  }

  /**
   * @param {number[]} frames
   * @returns {Point[]}
   */
  #agentAt(frames) {
    const agents = frames.flatMap((frame) => this.#sprites(frame).filter((sprite) => sprite[3] === AGENT));
    return agents.map(([, x, y]) => [x * UNIT, y * UNIT]);
  }
}
