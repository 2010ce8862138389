// A page's contents list: beside the text on wide screens, folded above it on phones.

const wide = matchMedia("(min-width: 64em)");
/** How far below the top of the window a heading counts as the one being read, in pixels. */
const READING_LINE = 130;

/** @type {{anchor: HTMLAnchorElement, heading: HTMLElement | null}[]} */
let sections = [];

function fit() {
  document.querySelector("#cc-contents")?.toggleAttribute("open", wide.matches);
}

function markSection() {
  const passed = sections.findLast(({ heading }) =>
    heading && heading.getBoundingClientRect().top < READING_LINE
  );
  for (const section of sections) section.anchor.ariaCurrent = section === passed ? "true" : null;
}

/** Take up the contents list of the page now in the document. */
export function markContents() {
  const list = document.querySelector("#cc-contents ul");
  list?.addEventListener("click", fit);
  sections = [...list?.querySelectorAll("a") ?? []].map((anchor) => ({
    anchor,
    heading: document.getElementById(decodeURIComponent(anchor.hash.slice(1))),
  }));
  fit();
}

wide.addEventListener("change", fit);
addEventListener("scroll", markSection, { passive: true });
