// The plans that the page carries, and which of them advises a game.

import { Adviser } from "./adviser.js";
import { BoardsPlan } from "./boards.js";
import { data } from "./data.js";
import { Plan } from "./plan.js";
import { last } from "./rules.js";

export const adviser = new Adviser(data.worker);
/** @type {Plan[]} */
export const PLANS = data.plans.map((each) => new Plan(each, { ...data.plans[0].roster, ...each.roster }, adviser));
const boardsPlans = new WeakMap();

export const isWord = (word) => PLANS[0].places.has(word);
export const isBoardCount = (count) => Number.isInteger(count) && count >= 1 && count <= data.mostBoards;

/** @returns {Plan | BoardsPlan} */
export function planFor({ boards, hard }) {
  const plan = hard && boards === 1 ? last(PLANS) : PLANS[0];
  if (boards === 1) return plan;
  if (boardsPlans.get(plan)?.count !== boards) boardsPlans.set(plan, new BoardsPlan(plan, boards));
  return boardsPlans.get(plan);
}
