// Starts the site's own controls once, and each page's features after every page change.

import { markContents } from "./contents.js";
import { startDrawer } from "./drawer.js";
import { startNavigation } from "./navigation.js";
import * as notes from "./notes.js";
import * as offline from "./offline.js";
import { showPlace } from "./tree.js";
import { element, root } from "./place.js";

/** @type {typeof import("./calculators.js") | undefined} */
let calculators;

/** Show the page now in the document: its calculators first, since a player may be waiting. */
function enter() {
  const article = element("article");
  if (article.querySelector("form[data-calculator]")) mountCalculators(article);
  notes.mount(article);
  markContents();
  showPlace();
}

/** @param {HTMLElement} article */
async function mountCalculators(article) {
  calculators ??= await import("./calculators.js");
  if (article.isConnected) calculators.mount(article);
}

function toggleTheme() {
  const scheme = document.body.dataset.mdColorScheme === "slate" ? "default" : "slate";
  document.body.dataset.mdColorScheme = scheme;
  try {
    localStorage.setItem(`${root.pathname}theme`, scheme);
  } catch {
    // With storage full or blocked, the choice lasts until the page is reloaded.
  }
}

/** The dialog opens within the tap, or phones withhold the keyboard; the search code follows. */
function openSearch() {
  const dialog = /** @type {HTMLDialogElement} */ (element("#cc-search"));
  const loading = import("./search.js");
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLInputElement} */ (element("#cc-search input")).select();
  loading.then((search) => search.open(), () => {
    element("#cc-search [role=status]").textContent =
      "Search could not be loaded. Reload the page.";
  });
}

/** @param {KeyboardEvent} event */
function searchShortcut(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.isContentEditable || target.matches("input, textarea, select");
  if (event.key !== "/" || typing || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  openSearch();
}

/** Paper has no way to open a folded passage, so unfold all but spare inputs while printing. */
function unfoldForPrint() {
  const folded = [...document.querySelectorAll("article details:not([open], .calc-group)")];
  for (const details of folded) details.setAttribute("open", "");
  addEventListener("afterprint", () => folded.forEach((each) => each.removeAttribute("open")), {
    once: true,
  });
}

startNavigation(enter);
startDrawer();
element("#cc-theme").addEventListener("click", toggleTheme);
element("#cc-find").addEventListener("click", openSearch);
addEventListener("keydown", searchShortcut);
addEventListener("beforeprint", unfoldForPrint);
enter();
offline.mount();
