// Finds pages by title or alias, forgiving accents, punctuation and small typos.

import { Spelling, within, wordsOf } from "./search-words.js";

/** @typedef {[address: string, title: string, ...aliases: string[]]} Row */
/** @typedef {{row: Row, name: string, words: string[], joined: string}} Name */

export class Names {
  /** @param {Row[]} rows */
  constructor(rows) {
    /** @type {Name[]} */
    this.names = rows.flatMap((row) =>
      row.slice(1).map((name) => {
        const words = wordsOf(name);
        return { row, name, words, joined: words.join("") };
      })
    );
    this.spelling = new Spelling(this.names.flatMap((name) => name.words));
  }

  /**
   * Names that match, best first: the whole name, its start, its words, then the same with typos.
   * @param {string} query
   * @returns {{address: string, title: string, alias: string, typo: boolean}[]}
   */
  find(query) {
    const typed = wordsOf(query);
    if (!typed.length) return [];
    const joined = typed.join("");
    const meant = typed.map((word) => new Set(this.spelling.near(word)));
    /** @param {Name} name */
    const rank = (name) => {
      if (name.joined === joined) return 0;
      if (name.joined.startsWith(joined)) return 1;
      /** @param {string} word */
      const begun = (word) => name.words.some((own) => own.startsWith(word));
      if (typed.every(begun)) return 2;
      if (joined.length > 4 && /\d/.test(joined) && name.joined.includes(joined)) return 2;
      const close = typed.every((word, at) =>
        begun(word) || name.words.some((own) => meant[at].has(own))
      );
      return close || (joined.length >= 7 && within(joined, name.joined, 1)) ? 3 : -1;
    };
    const seen = new Set();
    return this.names.map((name) => ({ name, rank: rank(name) }))
      .filter((match) => match.rank >= 0)
      .sort((a, b) => a.rank - b.rank || a.name.joined.length - b.name.joined.length)
      .filter(({ name }) => !seen.has(name.row) && seen.add(name.row))
      .map(({ name: { row: [address, title], name }, rank }) => (
        { address, title, alias: name === title ? "" : name, typo: rank === 3 }
      ));
  }
}
