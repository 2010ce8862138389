// Searches the text of the pages, with Pagefind.

import { Spelling, wordsOf } from "./search-words.js";
import { decoded, fetchJson, link, Remembered, root } from "./place.js";

/** @typedef {{title: string, url: string, excerpt: string, locations: number[]}} Section */
/** @typedef {{url: string, content: string, meta: {title: string}, sub_results: Section[]}} Data */
/** @typedef {{data: () => Promise<Data>}} Hit */
/** @typedef {{search: (query: string) => Promise<{results: Hit[]}>, destroy: () => void}} Engine */
/** @typedef {{title: string, anchor: string, excerpt: string}} Passage */
/** @typedef {{address: string, title: string, passages: Passage[], asTyped: boolean}} Found */
/** @typedef {{pages: Found[], more?: () => Promise<Batch>}} Batch */

const PAGES_AT_ONCE = 6;
const PASSAGES_SHOWN = 3;
/** What Pagefind may take off an English word, with a consonant doubled before it. */
const ENDING = /(?<=...)(?:(?<=(.))\1)?(?:ations?|ments?|ness|ings?|ie[sd]|e[dsr]?|ers|l?y|s)$/;

/** @type {Engine | undefined} */
let running;

export const pagefind = new Remembered(async (attempt) => {
  running?.destroy();
  // Browsers remember an import, even a failed one, by its URL.
  const engine = await import(link("search/pagefind.js") + (attempt ? `#${attempt}` : ""));
  await engine.options({ basePath: `${root.pathname}search/`, baseUrl: "/", excerptLength: 18 });
  await engine.init();
  return running = /** @type {Engine} */ (engine);
});

/** The words of all the text. Only a query that finds nothing needs them. */
export const spelling = new Remembered(async () =>
  new Spelling(wordsOf(await fetchJson("search/words.json")))
);

/**
 * The best pages for a query, and a way to the next few.
 * @param {string} query
 * @param {() => boolean} wanted False once the reader has typed on, so that no text is fetched.
 */
export async function searchText(query, wanted) {
  const typed = wordsOf(query);
  const together = /^["“].*["”]$/.test(query);
  // Pagefind runs the parts of `2d6+2` together in a query, but indexes them apart.
  const { results } = await (await pagefind.get()).search(
    together ? query.replace(/[“”]/g, '"') : typed.join(" "),
  );
  return batch(wanted() ? results : [], typed);
}

/**
 * @param {Hit[]} hits
 * @param {string[]} typed
 * @returns {Promise<Batch>}
 */
async function batch(hits, typed) {
  const data = await Promise.all(hits.slice(0, PAGES_AT_ONCE).map((hit) => hit.data()));
  const pages = data.flatMap((page) => found(page, typed) ?? []);
  const rest = hits.slice(PAGES_AT_ONCE);
  return { pages, more: pages.length && rest.length ? () => batch(rest, typed) : undefined };
}

/**
 * @param {Data} page
 * @param {string[]} typed
 * @returns {Found | undefined}
 */
function found(page, typed) {
  const text = page.content.split(" ").map((word) => wordsOf(word).join("")).join(" ");
  // For an unknown word, Pagefind falls back on ever shorter starts of it, down to one letter.
  if (!typed.every((word) => text.includes(word.replace(ENDING, "")))) return undefined;

  /** @param {Section} section */
  const headed = (section) => Number(wordsOf(section.title).join("").includes(typed.join("")));
  const passages = page.sub_results
    .toSorted((a, b) => headed(b) - headed(a) || b.locations.length - a.locations.length)
    .slice(0, PASSAGES_SHOWN)
    .map(({ title, url, excerpt }) => ({
      title,
      anchor: url.split("#")[1] ?? "",
      excerpt: withoutHeading(excerpt, title),
    }));
  return {
    address: decoded(page.url.slice(1)),
    title: page.meta.title,
    passages,
    asTyped: typed.every((word) => text.includes(word)),
  };
}

/**
 * An excerpt from the top of a section begins with the heading, which is shown above it.
 * @param {string} excerpt
 * @param {string} heading
 */
function withoutHeading(excerpt, heading) {
  const [words, length] = [excerpt.split(" "), heading.split(" ").length];
  const start = words.slice(0, length).join(" ").replace(/<\/?mark>/g, "");
  return wordsOf(start).join() === wordsOf(heading).join()
    ? words.slice(length).join(" ")
    : excerpt;
}
