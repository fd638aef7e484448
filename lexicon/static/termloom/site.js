// Behaviour that pages ask for with data attributes, since the content security policy forbids inline scripts.
"use strict";

// Safari ends the composition before it sends the key that confirmed it, and marks that key only by code 229.
const isComposing = (event) => event.isComposing || event.keyCode === 229;
const isTyping = (event) => event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");

// The keys that choose and confirm IME input are the IME's: they submit nothing and reach no shortcut.
addEventListener("keydown", (event) => {
  if (!isComposing(event)) return;
  event.stopImmediatePropagation();
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
}, true);

document.addEventListener("keydown", (event) => {
  const search = document.getElementById("site-search");
  if (event.key === "/" && search && !isTyping(event)) {
    event.preventDefault();
    search.focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, true);

function followLanguages() {
  for (const input of document.querySelectorAll("[data-lang-from]")) {
    const code = document.querySelector(input.dataset.langFrom)?.value ?? "";
    input.lang = { zh: "zh-Hans", "zh-cn": "zh-Hans", "zh-tw": "zh-Hant" }[code.toLowerCase()] ?? code;
  }
}
followLanguages();
document.addEventListener("htmx:load", followLanguages);

document.addEventListener("change", ({ target }) => {
  followLanguages();
  if ("autosubmit" in target.dataset) target.form.requestSubmit();
  if (target.dataset.checkAll) {
    for (const box of document.getElementsByName(target.dataset.checkAll)) box.checked = target.checked;
  }
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll("details[open]:has(> .menu)")) {
    if (!menu.contains(target)) menu.open = false;
  }
  const button = target.closest("[data-copy]");
  if (button) {
    const source = document.querySelector(button.dataset.copy);
    source.select?.();
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    button.textContent = document.body.dataset.copied;
  }
  const zones = target.dataset.localZone && document.querySelector(target.dataset.localZone);
  if (zones) zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
});

// A request that failed must never look like one that was saved.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const notice = document.getElementById("request-failed");
  notice.hidden = detail.xhr.status > 0 && detail.xhr.status < 400;
  // A browser will not send a file that was saved again after it was chosen, and reports it as a network failure.
  const hasFile = [...document.querySelectorAll("input[type=file]")].some((input) => input.files.length);
  const { refused, unsent, unreachable } = notice.dataset;
  notice.textContent = detail.xhr.status ? refused.replace("{status}", detail.xhr.status) : hasFile ? unsent : unreachable;
});
