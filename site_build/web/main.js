// Starts the site's own controls once, and each page's features after every page change.

import { markContents } from "./contents.js";
import { startDrawer } from "./drawer.js";
import { startNavigation } from "./navigation.js";
import { showPlace } from "./tree.js";
import { element, root } from "./place.js";

/** @type {Map<string, {mount(article: HTMLElement): void}>} */
const loaded = new Map();

/** Show the page now in the document: its features first, since a player may be waiting. */
function enter() {
  const article = element("article");
  if (article.querySelector("form[data-calculator]")) mount("./calculators.js", article);
  mount("./notes.js", article);
  markContents();
  showPlace();
}

/**
 * @param {string} module
 * @param {HTMLElement} article
 */
async function mount(module, article) {
  const feature = loaded.get(module) ?? await import(module);
  loaded.set(module, feature);
  if (article.isConnected) feature.mount(article);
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
  // Asking for its imports with it saves a round trip.
  const loading = Promise.all([
    import("./search.js"),
    import("./search-names.js"),
    import("./search-text.js"),
    import("./search-words.js"),
  ]);
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLInputElement} */ (element("#cc-search input")).select();
  loading.then(([search]) => search.open(), () => {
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
mount("./offline.js", element("article"));
