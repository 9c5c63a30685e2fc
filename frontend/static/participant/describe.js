// A map and a route in words, for screen readers. It says what the picture shows, and nothing more.

import { AGENT } from "./board.js";
import { el } from "./dom.js";
import { say } from "./words.js";

/** Whatever is in more places is the ground. */
const MOST_PLACES = 20;

/**
 * The middle of the first square is 1 across and 1 down.
 * @param {Sprite} sprite
 */
const placeOf = ([, x, y]) => say("describe_place", { x: +(x + 0.5).toFixed(1), y: +(y + 0.5).toFixed(1) });

/** @param {Sprite} agent */
function poseOf(agent) {
  const degrees = Math.round(((agent[5] % 360) + 360) % 360);
  return degrees ? say("describe_turned", { place: placeOf(agent), degrees }) : placeOf(agent);
}

/** @param {Look} look */
const agentOf = (look) => look.find((sprite) => sprite[3] === AGENT);

/** @param {string[]} lines */
const unseen = (lines) => el("ul", { class: "unseen" }, ...lines.map((line) => el("li", {}, line)));

export class Describer {
  /**
   * @param {World} world
   * @param {Footage} footage
   */
  constructor(world, { width, height, backdrop, areas }) {
    this.world = world;
    this.size = { width: Math.round(width), height: Math.round(height) };
    this.names = new Map(world.legend.map(({ icon, label }) => [icon, label]));
    this.areas = areas;
    this.fixed = [...areas, ...backdrop.filter(([icon]) => !areas.some((area) => area[0] === icon))];
  }

  /**
   * @param {Look[]} looks
   * @param {number[]} actions
   * @param {number | null} keyFrame
   */
  clip(looks, actions = [], keyFrame = null) {
    const lines = this.#map(looks[0]);
    let count = 0;
    for (const [at, action] of actions.entries()) {
      if (at === keyFrame) lines.push(say("describe_key_moment"));
      const met = this.#met(looks[at], looks[at + 1]);
      count++;
      // A long flight holds each control for many moves.
      if (!met && actions[at + 1] === action && at + 1 !== keyFrame) continue;
      const [agent, label] = [agentOf(looks[at + 1]), this.world.actions[action].label];
      const move = count > 1 ? say("describe_repeat", { action: label, count }) : label;
      lines.push(`${agent ? say("describe_move", { move, place: poseOf(agent) }) : move} ${met}`.trim());
      count = 0;
    }
    if (actions.length === keyFrame) lines.push(say("describe_key_moment"));
    return unseen(lines);
  }

  /** @param {Look[]} looks A route so far. */
  position(looks) {
    const [now, before = now] = looks.slice(-2).reverse();
    const agent = agentOf(now);
    return agent ? `${say("describe_position", { place: poseOf(agent) })} ${this.#met(before, now)}`.trim() : "";
  }

  /** @param {Look} look */
  #things(look) {
    return [...this.fixed, ...look].filter(([icon, , , id, faded]) => this.names.has(icon) && id !== AGENT && !faded);
  }

  /** @param {Look} look */
  #map(look) {
    const [things, agent] = [this.#things(look), agentOf(look)];
    const lines = [...this.names].flatMap(([icon, thing]) => {
      const places = things
        .filter((sprite) => sprite[0] === icon)
        .map((sprite) =>
          this.areas.includes(sprite)
            ? say("describe_area", { place: placeOf(sprite), radius: +(sprite[6] / 2).toFixed(1) })
            : placeOf(sprite),
        );
      return places.length && places.length <= MOST_PLACES
        ? [say("describe_things", { thing, places: places.join("; ") })]
        : [];
    });
    return agent
      ? [say("describe_map", this.size), ...lines, say("describe_position", { place: poseOf(agent) })]
      : lines;
  }

  /**
   * What the agent is on after a move, what that move used up, and what became of the agent.
   * @param {Look} before
   * @param {Look} after
   */
  #met(before, after) {
    const agent = agentOf(after);
    if (!agent) return "";
    const met = this.#things(before).filter(
      ([icon, x, y, , , , size]) =>
        Math.hypot(x - agent[1], y - agent[2]) <= size / 2 ||
        after.some((sprite) => sprite[4] && sprite[0] === icon && sprite[1] === x && sprite[2] === y),
    );
    const look = this.world.spoken.find(({ icon }) => icon === agent[0] && icon !== agentOf(before)?.[0]);
    return [...new Set([...met.map(([icon]) => this.names.get(icon)), look?.label])].filter(Boolean).join(", ");
  }
}
