// What a Document's page does. All of it can be read without this, apart from a picker's outcomes.
"use strict";

/** Opens the section that the address names. */
function openNamedSection() {
  const section = document.getElementById(location.hash.slice(1));
  if (!(section instanceof HTMLDetailsElement)) return;
  section.open = true;
  section.scrollIntoView();
}

/** Shows the one outcome that belongs to the picked options. @param {HTMLFormElement} form */
function showOutcome(form) {
  const picks = [...new FormData(form).values()].join();
  for (const outcome of form.parentElement?.querySelectorAll("[data-picks]") ?? []) {
    outcome.toggleAttribute("hidden", outcome.getAttribute("data-picks") !== picks);
  }
}

for (const form of document.forms) {
  form.addEventListener("change", () => showOutcome(form));
  addEventListener("pageshow", () => showOutcome(form)); // going back brings the old picks back
}
addEventListener("hashchange", openNamedSection);
addEventListener("beforeprint", () => {
  for (const section of document.querySelectorAll(".report > details")) section.toggleAttribute("open", true);
});
openNamedSection();
