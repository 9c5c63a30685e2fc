// The keys of the coding page.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".coding"));
const comparisons = /** @type {HTMLElement} */ (document.getElementById("comparisons"));
const hint = /** @type {HTMLElement} */ (form.querySelector(".prompt"));
const rows = [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-row]"))];
const emptyComparison = /** @type {HTMLElement} */ (comparisons.lastElementChild?.cloneNode(true));
/** @type {Record<string, string>} */
const STANCES = { s: "seeks", a: "avoids", m: "matters", i: "ignores", x: "", backspace: "", delete: "" };
/** @type {Record<string, number>} */
const MOVES = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };

let current = rows.find((row) => row.matches(".disputed")) ?? rows[0];
/** The row that was said to matter more, until the other is picked. @type {HTMLElement | null} */
let above = null;
/** What has been typed after "/". @type {string | null} */
let search = null;
/** Confirms the last key, whose effect may be out of view. */
let done = "";
let isSent = false;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {Element} row */
const nameOf = (row) =>
  row.querySelector("th input")?.getAttribute("aria-label") ?? row.querySelector("th")?.textContent;

/** @param {HTMLElement | undefined} row */
function moveTo(row) {
  /** @type {HTMLElement | null | undefined} */ (row?.querySelector(":checked"))?.focus();
}

/** @param {string[]} pair */
function compare(pair) {
  comparisons.lastElementChild?.querySelectorAll("select").forEach((select, side) => {
    select.value = pair[side];
  });
  tidy();
}

/** Keeps one empty comparison at the end, and shows what the keys are in the middle of. */
function tidy() {
  const last = [...(comparisons.lastElementChild?.querySelectorAll("select") ?? [])];
  if (!last.length || last.some((select) => select.value)) comparisons.append(emptyComparison.cloneNode(true));
  if (rows.some((row) => field(`stance-${row.dataset.row}`).value)) field("nothing").checked = false;
  for (const row of rows) row.classList.toggle("above", row === above);
  for (const mark of form.querySelectorAll("mark")) {
    mark.classList.toggle("current", Boolean(mark.dataset.keys?.split(" ").includes(current.dataset.row ?? "")));
  }
  if (search !== null) hint.textContent = `Find: ${search}… (then Enter)`;
  else hint.textContent = above ? `“${nameOf(above)}” matters more than… (pick a row, then >)` : done;
}

/** @param {Record<string, string> & {pairs: string[][], nothing: boolean}} values */
function take(values) {
  for (const { dataset } of rows) {
    for (const name of [`stance-${dataset.row}`, `name-${dataset.row}`]) {
      if (field(name)) field(name).value = values[name] ?? "";
    }
    // A group of radio buttons will not be set to an empty value.
    if (!values[`stance-${dataset.row}`]) setStance(dataset.row, "");
  }
  field("nothing").checked = values.nothing;
  comparisons.replaceChildren();
  tidy();
  values.pairs.forEach(compare);
}

/** @type {(key: string | undefined, stance: string) => void} */
function setStance(key, stance) {
  /** @type {HTMLInputElement} */ (form.querySelector(`[name="stance-${key}"][value="${stance}"]`)).checked = true;
}

/** @param {string} key */
function find(key) {
  if (key.length > 1 && key !== "backspace") {
    if (key !== "shift") search = null;
    return;
  }
  search = key === "backspace" ? `${search}`.slice(0, -1) : search + key;
  moveTo(rows.find((row) => !row.matches(".spare") && ` ${nameOf(row)}`.toLowerCase().includes(` ${search}`)));
}

/**
 * Whether the key meant something here.
 * @param {string} key
 */
function press(key) {
  const control = /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${CSS.escape(key)}"]`));
  done = "";
  const shown = rows.filter((row) => row.checkVisibility());
  if (key in MOVES) moveTo(shown.at((shown.indexOf(current) + MOVES[key]) % shown.length));
  else if (key in STANCES) {
    setStance(current.dataset.row, STANCES[key]);
    moveTo(current);
  } else if (key === ">") {
    if (above && above !== current) {
      compare([above, current].map((row) => row.dataset.row ?? ""));
      done = `“${nameOf(above)}” matters more than “${nameOf(current)}”.`;
    }
    above = above ? null : current;
  } else if (key === "escape") above = null;
  else if (key === "/") search = "";
  else if (key === "o") /** @type {HTMLElement | null} */ (form.querySelector(".spare :placeholder-shown"))?.focus();
  else if (key === "enter") form.requestSubmit();
  else control?.click();
  return key in MOVES || key in STANCES || [">", "/", "o", "enter"].includes(key) || Boolean(control);
}

document.addEventListener("keydown", (event) => {
  const [key, target] = [event.key.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
  if (((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph")) || event.metaKey) return;
  // A key held down must not carry on into the next text.
  if (event.repeat && !(key in MOVES) && !target.matches("[type=text]")) return event.preventDefault();
  if (target.matches("[type=text]")) {
    if (!["enter", "escape"].includes(key) || event.isComposing) return;
    moveTo(current);
  } else if (target.matches("select") || (key === "enter" && target.matches("a, button"))) return;
  else if (search !== null) find(key);
  else if (!press(key)) return tidy();
  event.preventDefault();
  tidy();
});
form.addEventListener("focusin", (event) => {
  current = /** @type {HTMLElement} */ (event.target).closest("[data-row]") ?? current;
  tidy();
});
form.addEventListener("change", tidy);
form.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button[type=button]");
  if (!button) return;
  if (button.matches("[data-take]")) take(JSON.parse(button.querySelector("script")?.textContent ?? ""));
  else button.parentElement?.remove();
  moveTo(current);
  tidy();
});
form.addEventListener("submit", (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
});
const entered = () => JSON.stringify([...new FormData(form)].filter(([, value]) => value));
const atFirst = entered();
window.addEventListener("beforeunload", (event) => !isSent && entered() !== atFirst && event.preventDefault());
window.addEventListener("pageshow", () => {
  isSent = false;
});
// On a phone the rows are far below the text.
/** @type {HTMLElement} */ (current.querySelector(":checked")).focus({ preventScroll: true });
