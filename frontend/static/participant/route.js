// A route being played. It knows what each next move would show, and asks the server for more before that runs out.

import { lookAt } from "./board.js";

/** So many pauses are recorded in one step. More would not fit in an answer. */
export const MAX_PAUSES = 500;
const NOT_SENT = -2;
/** More is asked for once this share of what was last sent has been played. */
const REFILL_AFTER = 0.25;

export class Route {
  /** @type {number[]} */
  actions = [];
  /** @type {Look[]} */
  looks;
  /** Graphs of the states that follow each root. One without a graph is on its way. @type {Chunk[]} */
  #chunks;
  #restoring = false;

  /**
   * @param {Playable} scene
   * @param {number} horizon
   * @param {Context["ahead"]} ahead
   * @param {() => void} onNews Called when more has arrived.
   */
  constructor(scene, horizon, ahead, onNews) {
    this.scene = scene;
    this.horizon = horizon;
    this.ahead = ahead;
    this.onNews = onNews;
    this.looks = [lookAt(scene, 0)];
    this.#chunks = [{ root: [], graph: scene }];
  }

  /**
   * Call this first. Even for an empty route it asks the server, which gets that ready for the next request.
   * @param {number[]} actions Those played before a reload.
   */
  async restore(actions) {
    if (this.scene.depth === undefined) {
      for (const action of actions) this.move(action);
      return;
    }
    this.#restoring = actions.length > 0;
    const graph = await this.ahead(actions, true);
    if (this.#restoring) {
      this.actions = [...actions];
      const states = graph.next[0].length;
      this.looks = [...actions.map((_, at) => lookAt(graph, states + at)), lookAt(graph, 0)];
      this.#restoring = false;
    }
    this.#chunks.push({ root: actions, graph });
  }

  /**
   * What each action would show, with null for an illegal one. Undefined until the server has said.
   * @returns {(Look | null)[] | undefined}
   */
  get options() {
    if (this.#restoring) return undefined;
    if (this.actions.length === this.horizon) return this.scene.next.map(() => null);
    for (const { root, graph } of this.#chunks.toReversed()) {
      if (!graph || !this.#follows(root)) continue;
      const state = this.actions.slice(root.length).reduce((at, action) => (at < 0 ? at : graph.next[action][at]), 0);
      if (state < 0 || graph.next[0][state] === NOT_SENT) continue;
      return graph.next.map((after) => (after[state] < 0 ? null : lookAt(graph, after[state])));
    }
    return undefined;
  }

  get finished() {
    return this.options?.every((look) => look === null) ?? false;
  }

  /**
   * Whether the action was legal, and so was taken.
   * @param {number} action
   */
  move(action) {
    const look = this.options?.[action];
    if (!look) return false;
    this.actions.push(action);
    this.looks.push(look);
    this.#refill();
    return true;
  }

  /** @param {number} moves */
  backTo(moves) {
    this.actions.length = moves;
    this.looks.length = moves + 1;
    this.#chunks = this.#chunks.filter(({ root }) => this.#follows(root));
    this.#refill();
  }

  /** @param {number[]} root */
  #follows(root) {
    return root.every((action, at) => action === this.actions[at]);
  }

  #refill() {
    if (this.scene.depth === undefined || this.finished) return;
    const depth = this.#chunks.findLast(({ graph }) => graph)?.graph?.depth ?? 1;
    // The first chunk came with the step, and may be shallow.
    const asked = this.#chunks.slice(1);
    const sinceAsked = this.actions.length - Math.max(...asked.map(({ root }) => root.length));
    if (sinceAsked < Math.max(REFILL_AFTER * depth, 1)) return;
    /** @type {Chunk} */
    const chunk = { root: [...this.actions] };
    this.#chunks.push(chunk);
    this.ahead(chunk.root, false).then((graph) => {
      chunk.graph = graph;
      this.#refill();
      this.onNews();
    });
  }
}
