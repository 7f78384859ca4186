// The mean number of guesses from a position, estimated by playing the policy's quickest-looking
// guess against every word. As in a review, a game may run past the limit.

import { GROWTH, HALF_GROWTH_AT, ONE_GUESS } from "treegen.play.policy.policy";

const PROBES = 100; // How many words that cannot win are considered for a guess.

// What the policy reckons that a bucket takes.
const usualGuesses = (size) =>
  2 + ((GROWTH / ONE_GUESS) * (size - 2)) / (size - 2 + HALF_GROWTH_AT);

export class Playout {
  /** @param {import("./policy/policy.js").Policy} policy */
  constructor(policy) {
    this.policy = policy;
    this.words = policy.words;
  }

  // Words that have no weight count equally.
  weightOf(words) {
    return words.reduce((sum, word) => sum + (this.words.weights[word] || Number.EPSILON), 0);
  }

  // Counting `guess` itself.
  after(position, guess, mayProbe = true) {
    let total = 0;
    for (const [code, words] of this.words.splitter.buckets(guess, position.words, 0)) {
      if (words[0] === guess) continue;
      const legal = () => this.words.stillLegal(position.legal(), guess, code);
      total +=
        this.weightOf(words) *
        this.from({ ...position, words, code, legal, turns: position.turns - 1 }, mayProbe);
    }
    return 1 + total / this.weightOf(position.words);
  }

  // Finding a probe is slow, so only the next guess may be one, and only where words that fit do badly.
  from(position, mayProbe = true) {
    const { words } = position;
    if (words.length <= 2) return 2 - this.weightOf([words[0]]) / this.weightOf(words);
    const byFitting = this.after(position, this.quickest(words, position), false);
    if (!mayProbe || byFitting <= usualGuesses(words.length)) return byFitting;
    const probe = this.quickest(this.words.guesses(position, PROBES * words.length), position);
    return Math.min(byFitting, this.after(position, probe, false));
  }

  quickest(guesses, { words, turns }) {
    const costs = this.policy.costs(guesses, words, turns, true);
    return guesses[costs.indexOf(Math.min(...costs))];
  }
}
