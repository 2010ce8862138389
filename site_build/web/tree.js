// The navigation tree. Each folder's entries are data, fetched when it is opened, so that no page
// grows with the site.

import { decoded, element, fetchJson, link, make, root } from "./place.js";

/** @typedef {[name: string, title: string, isFolder: boolean, group: string]} Entry */

/** A larger folder shows this many entries around the current page, and links to the rest. */
const SHOWN = 120;
/** A visit can outlast the site that it began on. */
const KEPT_MS = 600_000;

/** @type {Map<string, Promise<Entry[]>>} */
const folders = new Map();
/** Folders that the reader opened or closed by hand. @type {Map<string, boolean>} */
const chosen = new Map();
let latest = 0;

function here() {
  return decoded(location.pathname.slice(root.pathname.length).replace(/index\.html$/, ""));
}

/**
 * @param {string} folder
 * @returns {Promise<Entry[]>}
 */
function entriesOf(folder) {
  const entries = folders.get(folder) ?? fetchJson(`nav/${folder}entries.json`).catch(() => {
    folders.delete(folder);
    return [];
  });
  if (!folders.has(folder)) setTimeout(() => folders.delete(folder), KEPT_MS);
  folders.set(folder, entries);
  return entries;
}

/**
 * @param {string} folder
 * @returns {Promise<HTMLUListElement>}
 */
async function list(folder) {
  const entries = await entriesOf(folder);
  const place = here();
  const current = entries.findIndex(([name]) => place.startsWith(`${folder}${name}/`));
  const first = Math.max(0, Math.min(current - SHOWN / 2, entries.length - SHOWN));
  const items = entries.slice(first, first + SHOWN).flatMap((entry, at, shown) => {
    const group = entry[3];
    const heads = group && group !== shown[at - 1]?.[3];
    return [...heads ? [make("li", { class: "cc-group" }, group)] : [], item(folder, entry)];
  });
  const made = make("ul", {}, ...await Promise.all(items));
  if (entries.length > SHOWN) {
    const all = `All ${entries.length.toLocaleString("en")} entries…`;
    made.append(make("li", {}, make("a", { href: link(folder), class: "cc-all" }, all)));
  }
  return made;
}

/**
 * @param {string} folder
 * @param {Entry} entry
 */
async function item(folder, [name, title, isFolder]) {
  const address = `${folder}${name}/`;
  const anchor = make("a", { href: link(address) }, title);
  if (address === here()) anchor.ariaCurrent = "page";
  const made = make("li", {}, anchor);
  if (!isFolder) return made;

  const button = make("button", { type: "button", "aria-label": `Pages in ${title}` });
  /** @param {boolean} open */
  const unfold = async (open) => {
    button.ariaExpanded = String(open);
    const entries = open ? await list(address) : null;
    made.querySelector("ul")?.remove();
    if (entries && button.ariaExpanded === "true") made.append(entries);
  };
  button.addEventListener("click", () => {
    chosen.set(address, button.ariaExpanded !== "true");
    unfold(button.ariaExpanded !== "true");
  });
  made.append(button);
  await unfold(here().startsWith(address) || (chosen.get(address) ?? false));
  return made;
}

/** Under a page, the way to those before and after it in its folder. */
async function neighbours() {
  const [, folder, name] = here().match(/^(.+\/)([^/]+)\/$/) ?? [];
  const entries = folder ? await entriesOf(folder) : [];
  const at = entries.findIndex((entry) => entry[0] === name);
  const ways = Object.entries({ prev: entries[at - 1], next: at < 0 ? null : entries[at + 1] });
  const anchors = ways.flatMap(([rel, entry]) =>
    entry ? make("a", { href: link(`${folder}${entry[0]}/`), rel }, entry[1]) : []
  );
  const attributes = { class: "cc-neighbours", "aria-label": "Previous and next pages" };
  return anchors.length ? [make("nav", attributes, ...anchors)] : [];
}

/** Draw the tree, opened down to the page now in the document. */
export async function showPlace() {
  const request = ++latest;
  const [top, onward] = await Promise.all([list(""), neighbours()]);
  if (request !== latest) return;
  element("#cc-page").append(...onward);
  const tree = element("#cc-tree");
  tree.replaceChildren(top);
  const current = tree.querySelector("[aria-current]")?.getBoundingClientRect();
  const view = tree.getBoundingClientRect();
  if (current && (current.top < view.top || current.bottom > view.bottom)) {
    tree.scrollTop += current.top - view.top - view.height / 2;
  }
}
