// The worker that adviser.js starts: it answers each question with the policy's advice.

import { Joint } from "./joint.js";
import { Policy } from "./policy.js";

const joints = {};

onmessage = ({ data: { name, rules, boards, mustBeFirm } }) => {
  if (rules) joints[name] = new Joint(new Policy(rules.roster, rules.mode, rules.limit, rules.shunned, rules.book));
  postMessage(mustBeFirm ? joints[name].policy.adviseIfFirm(boards[0]) : joints[name].advise(boards));
};
