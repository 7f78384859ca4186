// Which past answers a game knows. This follows play/game/history.py, and must give the same; the
// reasons are there. A day is a puzzle number.

import { FIRST_DAY } from "treegen.lists.days";
import { last } from "../game/rules.js";

/**
 * @typedef {object} History
 * @property {Set<string>} words
 * @property {[number, string][]} days Each day that is known, with its answer, oldest first.
 * @property {boolean} [isBundled] Then it has one answer for each day from the first, undated.
 */

const MILLISECONDS_A_DAY = 24 * 60 * 60 * 1000;

/** @type {History} */
export const NO_HISTORY = { words: new Set(), days: [] };

/** By the player's own date, as the game goes. @param {Date} date */
export const puzzleOf = (date) =>
  (Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) - Date.parse(FIRST_DAY)) /
  MILLISECONDS_A_DAY;

/** Its midnight in UTC. */
export const dateOf = (day) => new Date(Date.parse(FIRST_DAY) + day * MILLISECONDS_A_DAY);

const startsAtFirstPuzzle = ({ days }) => days[0]?.[0] === 0;

/** @param {History} history */
function undatedIn({ words, days }) {
  const dated = new Set(days.map(([, word]) => word));
  return [...words].filter((word) => !dated.has(word));
}

/**
 * The answers before a game's day, from those that its tree was built with and those given.
 * @param {History} treesOwn
 * @param {History} given
 * @param {{ today: number, day?: number, hidden?: string }} game
 * @returns {History}
 */
export function knownPast(treesOwn, given, { today, day: knownDay, hidden = "" }) {
  const own = startsAtFirstPuzzle(given) ? NO_HISTORY : treesOwn;
  const day = knownDay ?? dayOfAnswer(hidden, own, given) ?? today;
  const undated = day >= today ? undatedIn(given).filter((word) => word !== hidden) : [];
  const days = given.days.filter(([each]) => each < day);
  const isOwnEarlier = day >= own.words.size && (own.isBundled || !own.words.has(hidden));
  const words = [...undated, ...days.map(([, word]) => word), ...(isOwnEarlier ? own.words : [])];
  return { words: new Set(words), days };
}

function dayOfAnswer(hidden, own, given) {
  const days = given.days.filter(([, word]) => word === hidden);
  if (days.length) return last(days)[0];
  if (own.words.has(hidden)) return 0;
  if (!given.words.has(hidden)) return undefined;
  return startsAtFirstPuzzle(given) ? last(given.days)[0] + 1 : own.words.size;
}

/** How many answers, how many of those have no date, and the last day or -1. @param {History} past @param {History} own */
export function extentOf(past, own) {
  const undated = undatedIn(past);
  const [total, lastDay] = [past.days.length + undated.length, last(past.days)?.[0] ?? -1];
  if (!own.isBundled || ![...own.words].every((word) => past.words.has(word)))
    return { total, undated: undated.length, lastDay };
  return {
    total,
    undated: undated.filter((word) => !own.words.has(word)).length,
    lastDay: Math.max(lastDay, own.words.size - 1),
  };
}
