// Starts Pyodide the one way that the browser's worker and the build both use.

/** @param {string} engine The address of the folder that holds Pyodide. */
export function importScriptsOf(engine) {
  return Promise.all([import(`${engine}pyodide.mjs`), import(`${engine}pyodide.asm.mjs`)])
    .catch((cause) => Promise.reject(new DownloadError("Pyodide's scripts", { cause })));
}

/**
 * @param {string} engine
 * @param {object} options More options for `loadPyodide`.
 * @param {(memory: Int8Array) => unknown} [prepare] Has the engine's memory before Python does.
 */
export async function startPyodide(engine, options, prepare) {
  const [{ loadPyodide }, { default: createModule }] = await importScriptsOf(engine);
  return loadPyodide({
    indexURL: engine,
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      await prepare?.(module.HEAP8);
      return module;
    },
    // No packages, so nothing is ever asked of Pyodide's CDN.
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    packageBaseUrl: engine,
    ...options,
  });
}

export class DownloadError extends Error {}
