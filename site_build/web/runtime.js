// The page's way to Python: one worker, started when first needed, that outlives page changes.

/** The site's root. These scripts are published in a folder of `assets/`. */
export const siteRoot = new URL("../../", import.meta.url);

const SECONDS_ALLOWED = 10;
const MESSAGES = {
  download: "The calculator could not be downloaded. Check your connection and try again. " +
    "If the site has just been updated, reload the page.",
  start: "Python could not start in this browser. Try again, or update the browser.",
  crash: "The calculator failed on these inputs.",
  runaway: `The calculation was stopped after ${SECONDS_ALLOWED} seconds. Try smaller numbers.`,
};

/** @typedef {keyof typeof MESSAGES} Failure */
/** @typedef {{calculator?: string} & Record<string, unknown>} Request */
/** @typedef {ReturnType<typeof JSON.parse>} Reply */
/** @typedef {{request: Request, resolve(reply: Reply): void, reject(error: Error): void}} Question */
/**
 * @typedef {object} News One thing that the worker has to tell.
 * @property {number} [progress]
 * @property {string[]} [downloaded]
 * @property {boolean} [computing]
 * @property {string} [reply]
 * @property {Failure} [failure]
 */

const meta = document.querySelector('meta[name="compendium-runtime"]');
const files = JSON.parse(meta?.getAttribute("content") ?? "{}");
/** @type {Question[]} The worker answers in the order asked. */
const waiting = [];
/** @type {Set<(fraction: number) => void>} */
const listeners = new Set();
/** @type {Worker | undefined} */
let worker;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let watchdog;

/**
 * Put a request to the rules. A rejection's message is for the player; asking again retries.
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
export function ask(request) {
  return new Promise((resolve, reject) => {
    waiting.push({ request, resolve, reject });
    running().postMessage({ request });
  });
}

/**
 * Hear how much of Python has loaded, from 0 to 1.
 * @param {(fraction: number) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onProgress(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function running() {
  if (worker) return worker;
  // The head of a page with a calculator starts one long before this module can run.
  worker = /** @type {Worker} */ (Reflect.get(self, "earlyPython") ?? start());
  Reflect.deleteProperty(self, "earlyPython");
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => fail(event.message ? "start" : "download");
  return worker;
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.postMessage({ files });
  return started;
}

/**
 * Python imports the next calculator while the browser fetches and draws its page.
 * @param {MouseEvent} event
 */
function prepareLinked({ target }) {
  const link = target instanceof Element && target.closest("a[href]");
  const name = link instanceof HTMLAnchorElement && /\/calculators\/([^/]+)\/$/.exec(link.pathname);
  if (name) worker?.postMessage({ calculator: name[1] });
}

/** @param {News} news */
function hear({ progress, downloaded, computing, reply, failure }) {
  if (downloaded) return keepOffline(downloaded.map((path) => siteRoot + path));
  if (progress !== undefined) return listeners.forEach((listener) => listener(progress));
  // Only computing counts against the limit: a slow download is no runaway.
  clearTimeout(watchdog);
  if (computing) watchdog = setTimeout(() => fail("runaway"), SECONDS_ALLOWED * 1000);
  if (failure) fail(failure);
  if (reply === undefined) return;
  const answer = JSON.parse(reply);
  const question = waiting.shift();
  if (answer.raised) question?.reject(new Error(`${MESSAGES.crash} (${answer.raised})`));
  else question?.resolve(answer);
}

/** @param {string[]} addresses */
function keepOffline(addresses) {
  import("./offline.js").then((offline) => offline.keep(addresses), () => {});
}

/**
 * Ending the worker is the only way to stop Python without headers that GitHub Pages cannot send,
 * and it leaves nothing half loaded for the next try.
 * @param {Failure} failure
 */
function fail(failure) {
  clearTimeout(watchdog);
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  const blamed = failure === "crash" || failure === "runaway" ? 1 : waiting.length;
  for (const { reject } of waiting.splice(0, blamed)) reject(new Error(MESSAGES[failure]));
  for (const { request } of waiting) running().postMessage({ request });
}

addEventListener("click", prepareLinked, { capture: true });
