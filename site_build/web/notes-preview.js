// Shows the start of a linked page when the pointer rests on the link, or a finger holds it.

import { make } from "./place.js";

const REST_MS = 450;
const LEAVE_MS = 200;
const MOST_BLOCKS = 8;
const GAP = 8;

/** @type {HTMLElement | undefined} */
let card;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let latest = 0;
let holding = false;

addEventListener("keydown", ({ key }) => key === "Escape" && hide());

/** @param {HTMLElement} article */
export function watchLinks(article) {
  hide();
  article.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    if (inCard(event)) clearTimeout(timer);
    else later(linkOf(event), article);
  });
  article.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") later(null, article);
  });
  article.addEventListener("pointerdown", (event) => {
    holding = false;
    if (inCard(event)) return;
    hide();
    if (event.pointerType !== "touch") return;
    holding = Boolean(linkOf(event));
    later(linkOf(event), article);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    article.addEventListener(end, () => holding && clearTimeout(timer));
  }
  // A long press would otherwise open the browser's menu, or end as a tap that follows the link.
  article.addEventListener("contextmenu", (event) => holding && event.preventDefault());
  article.addEventListener("click", (event) => holding && card && event.preventDefault());
}

/** @param {Event} event */
function inCard({ target }) {
  return target instanceof Node && Boolean(card?.contains(target));
}

/** @param {Event} event */
function linkOf({ target }) {
  const link = target instanceof Element && target.closest("a.internal, a.footnote-ref");
  return link instanceof HTMLAnchorElement ? link : null;
}

/**
 * @param {HTMLAnchorElement | null} link
 * @param {HTMLElement} article
 */
function later(link, article) {
  clearTimeout(timer);
  timer = link ? setTimeout(show, REST_MS, link, article) : setTimeout(hide, LEAVE_MS);
}

function hide() {
  clearTimeout(timer);
  latest++;
  card?.remove();
  card = undefined;
}

/**
 * @param {HTMLAnchorElement} link
 * @param {HTMLElement} article
 */
async function show(link, article) {
  hide();
  const turn = latest;
  const shown = card = make("aside", { class: "preview", "aria-label": "Preview", hidden: "" });
  const blocks = await excerpt(new URL(link.href)).catch(() => []);
  if (turn !== latest || !blocks.length) return;
  shown.append(...blocks);
  shown.hidden = false;
  article.append(shown);
  const [near, size] = [link.getBoundingClientRect(), shown.getBoundingClientRect()];
  const fitsBelow = near.bottom + GAP + size.height < innerHeight;
  const top = fitsBelow ? near.bottom + GAP : Math.max(GAP, near.top - GAP - size.height);
  const left = Math.min(near.left, document.documentElement.clientWidth - size.width - GAP);
  Object.assign(shown.style, { top: `${top}px`, left: `${Math.max(GAP, left)}px` });
  addEventListener("scroll", () => card === shown && hide(), { once: true });
}

/**
 * The first blocks of a page or of its section, made fit to stand in another page.
 * @param {URL} url
 */
async function excerpt(url) {
  const response = await fetch(url.pathname, { headers: { Accept: "text/html" } });
  if (!response.ok) return [];
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const named = page.getElementById(decodeURIComponent(url.hash.slice(1)));
  const extras = "form, nav, script, iframe, audio, video, .footnote-backref";
  for (const extra of page.querySelectorAll(extras)) extra.remove();
  const first = named ?? page.querySelector("article h1");
  /** @type {Element[]} */
  const blocks = first ? [first] : [];
  let next = first?.matches("h1, h2, h3, h4, h5, h6") && first.nextElementSibling;
  for (; next && blocks.length < MOST_BLOCKS; next = next.nextElementSibling) blocks.push(next);
  for (const part of blocks.flatMap((block) => [block, ...block.querySelectorAll("*")])) {
    part.removeAttribute("id");
    for (const name of ["href", "src"]) {
      const address = part.getAttribute(name);
      if (address) part.setAttribute(name, new URL(address, url).href);
    }
  }
  return blocks;
}
