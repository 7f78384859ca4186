// Positions as the policy holds them. This follows play/policy/position.py step for step; the
// reasons are there. Words are their places in the roster.

import { FEWEST_GUESSES } from "treegen.play.policy.position";
import { ALLOWED, AVOIDED, PREFERRED } from "treegen.play.policy.roster";
import { ascending, bitCount, smallest, Splitter } from "./splitting.js";

/**
 * @typedef {object} Position
 * @property {number[]} words
 * @property {number} turns
 * @property {() => number[]} legal Most buckets are won by their own words, and never ask for it.
 * @property {number} code The last row's.
 * @property {boolean} keepsToPreferred
 */

function once(find) {
  let found;
  return () => (found = found ?? find());
}

export class Words {
  constructor(roster, demands, lastResort = 0) {
    this.spellings = roster.words;
    this.weights = roster.weights;
    this.marks = roster.marks;
    this.answerCount = roster.answer_count;
    this.demands = demands;
    this.lastResort = lastResort;
    this.length = [...roster.words[0]].length;
    this.splitter = new Splitter(roster.words);
    this.numbers = new Map(roster.words.map((word, number) => [word, number]));
    this.everything = [...roster.words.keys()];
    this.allowed = this.everything.filter(
      (word) => (this.marks[word] & (ALLOWED | lastResort)) === ALLOWED,
    );
    this.preferred = new WeakMap();
  }

  /** @returns {Position} */
  position(rows, limit) {
    let [words, legal, code] = [this.everything, this.allowed, 0];
    for (const row of rows) {
      const guess = this.numbers.get(row.guess);
      const codes = this.splitter.codes(guess, words);
      code = Splitter.codeOf(row);
      words = words.filter((_, i) => codes[i] === code);
      legal = this.stillLegal(legal, guess, code);
    }
    const usual = words.filter((word) => !(this.marks[word] & this.lastResort));
    return {
      words: usual.length ? usual : words,
      turns: limit - rows.length,
      legal: () => legal,
      code,
      keepsToPreferred: true,
    };
  }

  stillLegal(legal, guess, code) {
    const byPlace = (1 << this.length) - 1;
    const shared =
      (this.demands.keeps_greens ? code & byPlace : 0) |
      (this.demands.reuses_letters ? code & ~byPlace : 0);
    const kept = this.splitter.sharing(guess, shared, legal);
    if (!this.demands.heeds_misses) return kept;
    const codes = this.splitter.codes(guess, kept);
    return kept.filter((_, i) => !(codes[i] & ~code));
  }

  isForced({ turns, code }) {
    const isTrap =
      this.demands.keeps_greens && bitCount(code & ((1 << this.length) - 1)) === this.length - 1;
    return isTrap || turns <= 1;
  }

  /** @returns {Position[]} */
  crowdedBuckets(position, guess) {
    const turns = position.turns - 1;
    return this.splitter.buckets(guess, position.words, turns).map(([code, words]) => {
      const legal = once(() => this.stillLegal(position.legal(), guess, code));
      return { words, turns, legal, code, keepsToPreferred: position.keepsToPreferred };
    });
  }

  likeliest(words) {
    const answers = words.filter((word) => word < this.answerCount);
    return answers.length ? answers : words;
  }

  ownGuesses(words) {
    const own = this.likeliest(words);
    const firstWelcome = own.find((word) => !(this.marks[word] & AVOIDED)) ?? Infinity;
    return own.filter((word) => word < firstWelcome || !(this.marks[word] & AVOIDED));
  }

  guesses(position, cells) {
    const words = this.likeliest(position.words);
    let pool = position.legal();
    if (position.keepsToPreferred && words[0] < this.answerCount) pool = this.preferredAmong(pool);
    const room = Math.max(Math.floor(cells / words.length), FEWEST_GUESSES);
    if (pool.length > room) {
      const imbalance = this.splitter.balance(pool, words).map((balance) => -balance);
      pool = Array.from(Int32Array.from(smallest(imbalance, room)).sort(), (i) => pool[i]);
    }
    const others = this.ownGuesses(words)
      .slice(0, room >> 2)
      .filter((word) => !pool.includes(word));
    return others.length ? pool.concat(others).sort(ascending) : pool;
  }

  // The lookahead asks this again and again of the same words.
  preferredAmong(legal) {
    if (!this.preferred.has(legal))
      this.preferred.set(
        legal,
        legal.filter((word) => this.marks[word] & PREFERRED),
      );
    return this.preferred.get(legal);
  }
}
