// Runs Python off the page's thread, and answers runtime.js's requests in the order they came.

import { DownloadError, Downloads } from "./worker-downloads.js";
import { startPyodide } from "./worker-pyodide.js";
import { Snapshots } from "./worker-snapshot.js";

/** @typedef {{root: string, manifest: string, engine: string, size: number}} Files */
/** @typedef {Awaited<ReturnType<typeof start>>} Python */

const IDLE_BEFORE_SNAPSHOT_MS = 400;
const EMPTY = "data:,";

/** @type {Downloads} */
let downloads;
/** @type {Snapshots} */
let snapshots;
/** @type {Promise<Python>} */
let python;
/** @type {Promise<unknown>} Settles once it is known what need not be downloaded. */
let planned;
/** @type {Promise<unknown>} */
let queue;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;

self.addEventListener("message", (event) => {
  const { files, request } = /** @type {MessageEvent} */ (event).data;
  if (files) {
    downloads = new Downloads(files, (news) => postMessage(news));
    snapshots = new Snapshots(files);
    const snapshot = snapshots.find();
    python = start(files, snapshot);
    planned = snapshot.then((found) => found && python);
    queue = python.catch((error) => report(error, "start"));
  } else {
    const fetched = planned.then(() => downloads.fetchAhead(request.calculator));
    queue = Promise.all([python, fetched, queue])
      .then(([started]) => answer(started, request))
      .catch((error) => report(error, "crash"));
  }
});

/**
 * @param {Files} files
 * @param {Promise<Response | undefined>} found
 */
async function start({ root, engine }, found) {
  /** @param {object} options */
  const boot = (options) =>
    downloads.duringStart(() =>
      startPyodide(root + engine, {
        jsglobals: { download: (/** @type {string} */ path) => downloads.take(path) },
        ...options,
      })
    );

  const snapshot = await found;
  if (snapshot) {
    try {
      const pyodide = await boot({ _loadSnapshot: snapshot.arrayBuffer(), stdLibURL: EMPTY });
      const rules = pyodide.pyimport("compendium");
      downloads.alreadyHas(JSON.parse(rules.wake()));
      postMessage({ progress: 1 });
      return { pyodide, rules, saved: true };
    } catch (error) {
      if (error instanceof DownloadError) throw error;
      await snapshots.discard();
    }
  }
  downloads.fetchAhead().catch(() => {}); // a request that needs it will report the failure
  const pyodide = await boot({ _makeSnapshot: true, stdLibURL: downloads.startingLibrary() });
  const rules = pyodide.pyimport("compendium");
  rules.install(JSON.stringify(await downloads.manifest));
  postMessage({ progress: 1 });
  return { pyodide, rules, saved: false };
}

/**
 * @param {Python} started
 * @param {object} request
 */
function answer(started, request) {
  clearTimeout(idle);
  postMessage({ computing: true });
  const reply = started.rules.answer(JSON.stringify(request));
  if (reply === undefined) throw new DownloadError();
  postMessage({ reply });
  if (started.saved) return;
  idle = setTimeout(() => {
    started.saved = true;
    snapshots.save(started.pyodide);
  }, IDLE_BEFORE_SNAPSHOT_MS);
}

/**
 * @param {unknown} error
 * @param {"start" | "crash"} otherwise
 */
async function report(error, otherwise) {
  if (error instanceof DownloadError) return postMessage({ failure: "download" });
  console.error(error);
  await snapshots.discard(); // in case it is the cause
  postMessage({ failure: otherwise });
}
