// Typing the words of a game that is over, to review it. The last word is its answer, so the colours
// can be worked out. A lost game has one word more than it had turns.

import { isFull, withLetter, withoutLetter } from "./edits.js";
import { hiddenWord, progress } from "./game.js";
import { gameFromWords } from "./links.js";
import { PLANS, treesPlan } from "../advice/plans.js";
import { last } from "./rules.js";
import { settings } from "../storage/settings.js";
import { game, state } from "./state.js";
import { wordProblem } from "../views/wording.js";
import { say } from "../say.js";

// A link's words, when they are being changed, keep its settings.
const rules = () => ({ ...(state.linked ?? settings), boards: 1 });

export const entryLimit = () => treesPlan(rules()).limit;

export function startEntry() {
  state.linked = state.edit = null;
  state.entry = [""];
}

export function changeWords() {
  const words = progress(game()).played.map(({ guess }) => guess);
  state.entry = [...words, game().answer ?? ""];
}

export const canChangeWords = () => Boolean(state.linked && hiddenWord(game()));

export function cancelEntry() {
  state.entry = null;
}

/** @param {string[]} words */
export function enterLetter(words, letter) {
  const word = withLetter(last(words), letter);
  state.entry = [...words.slice(0, -1), word];
  if (!isFull(word)) return;
  state.problem = wordProblem(word, [], PLANS[0]);
  if (state.problem) return;
  if (words.length > entryLimit()) finishEntry();
  else state.entry.push("");
}

/** @param {string[]} words */
export function unenterLetter(words) {
  const typed = words.filter(Boolean);
  state.entry = [...typed.slice(0, -1), withoutLetter(last(typed) ?? "")];
}

export function finishEntry() {
  const words = state.entry?.filter(Boolean) ?? [];
  try {
    if (!words.length) throw new Error(say("Type the words that you played."));
    state.linked = gameFromWords(words, rules());
    state.entry = null;
  } catch (error) {
    state.problem = error.message;
  }
}
