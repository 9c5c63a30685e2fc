// A participant's journey that asks the preview's addresses, and keeps nothing here or on the server.

import { Api } from "../../participant/api.js";
import { showNotice } from "../../participant/frame.js";
import { Journey } from "../../participant/journey.js";
import { storeNothing, tokenMemory } from "../../participant/memory.js";
import { learnWords, say } from "../../participant/words.js";

storeNothing();
learnWords(/** @type {Record<string, string>} */ ({ ...document.querySelector("main")?.dataset }));

/** @param {string} query Names the version, the condition and the screen. */
export function rehearsal(query) {
  const api = new Api("preview", (waiting) => showNotice(waiting ? say("reconnecting") : ""));
  const csrf = document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
  api.target = (path) => ({ address: `${path.replace("/api", "..")}?${query}`, headers: { "X-CSRFToken": csrf } });
  const linkFor = () => `${location.origin}/s/…`;
  return new Journey(api, { ...tokenMemory("preview"), keep() {}, linkFor }, false);
}
