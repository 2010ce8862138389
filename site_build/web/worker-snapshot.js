// Python's memory after its first answer, kept by the browser so that later visits skip the start.
// It is only ever a saving: when storage is full or forbidden, Python starts as usual.

/** Pyodide cannot restore a snapshot of more memory than it starts with. */
const STARTING_MEMORY = 31_457_280;
const BLOCK = 65_536;

/**
 * Two thirds of the memory is zeros: the unused stack in the middle, and the unused heap at the
 * end. Pyodide restores the part in front of the stack, and we put back the part behind it.
 * @typedef {{front: Promise<ArrayBuffer>, putBack: (memory: Int8Array) => Promise<void>}} Snapshot
 */

export class Snapshots {
  #cacheName;
  #front;
  #back;

  /** @param {import("./worker.js").Files} files */
  constructor({ root, manifest }) {
    this.#cacheName = `compendium:${new URL(root).pathname}:snapshot`;
    // The manifest's name changes with the engine, the rules and the house rules.
    this.#front = `${root}${manifest}?front`;
    this.#back = `${root}${manifest}?back`;
  }

  /** @returns {Promise<Snapshot | undefined>} */
  async find() {
    const stored = async (/** @type {string} */ address) =>
      await self.caches?.match(address, { cacheName: this.#cacheName }).catch(() => undefined);
    const [front, back] = await Promise.all([stored(this.#front), stored(this.#back)]);
    // Two tabs that save at once could leave a part each.
    if (!front || front.headers.get("id") !== back?.headers.get("id")) return undefined;
    const behind = back.arrayBuffer();
    const offset = Number(back.headers.get("offset"));
    return {
      front: front.arrayBuffer(),
      putBack: async (memory) => memory.set(new Int8Array(await behind), offset),
    };
  }

  /** @param {{makeMemorySnapshot(): Uint8Array<ArrayBuffer>, _module: {HEAP8: Int8Array}}} pyodide */
  async save(pyodide) {
    if (!self.caches || pyodide._module.HEAP8.length > STARTING_MEMORY) return;
    try {
      const whole = pyodide.makeMemorySnapshot();
      const header = whole.length - pyodide._module.HEAP8.length;
      const { gapStart, gapEnd, end } = usedParts(whole);
      const headers = { id: crypto.randomUUID(), offset: String(gapEnd - header) };
      await this.discard();
      const cache = await caches.open(this.#cacheName);
      await cache.put(this.#front, new Response(whole.subarray(0, gapStart), { headers }));
      await cache.put(this.#back, new Response(whole.subarray(gapEnd, end), { headers }));
    } catch (error) {
      console.info("Python's quick start was not saved.", error);
      await this.discard(); // half of one would only take up room
    }
  }

  async discard() {
    await self.caches?.delete(this.#cacheName).catch(() => {});
  }
}

/**
 * Where the longest run of zeros between two used parts lies, and where the last used part ends.
 * @param {Uint8Array<ArrayBuffer>} memory
 */
function usedParts({ buffer, length }) {
  let [gapStart, gapEnd, end] = [BLOCK, BLOCK, 0];
  for (let start = 0; start < length; start += BLOCK) {
    const size = Math.min(BLOCK, length - start);
    if (isZero(new Uint32Array(buffer, start, size / 4))) continue;
    if (start - end > gapEnd - gapStart) [gapStart, gapEnd] = [end, start];
    end = start + size;
  }
  return { gapStart, gapEnd, end };
}

/** @param {Uint32Array} words */
function isZero(words) {
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return true;
}
