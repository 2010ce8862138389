// Feeds Pyodide its engine and library. Left alone it fetches them only once its scripts have run,
// shows no progress, and waits for ever when a download breaks off.

import { download, failed } from "./worker-downloads.js";
import { startPyodide } from "./worker-pyodide.js";

const SHARE_OF_PROGRESS = 0.9; // the rest is Python starting
const LIBRARY = "library:";

/** @typedef {import("./worker.js").Files} Files */
/** @typedef {import("./worker-snapshot.js").Snapshot} Snapshot */

/** @param {Files} files */
export function downloadEngine({ root, engine }) {
  return download(`${root}${engine}pyodide.asm.wasm`);
}

/**
 * Start Python from nothing.
 * @param {Files} files
 * @param {Promise<Response>} wasm
 * @param {object} jsglobals
 * @param {(fraction: number) => void} onProgress
 */
export async function startAfresh(files, wasm, jsglobals, onProgress) {
  const counted = wasm.then((response) => count(response.clone(), files.size, onProgress));
  const library = download(`${files.root}${files.engine}start.bin`).then(({ body }) =>
    new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer().catch(failed)
  );
  const started = start(files, wasm, library, { jsglobals });
  // An engine that arrived in part fails to compile too, but the download is to blame.
  return (await Promise.all([started.finally(() => counted), counted, library]))[0];
}

/**
 * @param {Files} files
 * @param {Promise<Response>} wasm
 * @param {object} jsglobals
 * @param {Snapshot} snapshot
 */
export function restore(files, wasm, jsglobals, snapshot) {
  const options = { jsglobals, _loadSnapshot: snapshot.front };
  return start(files, wasm, Promise.resolve(new ArrayBuffer(0)), options, snapshot.putBack);
}

/**
 * @param {Files} files
 * @param {Promise<Response>} wasm
 * @param {Promise<ArrayBuffer>} library
 * @param {object} options
 * @param {(memory: Int8Array) => unknown} [prepare]
 */
async function start({ root, engine }, wasm, library, options, prepare) {
  const compiled = WebAssembly.compileStreaming(wasm);
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  /** @type {Promise<never>} */
  const cannotRun = new Promise((_, reject) => {
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const running = compiled.then(async (module) => (
        { module, instance: await WebAssembly.instantiate(module, imports) }
      ));
      running.catch(reject);
      return running;
    };
  });
  /** Of a response, Pyodide reads only this much. @param {unknown} address */
  const fetchForPyodide = (address) =>
    Promise.resolve(String(address) === LIBRARY ? { ok: true, arrayBuffer: () => library } : {});
  Object.assign(self, { fetch: fetchForPyodide });
  try {
    const started = startPyodide(root + engine, {
      stdLibURL: LIBRARY,
      _makeSnapshot: true,
      ...options,
    }, prepare);
    return await Promise.race([started, cannotRun]);
  } finally {
    Object.assign(self, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  }
}

/**
 * @param {Response} response
 * @param {number} size
 * @param {(fraction: number) => void} onProgress
 */
async function count({ body }, size, onProgress) {
  const reader = body?.getReader() ?? failed();
  let bytes = 0;
  let told = -1;
  while (true) {
    const { value } = await reader.read().catch(failed);
    if (!value) return bytes === size || failed();
    bytes += value.length;
    const percent = Math.floor(100 * SHARE_OF_PROGRESS * bytes / size);
    if (percent > told) onProgress((told = percent) / 100);
  }
}
