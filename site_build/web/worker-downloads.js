// All that the worker downloads: the engine, with progress, and chunks ahead of need or on demand.

/**
 * @typedef {object} Manifest
 * @property {Record<string, [string, string[]]>} chunks Each one's path and what it imports.
 * @property {Record<string, string>} calculators Each one's module.
 * @property {string[]} always The modules that every request imports.
 * @property {string} campaign
 */

const SHARE_OF_PROGRESS = 0.9; // the rest is Python starting
const PATIENCE_MS = 120_000;
const realFetch = self.fetch.bind(self);

export class DownloadError extends Error {}

/** @returns {never} */
function failed() {
  throw new DownloadError();
}

export class Downloads {
  /** @type {Map<string, Promise<unknown>>} */
  #asked = new Map();
  /** @type {Map<string, Uint8Array>} */
  #arrived = new Map();
  /** @type {Map<string, Promise<Response>>} What to answer Pyodide's own fetches with. */
  #forPyodide = new Map();
  #files;
  #tell;

  /**
   * @param {import("./worker.js").Files} files
   * @param {(news: {progress?: number, computing?: boolean}) => void} tell
   */
  constructor(files, tell) {
    this.#files = files;
    this.#tell = tell;
    /** @type {Promise<Manifest>} */
    this.manifest = this.#get(files.manifest).then((response) => response.json()).catch(failed);
  }

  /** @param {string} path */
  async #get(path) {
    const response = await realFetch(this.#files.root + path).catch(failed);
    return response.ok ? response : failed();
  }

  /** Begin on the modules that start Python, and give the address that Pyodide should ask for. */
  startingLibrary() {
    const path = `${this.#files.engine}start.bin`;
    const inflated = this.#get(path)
      .then(({ body }) => new Response(body?.pipeThrough(new DecompressionStream("deflate"))).blob())
      .then((library) => new Response(library), failed);
    this.#forPyodide.set(this.#files.root + path, inflated);
    return this.#files.root + path;
  }

  /**
   * Run Pyodide's start, fetching for it: left alone, it shows no progress, and waits for ever
   * when a download breaks off.
   * @template T
   * @param {() => Promise<T>} start
   * @returns {Promise<T>}
   */
  async duringStart(start) {
    const { root, engine } = this.#files;
    const wasm = this.#get(`${engine}pyodide.asm.wasm`);
    const counted = wasm.then((response) => this.#count(response.clone())).catch(failed);
    this.#forPyodide.set(`${root}${engine}pyodide.asm.wasm`, wasm);
    self.fetch = (address) => this.#forPyodide.get(String(address)) ?? realFetch(address);
    try {
      // A script that cannot be fetched is a TypeError of `import()`.
      const started = start().catch((error) => /import/i.test(error.message) && error instanceof TypeError ? failed() : Promise.reject(error));
      return (await Promise.all([started, counted, ...this.#forPyodide.values()]))[0];
    } finally {
      self.fetch = realFetch;
      this.#forPyodide.clear();
    }
  }

  /** @param {Response} response */
  async #count({ body }) {
    const reader = body?.getReader() ?? failed();
    let bytes = 0;
    let told = -1;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes += part.value.length;
      const percent = Math.floor(100 * SHARE_OF_PROGRESS * bytes / this.#files.size);
      if (percent > told) this.#tell({ progress: (told = percent) / 100 });
    }
    if (bytes !== this.#files.size) failed();
  }

  /** @param {string[]} paths What a restored snapshot holds. */
  alreadyHas(paths) {
    for (const path of paths) this.#asked.set(path, Promise.resolve());
  }

  /**
   * Fetch together all that a calculator is sure to import; Python would ask one at a time.
   * @param {string} [calculator]
   */
  async fetchAhead(calculator = "") {
    const { chunks, calculators, always, campaign } = await this.manifest;
    const names = new Set(always);
    if (Object.hasOwn(calculators, calculator)) names.add(calculators[calculator]);
    for (const name of names) chunks[name][1].forEach((needed) => names.add(needed));
    const paths = [campaign, ...[...names].map((name) => chunks[name][0])];
    await Promise.all(paths.map((path) => this.#fetchOnce(path)));
  }

  /** @param {string} path */
  #fetchOnce(path) {
    if (!this.#asked.has(path)) {
      const arrival = this.#get(path)
        .then((response) => response.arrayBuffer())
        .then((content) => this.#arrived.set(path, new Uint8Array(content)), failed);
      this.#asked.set(path, arrival);
    }
    return this.#asked.get(path);
  }

  /**
   * A file for Python, which cannot wait for a promise in the middle of an import.
   * @param {string} path
   * @returns {Uint8Array | undefined} Nothing if it could not be had.
   */
  take(path) {
    const content = this.#arrived.get(path);
    if (this.#arrived.delete(path)) return content;
    this.#tell({ computing: false });
    const request = new XMLHttpRequest();
    request.open("GET", this.#files.root + path, false);
    request.responseType = "arraybuffer";
    request.timeout = PATIENCE_MS;
    try {
      request.send();
    } catch {
      return undefined;
    }
    this.#tell({ computing: true });
    this.alreadyHas([path]);
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  }
}
