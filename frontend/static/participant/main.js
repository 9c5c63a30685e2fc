// Finds out who is here, then shows one step after another.

import { Api, Refusal } from "./api.js";
import { button, el } from "./dom.js";
import { reminder } from "./explanation.js";
import { main, showCard, showNotice, showProgress } from "./frame.js";
import { draftMemory, tokenMemory } from "./memory.js";
import { consent, end } from "./steps/bookends.js";
import { featureSelection } from "./steps/feature-selection.js";
import { freeResponse } from "./steps/free-response.js";
import { explanation, introduction, roverPractice } from "./steps/learning.js";
import { demonstration, practice } from "./steps/playing.js";
import { preference } from "./steps/preference.js";
import { TEXT } from "./text.js";

const ALREADY_ANSWERED = 409;

/**
 * Each kind of step, with its place in TEXT.stages. A module types its own content and draft.
 * @type {Record<string, [stage: number, view: (step: Step<never>, context: Context<never>) => View]>}
 */
const KINDS = {
  consent: [0, consent],
  introduction: [1, introduction],
  practice: [1, practice],
  rover_practice: [1, roverPractice],
  explanation: [2, explanation],
  free_response: [3, freeResponse],
  feature_selection: [3, featureSelection],
  preference: [4, preference],
  demonstration: [5, demonstration],
  end: [6, end],
};

const tokens = tokenMemory(main.dataset.study ?? "");

/** @param {string} token */
const connect = (token) => new Api(token, (waiting) => showNotice(waiting ? TEXT.reconnecting : ""));

/** @param {unknown} error */
function fail(error) {
  showNotice(error instanceof Refusal ? error.message : TEXT.failed);
  if (!(error instanceof Refusal)) throw error;
}

/**
 * @param {Api} api
 * @param {Step} step
 */
function show(api, step) {
  const [stage, build] = KINDS[step.kind];
  const draft = draftMemory(api.token, step.index);
  const leaving = new AbortController();
  const submitButton = el("button", { class: "primary", type: "submit" });
  const context = {
    draft: draft.read() ?? undefined,
    saveDraft: draft.write,
    signal: leaving.signal,
    submitButton,
    ahead,
  };
  const view = build(/** @type {Step<never>} */ (step), /** @type {Context<never>} */ (context));
  const problem = el("p", { class: "problem", role: "alert" });
  const footer = el("div", { class: "footer" }, view.secondary ?? null, problem, submitButton);
  const again = step.explanation && step.kind !== "explanation" ? reminder(step, leaving.signal) : null;
  submitButton.textContent = view.button ?? "";
  showProgress(step, stage);
  const card = showCard({ ...view, body: [again, ...view.body, view.button ? footer : null] });
  card.dataset.kind = step.kind;
  card.dataset.step = String(step.index);
  card.addEventListener("input", () => problem.replaceChildren());
  if (view.oneTab) draft.onChangeElsewhere(giveWay, leaving.signal);

  function giveWay() {
    if (card.inert) return;
    leaving.abort();
    const back = button({ class: "primary" }, () => location.reload(), TEXT.elsewhere.button);
    showCard({ ...TEXT.elsewhere, narrow: true, body: [back] });
  }

  /**
   * If it is refused, or the step has left the screen, it never settles.
   * @type {Context["ahead"]}
   */
  async function ahead(actions, trail) {
    try {
      const graph = await api.ahead(step.index, actions, trail);
      if (!leaving.signal.aborted) return graph;
    } catch (error) {
      if (!leaving.signal.aborted && !card.inert) recover(error).catch(fail);
    }
    return new Promise(() => {});
  }

  /** @param {unknown} error */
  async function recover(error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === ALREADY_ANSWERED) {
      card.inert = true;
      advance(await api.currentStep());
      showNotice(error.message);
    } else {
      card.inert = false;
      problem.textContent = error.message;
      submitButton.focus();
    }
  }

  /** @param {Step} next */
  function advance(next) {
    leaving.abort();
    draft.write(null);
    show(api, next);
  }

  async function send() {
    const answer = view.collect?.() ?? {};
    problem.textContent = typeof answer === "string" ? answer : "";
    if (typeof answer === "string") return;
    // Kept before sending: if the reply to consent is lost, a reload must find the same person.
    tokens.keep(api.token);
    card.inert = true;
    await api.submit(step.index, answer).then(advance, recover);
  }

  // The second half of a double click would land on this step's button, and there is no way back.
  submitButton.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!card.inert) send().catch(fail);
  });
}

/**
 * Whether the person in a new tab is the one who began earlier in this browser.
 * @returns {Promise<boolean>}
 */
function confirmReturn() {
  const { title, lead, resume, restart } = TEXT.returning;
  return new Promise((answer) => {
    const choices = [
      button({ class: "quiet" }, () => answer(false), restart),
      button({ class: "primary" }, () => answer(true), resume),
    ];
    showCard({ title, lead, narrow: true, body: [el("div", { class: "footer" }, ...choices)] });
  });
}

async function start() {
  const notOpen = [...main.children];
  const earlier = tokens.ofTab ?? tokens.ofBrowser;
  if (earlier) {
    const api = connect(earlier);
    // A refusal means that the token is no longer anyone's, so this is a new visit.
    const step = await api.currentStep().catch(() => null);
    if (step && (tokens.ofTab || (step.kind !== "consent" && (await confirmReturn())))) {
      tokens.keep(earlier);
      return show(api, step);
    }
  }
  if (!main.dataset.token) return main.replaceChildren(...notOpen);
  const api = connect(main.dataset.token);
  show(api, await api.currentStep());
}

start().catch(fail);
