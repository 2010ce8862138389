// The search dialog: titles and aliases first, then passages, down to the section.

import { element, fetchJson, link, make, Remembered } from "./place.js";
import { Names } from "./search-names.js";
import { pagefind, searchText, spelling } from "./search-text.js";

const NAMES_SHOWN = 8;
const NEAR_NAMES_SHOWN = 3;
const STEPS_SHOWN = 3;

const dialog = /** @type {HTMLDialogElement} */ (element("#cc-search"));
const input = /** @type {HTMLInputElement} */ (element("input", dialog));
const status = element("[role=status]", dialog);
const results = element("ul", dialog);

/** The titles that lead to each page, by its address. @type {Map<string, string[]>} */
const trails = new Map();
/** The row of each page shown, by address. @type {Map<string, HTMLElement>} */
const rows = new Map();
let latest = 0;
let edition = "";
/** Settles when what is shown answers what is typed. */
let settled = Promise.resolve();

const names = new Remembered(async () => {
  /** @type {[folder: string, trail: string[], rows: import("./search-names.js").Row[]][]} */
  const listed = await fetchJson("nav/names.json");
  for (const [folder, trail, rows] of listed) {
    for (const row of rows) {
      // The build leaves out a name that follows from the title.
      row[0] = `${folder}${row[0] ?? row[1].toLowerCase().replaceAll(" ", "-")}/`;
      trails.set(row[0], trail);
    }
  }
  return new Names(listed.flatMap(([, , rows]) => rows));
});

/** Call when the dialog opens. The site may have been published again since it last did. */
export async function open() {
  refresh();
  const entry = await fetchJson("search/pagefind-entry.json").then(JSON.stringify, () => edition);
  if (edition && entry !== edition) {
    for (const stale of [names, pagefind, spelling]) stale.forget();
    refresh();
  }
  edition = entry;
}

function refresh() {
  const request = ++latest;
  const current = () => request === latest;
  pagefind.get().catch(() => {}); // start both downloads at once
  settled = search(input.value.trim(), current).catch(() => {
    if (current()) status.textContent = "Search could not be loaded. Type to try again.";
  });
}

/**
 * @param {string} query
 * @param {() => boolean} current
 */
async function search(query, current) {
  status.textContent = query && "Searching…";
  const passages = query ? searchText(query, current).catch(() => null) : null;
  const known = await names.get();
  if (!current()) return;
  const named = known.find(query);
  const exact = named.filter((match) => !match.typo);
  rows.clear();
  results.replaceChildren();
  showNames(exact);
  if (!query) return;

  let text = await passages;
  let meant = query;
  if (!current()) return;
  // A word that is in the site as typed is less likely to be a typo, however close to a name.
  if (!exact.length && !text?.pages.some((page) => page.asTyped)) {
    let corrected = known.spelling.corrected(query);
    showNames([...known.find(corrected).filter((match) => !match.typo), ...named]);
    if (!named.length && text && !text.pages.length) {
      corrected = await spelling.get().then((words) => words.corrected(query), () => corrected);
    }
    const instead = text && corrected ? await searchText(corrected, current) : null;
    if (instead?.pages.length) [text, meant] = [instead, corrected];
  }
  if (!text) throw new Error("Only the names could be searched.");
  if (!current()) return;
  showPassages(text.pages);
  showNames(named.filter((match) => match.typo).slice(0, NEAR_NAMES_SHOWN));
  offerMore(text, current);
  status.textContent = `${rows.size ? "Results for" : "Nothing found for"} “${meant}”`;
}

/** @param {ReturnType<Names["find"]>} matches */
function showNames(matches) {
  for (const { address, title, alias } of matches.slice(0, NAMES_SHOWN)) {
    if (rows.has(address)) continue;
    const row = rowOf(address, title);
    if (alias) element("strong", row).append(make("em", {}, ` also “${alias}”`));
  }
}

/** @param {import("./search-text.js").Found[]} pages */
function showPassages(pages) {
  for (const { address, title, passages } of pages) {
    const row = rowOf(address, title);
    for (const passage of passages) {
      const words = excerpt(passage.excerpt);
      if (passage.anchor && passage.title !== title) {
        const attributes = { href: `${link(address)}#${passage.anchor}`, class: "cc-section" };
        row.append(make("a", attributes, make("strong", {}, passage.title), words));
      } else if (!row.querySelector("a:first-child span")) element("a", row).append(words);
    }
  }
}

/**
 * @param {import("./search-text.js").Batch} batch
 * @param {() => boolean} current
 */
function offerMore({ more }, current) {
  if (!more) return;
  const button = make("button", { type: "button" }, "More results");
  const item = results.appendChild(make("li", {}, button));
  button.addEventListener("click", async () => {
    const next = await more().catch(() => null);
    if (!next || !current() || !item.isConnected) return;
    const shown = rows.size;
    item.remove();
    showPassages(next.pages);
    offerMore(next, current);
    (results.children[shown]?.querySelector("a") ?? input).focus();
  });
}

/**
 * A page's row, added at the end if it has none yet.
 * @param {string} address
 * @param {string} title
 */
function rowOf(address, title) {
  const trail = make("small", {}, trails.get(address)?.slice(-STEPS_SHOWN).join(" › ") ?? "");
  const anchor = make("a", { href: link(address) }, make("strong", {}, title), " ", trail);
  const row = rows.get(address) ?? results.appendChild(make("li", {}, anchor));
  rows.set(address, row);
  return row;
}

/**
 * An excerpt, keeping its marks and nothing else that looks like HTML.
 * @param {string} html
 */
function excerpt(html) {
  const parts = [...new DOMParser().parseFromString(html, "text/html").body.childNodes].map(
    ({ nodeName, textContent }) =>
      nodeName === "MARK" ? make("mark", {}, textContent ?? "") : textContent ?? "",
  );
  return make("span", {}, ...parts);
}

/** @param {KeyboardEvent} event */
function move(event) {
  const stops = [input, ...results.querySelectorAll("a, button")];
  const at = stops.indexOf(/** @type {Element} */ (event.target));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) /** @type {HTMLElement | undefined} */ (stops[at + step])?.focus();
  else if (event.key === "Enter" && at === 0) {
    settled.then(() => results.querySelector("a")?.click());
  } else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
}

input.addEventListener("input", refresh);
dialog.addEventListener("keydown", move);
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || /** @type {Element} */ (target).closest("a")) dialog.close();
});
