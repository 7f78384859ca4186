// The plans that the page carries, and which of them advises a game.

import { Adviser } from "./adviser.js";
import { BoardsPlan } from "./boards.js";
import { data } from "../data.js";
import { answersBefore, pastAnswers } from "../storage/past/past-answers.js";
import { Plan } from "./plan.js";
import { last } from "../game/rules.js";

export const adviser = new Adviser(data.worker);
/** @type {Plan[]} */
export const PLANS = data.plans.map(
  (each) => new Plan(each, { ...data.plans[0].roster, ...each.roster }, adviser),
);
let latest = { key: "", words: pastAnswers.words, plan: PLANS[0] };

export const isWord = (word) => PLANS[0].places.has(word);
export const isBoardCount = (count) =>
  Number.isInteger(count) && count >= 1 && count <= data.mostBoards;

/** A plan remembers its advice, so it is kept for as long as it serves. @returns {Plan | BoardsPlan} */
export function planFor({ id, boards, hard }) {
  const key = `${id} ${boards} ${hard}`;
  if (latest.key !== key || latest.words !== pastAnswers.words) {
    // Past answers are Wordle's, and say nothing of a game of several boards.
    const single = hard ? last(PLANS) : PLANS[0];
    const plan =
      boards === 1
        ? single.withHistory(answersBefore(id), pastAnswers.days)
        : new BoardsPlan(PLANS[0], boards);
    latest = { key, words: pastAnswers.words, plan };
  }
  return latest.plan;
}
