// Keeps each element with an id and `data-live` up to date, by fetching the page again.

const EVERY_MS = 3000;

async function refresh() {
  const live = document.querySelectorAll("[id][data-live]");
  if (!live.length || document.hidden) return;
  const response = await fetch(location.href, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const element of live) {
    const next = fresh.getElementById(element.id);
    // Replacing an element would take the keyboard's focus or a selection from it, so one that is the same stays.
    if (next && (next.textContent !== element.textContent || !next.hasAttribute("data-live"))) {
      element.replaceWith(next);
    }
  }
}

async function keepFresh() {
  const isStale = await refresh().then(
    () => false,
    () => true,
  );
  document.body.classList.toggle("stale", isStale);
  setTimeout(keepFresh, EVERY_MS);
}

setTimeout(keepFresh, EVERY_MS);
document.querySelector(".menu [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
