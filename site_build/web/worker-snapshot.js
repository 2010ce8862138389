// Python's memory after its first answer, kept by the browser so that the next visit skips the start.
// It is only ever a saving: when storage is full or forbidden, Python starts as usual.

/** Pyodide cannot restore a snapshot into less memory than it was made from. */
const STARTING_MEMORY = 31_457_280;

export class Snapshots {
  #cacheName;
  #address;

  /** @param {import("./worker.js").Files} files */
  constructor({ root, manifest }) {
    this.#cacheName = `compendium:${new URL(root).pathname}:snapshot`;
    // The manifest's name changes with the engine, the rules and the house rules.
    this.#address = root + manifest;
  }

  async find() {
    try {
      return await caches.match(this.#address, { cacheName: this.#cacheName });
    } catch {
      return undefined;
    }
  }

  /** @param {{makeMemorySnapshot(): Uint8Array<ArrayBuffer>, _module: {HEAP8: Int8Array}}} pyodide */
  async save(pyodide) {
    if (pyodide._module.HEAP8.length > STARTING_MEMORY) return;
    try {
      const snapshot = new Response(withoutUnusedEnd(pyodide.makeMemorySnapshot()));
      await this.discard();
      await (await caches.open(this.#cacheName)).put(this.#address, snapshot);
    } catch (error) {
      console.info("Python's quick start was not saved.", error);
    }
  }

  async discard() {
    await self.caches?.delete(this.#cacheName).catch(() => {});
  }
}

/** @param {Uint8Array<ArrayBuffer>} memory */
function withoutUnusedEnd(memory) {
  const words = new Uint32Array(memory.buffer);
  let end = words.length;
  while (words[end - 1] === 0) end--;
  return memory.subarray(0, end * 4);
}
