// The worker that adviser.js starts: it answers each question with the policy's advice.

import { Joint } from "./joint.js";
import { Policy } from "./policy.js";

const policies = {};

onmessage = ({ data: { name, mode, limit, roster, boards } }) => {
  if (roster) policies[name] = new Joint(new Policy(roster, mode, limit));
  postMessage(policies[name].advise(boards));
};
