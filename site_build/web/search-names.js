// Finds pages by title or alias, forgiving accents, punctuation and small typos.

/** @typedef {[address: string, title: string, ...aliases: string[]]} Row */
/** @typedef {{row: Row, name: string, words: string[], joined: string}} Name */

/**
 * The words of a text, as plain lower-case letters and digits: `Twi’lek` gives `twilek`.
 * @param {string} text
 */
export function wordsOf(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’ʼ]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Whether at most `edits` letters added, dropped, changed or swapped turn one word into the other.
 * @param {string} one
 * @param {string} other
 * @param {number} edits
 * @returns {boolean}
 */
function within(one, other, edits) {
  if (one === other) return true;
  if (edits === 0 || Math.abs(one.length - other.length) > edits) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  const swapped = one[same] === other[same + 1] && one[same + 1] === other[same];
  return [[1, 1], [1, 0], [0, 1], ...swapped ? [[2, 2]] : []].some(([a, b]) =>
    within(one.slice(same + a), other.slice(same + b), edits - 1)
  );
}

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
    this.words = [...new Set(this.names.flatMap((name) => name.words))];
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
    const meant = typed.map((word) => new Set(this.near(word)));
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

  /**
   * The query with its typos put right from the names, or nothing if it has none.
   * @param {string} query
   */
  corrected(query) {
    const typed = wordsOf(query);
    const meant = typed.map((word) =>
      this.words.some((own) => own.startsWith(word)) ? word : this.near(word)[0] ?? word
    ).join(" ");
    return meant === typed.join(" ") ? "" : meant;
  }

  /**
   * The words of names that a word could be a typo for. Short words and numbers get no slack.
   * @param {string} word
   */
  near(word) {
    if (word.length < 4 || /^\d+$/.test(word)) return [];
    const close = this.words.filter((own) => within(word, own, 1));
    return close.length || word.length < 7
      ? close
      : this.words.filter((own) => within(word, own, 2));
  }
}
