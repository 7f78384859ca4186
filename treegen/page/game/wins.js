// A win joins the player's list of past answers.

import { hiddenWord, progress } from "./game.js";
import { addPastAnswers, pastAnswers, takeOutPastAnswers } from "../storage/past/past-answers.js";
import { PLANS } from "../advice/plans.js";
import { game, plan, state } from "./state.js";

// A link's word is not the player's win, and an old puzzle or another site's says nothing of Wordle's.
export function wonWord() {
  const isWordles = !state.linked && !game().ignoresPast && PLANS[0].takesHistory;
  return isWordles && plan().stage(progress(game()).played) === "won" ? hiddenWord(game()) : "";
}

// Only a list that has been started gains it.
export function listWin() {
  if (wonWord() && pastAnswers.words.size) addPastAnswers([wonWord()], game().id);
}

// Returns the word, if this game had put it in the list.
export function unlistWin() {
  const word = wonWord();
  if (pastAnswers.words.get(word) !== game().id) return "";
  takeOutPastAnswers([word]);
  return word;
}
