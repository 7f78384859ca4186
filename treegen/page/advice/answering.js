// Answers adviser.js's questions: in its worker or, where none will run, in the page itself.

import { figuresOf } from "./figures.js";
import { Joint } from "./policy/joint.js";
import { Policy } from "./policy/policy.js";
import { Words } from "./policy/position.js";

const games = {};

// A question has the rows of each open board, and asks what to play. If it describes the `turn`
// of the last of those rows, it asks for that row's figures.
export function answer({ name, rules, question: { boards, keepsCommon, turn } }) {
  if (rules)
    games[name] = { ...rules, words: new Words(rules.roster, rules.demands, rules.lastResort) };
  const { words, limit, book } = games[name];
  const policy = new Policy(words, limit, book, keepsCommon);
  if (turn) return figuresOf(boards[0], turn, policy);
  return boards.length > 1 ? new Joint(policy).advise(boards) : policy.advise(boards[0]);
}
