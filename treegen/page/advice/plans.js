// The plans that the page carries, and which of them advises a game.

import { Adviser } from "./adviser.js";
import { BoardsPlan } from "./boards.js";
import { data } from "../data.js";
import { hiddenWord } from "../game/game.js";
import { knownPast, NO_HISTORY, puzzleOf } from "./history.js";
import { givenHistory, pastAnswers } from "../storage/past/past-answers.js";
import { Plan } from "./plan.js";
import { last } from "../game/rules.js";

/** @typedef {import("../game/game.js").Game} Game */

export const adviser = new Adviser(data.worker);
/** @type {Plan[]} */
export const PLANS = data.plans.map(
  (each) => new Plan(each, { ...data.plans[0].roster, ...each.roster }, adviser),
);
let latest = { key: "", words: pastAnswers.words, plan: PLANS[0] };

export const isWord = (word) => PLANS[0].places.has(word);
export const isAccepted = (word) => PLANS[0].accepts(word);
export const isBoardCount = (count) =>
  Number.isInteger(count) && count >= 1 && count <= data.mostBoards;

/** The plan of the game's tree, at the odds that it was built for. @param {{ boards: number, hard: boolean }} game */
export const treesPlan = ({ boards, hard }) => (hard && boards === 1 ? last(PLANS) : PLANS[0]);

/** The past answers that the game's tree was built with. @param {Game} game */
export function ownHistory(game) {
  const { history: words, packed } = treesPlan(game);
  return { words, days: [], isBundled: packed.isHistoryBundled };
}

/** The past answers that a game goes by. One with a day is judged as on that day. @param {Game} game */
export function pastFor(game) {
  if (game.ignoresPast || game.boards > 1) return NO_HISTORY; // Those games have other answers.
  const today = puzzleOf(game.day ? new Date(game.day) : new Date());
  const day = game.day ? today : undefined;
  return knownPast(ownHistory(game), givenHistory(), { today, day, hidden: hiddenWord(game) });
}

/** The words that the game was played with, or ended on, and that the list lacks. @param {Game} game */
function unlistedIn({ rows, answer = "" }) {
  const words = rows.filter(({ entered }) => entered.includes(true)).map(({ guess }) => guess);
  return [...new Set([...words, answer])].filter((word) => isAccepted(word) && !isWord(word));
}

/** A plan remembers its advice, so it is kept for as long as it serves. @param {Game} game @returns {Plan | BoardsPlan} */
export function planFor(game) {
  const { boards, hard, ignoresPast, day } = game;
  const unlisted = unlistedIn(game);
  const key = `${[boards, hard, ignoresPast, day || puzzleOf(new Date()), hiddenWord(game), unlisted]}`;
  if (latest.key !== key || latest.words !== pastAnswers.words) {
    const { words, days } = pastFor(game);
    const single = treesPlan(game).taking(unlisted).withHistory(words, days);
    const plan = boards === 1 ? single : new BoardsPlan(single, boards);
    latest = { key, words: pastAnswers.words, plan };
  }
  return latest.plan;
}
