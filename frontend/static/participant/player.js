// Plays a clip, with play, pause, step and replay.

import { Board, lookAt } from "./board.js";
import { Describer } from "./describe.js";
import { button, el, setAvailable, svg } from "./dom.js";
import { isAway, note, onAwayChange } from "./trace.js";
import { movesLeft, say } from "./words.js";

/** The pause before the first move, and at a clip's key frame. */
const DWELL_MS = 1100;
const GLYPHS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  step_back: "M5 5h3v14H5zM19 5v14L9 12z",
  step_forward: "M16 5h3v14h-3zM5 5v14l10-7z",
  replay: "M12 1v3.5A8.5 8.5 0 1 1 3.5 13H6a6 6 0 1 0 6-6v3.5L6.5 5.75z",
};

/** @param {keyof typeof GLYPHS} name */
const glyph = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: GLYPHS[name] }));

export class Player {
  #frame = 0;
  #timer = 0;
  #counter = el("span", { class: "counter" });
  #toggle = button({ class: "toggle" }, () => this.#onToggle());
  #back = this.#control("step_back", () => this.#step(-1));
  #forward = this.#control("step_forward", () => this.#step(1));
  /** Called once, if the clip plays to its end untouched. @type {(() => void) | undefined} */
  #afterwards;

  /**
   * @param {World} world
   * @param {Clip} clip
   * @param {{label: string, keyFrame?: number | null, signal: AbortSignal}} options
   */
  constructor(world, clip, { label, keyFrame = null, signal }) {
    this.movesAtStart = world.horizon - clip.offset;
    this.stepMs = world.step_ms;
    this.looks = clip.frames.map((_, frame) => lookAt(clip, frame));
    this.last = this.looks.length - 1;
    this.keyFrame = keyFrame;
    this.board = new Board(world, clip, label);
    // An environment's own pictures may not show what the agent did.
    this.moves = this.board.isPicture ? clip.actions.map((action) => world.actions[action].label) : [];
    this.board.glide(world.smooth ? world.step_ms : 0.7 * world.step_ms);
    this.board.foreshadow(this.looks);
    if (keyFrame !== null) this.board.ring(this.looks[keyFrame]);
    const replay = this.#control("replay", () => {
      note("replays");
      this.#playFrom(0);
    });
    const buttons = this.last ? [this.#toggle, this.#back, this.#forward, replay] : [];
    const controls = el("div", { class: "controls", role: "group", "aria-label": label }, ...buttons, this.#counter);
    const inWords = new Describer(world, clip).clip(this.looks, clip.actions, keyFrame);
    this.element = el("div", { class: "player" }, this.board.element, inWords, controls);
    onAwayChange(() => isAway() && this.pause(), signal);
    signal.addEventListener("abort", () => this.pause());
    this.#draw();
  }

  /** @param {() => void} [afterwards] */
  play(afterwards) {
    this.#playFrom(this.#frame === this.last ? 0 : this.#frame);
    this.#afterwards = afterwards;
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#afterwards = undefined;
    this.#draw();
  }

  /** Whether it is still waiting at its start. */
  get idle() {
    return this.#frame === 0 && !this.#timer;
  }

  #onToggle() {
    if (this.#timer) {
      note("clip_pauses");
      return this.pause();
    }
    if (this.#frame === this.last) note("replays");
    this.play();
  }

  /** @param {number} frame */
  #playFrom(frame) {
    this.pause();
    this.#frame = frame;
    this.#carryOn();
  }

  #carryOn() {
    if (this.#frame === this.last) {
      const afterwards = this.#afterwards;
      this.pause();
      afterwards?.();
      return;
    }
    const wait = this.#frame === 0 || this.#frame === this.keyFrame ? DWELL_MS : this.stepMs;
    this.#timer = window.setTimeout(() => {
      this.#frame++;
      this.#carryOn();
    }, wait);
    this.#draw();
  }

  /** @param {number} by */
  #step(by) {
    this.#frame = Math.min(Math.max(this.#frame + by, 0), this.last);
    this.pause();
  }

  #draw() {
    const state = this.#timer ? "pause" : "play";
    // Replacing the button's contents on every frame would swallow a click in progress.
    if (this.#toggle.textContent !== say(state)) this.#toggle.replaceChildren(glyph(state), say(state));
    this.board.show(this.looks.slice(0, this.#frame + 1));
    this.board.element.classList.toggle("key-moment", this.#frame === this.keyFrame && this.last > 0);
    const parts = [this.moves[this.#frame - 1], movesLeft(this.movesAtStart - this.#frame)];
    this.#counter.textContent = parts.filter(Boolean).join(" · ");
    setAvailable(this.#back, this.#frame > 0);
    setAvailable(this.#forward, this.#frame < this.last);
  }

  /**
   * @param {"step_back" | "step_forward" | "replay"} name
   * @param {() => void} onClick
   */
  #control(name, onClick) {
    return button({ "aria-label": say(name), title: say(name) }, onClick, glyph(name));
  }
}

/**
 * Plays clips one after another, since no one can follow two at once. Any use of a control ends the series.
 * @param {Player[]} players
 */
export function playInTurn([first, ...rest]) {
  if (isAway() || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (first?.idle && first.last) first.play(() => playInTurn(rest));
}
