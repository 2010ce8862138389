// Runs Python off the page's thread, and answers runtime.js's requests in the order they came.

import { Downloads, failed } from "./worker-downloads.js";
import { downloadEngine, restore, startAfresh } from "./worker-engine.js";
import { DownloadError, importScriptsOf } from "./worker-pyodide.js";
import { Snapshots } from "./worker-snapshot.js";

/** @typedef {{root: string, manifest: string, engine: string, size: number}} Files */
/** @typedef {import("./runtime.js").News} News */

const IDLE_MS = 500;
/** A rehearsal would hold up the next key of someone who types slowly. */
const PAUSE_IN_TYPING_MS = 1500;
const ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "start.bin"];

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Python {
  #files;
  #downloads;
  #snapshots;
  #started;
  /** Settles once it is known what need not be downloaded. */
  #planned;
  /** @type {Promise<unknown>} */
  #queue;
  /** The calculator of the last link that the player reached for. */
  #linked = "";
  /** The calculators that have been worked once, and so are quick. */
  #worked = new Set();
  #answered = "";
  #answering = false;
  #rehearsing = false;
  /** The first answer took files, such as a saved ship's rules, that the next visit can be spared. */
  #needsSnapshot = false;
  #reported = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idle;

  /** @param {Files} files */
  constructor(files) {
    // These take longest, so they go first.
    const wasm = downloadEngine(files);
    importScriptsOf(files.root + files.engine);
    this.#files = files;
    this.#downloads = new Downloads(files);
    this.#snapshots = new Snapshots(files);
    const found = this.#snapshots.find();
    this.#started = found.then((snapshot) => this.#start(wasm, snapshot));
    this.#planned = found.then((snapshot) => snapshot && this.#started.catch(() => {}));
    this.#queue = this.#started.then(
      () => tell({ progress: 1 }),
      (error) => this.#fail(error, "start"),
    );
  }

  /** @param {import("./runtime.js").Request} request */
  ask(request) {
    this.#stopIdling();
    const fetched = this.#planned.then(() => this.#downloads.fetchAhead(request.calculator));
    const turn = Promise.allSettled([this.#queue, fetched]);
    this.#queue = turn.then(() => fetched).then(() => this.#answer(request))
      .catch((error) => this.#fail(error, "crash"));
  }

  /**
   * Get ready for a calculator that is about to be asked. A failure is left for its request to meet.
   * @param {string} calculator
   */
  prepare(calculator) {
    const fetched = this.#planned.then(() => this.#downloads.fetchAhead(calculator));
    this.#linked = calculator;
    // Outside the queue, so that no answer waits for the download of a link merely passed over.
    Promise.all([this.#started, fetched, this.#queue]).then(([{ rules }]) => {
      if (this.#linked === calculator) this.#rehearse(rules, calculator);
    }, () => {});
  }

  /**
   * @param {Promise<Response>} wasm
   * @param {import("./worker-snapshot.js").Snapshot} [snapshot]
   */
  async #start(wasm, snapshot) {
    const js = { download: (/** @type {string} */ path) => this.#fileForPython(path) };
    if (snapshot) {
      try {
        const pyodide = await restore(this.#files, wasm, js, snapshot);
        const rules = pyodide.pyimport("compendium");
        this.#downloads.alreadyHas(JSON.parse(rules.wake()));
        return { pyodide, rules };
      } catch (error) {
        if (error instanceof DownloadError) throw error;
        await this.#snapshots.discard();
        wasm = downloadEngine(this.#files); // the first has been read
      }
    }
    this.#downloads.fetchAhead().catch(() => {}); // the first request will report a failure
    const pyodide = await startAfresh(this.#files, wasm, js, (progress) => tell({ progress }));
    const rules = pyodide.pyimport("compendium");
    rules.install(JSON.stringify(await this.#downloads.manifest));
    return { pyodide, rules };
  }

  /** @param {string} path */
  #fileForPython(path) {
    this.#needsSnapshot ||= !this.#worked.size;
    const ready = this.#downloads.take(path);
    if (ready || this.#rehearsing) return ready; // a guess must not hold Python up
    if (this.#answering) tell({ computing: false });
    const content = this.#downloads.fetchNow(path);
    if (this.#answering) tell({ computing: true });
    return content;
  }

  /** @param {import("./runtime.js").Request} request */
  async #answer(request) {
    const { rules } = await this.#started;
    tell({ computing: this.#answering = true });
    tell({ reply: rules.answer(JSON.stringify(request)) ?? failed() });
    this.#answering = false;
    const { calculator = "" } = request;
    const pause = calculator === this.#answered ? PAUSE_IN_TYPING_MS : 0;
    this.#worked.add(this.#answered = calculator);
    this.#reportDownloads();
    this.#stopIdling();
    this.#idle = setTimeout(() => this.#useIdleTime(calculator, pause).catch(() => {}), IDLE_MS);
  }

  #stopIdling() {
    clearTimeout(this.#idle);
    this.#idle = undefined;
  }

  /**
   * Save the snapshot, then rehearse the calculators likely to come next, until one is asked.
   * @param {string} calculator
   * @param {number} pause Milliseconds between the two.
   */
  async #useIdleTime(calculator, pause) {
    const idle = this.#idle;
    const { pyodide, rules } = await this.#started;
    if (this.#needsSnapshot) {
      this.#needsSnapshot = false;
      await this.#snapshots.save(pyodide);
    }
    await sleep(pause);
    for (const next of await this.#downloads.likelyAfter(calculator)) {
      if (idle === this.#idle) await this.#downloads.fetchAhead(next);
      await sleep(0); // lets a waiting request in
      if (idle !== this.#idle) return;
      this.#rehearse(rules, next);
    }
    this.#reportDownloads();
  }

  /**
   * @param {{rehearse(calculator: string): void}} rules
   * @param {string} calculator
   */
  #rehearse(rules, calculator) {
    if (this.#worked.has(calculator)) return;
    this.#worked.add(calculator);
    this.#rehearsing = true;
    rules.rehearse(calculator);
    this.#rehearsing = false;
  }

  /** So that they can be kept for offline use. */
  #reportDownloads() {
    const { manifest, engine } = this.#files;
    const paths = [manifest, ...ENGINE.map((name) => engine + name), ...this.#downloads.paths];
    if (paths.length > this.#reported) tell({ downloaded: paths.slice(this.#reported) });
    this.#reported = paths.length;
  }

  /**
   * @param {unknown} error
   * @param {"start" | "crash"} otherwise
   */
  async #fail(error, otherwise) {
    if (error instanceof DownloadError) return tell({ failure: "download" });
    console.error(error);
    await this.#snapshots.discard(); // in case it is the cause
    tell({ failure: otherwise });
  }
}

// The files come in the worker's name, as a message would wait for the page's first layout.
const root = new URL("../../", import.meta.url).href;
const python = new Python({ ...JSON.parse(self.name), root });
self.addEventListener("message", (event) => {
  const { calculator, request } = /** @type {MessageEvent} */ (event).data;
  if (calculator) python.prepare(calculator);
  else python.ask(request);
});
// Downloads run side by side, and only the first to fail needs reporting.
self.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof DownloadError) event.preventDefault();
});
