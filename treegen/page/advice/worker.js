// The worker that adviser.js starts: it answers each question with the policy's advice.

import { Joint } from "./policy/joint.js";
import { Policy } from "./policy/policy.js";
import { Words } from "./policy/position.js";

const games = {};

onmessage = ({ data: { name, rules, boards, keepsCommon } }) => {
  if (rules) games[name] = { ...rules, words: new Words(rules.roster, rules.demands, rules.lastResort) };
  const { words, limit, book } = games[name];
  const policy = new Policy(words, limit, book, keepsCommon);
  postMessage(boards.length > 1 ? new Joint(policy).advise(boards) : policy.advise(boards[0]));
};
