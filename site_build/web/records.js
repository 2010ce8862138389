// Keeps the party's records, as text that only Python reads, with undo.
// IndexedDB's transactions, unlike localStorage, let two tabs check before they write.

import { root } from "./place.js";

/**
 * @typedef {object} Held
 * @property {string} revision Changes with the text.
 * @property {string | null} text Null until something is saved.
 * @property {{label: string, text: string | null}[]} undo Newest last.
 * @property {number} exported When they were last exported, or 0.
 */

const UNDO_STEPS = 50;
const UNDO_CHARACTERS = 8e6;
// An owner's campaigns share one origin.
const NAME = `compendium-records:${root.pathname}`;
/** @type {Held} */
const BLANK = { revision: "", text: null, undo: [], exported: 0 };

/** Fires `change` when the records change, in this tab or another. */
export const changes = new EventTarget();
const otherTabs = new BroadcastChannel(NAME);

let held = BLANK;
/** The revision in storage, which is behind `held` after a failed write. */
let stored = "";
let loaded = load();

otherTabs.onmessage = async () => {
  if (unsaved()) return;
  await (loaded = load());
  changes.dispatchEvent(new Event("change"));
};
addEventListener("beforeunload", (event) => {
  if (unsaved()) event.preventDefault();
});

/** The records as they stand. */
export async function current() {
  await loaded;
  return held;
}

/** Whether the last change exists only in this tab's memory. */
export function unsaved() {
  return held.revision !== stored;
}

/**
 * Replace the records, unless they have moved on from the revision that the player saw.
 * @param {string} seen
 * @param {string | null} text
 * @param {string} label What the change was, for the undo button.
 */
export function save(seen, text, label) {
  const undo = [...held.undo, { label, text: held.text }].slice(-UNDO_STEPS);
  let size = undo.reduce((sum, step) => sum + (step.text?.length ?? 0), 0);
  while (size > UNDO_CHARACTERS && undo.length > 1) size -= undo.shift()?.text?.length ?? 0;
  navigator.storage?.persist?.().catch(() => {}); // the bar shows whether it was granted
  return write(seen, { ...held, revision: newRevision(), text, undo });
}

/** @param {string} seen */
export function undo(seen) {
  const text = held.undo.at(-1)?.text ?? null;
  return write(seen, { ...held, revision: newRevision(), text, undo: held.undo.slice(0, -1) });
}

export function noteExport() {
  return write(held.revision, { ...held, exported: Date.now() });
}

function newRevision() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * Run one transaction on what is stored.
 * @param {(found: Held) => Held | void} change Returns what to store, if anything.
 * @param {IDBTransactionMode} mode
 * @returns {Promise<void>}
 */
function transact(change, mode) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("records", mode);
      const store = transaction.objectStore("records");
      const reading = store.get("party");
      reading.onsuccess = () => {
        const next = change(reading.result ?? BLANK);
        if (next) store.put(next, "party");
      };
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {Held} found */
function adopt(found) {
  held = found;
  stored = found.revision;
}

function load() {
  // With storage blocked there is nothing to load, and the first write says so.
  return transact(adopt, "readonly").catch(() => {});
}

/**
 * @param {string} seen
 * @param {Held} next
 */
async function write(seen, next) {
  let clash = seen !== held.revision;
  const wasUnsaved = unsaved();
  try {
    await transact((found) => {
      if (found.revision === stored && !clash) return next;
      clash = true;
      if (!wasUnsaved) adopt(found);
    }, "readwrite");
    if (!clash) {
      adopt(next);
      otherTabs.postMessage("changed");
    }
  } catch {
    if (!clash) held = next; // kept in memory, and the bar offers to export it
  }
  changes.dispatchEvent(new Event("change"));
  if (clash) {
    throw new Error("The records changed in another tab, so that was not done. Check and retry.");
  }
}
