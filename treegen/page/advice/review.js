// The review of a finished game on one board. It gathers the facts that play/reviews/reviewer.py
// does. Whatever the policy is still thinking about is null.

import { OTHER, SELDOM } from "treegen.lists.odds";
import { TINY } from "treegen.play.reviews.verdicts";
import { upper } from "../data.js";
import { fits, last } from "../game/rules.js";
import { UNPLAYED_CLASSES } from "./odds.js";
import { remarksOn } from "./verdicts.js";
import { modeWord } from "../views/wording.js";

const plainPlans = new WeakMap(); // For each tree's plan, that with no past answers.

function withoutPast(plan) {
  const own = plan.base ?? plan;
  if (!plainPlans.has(own)) plainPlans.set(own, own.withHistory([]));
  return plainPlans.get(own);
}

function kindOf(word, plan) {
  if (!plan.isAnswer(word)) return "unlisted";
  if (!plan.takesHistory) return "weights";
  if (plan.history.has(word)) return "played";
  return { [SELDOM]: "seldom", [OTHER]: "other" }[UNPLAYED_CLASSES.get(word)] ?? "original";
}

// Before any row, a suggestion does not say whether its tree loses an answer.
function isSafeAfter(rows, plan) {
  if (plan.stage(rows) !== "playing") return plan.stage(rows) === "won";
  const suggestion = plan.suggestion(rows);
  return suggestion && suggestion.is_safe && (rows.length > 0 || plan.packed.winsEveryAnswer);
}

const costOf = ({ played, best }) => played.expected - best.expected;

function memoryCost(figures, rows, turn, plan) {
  if (!plan.history.size || costOf(figures) <= 0) return 0;
  const plain = withoutPast(plan).figures(rows, turn);
  const cost = plain && costOf(figures) - Math.max(costOf(plain), 0);
  return plain && (cost > TINY ? cost : 0);
}

function factsOfWord({ word, expected, groups, largest, mean_left, chance }, before, plan) {
  const could_win = before.every((row) => fits(word, row));
  return { expected, groups, largest, mean_left, chance, could_win, kind: kindOf(word, plan) };
}

/** The verdict, gain and reason for the last of `rows`. @param {import("./plan.js").Plan} plan */
export function reviewOfRow(rows, suggested, hidden, plan) {
  const before = rows.slice(0, -1);
  const turn = { suggested, isSafe: isSafeAfter(before, plan), hidden };
  const figures = turn.isSafe === null ? null : plan.figures(rows, turn);
  if (!figures) return null;
  const memory = memoryCost(figures, rows, turn, plan);
  const gotAway = figures.gaveUpWin && isSafeAfter(rows, plan);
  if (memory === null || gotAway === null) return null;
  const { played, best, words } = figures;
  const isSuggested = last(rows).guess === suggested;
  const bestFacts = Object.entries(factsOfWord(best, before, plan));
  return remarksOn({
    ...factsOfWord(played, before, plan),
    ...Object.fromEntries(bestFacts.map(([name, value]) => [`best_${name}`, value])),
    guess: upper(played.word),
    best: upper(best.word),
    mode: modeWord(plan.mode),
    is_first: !before.length,
    // The suggested word is not set beside any other.
    is_best: played.word === best.word && (!isSuggested || words === 1),
    is_suggested: isSuggested,
    why_suggested: "",
    legal: figures.legal,
    words,
    memory_cost: memory,
    luck: figures.luck,
    gave_up_win: figures.gaveUpWin,
    is_proven: figures.isProven,
    got_away: gotAway,
    knows_past: plan.history.size > 0,
  });
}
