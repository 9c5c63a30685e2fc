// Finds out who is here, and hands them to their journey.

import { Api, Refusal } from "./api.js";
import { button, el } from "./dom.js";
import { main, showCard, showFailure, showNotice, showSession } from "./frame.js";
import { Journey } from "./journey.js";
import { leavingMemory, tokenMemory } from "./memory.js";
import { learnWords, say } from "./words.js";

const page = /** @type {Record<string, string>} */ (main.dataset);
const tokens = tokenMemory(page.visitor);

/** @param {string} token */
async function open(token) {
  const api = new Api(token, (waiting) => showNotice(waiting ? say("reconnecting") : ""));
  const step = await api.currentStep();
  const ending = step.kind === "end" ? /** @type {Ending} */ (step.content) : null;
  return { api, step, ending, hasRecord: ending ? Boolean(ending.participant) : step.kind !== "consent" };
}

/**
 * A refusal means that the token is no longer anyone's.
 * @param {string | null} token
 */
async function reopen(token) {
  try {
    return token ? await open(token) : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * A link with no id cannot tell whether this is the person who began earlier in this browser.
 * @param {FirstStep} step
 * @returns {Promise<boolean>}
 */
function confirmReturn(step) {
  showSession(step.session);
  return new Promise((answer) => {
    const choices = [
      button({ class: "quiet" }, () => answer(false), say("returning_restart")),
      button({ class: "primary" }, () => answer(true), say("returning_resume")),
    ];
    const body = [el("div", { class: "footer" }, ...choices)];
    showCard({ title: say("returning_title"), lead: say("returning_lead"), narrow: true, body });
  });
}

async function findVisit() {
  const own = await reopen(tokens.ofTab);
  if (own && own.ending?.outcome !== "taken") return own;
  const kept = await reopen(tokens.ofBrowser);
  // A record that was made a test run has given up its id.
  if (page.named && kept && (kept.hasRecord || !kept.ending) && !kept.step.session.test_run) return kept;
  if (!page.named && kept?.hasRecord && (await confirmReturn(kept.step))) return kept;
  const fresh = page.token ? await open(page.token) : own;
  // Someone who deleted their data still has their exit.
  return fresh?.ending?.outcome === "taken" && kept?.ending?.deleted ? kept : fresh;
}

/** On a shared computer, Back must not lead into the session of the person before. */
function shutOutNextPerson() {
  if (!tokens.hasAnotherBegunSince()) return false;
  history.replaceState(null, "", location.pathname);
  main.replaceChildren();
  location.reload();
  return true;
}

async function start() {
  if (tokens.cameByHistory && shutOutNextPerson()) return;
  const refusal = [...main.children];
  if (tokens.ofTab) main.replaceChildren();
  const visit = await findVisit();
  if (!visit) return main.replaceChildren(...refusal);
  const { api, step, hasRecord } = visit;
  showSession(step.session);
  if (hasRecord) tokens.keep(api.token);
  const journey = new Journey(api, tokens, Boolean(page.named));
  const isUnsuitable = step.kind === "consent" && !step.session.phones && matchMedia("(pointer: coarse)").matches;
  const reason = isUnsuitable ? "unsuitable_device" : hasRecord && leavingMemory(api.token).read();
  if (reason) await journey.leave(reason);
  else journey.show(step);
}

learnWords({ reconnecting: page.reconnecting, failed: page.failed });
// A link to go on that is pasted over this page's address changes only what follows the "#".
window.addEventListener("hashchange", () => location.reload());
window.addEventListener("pageshow", (event) => event.persisted && shutOutNextPerson());
start().catch(showFailure);
