// The entry form, ticking entries in a list, and the bulk edit form.
"use strict";

document.getElementById("add-term")?.addEventListener("click", () => {
  const rows = document.getElementById("term-rows");
  const total = document.querySelector("[name=terms-TOTAL_FORMS]");
  const languageIn = (row) => row.querySelector("[name$=-language]");
  const last = rows.lastElementChild;
  const blank = document.getElementById("blank-term").innerHTML;
  rows.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", rows.children.length));
  total.value = rows.children.length;
  const language = languageIn(rows.lastElementChild);
  language.value = last ? languageIn(last).value : "";
  language.dispatchEvent(new Event("change", { bubbles: true }));
  rows.lastElementChild.querySelector("[name$=-text]").focus();
});

function showSelection() {
  const form = document.querySelector("[data-selection]:has([data-ticked])");
  if (!form) return;
  const all = form.querySelector("[name=all]")?.checked;
  const ticked = form.querySelectorAll("[name=entry]:checked").length;
  const note = form.querySelector("[data-ticked]");
  note.textContent = all ? "" : ticked ? note.dataset.ticked.replace("{count}", ticked) : note.dataset.none;
  for (const button of form.querySelectorAll("[data-needs]")) button.disabled = !all && ticked < button.dataset.needs;
}
document.addEventListener("change", showSelection);
addEventListener("pageshow", showSelection);

const bulkEdit = document.getElementById("bulk-edit");
if (bulkEdit) {
  const showFields = () => {
    const action = bulkEdit.elements.action.value;
    for (const part of bulkEdit.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(action);
  };
  showFields();
  bulkEdit.addEventListener("input", ({ target }) => {
    showFields();
    // What is applied must be what was previewed.
    if (target.name !== "reason") bulkEdit.querySelector("[name=apply]")?.remove();
  });
}
