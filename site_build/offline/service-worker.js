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
 * @property {{scope: string, active: object | null}} registration
 * @property {{claim(): Promise<void>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, hear: (event: FetchEvent & MessageEvent) => void) => void} addEventListener
 */

/**
 * @typedef {object} Site Filled in by the build.
 * @property {string} version
 * @property {number} bytes
 * @property {string[]} shell The home page, the scripts and the styles.
 * @property {string[]} top The names at the top of the site.
 */
const SITE = /** @type {Site} */ ({/* site */});

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
// Campaigns of one owner share an origin, and so its storage.
const CACHE = `compendium:${ROOT.pathname}:files`;
const SNAPSHOT = `compendium:${ROOT.pathname}:snapshot`;
const KEEPS_EVERYTHING = ".keeps-everything";
const HASH_HEADER = "compendium-hash";
/** Only the build's own files: a GM's picture may have such a name, and then change. */
const HASHED = /^(assets\/(?:python\/|(?:rules|data)\/[^/]+\.)?)[0-9a-f]{10,12}(\/|\.\w+$)/;
const PATIENCE_MS = 3000;
const AT_ONCE = 6;
const NOT_SAVED = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Offline</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 15vh auto; padding: 1rem">
<h1>You are offline</h1><p>This page has not been saved on this device. When you are next
connected, “Save for offline” at the foot of any page saves them all.</p>
<p><a href="${ROOT.pathname}">Home page</a></p>`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method === "GET" && isOurs(path)) event.respondWith(serve(event, path));
});

worker.addEventListener("message", (event) => {
  const tell = (/** @type {object} */ reply) => event.ports[0].postMessage(reply);
  const confess = (/** @type {Error} */ error) =>
    clearIfFull(error).finally(() => tell({ error: error.name }));
  event.waitUntil(obey(event.data).then(tell, confess));
});

/**
 * What offline.js asks. Every reply says how things stand.
 * @param {{visited?: string[], save?: Record<string, string>, everything?: boolean}} order
 */
async function obey({ visited = [], save = {}, everything }) {
  const cache = await caches.open(CACHE);
  const paths = visited.map(pathOf).filter(isOurs);
  await each(paths, (path) => keep(cache, path).catch(clearIfFull));
  await each(Object.keys(save), (path) => keep(cache, path, save[path]));
  if (everything) await cache.put(addressOf(KEEPS_EVERYTHING), new Response());
  if (everything === false) await clear();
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
    event.waitUntil(remember(path, response.clone()).catch(clearIfFull));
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

async function install() {
  const cache = await caches.open(CACHE);
  try {
    if (worker.registration.active) await catchUp(cache);
    else await each(SITE.shell, (path) => keep(cache, path));
  } catch (error) {
    if (!await clearIfFull(/** @type {Error} */ (error))) throw error; // empty is up to date
  }
  await worker.skipWaiting();
}

/**
 * Bring the cache up to this version. If the connection drops, the last worker stays in charge of
 * a cache in which every page still has its rules, and the next visit carries on from there.
 * @param {Cache} cache
 */
async function catchUp(cache) {
  const files = await listing();
  const gone = (/** @type {string} */ path) => !Object.hasOwn(files, path);
  const forget = (/** @type {string} */ path) => cache.delete(addressOf(path));
  const had = await savedPaths(cache);
  await each(had.filter((path) => gone(path) && !isHashed(path)), forget);
  // Python's snapshot holds the rules and data of its own version.
  if ((await savedPaths(await caches.open(SNAPSHOT))).some(gone)) await caches.delete(SNAPSHOT);

  const everything = await saved(KEEPS_EVERYTHING);
  const names = new Set([...had, ...SITE.shell].map(withoutHash));
  const wanted = Object.keys(files).filter((path) => everything || names.has(withoutHash(path)));
  for (const batch of [wanted.filter(isHashed), wanted.filter((path) => !isHashed(path))]) {
    await each(batch, (path) => keep(cache, path, files[path]));
  }
  await each((await savedPaths(cache)).filter(gone), forget);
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
  // With no home page, the whole site has been withdrawn.
  if (response.status === 404) await (path ? cache.delete(addressOf(path)) : clear());
  if (response.status !== 200 || response.redirected) return;
  // Stored as it came, a script or the engine keeps the browser's compiled copy of it.
  if (isHashed(path)) return cache.put(addressOf(path), response);
  const headers = {
    "content-type": response.headers.get("content-type") ?? "",
    [HASH_HEADER]: await hashOf(response.clone()),
  };
  await cache.put(addressOf(path), new Response(response.body, { headers }));
}

/**
 * The party's records share this space, so when it runs out we give all of ours back. That also
 * leaves no old page that a new one has failed to replace.
 * @param {Error} error
 * @returns {Promise<boolean>} Whether that was the trouble.
 */
async function clearIfFull(error) {
  if (error.name === "QuotaExceededError") await clear();
  return error.name === "QuotaExceededError";
}

/** File by file: a deleted cache keeps its space while anything refers to it. */
async function clear() {
  const cache = await caches.open(CACHE);
  await Promise.all((await cache.keys()).map((request) => cache.delete(request)));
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

/** A file's one spelling, from the site's root; nothing if it is outside. @param {string} url */
function pathOf(url) {
  if (!url.startsWith(ROOT.href)) return undefined;
  const path = new URL(url).pathname.slice(ROOT.pathname.length);
  try {
    return decodeURIComponent(path).replace(/(^|\/)index\.html$/, "$1");
  } catch {
    return undefined;
  }
}

/**
 * A site at the root of its origin has its owner's other sites below it.
 * @param {string | undefined} path
 * @returns {path is string}
 */
function isOurs(path) {
  return path !== undefined && SITE.top.includes(path.split("/")[0]);
}

/** @param {string} path */
function addressOf(path) {
  return ROOT.href + path.split("/").map(encodeURIComponent).join("/");
}

/** @param {string} path */
function isHashed(path) {
  return HASHED.test(path);
}

/** The same for every version of a file. @param {string} path */
function withoutHash(path) {
  return path.replace(HASHED, "$1$2");
}

/**
 * @param {string[]} paths
 * @param {(path: string) => Promise<unknown>} work
 */
async function each(paths, work) {
  const left = [...paths];
  const lane = async () => {
    try {
      while (left.length) await work(/** @type {string} */ (left.shift()));
    } finally {
      left.length = 0; // a failure stops the other lanes too
    }
  };
  const lanes = Array.from({ length: AT_ONCE }, lane);
  await Promise.allSettled(lanes); // so that nothing is still being stored when a failure is heard
  await Promise.all(lanes);
}
