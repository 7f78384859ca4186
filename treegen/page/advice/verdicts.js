// What is said of a turn. The rules and sentences are those of play/reviews/verdicts.py, and this
// follows its functions.

import {
  BROKEN,
  CHOICES,
  GAINS,
  LUCK,
  MEMORY,
  ODDS,
  ODDS_COUNT,
  PLACES,
  REASONS,
  RISKS,
  TINY,
  WASTED,
} from "treegen.play.reviews.verdicts";
import { data } from "../data.js";
import { figure } from "../say.js";

const COMPARISONS = {
  "=": (a, b) => a === b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const rounded = (number, places) => Number(number.toFixed(places));

export function remarksOn(given) {
  const facts = completed(given);
  facts.odds_count = sentences(facts, ODDS_COUNT);
  facts.odds = sentences(facts, ODDS);
  return {
    verdict: sentences(facts, CHOICES, BROKEN, WASTED, RISKS, LUCK),
    gain: sentences(facts, GAINS),
    reason: sentences(facts, REASONS, ODDS, MEMORY),
  };
}

function completed(facts) {
  const cost = facts.expected - facts.best_expected;
  const skillCost = cost - facts.memory_cost;
  const times = facts.chance ? facts.best_chance / facts.chance : 0;
  return {
    ...facts,
    is_faulted: !(facts.is_best || facts.is_suggested),
    cost: Math.abs(cost) > TINY ? cost : 0,
    rough_cost: cost,
    skill_cost: Math.abs(skillCost) > TINY ? skillCost : 0,
    expected: rounded(facts.expected, 2),
    best_expected: rounded(facts.best_expected, 2),
    mean_left: rounded(facts.mean_left, 1),
    best_mean_left: rounded(facts.best_mean_left, 1),
    times: times >= 3 ? Math.round(times) : times,
    chance_gap: facts.best_chance - facts.chance,
    best_percent: Math.min(Math.round(100 * facts.best_chance), 99),
  };
}

function sentences(facts, ...tables) {
  const allHold = ([conditions]) =>
    conditions.split(",").every((each) => !each || holds(each.trim().split(" "), facts));
  const found = tables.map((rules) => rules.find(allHold)?.[1]).filter(Boolean);
  return filled(found.map((text) => data.verdicts[text] ?? text).join(" "), facts);
}

function holds(condition, facts) {
  if (condition.length < 3)
    return condition[0] === "not" ? !facts[condition[1]] : Boolean(facts[condition[0]]);
  const [name, sign, other] = condition;
  if (typeof facts[name] === "string") return facts[name] === other;
  return COMPARISONS[sign](facts[name], facts[other] ?? Number(other));
}

function shown(name, value) {
  if (typeof value === "string") return value;
  return figure(value, PLACES[name] ?? Number(!Number.isInteger(rounded(value, 1))));
}

const filled = (text, facts) => text.replace(/\{(\w+)\}/g, (_, name) => shown(name, facts[name]));
