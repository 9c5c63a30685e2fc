// The SVG paths of a route through points.

/** A trail between squares keeps to the right, so that going back along it shows as a second line. */
const LANE = 9;

/**
 * A function from distances along and to the right of a move to a point in a path.
 * @param {Point} from
 * @param {Point} to
 */
function alongMove([x0, y0], [x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  /** @type {(along: number, across: number) => string} */
  const at = (along, across) => `${x0 + dx * along - dy * across} ${y0 + dy * along + dx * across}`;
  /** @type {(across: number, size: number) => string} */
  const arrow = (across, size) =>
    `M${at(length / 2 - 8 * size, across - 10 * size)}L${at(length / 2 + 9 * size, across)}` +
    `L${at(length / 2 - 8 * size, across + 10 * size)}z`;
  return { length, at, arrow };
}

/** @param {Point[]} points */
const movesOf = (points) =>
  points
    .slice(1)
    .map((to, index) => alongMove(points[index], to))
    .filter((move) => move.length > 0);

/**
 * Straight hops, with an arrowhead halfway along each.
 * @param {Point[]} points
 * @param {number} scale
 */
export function hops(points, scale) {
  const moves = movesOf(points);
  const line = moves.map(({ at, length }) => `${at(LANE, LANE)}L${at(length - LANE, LANE)}`).join("L");
  return { line: line && `M${line}`, arrows: moves.map((move) => move.arrow(LANE, scale)).join("") };
}

/**
 * A curve that rounds each corner, with an arrowhead every so far. It ends in the middle of the last move, since
 * the agent is still gliding there.
 * @param {Point[]} points
 * @param {number} scale
 */
export function curve(points, scale) {
  let line = "";
  let arrows = "";
  let sinceArrow = 0;
  for (const { at, length, arrow } of movesOf(points)) {
    line += `${line ? "Q" : "M"}${at(0, 0)} ${at(length / 2, 0)}`;
    sinceArrow += length;
    if (sinceArrow > 150 * scale) {
      arrows += arrow(0, scale);
      sinceArrow = 0;
    }
  }
  return { line, arrows };
}
