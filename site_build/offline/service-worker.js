// Keeps what a player has visited, or the whole site, for use with no connection.
//
// A page names its scripts and rules by their content hash, so it can only ever meet the rules that
// it was built with. Those files come from the cache; all else comes from the network when it can.
// This is a classic script, as not every browser that we support runs a module here.

// TypeScript's own names for these clash with a page's, and all our scripts are checked together.
/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} Lasting */
/** @typedef {Lasting & {request: Request, respondWith(reply: Promise<Response>): void}} FetchEvent */
/**
 * @typedef {object} WorkerScope
 * @property {{scope: string}} registration
 * @property {{claim(): Promise<void>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, hear: (event: FetchEvent & MessageEvent) => void) => void} addEventListener
 */

/** Filled in by the build. `shell` is the home page, the scripts and the styles. */
const SITE = /** @type {{version: string, bytes: number, shell: string[]}} */ ({/* site */});

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
// Campaigns of one owner share an origin, and so its storage.
const CACHE = `compendium:${ROOT.pathname}:files`;
const KEEPS_EVERYTHING = ".keeps-everything";
const HASH_HEADER = "compendium-hash";
const HASH_IN_NAME = /\b[0-9a-f]{8,}\b/;
const PATIENCE_MS = 3000;
const AT_ONCE = 6;
const NOT_SAVED = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Offline</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 15vh auto; padding: 1rem">
<h1>You are offline</h1><p>This page has not been saved on this device. When you are next
connected, “Save for offline” at the foot of any page saves them all.</p>
<p><a href="${ROOT.pathname}">Home page</a></p>`;

worker.addEventListener("install", (event) => event.waitUntil(catchUp()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method === "GET" && path !== undefined) event.respondWith(serve(event, path));
});

worker.addEventListener("message", (event) => {
  const tell = (/** @type {object} */ reply) => event.ports[0].postMessage(reply);
  event.waitUntil(obey(event.data).then(tell, (error) => tell({ error: error.name })));
});

/**
 * What offline.js asks. Every reply says how things stand.
 * @param {{visited?: string[], save?: Record<string, string>, everything?: boolean}} order
 */
async function obey({ visited = [], save = {}, everything }) {
  const cache = await caches.open(CACHE);
  const paths = visited.map(pathOf).filter((path) => path !== undefined);
  await each(paths, (path) => keep(cache, path).catch(() => {}));
  await each(Object.keys(save), (path) => keep(cache, path, save[path]));
  if (everything) await cache.put(addressOf(KEEPS_EVERYTHING), new Response());
  if (everything === false) await caches.delete(CACHE);
  return { bytes: SITE.bytes, everything: Boolean(await saved(KEEPS_EVERYTHING)) };
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function serve(event, path) {
  const { request } = event;
  const kept = saved(path);
  if (isHashed(path) && await kept) return /** @type {Response} */ (await kept);
  // GitHub Pages lets a browser reuse a page for ten minutes, by when its rules may be gone.
  const fresh = fetch(request, isHashed(path) ? {} : { cache: "no-cache" }).then((response) => {
    event.waitUntil(remember(path, response.clone()).catch(() => {}));
    return response;
  });
  event.waitUntil(fresh.catch(() => {}));
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  try {
    const response = await Promise.race([fresh, slow.then(async () => await kept ?? fresh)]);
    return response.status >= 429 ? await kept ?? response : response;
  } catch {
    const headers = { "content-type": "text/html" };
    const notSaved = () => new Response(NOT_SAVED, { status: 503, headers });
    return await kept ?? (request.mode === "navigate" ? notSaved() : Response.error());
  }
}

/**
 * Bring the cache up to this version. If the connection drops, the last worker stays in charge of
 * a cache in which every page still has its rules, and the next visit carries on from there.
 */
async function catchUp() {
  const cache = await caches.open(CACHE);
  const had = await savedPaths(cache);
  if (had.length) {
    const files = await listing();
    const withdrawn = had.filter((path) => !isHashed(path) && !Object.hasOwn(files, path));
    await each(withdrawn, (path) => cache.delete(addressOf(path)));
    const everything = await saved(KEEPS_EVERYTHING);
    const names = new Set([...had, ...SITE.shell].map(withoutHash));
    const wanted = Object.keys(files).filter((path) => everything || names.has(withoutHash(path)));
    for (const batch of [wanted.filter(isHashed), wanted.filter((path) => !isHashed(path))]) {
      await each(batch, (path) => keep(cache, path, files[path]).catch(startAfreshIfFull));
    }
  } else {
    await each(SITE.shell, (path) => keep(cache, path).catch(startAfreshIfFull));
  }
  await worker.skipWaiting();
}

/** With no room for the new version, the old must still go. @param {Error} error */
async function startAfreshIfFull(error) {
  if (error.name === "QuotaExceededError") await caches.delete(CACHE);
  throw error;
}

async function takeOver() {
  await worker.clients.claim();
  const cache = await caches.open(CACHE);
  const hashed = (await savedPaths(cache)).filter(isHashed);
  if (hashed.every((path) => SITE.shell.includes(path))) return;
  const files = await listing();
  const unused = hashed.filter((path) => !Object.hasOwn(files, path));
  await each(unused, (path) => cache.delete(addressOf(path)));
  // Python's snapshot holds the rules and data of its own version.
  if (unused.some((path) => path.startsWith("assets/rules/"))) await dropOldSnapshot(files);
}

/** @param {Record<string, string>} files */
async function dropOldSnapshot(files) {
  const name = `compendium:${ROOT.pathname}:snapshot`;
  const [manifest] = await savedPaths(await caches.open(name));
  if (!Object.hasOwn(files, manifest)) await caches.delete(name);
}

/** @returns {Promise<Record<string, string>>} Every file of this version, with its hash. */
async function listing() {
  const response = await fetch(addressOf("offline.json"), { cache: "no-cache" });
  if (await hashOf(response.clone()) !== SITE.version) throw new Error("The site has changed.");
  return response.json();
}

/**
 * Download a file unless it is saved already, with this hash if one is given.
 * @param {Cache} cache
 * @param {string} path
 * @param {string} [hash]
 */
async function keep(cache, path, hash) {
  const kept = await cache.match(addressOf(path));
  if (kept && (!hash || isHashed(path) || kept.headers.get(HASH_HEADER) === hash)) return;
  const response = await fetch(addressOf(path), isHashed(path) ? {} : { cache: "no-cache" });
  await remember(path, response);
  if (!response.ok && response.status !== 404) throw new Error(`${path}: ${response.status}`);
}

/**
 * @param {string} path
 * @param {Response} response
 */
async function remember(path, response) {
  const cache = await caches.open(CACHE);
  if (response.status === 404) await cache.delete(addressOf(path));
  if (response.status !== 200 || response.redirected || path === "offline.json") return;
  // Stored as it came, a script or the engine keeps the browser's compiled copy of it.
  if (isHashed(path)) return cache.put(addressOf(path), response);
  const headers = {
    "content-type": response.headers.get("content-type") ?? "",
    [HASH_HEADER]: await hashOf(response.clone()),
  };
  await cache.put(addressOf(path), new Response(response.body, { headers }));
}

/** @param {string} path */
function saved(path) {
  const options = { cacheName: CACHE, ignoreVary: true };
  return caches.match(addressOf(path), options).catch(() => undefined);
}

/** @param {Cache} cache */
async function savedPaths(cache) {
  const paths = (await cache.keys()).map((request) => pathOf(request.url) ?? "");
  return paths.filter((path) => path !== KEEPS_EVERYTHING);
}

/** @param {Response} response */
async function hashOf(response) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()));
  return [...hash.subarray(0, 6)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A file's one spelling, from the site's root; nothing if it is not ours. @param {string} url */
function pathOf(url) {
  if (!url.startsWith(ROOT.href)) return undefined;
  const path = new URL(url).pathname.slice(ROOT.pathname.length);
  try {
    return decodeURIComponent(path).replace(/(^|\/)index\.html$/, "$1");
  } catch {
    return undefined;
  }
}

/** @param {string} path */
function addressOf(path) {
  return ROOT.href + path.split("/").map(encodeURIComponent).join("/");
}

/** @param {string} path */
function isHashed(path) {
  return path.startsWith("assets/") && HASH_IN_NAME.test(path);
}

/** The same for every version of a file. @param {string} path */
function withoutHash(path) {
  return isHashed(path) ? path.replace(HASH_IN_NAME, "") : path;
}

/**
 * @param {string[]} paths
 * @param {(path: string) => Promise<unknown>} work
 */
async function each(paths, work) {
  const left = paths.values();
  const lane = async () => {
    for (const path of left) await work(path);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}
