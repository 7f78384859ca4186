// A win joins the player's list of past answers.

import { progress } from "./game.js";
import { addPastAnswers, pastAnswers, takeOutPastAnswers } from "../storage/past/past-answers.js";
import { PLANS } from "../advice/plans.js";
import { last } from "./rules.js";
import { game, plan, state } from "./state.js";

// A link's word is not the player's win, and games of several boards have answers of their own.
export function wonWord() {
  const { played } = progress(game());
  const isWon =
    !state.linked && game().boards === 1 && PLANS[0].takesHistory && plan().stage(played) === "won";
  return isWon ? last(played).guess : "";
}

// A list takes the place of any history that the tree was built with, so it starts from that one.
export function addToList(words, gameId = "", days = []) {
  if (!pastAnswers.words.size) addPastAnswers([...PLANS[0].history]);
  return addPastAnswers(words, gameId, days);
}

// Only a list that has been started gains it.
export function listWin() {
  if (wonWord() && pastAnswers.words.size) addToList([wonWord()], game().id);
}

// Returns the word, if this game had put it in the list.
export function unlistWin() {
  const word = wonWord();
  if (pastAnswers.words.get(word) !== game().id) return "";
  takeOutPastAnswers([word]);
  return word;
}
