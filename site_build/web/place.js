// Where the site is, and small helpers for the parts of the frame that every page has.

/** The site's root. This module is published two folders below it. */
export const root = new URL("../../", import.meta.url);

/**
 * A part of the frame.
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function element(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * Make an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The full URL of a page's address, such as `rules/saga/`.
 * @param {string} address
 */
export function link(address) {
  return root.href + address.split("/").map(encodeURIComponent).join("/");
}

/**
 * Part of a URL as it was written. One that somebody typed may hold a stray `%`.
 * @param {string} part
 */
export function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * One of the site's JSON files, revalidated, as its name does not change with its content.
 * @param {string} address
 */
export async function fetchJson(address) {
  const response = await fetch(link(address), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be loaded.`);
  return response.json();
}

/**
 * Something that is loaded once, and again after a failure or after it is forgotten.
 * @template T
 */
export class Remembered {
  /** @type {Promise<T> | null} */
  #loading = null;
  #attempts = 0;
  #load;

  /** @param {(attempt: number) => Promise<T>} load */
  constructor(load) {
    this.#load = load;
  }

  get() {
    return this.#loading ??= this.#load(this.#attempts++).catch((error) => {
      this.forget();
      throw error;
    });
  }

  forget() {
    this.#loading = null;
  }
}
