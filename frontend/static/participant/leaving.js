// The ways out: the Stop button, and the last page.

import { button, el, prose } from "./dom.js";
import { showFailure } from "./frame.js";
import { say } from "./words.js";

/** @typedef {import("./journey.js").Journey} Journey */

/**
 * It hides the page, so that the pause gives no extra time with an explanation.
 * @param {Journey} journey
 * @param {{title: string, lead: string, choices: [Reason, string][], more?: Node}} content
 */
function askToLeave(journey, { title, lead, choices, more }) {
  const announce = () => document.dispatchEvent(new Event("coverchange"));
  const buttons = choices.map(([reason, label]) => {
    const choice = el("button", { type: "button", "data-reason": reason }, label);
    choice.addEventListener("click", (event) => {
      // The second half of a double click on the button that opened this must not end the study.
      if (event.detail > 1) return;
      dialog.close();
      journey.leave(reason).catch(showFailure);
    });
    return choice;
  });
  const cancel = button({ class: "primary", autofocus: true }, () => dialog.close(), say("stop_cancel"));
  const dialog = el(
    "dialog",
    { class: "card", "aria-labelledby": "dialog-title" },
    el("h2", { id: "dialog-title" }, title),
    el("p", { class: "lead" }, lead),
    el("div", { class: "choices" }, cancel, ...buttons),
    more ?? null,
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    announce();
  });
  document.body.append(dialog);
  dialog.showModal();
  announce();
}

/** @param {Journey} journey */
function linkToGoOn({ tokens, api }) {
  const link = el("input", { type: "text", readonly: true, value: tokens.linkFor(api.token) });
  link.addEventListener("focus", () => link.select());
  return el("details", {}, el("summary", {}, say("move")), el("label", { class: "hint" }, say("move_link"), link));
}

/** @param {Journey | null} journey Null where there is nothing to stop. */
export function offerStop(journey) {
  const place = /** @type {HTMLElement} */ (document.getElementById("stop"));
  if (!journey) return place.replaceChildren();
  if (place.firstChild) return;
  /** @type {[Reason, string][]} */
  const choices = [
    ["stop", say("stop_keep")],
    ["delete", say("stop_delete")],
  ];
  const ask = () =>
    askToLeave(journey, { title: say("stop_title"), lead: say("stop_lead"), choices, more: linkToGoOn(journey) });
  place.append(button({}, ask, say("stop")));
}

/**
 * @param {Ending} content
 * @param {Journey} journey
 * @returns {View}
 */
export function ending({ title, lead, html, advice, code, link, participant, deleted }, journey) {
  const exit = el(
    "div",
    { class: code || link ? "exit" : "" },
    advice ? el("p", {}, advice) : null,
    link && el("a", { class: "button", href: link.address, rel: "noreferrer" }, link.label),
    code ? el("p", { class: "code" }, say("exit_code"), " ", el("code", {}, code)) : null,
  );
  const askToDelete = () =>
    askToLeave(journey, { title: say("delete_title"), lead: say("delete_lead"), choices: [["delete", say("delete")]] });

  function forget() {
    journey.tokens.forget();
    footer.replaceChildren(el("p", { role: "status" }, say("forgotten")));
  }

  const footer = el(
    "div",
    { class: "footer" },
    participant ? button({ class: "quiet" }, askToDelete, say("delete")) : null,
    participant || deleted ? button({ class: "quiet" }, forget, say("forget")) : null,
  );
  const reference = participant ? el("p", { class: "hint" }, say("exit_reference", { code: participant })) : null;
  return { title, lead, narrow: true, body: [prose(html), exit, reference, footer] };
}
