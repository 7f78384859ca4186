// Answers adviser.js's questions: in its worker or, where none will run, in the page itself.

import { Joint } from "./policy/joint.js";
import { Policy } from "./policy/policy.js";
import { Words } from "./policy/position.js";
import { verdictOn } from "./verdicts.js";

const games = {};

// A question has the rows of each open board, and asks what to play. If it names what was
// `suggested` for the last of those rows, it asks for a verdict on that row.
export function answer({ name, rules, question: { boards, keepsCommon, suggested } }) {
  if (rules)
    games[name] = { ...rules, words: new Words(rules.roster, rules.demands, rules.lastResort) };
  const { words, limit, book } = games[name];
  const policy = new Policy(words, limit, book, keepsCommon);
  if (suggested) return verdictOn(boards[0], suggested, policy);
  return boards.length > 1 ? new Joint(policy).advise(boards) : policy.advise(boards[0]);
}
