// Shows another preview as soon as it is chosen, and leaves the keyboard's focus on the choice.

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement) || !target.form) return;
  target.form.action = `#${target.name}`;
  target.form.submit();
});

document.getElementsByName(location.hash.slice(1))[0]?.focus();
if (new URLSearchParams(location.search).has("step"))
  document.querySelector(".choosing:has(.turning)")?.scrollIntoView();
