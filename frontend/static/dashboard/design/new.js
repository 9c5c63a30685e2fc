// Suggests an id from the title, until one is typed.

import { numberLines } from "./source.js";

const [title, id] = ["title", "id"].map(
  (name) => /** @type {HTMLInputElement} */ (document.getElementById(`field-${name}`)),
);
let suggested = "";

function suggest() {
  if (id.value !== suggested) return;
  const words = title.value.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  suggested = (words.match(/[a-z0-9]+/g) ?? []).slice(0, 4).join("-").slice(0, 50);
  id.value = suggested;
}

title.addEventListener("input", suggest);
suggest();

const source = document.querySelector(".source");
if (source instanceof HTMLElement) numberLines(source);
