// Keeps the draft on the server as it is typed, and redraws the form when its controls change.

import { numberLines, showFaults } from "./source.js";

const PAUSE_MS = 600;
const CANNOT_BE_WRITTEN = 409;
const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const source = /** @type {HTMLElement | null} */ (form.querySelector(".source"));
let [timer, typed, kept] = [0, 0, 0];
/** Requests go one after another, so that a late one cannot bring back a draft that was saved. */
let queue = Promise.resolve();
let isLeaving = false;

/** @param {string} action */
async function post(action) {
  // Signing in again, in another tab, changes the token.
  const token = document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1];
  if (token) form.querySelector("[name=csrfmiddlewaretoken]")?.setAttribute("value", token);
  const body = new FormData(form);
  body.set("do", action);
  body.delete("file");
  const response = await fetch(form.action, { method: "POST", body });
  if (!response.ok && response.status !== CANNOT_BE_WRITTEN) throw new Error(response.statusText);
  return response;
}

/** @param {() => Promise<void>} task */
function inTurn(task) {
  clearTimeout(timer);
  queue = queue.then(task).then(
    () => void form.classList.remove("unreachable"),
    () => form.classList.add("unreachable"),
  );
}

async function check() {
  const sent = typed;
  const response = await post("check");
  if (!response.ok) return;
  const { faults, unsaved, known } = await response.json();
  form.querySelector("[name=known]")?.setAttribute("value", known);
  kept = sent;
  if (sent !== typed) return;
  form.classList.toggle("unsaved", unsaved);
  if (source) showFaults(source, faults);
  if (faults.length) return;
  for (const mark of form.querySelectorAll(".fault, .failure, .tally")) mark.remove();
  for (const control of form.querySelectorAll(".faulty")) control.classList.remove("faulty");
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

/** @param {string} action */
function redraw(action) {
  const focused = document.activeElement?.id ?? "";
  form.inert = true;
  inTurn(async () => {
    const response = await post(action).finally(() => {
      form.inert = false;
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById(form.id);
    if (!fresh) throw new Error("Signed out");
    kept = typed;
    if (fresh.getAttribute("action") !== form.getAttribute("action")) return location.assign(response.url);
    for (const { id } of form.querySelectorAll("details[open]")) page.getElementById(id)?.setAttribute("open", "");
    form.className = fresh.className;
    document.querySelector(".messagelist")?.remove();
    form.replaceChildren(...page.querySelectorAll(".messagelist"), ...fresh.childNodes);
    const added = action.startsWith("add:") && document.getElementById("add")?.parentElement?.previousElementSibling;
    const next = added ? added.querySelector(".control > [id^=field]") : document.getElementById(focused || "add");
    if (next instanceof HTMLElement) next.focus({ preventScroll: !added });
  });
}

form.addEventListener("input", () => {
  typed++;
  form.classList.add("unsaved");
  clearTimeout(timer);
  timer = window.setTimeout(() => inTurn(check), PAUSE_MS);
});

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && "reshapes" in target.dataset)) return;
  const reward = target.name.endsWith(".domain") && new FormData(form).get(target.name.replace("domain", "reward"));
  const warning = "Unless the other domain has the same features, its own reward replaces your weights. Change it?";
  if (reward !== "" || confirm(warning)) redraw("");
  else target.selectedIndex = [...target.options].findIndex((option) => option.defaultSelected);
});

form.addEventListener("submit", async (event) => {
  if (isLeaving) return;
  event.preventDefault();
  const pressed = /** @type {HTMLButtonElement} */ (event.submitter);
  if (/^(add|remove):/.test(pressed.value)) return redraw(pressed.value);
  if (pressed.value === "discard" && !confirm("Discard everything that you changed since the last save?")) return;
  // Leaving for an error page or the login would lose what the server does not have.
  if (kept !== typed) inTurn(check);
  await queue;
  if (kept !== typed && form.classList.contains("unreachable")) return;
  // A form cannot be submitted again from within its own event.
  await new Promise((resume) => setTimeout(resume));
  [isLeaving, kept] = [true, typed];
  form.requestSubmit(form.querySelector(/** @type {"button"} */ (`button[value="${pressed.value}"]`)));
  isLeaving = false;
});

window.addEventListener("beforeunload", (event) => kept !== typed && event.preventDefault());
if (source) numberLines(source);
form.querySelector(".faulty, .settings .failure")?.scrollIntoView({ block: "center" });
