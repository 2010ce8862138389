// The page's side of working offline: it starts the service worker, and draws the button.

import { root } from "./place.js";

/** The page and its calculator go first. */
const DELAY_MS = 700;
const BATCH = 24;

/** @typedef {{bytes: number, everything: boolean}} Standing */

const status = Object.assign(document.createElement("span"), { role: "status" });
const button = Object.assign(document.createElement("button"), { type: "button" });
/** @type {Promise<Standing> | undefined} */
let started;

/** Call once, as the visit begins. */
export async function mount() {
  if (await keep([location.href])) {
    document.getElementById("offline")?.replaceChildren(button, " ", status);
  }
}

/**
 * Keep files that the service worker may not have seen go by, as on a first visit.
 * @param {string[]} visited
 * @returns {Promise<boolean>} False in a preview, which has no app manifest, or in private browsing.
 */
export async function keep(visited) {
  if (!navigator.serviceWorker || !document.querySelector('link[rel="manifest"]')) return false;
  started ??= start();
  return await started.then(() => order({ visited })).then(() => true, () => false);
}

async function start() {
  do await new Promise((resolve) => setTimeout(resolve, DELAY_MS)); while (
    document.querySelector('form[data-state="loading"]')
  );
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", root));
  // A browser looks for a redeploy only on a full page load, and an app may stay open for weeks.
  const lookForRedeploy = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForRedeploy);
  addEventListener("online", lookForRedeploy);
  // The last worker did not know of a page that is new in this version.
  navigator.serviceWorker.addEventListener("controllerchange", () => keep([location.href]));
  new PerformanceObserver((list) => {
    const entries = /** @type {PerformanceResourceTiming[]} */ (list.getEntries());
    const unseen = entries.filter((entry) => !entry.workerStart).map((entry) => entry.name);
    if (unseen.length) keep(unseen);
  }).observe({ type: "resource", buffered: true });
  return show(await order({}));
}

/**
 * @param {object} message
 * @returns {Promise<Standing>}
 */
async function order(message) {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage(message, [port2]);
  const { data } = await new Promise((resolve) => port1.onmessage = resolve);
  if (data.error) throw new DOMException("The service worker failed.", data.error);
  return data;
}

/** @param {Standing} standing */
function show(standing) {
  const size = `${Math.ceil(standing.bytes / 1e6).toLocaleString("en")} MB`;
  button.textContent = standing.everything ? "Remove offline copy" : `Save for offline (${size})`;
  status.textContent = standing.everything ? "The whole site is saved on this device." : "";
  button.onclick = async () => {
    button.disabled = true;
    try {
      show(standing.everything ? await order({ everything: false }) : await saveEverything());
    } catch (error) {
      status.textContent = error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This device has no room for the whole site."
        : "The download broke off. Press again to carry on.";
    }
    button.disabled = false;
  };
  return standing;
}

/** In batches, as a browser ends a service worker that is busy for long with one message. */
async function saveEverything() {
  navigator.storage?.persist?.();
  status.textContent = "Saving…";
  const listing = await fetch(new URL("offline.json", root), { cache: "no-cache" });
  const files = Object.entries(await listing.json());
  const progress = Object.assign(document.createElement("progress"), { max: files.length });
  progress.ariaLabel = "Files saved";
  status.append(" ", progress);
  for (let done = 0; done < files.length; done += BATCH) {
    progress.value = done;
    await order({ save: Object.fromEntries(files.slice(done, done + BATCH)) });
  }
  return order({ everything: true });
}
