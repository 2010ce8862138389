// Compares words, forgiving accents, punctuation and small typos.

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
export function within(one, other, edits) {
  if (one === other) return true;
  if (edits === 0 || Math.abs(one.length - other.length) > edits) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  const swapped = one[same] === other[same + 1] && one[same + 1] === other[same];
  return [[1, 1], [1, 0], [0, 1], ...swapped ? [[2, 2]] : []].some(([a, b]) =>
    within(one.slice(same + a), other.slice(same + b), edits - 1)
  );
}

/** The words that a typo may have been meant for. */
export class Spelling {
  /** @param {string[]} words Of two that are as close to a typo, the earlier is chosen. */
  constructor(words) {
    this.words = [...new Set(words)];
  }

  /**
   * The query with its typos put right, or nothing if it has none.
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
   * The words that a word could be a typo for. Short words and numbers get no slack.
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
