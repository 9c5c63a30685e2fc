// The one renderer: draws any domain's scenes as SVG.

import { svg } from "./dom.js";
import { drawIcon, drawShape, UNIT } from "./shapes.js";
import { curve, hops } from "./trails.js";

export const AGENT = "agent";
/** Lines and marks are sized for a world so many units wide, and grow with a wider one. */
const USUAL_WIDTH = 9;

/**
 * @param {Frames} footage
 * @param {number} frame
 * @returns {Look}
 */
export const lookAt = ({ sprites, looks, frames }, frame) => looks[frames[frame]].map((row) => sprites[row]);

/**
 * @param {Look[]} looks
 * @returns {Point[]}
 */
const agentIn = (looks) =>
  looks.flatMap((look) => look.filter((sprite) => sprite[3] === AGENT).map(([, x, y]) => [x * UNIT, y * UNIT]));

/**
 * @param {SVGGElement} node
 * @param {Sprite} sprite
 * @param {number} angle
 */
function place(node, [, x, y, , , , size], angle) {
  const centred = `translate(${-UNIT / 2}px, ${-UNIT / 2}px)`;
  node.style.transform = `translate(${x * UNIT}px, ${y * UNIT}px) rotate(${angle}deg) scale(${size}) ${centred}`;
  return node;
}

/** @typedef {{icon: string, angle: number, node: SVGGElement, figure: SVGGElement}} Actor */

export class Board {
  /** @type {Map<string, Actor>} */
  #onStage = new Map();
  #stage = svg("g");
  #offers = svg("g", { class: "offers" });
  #ahead = svg("path", { class: "ahead" });
  #halo = svg("path", { class: "halo" });
  #line = svg("path", { class: "trail" });
  #arrows = svg("path", { class: "arrows" });

  /**
   * @param {World} world
   * @param {Footage} footage
   * @param {string} label
   */
  constructor(world, { width, height, shapes, backdrop }, label) {
    this.world = world;
    this.scale = width / USUAL_WIDTH;
    this.trail = world.smooth ? curve : hops;
    const fixed = backdrop.map((sprite) => place(svg("g", {}, ...drawIcon(world, sprite[0])), sprite, sprite[5]));
    const margin = shapes.length || backdrop.length === 1 ? 0 : 6;
    const viewBox = `${-margin} ${-margin} ${width * UNIT + 2 * margin} ${height * UNIT + 2 * margin}`;
    const trails = svg("g", {}, this.#ahead, this.#halo, this.#line, this.#arrows);
    this.isPicture = backdrop[0]?.[0].startsWith("data:");
    // The tiles of a picture would cover a trail.
    const moving = this.isPicture ? [this.#stage, trails] : [trails, this.#stage];
    const layers = [...shapes.map(drawShape), ...fixed, this.#offers, ...moving];
    const attributes = { class: world.smooth ? "board smooth" : "board", viewBox, role: "img", "aria-label": label };
    this.element = svg("svg", attributes, ...layers);
    this.element.style.setProperty("--scale", String(this.scale));
    this.element.style.setProperty("--shape", String(width / height));
  }

  /** @param {number} milliseconds How long a sprite takes from one frame to the next. */
  glide(milliseconds) {
    this.element.style.setProperty("--glide", `${milliseconds}ms`);
  }

  /**
   * Draws the last of these looks, with the agent's trail through them all.
   * @param {Look[]} looks
   */
  show(looks) {
    const { line, arrows } = this.trail(agentIn(looks), this.scale);
    this.#halo.setAttribute("d", line);
    this.#line.setAttribute("d", line);
    this.#arrows.setAttribute("d", arrows);
    const sprites = new Map(looks[looks.length - 1].map((sprite, at) => [sprite[3] || `${at} ${sprite}`, sprite]));
    for (const [id, { node }] of this.#onStage) {
      if (sprites.has(id)) continue;
      node.remove();
      this.#onStage.delete(id);
    }
    /** @type {Element | null} */
    let behind = null;
    for (const [id, sprite] of sprites) {
      const [icon, , , , faded, angle] = sprite;
      /** @type {Actor} */
      const actor = this.#onStage.get(id) ?? this.#enter(id, angle, behind);
      if (actor.icon !== icon) actor.figure.replaceChildren(...drawIcon(this.world, icon));
      actor.icon = icon;
      // It turns the short way round.
      actor.angle = angle + 360 * Math.round((actor.angle - angle) / 360);
      place(actor.node, sprite, actor.angle).classList.toggle("faded", faded);
      behind = actor.node;
    }
  }

  /**
   * Dots the way that the agent will go.
   * @param {Look[]} looks
   */
  foreshadow(looks) {
    const points = agentIn(looks);
    const { line } = this.trail(points, this.scale);
    this.#ahead.setAttribute("d", line && this.world.smooth ? `${line}L${points.at(-1)?.join(" ")}` : line);
  }

  /**
   * Rings the place where the agent is.
   * @param {Look} look
   */
  ring(look) {
    for (const [cx, cy] of agentIn([look])) {
      const circle = { cx, cy, r: 0.56 * UNIT * this.scale };
      this.element.append(
        svg("circle", { class: "ring-halo", ...circle }),
        svg("circle", { class: "ring", ...circle }),
      );
    }
  }

  /**
   * Points the way that each action would take the agent, which is hard to foresee when it steers by its heading.
   * @param {Look} now
   * @param {(Look | null)[]} options By action.
   */
  offer(now, options) {
    const [from] = agentIn([now]);
    const ends = options.flatMap((look, action) => {
      const [to] = agentIn([look ?? []]);
      if (!from || !to || `${from}` === `${to}`) return [];
      const reach = (UNIT * this.scale) / Math.hypot(to[0] - from[0], to[1] - from[1]);
      const [x, y] = from.map((start, axis) => start + reach * (to[axis] - start));
      return [{ x, y, symbol: this.world.actions[action].symbol }];
    });
    const crowded = ends.some((a) => ends.some((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 48 * this.scale));
    const pointers = (crowded ? [] : ends).flatMap(({ x, y, symbol }) => [
      svg("path", { d: `M${from}L${x} ${y}` }),
      svg(
        "g",
        { transform: `translate(${x} ${y}) scale(${this.scale})` },
        svg("circle", { r: 24 }),
        svg("text", {}, symbol),
      ),
    ]);
    this.#offers.replaceChildren(...pointers);
  }

  /**
   * @param {string} id
   * @param {number} angle
   * @param {Element | null} behind
   */
  #enter(id, angle, behind) {
    const tick = svg(
      "g",
      { class: "tick" },
      svg("circle", { cx: 78, cy: 22, r: 16 }),
      svg("path", { d: "M70 22l6 6 10-12" }),
    );
    const figure = svg("g", { class: "figure" });
    const actor = { icon: "", angle, figure, node: svg("g", { class: "sprite", "data-id": id }, figure, tick) };
    this.#onStage.set(id, actor);
    this.#stage.insertBefore(actor.node, behind ? behind.nextSibling : this.#stage.firstChild);
    return actor;
  }
}
