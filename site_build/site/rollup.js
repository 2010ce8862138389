// Runs Rollup under Deno: the modules come on stdin, and the scripts go to stdout.

/// <reference lib="deno.ns" />

const { rollup } = await import(Deno.args[0]);
const { entries, modules } = await new Response(Deno.stdin.readable).json();
const bundle = await rollup({
  input: entries,
  preserveEntrySignatures: "allow-extension", // what every page has stays in main.js
  plugins: [{
    name: "modules",
    resolveId: (/** @type {string} */ name) => name.replace("./", ""),
    load: (/** @type {string} */ name) => modules[name],
  }],
});
/** @type {{output: {fileName: string, code: string}[]}} */
const { output } = await bundle.generate({ chunkFileNames: "[name].js" });
console.log(JSON.stringify(Object.fromEntries(output.map((each) => [each.fileName, each.code]))));
