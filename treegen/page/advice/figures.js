// The figures of one row of a finished game, as play/reviews/figures.py gives them. They go by the
// policy's estimate where a review searches.

import { NO_LOSS } from "treegen.play.policy.lookahead";
import { LOSES_TIES } from "treegen.play.policy.roster";
import { TINY } from "treegen.play.reviews.verdicts";
import { brokenRule, isWin, last } from "../game/rules.js";
import { Lookahead } from "./policy/lookahead.js";
import { Playout } from "./playout.js";

const RIVALS = 4; // How many of the policy's favourites are played out beside the suggestion.
const [WIDE_EFFORT, WIDE_WIDTH] = [3e6, 20]; // A sure win is doubted only after such a search.
const SMALL_BUCKET = 40;

/**
 * @typedef {object} Turn
 * @property {string} suggested
 * @property {boolean} isSafe Whether the suggested word was sure to win in time.
 * @property {string} hidden Empty if it is not known.
 */

// The likely words that fit, with the hidden one even if it is not likely.
function positionAfter(rows, hidden, { words, limit }) {
  const whole = words.position(rows, limit);
  const likeliest = words.likeliest(whole.words);
  const isLeftOut = (word) => words.spellings[word] === hidden && !likeliest.includes(word);
  return { ...whole, words: likeliest.concat(whole.words.filter(isLeftOut)) };
}

function splitBy(guess, position, playout) {
  const buckets = playout.words.splitter.buckets(guess, position.words, 0).map(([, each]) => each);
  const share = (words) => playout.weightOf(words) / playout.weightOf(position.words);
  const chance = position.words.includes(guess) ? share([guess]) : 0;
  const meanSize = buckets.reduce((sum, bucket) => sum + bucket.length * share(bucket), 0);
  return {
    groups: buckets.length,
    largest: buckets[0].length,
    mean_left: meanSize - chance,
    chance,
  };
}

// Of a first word's buckets, only the small ones can be searched well enough to doubt them.
function seemsSure(guess, position, isFirst, words) {
  const wins = (bucket) =>
    (isFirst && bucket.words.length > SMALL_BUCKET) ||
    new Lookahead(words, WIDE_EFFORT, WIDE_WIDTH).best(bucket, NO_LOSS);
  return words.crowdedBuckets({ ...position, keepsToPreferred: false }, guess).every(wins);
}

/**
 * @param {{ guess: string, pattern: string }[]} rows The last is the one to rate.
 * @param {Turn} turn
 * @param {import("./policy/policy.js").Policy} policy
 */
export function figuresOf(rows, { suggested, isSafe, hidden }, policy) {
  const [{ words }, playout] = [policy, new Playout(policy)];
  const [before, { guess, pattern }] = [rows.slice(0, -1), last(rows)];
  const position = positionAfter(before, hidden, policy);
  const rate = (word) => {
    const number = words.numbers.get(word);
    return { word, number, expected: playout.after(position, number) };
  };
  const isSure = ({ word, number }) =>
    position.turns > 0 &&
    ((word === suggested && isSafe) ||
      (before.length > 0 && policy.lookahead().lostAfter(position, number, NO_LOSS)) ||
      (word === guess && seemsSure(number, position, !before.length, words)));

  const [played, legal] = [rate(guess), !brokenRule(guess, before, words.demands)];
  const favourites = before.length && guess !== suggested ? policy.favourites(position) : [];
  const rivals = favourites.filter((word) => !(words.marks[word] & LOSES_TIES)).slice(0, RIVALS);
  const others = new Set([suggested, ...rivals.map((word) => words.spellings[word])]);
  const rank = (option) => option.expected - (option === played ? TINY : 0);
  const ranked = [...others]
    .filter((word) => word !== guess)
    .map(rate)
    .concat(legal || guess === suggested ? [played] : [])
    .sort((a, b) => rank(a) - rank(b));
  const quickestSure = guess === suggested ? undefined : ranked.find(isSure);
  const best = quickestSure ?? ranked[0];
  const gaveUpWin = quickestSure !== undefined && best !== played && !isSure(played);
  const isTrapped = () =>
    words.crowdedBuckets(position, played.number).some((each) => words.isForced(each));
  const toGo = isWin(pattern) ? 0 : playout.from(positionAfter(rows, hidden, policy));
  return {
    played: { ...played, ...splitBy(played.number, position, playout) },
    best: { ...best, ...splitBy(best.number, position, playout) },
    words: position.words.length,
    luck: played.expected - 1 - toGo,
    legal,
    gaveUpWin,
    isProven: gaveUpWin && isTrapped(),
  };
}
