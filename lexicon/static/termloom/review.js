// The keyboard of the review screen. A key works the element with that data-key, in the open panel if there is one.
"use strict";
{
  const screen = () => document.getElementById("screen");
  const openPanel = () => screen().querySelector(".panel:not([hidden])");

  const show = (panel) => {
    for (const other of screen().querySelectorAll(".panel")) other.hidden = other !== panel;
    document.activeElement.blur();
    (panel?.querySelector("[data-first]") ?? panel)?.focus();
    const input = document.activeElement;
    input.setSelectionRange?.(input.value.length, input.value.length);
  };

  const work = (element) => {
    if (element.matches("select")) {
      element.selectedIndex = (element.selectedIndex + 1) % element.length;
      element.dispatchEvent(new Event("change", { bubbles: true }));
    } else if (element.matches("input")) {
      element.focus();
    } else {
      element.click();
    }
  };

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return show(null);
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    // A key that is held down, or pressed before the next pair has arrived, would decide a pair unseen.
    if (event.repeat || screen().querySelector(".htmx-request")) return;
    const panel = openPanel();
    const keyed = [...(panel ?? screen()).querySelectorAll("[data-key]")];
    const element = keyed.find((one) => one.dataset.key === event.key.toLowerCase() && one.closest(".panel") === panel);
    if (element) {
      event.preventDefault();
      work(element);
    }
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-opens], [data-closes]");
    if (button) show(button.dataset.opens ? document.getElementById(button.dataset.opens) : null);
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.dataset.fills) return;
    document.getElementById(target.dataset.fills).value = target.value;
    target.blur();
  });

  addEventListener("beforeunload", (event) => {
    if (document.getElementById("comment")?.value.trim()) event.preventDefault();
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    // htmx gives the focus back to the comment box, where the next key would be typed and not obeyed.
    if (target.id === "screen") show(openPanel());
  });
}
