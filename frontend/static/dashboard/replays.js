// Plays a participant's demonstrations beside the best ones, in the participant's own player.

import { button, el } from "../participant/dom.js";
import { Player } from "../participant/player.js";
import { learnWords, nameAgent } from "../participant/words.js";

/** @param {HTMLElement} place */
async function show(place) {
  const response = await fetch(place.dataset.source ?? "", { redirect: "error" });
  /** @type {{world: World, words: Record<string, string>, clips: Clip[]}} */
  const { world, words, clips } = await response.json();
  learnWords(words);
  nameAgent(world.agent);
  const players = [...place.querySelectorAll("figure")].map((figure, side) => {
    const player = new Player(world, clips[side], { label: figure.textContent, signal: new AbortController().signal });
    figure.append(player.element);
    return player;
  });
  const playBoth = () => {
    for (const player of players) player.play();
  };
  place.append(button({ class: "action" }, playBoth, "Play both"));
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      show(/** @type {HTMLElement} */ (target)).catch(() =>
        target.append(el("p", { class: "failure" }, "This replay could not be loaded. Reload the page to try again.")),
      );
    }
  },
  { rootMargin: "400px" },
);
for (const place of document.querySelectorAll(".replay")) watcher.observe(place);
