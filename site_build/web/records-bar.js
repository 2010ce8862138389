// Undo, export and import, under every calculator that uses the party's records.

import * as records from "./records.js";
import { ask } from "./runtime.js";

const LARGEST_FILE = 20e6;

/**
 * Hand the player some text as a file.
 * @param {string} filename
 * @param {string} text
 */
export function download(filename, text) {
  const link = document.createElement("a");
  // Without a byte order mark, Excel reads a CSV in the system's code page.
  link.href = URL.createObjectURL(new Blob([filename.endsWith(".csv") ? "\ufeff" : "", text]));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
function exportText(text) {
  download(`records-${new Date().toISOString().slice(0, 10)}.json`, text);
}

export class RecordsBar {
  element = document.createElement("div");
  #seen = "";

  /** @param {(work: Promise<object | void> | void) => void} perform Sees a command through. */
  constructor(perform) {
    this.element.className = "calc-records";
    this.element.innerHTML = `
      <p class="calc-note warning" role="alert" hidden>This browser would not save the last change:
        its storage is full or blocked. Export the records before you close this tab.</p>
      <button type="button" data-records="undo" hidden></button>
      <details><summary></summary><p></p>
        <div class="calc-buttons">
          <button type="button" data-records="export">Export</button>
          <button type="button" data-records="import">Import</button>
          <button type="button" data-records="clear">Export and start afresh</button>
        </div>
        <input type="file" accept=".json,application/json" aria-label="Records file" hidden>
      </details>`;
    const picker = /** @type {HTMLInputElement} */ (this.#part("input"));
    /** @type {Record<string, () => Promise<void> | void>} */
    const commands = {
      undo: () => records.undo(this.#seen),
      export: () => this.#export(),
      import: () => picker.click(),
      clear: () => this.#export().then(() => records.save(this.#seen, null, "Start afresh")),
    };
    for (const [name, command] of Object.entries(commands)) {
      this.#part(`[data-records=${name}]`).onclick = () => perform(command());
    }
    picker.onchange = () => perform(this.#import(picker));
  }

  /** @param {records.Held} held */
  async show(held) {
    this.#seen = held.revision;
    const undo = this.#part("[data-records=undo]");
    undo.hidden = !held.undo.length;
    undo.textContent = `Undo: ${held.undo.at(-1)?.label}`;
    this.#part("[role=alert]").hidden = !records.unsaved();
    if (records.unsaved()) this.#part("details").setAttribute("open", "");
    for (const name of ["export", "clear"]) {
      this.#part(`[data-records=${name}]`).hidden = held.text === null;
    }
    const when = held.exported
      ? `last exported ${new Date(held.exported).toLocaleDateString()}`
      : "never exported";
    this.#part("summary").textContent = `Records: ${held.text === null ? "none saved" : when}`;
    this.#part("details p").textContent = await navigator.storage?.persisted?.()
      ? "They live in this browser only. Export them to back them up or to pass them on."
      : "They live in this browser only, which may clear them. Export them after each session.";
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }

  async #export() {
    const { text } = await records.current();
    if (text === null) return;
    exportText(text);
    await records.noteExport();
  }

  /** @param {HTMLInputElement} picker */
  async #import(picker) {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    if (file.size > LARGEST_FILE) {
      throw new Error("That file is too large to be a party's records.");
    }
    const reply = await ask({ import: await file.text() });
    if (reply.refused) throw new Error(`${reply.refused} Nothing was imported.`);
    await records.save(this.#seen, reply.records, reply.label);
    return reply;
  }
}
