// Draws the secondary task. The server scores the presses; this only shows what they do.

import { el, svg } from "./dom.js";
import { isForPlay } from "./pad.js";
import { say } from "./words.js";

const [WIDTH, HEIGHT, GROUND, FRONT_WHEEL] = [260, 150, 122, 112];
const PIXELS_PER_MS = 0.045;
/** How long the rover takes over a harmless rock, and shows the outcome of a press or a miss. */
const [BUMP_MS, FEEDBACK_MS] = [700, 900];
const WHEELS = [-58, -29, 0];

function drawRover() {
  return svg(
    "g",
    { class: "vehicle" },
    svg("path", { class: "frame", d: "M-58-9l14-14 15 14M-44-23h30L0-9M-14-40v-16" }),
    svg("path", { class: "body", d: "M-62-40H2v17h-64zM-22-66h20v11h-20z" }),
    ...WHEELS.map((cx) => svg("circle", { class: "wheel", cx, cy: -9, r: 9 })),
  );
}

/**
 * Every rock looks the same until the rover is on it, so a reaction time starts at a known moment.
 * @param {Course} course
 * @param {{now: () => number, presses: number[], press: () => void, signal: AbortSignal}} clock
 */
export function rover({ rocks, lap_ms: lap, window_ms: limit }, { now, presses, press, signal }) {
  const drift = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : PIXELS_PER_MS / 5;
  const hills = svg("path", { class: "hills", d: `M0 ${GROUND}${"l40-42 30 24 50-44 60 46 40-20 40 36".repeat(2)}z` });
  const stones = svg("path", { class: "stones" });
  const vehicle = drawRover();
  const warning = svg(
    "g",
    { class: "warning" },
    svg("path", { d: "M200 14l26 44h-52z" }),
    svg("text", { x: 200, y: 43 }, "!"),
  );
  const ground = svg("rect", { class: "ground", y: GROUND, width: WIDTH, height: HEIGHT - GROUND });
  const picture = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("rover_picture") };
  const outcome = el("p", { class: "outcome", role: "alert" });
  const steady = el("button", { type: "button" }, say("rover_steady"), el("small", {}, say("rover_key")));
  const element = el(
    "div",
    { class: "rover" },
    svg("svg", picture, hills, ground, stones, vehicle, warning),
    steady,
    outcome,
  );

  /** @param {number} time */
  function situation(time) {
    const start = time - (time % lap);
    /** @type {[number, boolean][]} */
    const near = [-lap, 0, lap].flatMap((shift) => rocks.map(([at, dangerous]) => [start + shift + at, dangerous]));
    const met = near.filter(([at]) => at > 0);
    const [last, dangerous] = met.findLast(([at]) => at <= time) ?? [-Infinity, false];
    const hit = dangerous ? presses.find((at) => at >= last && at < last + limit) : undefined;
    const tipping = dangerous && hit === undefined && time < last + limit;
    const latest = presses.at(-1) ?? -Infinity;
    const answered = met.some(([at, risky]) => risky && latest >= at && latest < at + limit);
    const missed = dangerous && hit === undefined && time < last + limit + FEEDBACK_MS;
    const pressed = time < latest + FEEDBACK_MS && (answered ? say("rover_hit") : say("rover_false_alarm"));
    const bump = dangerous ? 0 : 7 * Math.sin(Math.PI * Math.min((time - last) / BUMP_MS, 1));
    return {
      met,
      tipping,
      tilt: tipping ? 27 : bump,
      message: tipping ? say("rover_danger") : pressed || (missed ? say("rover_miss") : ""),
    };
  }

  function draw() {
    const time = now();
    const { met, tipping, tilt, message } = situation(time);
    const places = met.map(([at]) => FRONT_WHEEL + 4 + (at - time) * PIXELS_PER_MS).filter((x) => x > -30 && x < WIDTH);
    stones.setAttribute("d", places.map((x) => `M${x} ${GROUND + 2}l4-13 10-4 9 8 2 9z`).join(""));
    hills.setAttribute("transform", `translate(${-(time * drift) % WIDTH})`);
    vehicle.setAttribute("transform", `translate(${FRONT_WHEEL} ${GROUND}) rotate(${-tilt} ${WHEELS[0]} -9)`);
    element.classList.toggle("tipping", tipping);
    if (outcome.textContent !== message) outcome.textContent = message;
    if (!signal.aborted) requestAnimationFrame(draw);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== " " || !isForPlay(event)) return;
    // Space would also scroll the page, or press whichever button has the focus.
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) press();
  }

  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("keyup", onKey, { signal });
  steady.addEventListener("pointerdown", press);
  steady.addEventListener("click", (event) => event.detail === 0 && press());
  draw();
  return element;
}
