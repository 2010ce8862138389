// The navigation drawer of narrow screens. Material's stylesheet slides it from a checkbox.

import { element } from "./place.js";

export function startDrawer() {
  const toggle = /** @type {HTMLInputElement} */ (element("#__drawer"));
  const button = element("#cc-menu");
  /** @param {boolean} open */
  const set = (open) => {
    toggle.checked = open;
    button.ariaExpanded = String(open);
  };
  button.addEventListener("click", () => {
    set(!toggle.checked);
    if (toggle.checked) element("#cc-tree").focus();
  });
  toggle.addEventListener("change", () => set(toggle.checked));
  element("#cc-tree").addEventListener("click", (event) => {
    if (/** @type {Element} */ (event.target).closest("a")) set(false);
  });
  // Tabbing out of it would otherwise leave the focus on something that it covers.
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !target.closest("#cc-tree, #cc-menu, #__drawer")) set(false);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !toggle.checked) return;
    set(false);
    button.focus();
  });
}
