// The worker's downloads of rules and data: together ahead of need, or one at a time on demand.

import { DownloadError } from "./worker-pyodide.js";

/**
 * @typedef {object} Manifest
 * @property {string[]} always The files that every request imports from.
 * @property {Record<string, string[]>} needs The others that each calculator imports from.
 * @property {string[][]} chapters Calculators that are used together, the lightest first.
 * @property {string[]} heavy Those whose files are too large to fetch on a guess.
 * @property {string} campaign
 */

const realFetch = self.fetch.bind(self); // Pyodide is given another while it starts

/** @returns {never} */
export function failed() {
  throw new DownloadError();
}

/** @param {string} address */
export async function download(address) {
  const response = await realFetch(address).catch(failed);
  return response.ok ? response : failed();
}

export class Downloads {
  /** @type {Map<string, Promise<unknown>>} */
  #asked = new Map();
  /** @type {Map<string, Uint8Array>} */
  #arrived = new Map();
  #root;

  /** @param {import("./worker.js").Files} files */
  constructor({ root, manifest }) {
    this.#root = root;
    /** @type {Promise<Manifest>} */
    this.manifest = download(root + manifest).then((response) => response.json()).catch(failed);
  }

  /** Every file that Python has, or is about to have. */
  get paths() {
    return [...this.#asked.keys()];
  }

  /** @param {string[]} paths */
  alreadyHas(paths) {
    for (const path of paths) this.#asked.set(path, Promise.resolve());
  }

  /**
   * Fetch together all that a calculator is sure to import; Python would ask one at a time.
   * @param {string} [calculator]
   */
  async fetchAhead(calculator = "") {
    const { always, needs, campaign } = await this.manifest;
    const paths = [
      campaign,
      ...always,
      ...Object.hasOwn(needs, calculator) ? needs[calculator] : [],
    ];
    await Promise.all(paths.map((path) => this.#fetchOnce(path)));
  }

  /**
   * The calculators that are worth fetching for a player who has this one open.
   * @param {string} calculator
   */
  async likelyAfter(calculator) {
    const { chapters, heavy } = await this.manifest;
    const chapter = chapters.find((names) => names.includes(calculator)) ?? [];
    const sparing = Reflect.get(navigator, "connection")?.saveData;
    return sparing ? [] : chapter.filter((name) => !heavy.includes(name));
  }

  /** @param {string} path */
  #fetchOnce(path) {
    if (!this.#asked.has(path)) {
      const arrival = download(this.#root + path)
        .then((response) => response.arrayBuffer())
        .then((content) => this.#arrived.set(path, new Uint8Array(content)), failed);
      arrival.catch(() => this.#asked.delete(path)); // the connection may be back by the next need
      this.#asked.set(path, arrival);
    }
    return this.#asked.get(path);
  }

  /**
   * Hand over a file that was fetched ahead.
   * @param {string} path
   */
  take(path) {
    const content = this.#arrived.get(path);
    this.#arrived.delete(path);
    return content;
  }

  /**
   * Download a file while Python waits: it cannot await a promise in the middle of an import.
   * @param {string} path
   * @returns {Uint8Array | undefined} Nothing if it could not be had.
   */
  fetchNow(path) {
    const request = new XMLHttpRequest();
    request.open("GET", this.#root + path, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return undefined;
    }
    this.alreadyHas([path]);
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  }
}
