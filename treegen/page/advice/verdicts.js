// A verdict on one row of a finished game. It has the grades of play/reviews, but goes by the
// policy's estimate where a review searches.

import { NO_LOSS } from "treegen.play.policy.lookahead";
import { LOSES_TIES } from "treegen.play.policy.roster";
import { CHOICES, LUCK } from "treegen.play.reviews.report";
import { brokenRule, isWin, last } from "../game/rules.js";
import { Playout } from "./playout.js";

const RIVALS = 4; // How many of the policy's favourites are played out beside the suggestion.

/**
 * @typedef {object} Verdict
 * @property {string} choice A phrase that follows "was".
 * @property {string} luck Empty if the colours were ordinary.
 * @property {string} better Empty if the choice is not faulted.
 * @property {number} cost In guesses, beside the better word.
 * @property {boolean} isSafer Whether a sure win was found after the better word, but not after the played one.
 */

/** On the last of `rows`. @param {import("./policy/policy.js").Policy} policy @returns {Verdict} */
export function verdictOn(rows, suggested, policy) {
  const { words, limit } = policy;
  const [before, { guess, pattern }] = [rows.slice(0, -1), last(rows)];
  const [position, next] = [before, rows].map((some) => {
    const whole = words.position(some, limit);
    return { ...whole, words: words.likeliest(whole.words) };
  });
  const playout = new Playout(policy);
  const rate = (word) => ({ word, expected: playout.after(position, words.numbers.get(word)) });
  const isSure = ({ word }) =>
    !before.length ||
    Boolean(policy.lookahead().lostAfter(position, words.numbers.get(word), NO_LOSS));
  const played = rate(guess);
  const luck = luckText(played.expected - 1 - (isWin(pattern) ? 0 : playout.from(next)));
  const unfaulted = (choice) => ({ choice, luck, better: "", cost: 0, isSafer: false });
  if (guess === suggested) return unfaulted("the suggested word");
  if (brokenRule(guess, before, words.demands)) return unfaulted("not allowed");

  const rivals = before.length
    ? policy.favourites(position).filter((word) => !(words.marks[word] & LOSES_TIES))
    : [];
  const options = new Set([
    guess,
    suggested,
    ...rivals.slice(0, RIVALS).map((word) => words.spellings[word]),
  ]);
  const ranked = [...options]
    .map((word) => (word === guess ? played : rate(word)))
    .sort((a, b) => a.expected - b.expected);
  const quickestSure = ranked.find(isSure);
  const best = quickestSure ?? ranked[0];
  const [cost, isSafer] = [
    played.expected - best.expected,
    quickestSure !== undefined && best !== played && !isSure(played),
  ];
  const grade = CHOICES.find(([least]) => cost >= least)?.[1];
  if (!isSafer && !grade) return unfaulted(before.length ? "as good as any" : "a strong start");
  return { choice: grade ?? "a gamble", luck, better: best.word, cost, isSafer };
}

function luckText(luck) {
  const phrase = LUCK.find(([least]) => Math.abs(luck) >= least)?.[1] ?? "";
  return phrase.replace("{}", luck > 0 ? "lucky" : "unlucky");
}
