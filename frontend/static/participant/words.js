// The page's words, which come from the server so that a study can reword or translate them.

/** @type {Record<string, string>} */
const words = {};
let agent = "";

/** @param {Record<string, string>} more */
export const learnWords = (more) => Object.assign(words, more);

/** @param {string} name */
export function nameAgent(name) {
  agent = name;
}

/**
 * @param {string} name One of BROWSER in studyserver/studies/words.py.
 * @param {Record<string, string | number>} values
 */
export const say = (name, values = {}) =>
  words[name].replace(/\{(\w+)\}/g, (whole, key) => String(values[key] ?? (key === "agent" ? agent : whole)));

/** @param {number} count */
export const movesLeft = (count) => (count === 1 ? say("one_move_left") : say("moves_left", { count }));
