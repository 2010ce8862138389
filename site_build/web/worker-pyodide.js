// Starts Pyodide the one way that the browser's worker and the build both use.

/**
 * @param {string} engine The address of the folder that holds Pyodide.
 * @param {object} options More options for `loadPyodide`.
 */
export async function startPyodide(engine, options) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${engine}pyodide.mjs`),
    import(`${engine}pyodide.asm.mjs`),
  ]);
  return loadPyodide({
    indexURL: engine,
    createPyodideModule,
    // No packages, so nothing is ever asked of Pyodide's CDN.
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    packageBaseUrl: engine,
    ...options,
  });
}
