// What a note's page does in the browser: dice, tables, diagrams and previews of links.

import { make } from "./place.js";
import { watchLinks } from "./notes-preview.js";

/** @param {HTMLElement} article */
export function mount(article) {
  watchLinks(article);
  for (const table of article.querySelectorAll("table[data-roll]")) addRollButton(table);
  if (article.querySelector("table[data-query]")) {
    import("./notes-tables.js").then((tables) => tables.enliven(article));
  }
  for (const source of article.querySelectorAll("pre.diagram")) {
    import("./notes-diagrams.js").then(({ draw }) => draw(source)).catch(console.warn);
  }
  // Python is large, so nothing of it is fetched before the first tap.
  article.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("button.dice");
    if (button instanceof HTMLElement) (await import("./notes-dice.js")).roll(button, article);
  });
}

/** @param {Element} table */
function addRollButton(table) {
  const die = table.getAttribute("data-roll") ?? "";
  const button = make("button", { type: "button", class: "dice", "data-table": "" }, `Roll ${die}`);
  table.querySelector("th")?.replaceChildren(button);
}
