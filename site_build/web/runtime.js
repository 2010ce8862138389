// The page's way to Python: one worker, started when first needed, that outlives page changes.

import { keep } from "./offline.js";
import { root } from "./place.js";

const SECONDS_ALLOWED = 10;
/** A connection can die without closing, and a download then neither ends nor fails. */
const SECONDS_OF_SILENCE = 60;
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
    if (waiting.push({ request, resolve, reject }) === 1) watch();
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
  const files = document.querySelector('meta[name="compendium-runtime"]')?.getAttribute("content");
  return new Worker(new URL("worker.js", import.meta.url), { type: "module", name: files ?? "" });
}

/**
 * Python imports a calculator while the player reaches for its link and the browser draws its page.
 * @param {Event} event
 */
function prepareLinked({ target }) {
  const link = target instanceof Element && target.closest("a[href]");
  const name = link instanceof HTMLAnchorElement && /\/calculators\/([^/]+)\/$/.exec(link.pathname);
  if (name) worker?.postMessage({ calculator: name[1] });
}

/** @param {News} news */
function hear({ progress, downloaded, computing, reply, failure }) {
  if (downloaded) return keep(downloaded.map((path) => root + path));
  if (failure) return fail(failure);
  if (progress !== undefined) listeners.forEach((listener) => listener(progress));
  if (reply !== undefined) settle(JSON.parse(reply));
  watch(computing);
}

/** @param {Reply} reply */
function settle(reply) {
  const question = waiting.shift();
  if (reply.raised) question?.reject(new Error(`${MESSAGES.crash} (${reply.raised})`));
  else question?.resolve(reply);
}

/** Give the worker until its next news. A slow download is no runaway, so each has its own limit. */
function watch(computing = false) {
  clearTimeout(watchdog);
  if (computing) watchdog = setTimeout(() => fail("runaway"), SECONDS_ALLOWED * 1000);
  else if (waiting.length) watchdog = setTimeout(() => fail("download"), SECONDS_OF_SILENCE * 1000);
}

/**
 * Ending the worker is the only way to stop Python without headers that GitHub Pages cannot send,
 * and it leaves nothing half loaded for the next try.
 * @param {Failure} failure
 */
function fail(failure) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  const blamed = failure === "crash" || failure === "runaway" ? 1 : waiting.length;
  for (const { reject } of waiting.splice(0, blamed)) reject(new Error(MESSAGES[failure]));
  for (const { request } of waiting) running().postMessage({ request });
  watch();
}

for (const intent of ["pointerover", "focusin", "click"]) {
  addEventListener(intent, prepareLinked, { capture: true, passive: true });
}
