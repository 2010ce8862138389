// Runs one Python script in Pyodide under Deno: the order comes on stdin, the result goes to stdout.

/// <reference lib="deno.ns" />

import { fileURLToPath } from "node:url";
import { startPyodide } from "../../web/worker-pyodide.js";

const { engine, library, script, job } = await new Response(Deno.stdin.readable).json();
const pyodide = await startPyodide(engine, {
  indexURL: fileURLToPath(engine),
  stdLibURL: library,
  stdout: console.error,
  jsglobals: {
    /** @param {string} path */
    download: (path) => Deno.readFileSync(path),
    /** @type {(path: string, data: Uint8Array) => void} */
    save: (path, data) => Deno.writeFileSync(path, data),
  },
});
pyodide.runPython(script);
pyodide.globals.set("job", job);
console.log(pyodide.runPython("import json; json.dumps(main(json.loads(job)))"));
