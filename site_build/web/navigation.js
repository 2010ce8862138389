// Changes page without reloading, so that one Python worker serves the whole visit.

import { decoded, element, root } from "./place.js";

const BUILD = 'meta[name="compendium-build"]';
const PREFETCH_KEPT_MS = 15_000;

/** @type {Map<string, Promise<string>>} */
const prefetched = new Map();
/** @type {Map<string, number>} */
const scrolled = new Map();
let shown = new URL(location.href);
let latest = 0;
let enter = () => {};

/** @param {() => void} onEnter Called when a new page is in the document. */
export function startNavigation(onEnter) {
  enter = onEnter;
  // The frame outlives the address that its relative links were written for.
  for (const kept of document.querySelectorAll("link[href], header a[href], footer a[href]")) {
    if (!kept.closest("#cc-page") && !kept.matches('[href^="#"], [rel=stylesheet], [rel*=load]')) {
      kept.setAttribute("href", /** @type {HTMLAnchorElement} */ (kept).href);
    }
  }
  addEventListener("click", follow);
  for (const intent of ["mouseover", "touchstart", "focusin"]) {
    addEventListener(intent, prefetch, { passive: true });
  }
  addEventListener("popstate", () => {
    const url = new URL(location.href);
    if (samePage(url, shown)) latest++;
    else show(url, true);
  });
}

/**
 * @param {URL | Location} one
 * @param {URL | Location} other
 */
function samePage(one, other) {
  return one.pathname === other.pathname && one.search === other.search;
}

/**
 * The page of this site that an event's link leads to, if any.
 * @param {Event} event
 */
function destination(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!anchor || anchor.matches("[target], [download]")) return null;
  const url = new URL(anchor.getAttribute("href") ?? "", location.href);
  return url.href.startsWith(root.href) && url.pathname.endsWith("/") ? url : null;
}

/** @param {MouseEvent} event */
function follow(event) {
  const url = destination(event);
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!url || modified || event.defaultPrevented) return;
  // A calculator may have written its inputs into the address since the page was shown.
  shown = new URL(location.href);
  if (url.hash && samePage(url, location)) return;
  event.preventDefault();
  show(url, false);
}

/** @param {Event} event */
function prefetch(event) {
  const path = destination(event)?.pathname;
  if (!path || path === location.pathname || prefetched.has(path)) return;
  const page = download(path, "default");
  prefetched.set(path, page);
  page.catch(() => prefetched.delete(path));
  setTimeout(() => prefetched.delete(path), PREFETCH_KEPT_MS);
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 */
async function download(path, cache) {
  const response = await fetch(path, { cache, headers: { Accept: "text/html" } });
  if (!response.ok || response.redirected) throw new Error(`${path} is not one of our pages.`);
  return response.text();
}

/**
 * The page, if it was built with the rules that this visit has loaded.
 * @param {string} path
 */
async function pageOfThisBuild(path) {
  const build = element(BUILD).getAttribute("content");
  /** @param {string} html */
  const ours = (html) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    return page.querySelector(BUILD)?.getAttribute("content") === build ? page : null;
  };
  // A mismatch may be only a stale copy in the browser's cache; asking again replaces that.
  return ours(await (prefetched.get(path) ?? download(path, "default"))) ??
    ours(await download(path, "reload"));
}

/**
 * @param {URL} url
 * @param {boolean} returning Whether Back or Forward has already changed the address.
 */
async function show(url, returning) {
  const request = ++latest;
  scrolled.set(shown.pathname, scrollY);
  element("#cc-page").ariaBusy = "true";
  const page = await pageOfThisBuild(url.pathname).catch(() => null);
  element("#cc-page").ariaBusy = null;
  if (request !== latest) return;
  if (!page) return returning ? location.reload() : location.assign(url);

  if (!returning && url.href !== location.href) history.pushState(null, "", url);
  shown = url;
  document.title = page.title;
  preloadModules(page);
  element("#cc-page").replaceWith(element("#cc-page", page));
  enter();
  // What follows lays the page out. By then a calculator has asked, and Python works meanwhile.
  await new Promise(requestAnimationFrame);
  if (request !== latest) return;
  element("#cc-page").focus({ preventScroll: true });
  const section = url.hash && document.getElementById(decoded(url.hash.slice(1)));
  if (returning && scrolled.has(url.pathname)) scrollTo(0, scrolled.get(url.pathname) ?? 0);
  else if (section) reveal(section);
  else scrollTo(0, 0);
}

/**
 * Ask at once for all the scripts of a first calculator, as a full load of its page would.
 * @param {Document} page
 */
function preloadModules(page) {
  const PRELOAD = 'link[rel="modulepreload"]';
  if (!document.querySelector(PRELOAD)) document.head.append(...page.querySelectorAll(PRELOAD));
}

/** @param {HTMLElement} section */
function reveal(section) {
  for (
    let fold = section.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  ) {
    fold.open = true;
  }
  section.scrollIntoView();
}
