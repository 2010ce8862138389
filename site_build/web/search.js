// The search dialog: titles and aliases first, then Pagefind's passages, down to the section.

import { Names, wordsOf } from "./names.js";
import { element, fetchJson, link, make, root } from "./place.js";

/** @typedef {{title: string, url: string, excerpt: string, locations: number[]}} Section */
/** @typedef {{url: string, meta: Record<string, string>, sub_results: Section[]}} Passages */
/** @typedef {{data: () => Promise<Passages>}} Hit */
/** @typedef {{search: (query: string) => Promise<{results: Hit[]}>}} Pagefind */

const NAMES_SHOWN = 6;
const PAGES_AT_ONCE = 6;
const SECTIONS_SHOWN = 3;

const dialog = /** @type {HTMLDialogElement} */ (element("#cc-search"));
const input = /** @type {HTMLInputElement} */ (element("input", dialog));
const status = element("[role=status]", dialog);
const results = element("ul", dialog);

/**
 * Load something once, but try again after a failure.
 * @template T
 * @param {(attempt: number) => Promise<T>} load
 */
function retried(load) {
  /** @type {Promise<T> | null} */
  let loading = null;
  let attempts = 0;
  return () =>
    loading ??= load(attempts++).catch((error) => {
      loading = null;
      throw error;
    });
}

const titles = retried(async () => {
  const { folders, pages } = await fetchJson("nav/names.json");
  return { names: new Names(pages), trails: /** @type {Record<string, string>} */ (folders) };
});

const fullText = retried(async (attempt) => {
  // Browsers remember a failed import by its URL.
  const pagefind = await import(link("search/pagefind.js") + (attempt ? `#${attempt}` : ""));
  await pagefind.options({
    basePath: `${root.pathname}search/`,
    baseUrl: root.pathname,
    excerptLength: 18,
  });
  await pagefind.init();
  return /** @type {Pagefind} */ (pagefind);
});

/**
 * An excerpt, keeping its marks and nothing else that looks like HTML.
 * @param {string} html
 */
function excerpt(html) {
  const parts = [...new DOMParser().parseFromString(html, "text/html").body.childNodes];
  return make(
    "span",
    {},
    ...parts.map((part) =>
      part.nodeName === "MARK" ? make("mark", {}, part.textContent ?? "") : part.textContent ?? ""
    ),
  );
}

/**
 * @param {string} address
 * @param {string} title
 * @param {Record<string, string>} trails
 */
function pageRow(address, title, trails) {
  const trail = trails[address.replace(/[^/]*\/$/, "")] ?? "";
  const anchor = make(
    "a",
    { href: link(address) },
    make("strong", {}, title),
    make("small", {}, trail),
  );
  return make("li", { "data-address": address }, anchor);
}

/**
 * Add a page's best sections under its row, making the row if its name did not match.
 * @param {Passages} page
 * @param {Record<string, string>} trails
 */
function addPassages(page, trails) {
  const address = page.url.slice(root.pathname.length);
  const rows = /** @type {HTMLElement[]} */ ([...results.children]);
  const row = rows.find((each) => each.dataset.address === address) ??
    results.appendChild(pageRow(address, page.meta.title, trails));
  const query = wordsOf(input.value).join("");
  /** @param {Section} section */
  const weight = (section) =>
    section.locations.length + (wordsOf(section.title).join("").includes(query) ? 100 : 0);
  const best = page.sub_results.toSorted((a, b) => weight(b) - weight(a)).slice(0, SECTIONS_SHOWN);
  for (const section of best) {
    const anchor = section.url.split("#")[1];
    if (!anchor || section.title === page.meta.title) {
      if (!row.querySelector("a:first-child span")) {
        element("a", row).append(excerpt(section.excerpt));
      }
    } else {
      const href = `${link(address)}#${anchor}`;
      row.append(
        make(
          "a",
          { href, class: "cc-section" },
          make("strong", {}, section.title),
          excerpt(section.excerpt),
        ),
      );
    }
  }
}

/**
 * @param {Hit[]} hits
 * @param {Record<string, string>} trails
 * @param {() => boolean} current
 */
async function addHits(hits, trails, current) {
  const pages = await Promise.all(hits.slice(0, PAGES_AT_ONCE).map((hit) => hit.data()));
  if (!current()) return;
  for (const page of pages) addPassages(page, trails);
  if (hits.length <= PAGES_AT_ONCE) return;
  const more = make("button", { type: "button" }, "More results");
  more.addEventListener("click", async () => {
    const shown = results.children.length - 1;
    more.parentElement?.remove();
    await addHits(hits.slice(PAGES_AT_ONCE), trails, current);
    results.children[shown]?.querySelector("a")?.focus();
  });
  results.append(make("li", {}, more));
}

/**
 * @param {string} query
 * @param {() => boolean} current
 */
async function search(query, current) {
  const [{ names, trails }] = await Promise.all([titles(), void fullText().catch(() => {})]);
  if (!current()) return;
  const named = names.find(query);
  const exact = named.filter((match) => !match.typo);
  /** @param {typeof named} matches */
  const rows = (matches) =>
    matches.slice(0, NAMES_SHOWN).map(({ address, title, alias }) => {
      const row = pageRow(address, title, trails);
      if (alias) element("strong", row).append(make("em", {}, ` also “${alias}”`));
      return row;
    });
  results.replaceChildren(...rows(exact.length ? exact : named));
  if (!query) return void (status.textContent = "");

  status.textContent = "Searching…";
  const { results: hits } = await (await fullText()).search(query);
  await addHits(hits, trails, current);
  if (!current()) return;
  const found = Math.max(hits.length, results.querySelectorAll("[data-address]").length);
  status.textContent = found
    ? `${found.toLocaleString("en")} ${found === 1 ? "page" : "pages"}`
    : `Nothing found for “${query}”.`;
}

let latest = 0;

/** Show the results for what is typed. */
export async function refresh() {
  const request = ++latest;
  try {
    await search(input.value.trim(), () => request === latest);
  } catch {
    if (request === latest) status.textContent = "Search could not be loaded. Type to try again.";
  }
}

/** @param {KeyboardEvent} event */
function move(event) {
  const stops = [input, ...results.querySelectorAll("a, button")];
  const at = stops.indexOf(/** @type {Element} */ (event.target));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) /** @type {HTMLElement | undefined} */ (stops[at + step])?.focus();
  else if (event.key === "Enter" && at === 0) results.querySelector("a")?.click();
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
}

input.addEventListener("input", refresh);
dialog.addEventListener("keydown", move);
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || /** @type {Element} */ (target).closest("a")) dialog.close();
});
