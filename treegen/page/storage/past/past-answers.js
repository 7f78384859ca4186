// The player's list of past answers, which every tab shares.

import { data } from "../../data.js";
import { store, stored } from "../storage.js";

export const pastAnswers = {
  /** @type {Map<string, string>} Each word, and the game that it was won in if it was won here. */
  words: new Map(),
  /** @type {[number, string][]} Each puzzle number that is known, with its answer. */
  days: data.pastDays,
};

// Returns whether the browser kept them. With them goes the page's starting list, so that a word
// taken out of it stays out.
function keep(words) {
  pastAnswers.words = words;
  return store("past answers", {
    words: [...words],
    days: pastAnswers.days,
    given: data.pastAnswers,
  });
}

function addDays(days) {
  pastAnswers.days = [
    ...new Map([...pastAnswers.days, ...days].map((each) => [`${each}`, each])).values(),
  ];
}

// A page that was written again may bring words that the last one did not.
export function readPastAnswers() {
  const saved = stored("past answers");
  const isSound =
    Array.isArray(saved?.words) && saved.words.every(Array.isArray) && Array.isArray(saved.given);
  const words = new Map(isSound ? saved.words : pastAnswers.words);
  if (isSound && Array.isArray(saved.days)) addDays(saved.days.filter(Array.isArray));
  const given = new Set(isSound ? saved.given : []);
  const fresh = data.pastAnswers.filter((word) => !given.has(word) && !words.has(word));
  if (fresh.length && (isSound || !words.size))
    keep(new Map([...words, ...fresh.map((word) => [word, ""])]));
  else if (`${[...words]}` !== `${[...pastAnswers.words]}`) pastAnswers.words = words;
}

export function addPastAnswers(words, gameId = "", days = []) {
  addDays(days);
  return keep(new Map([...words.map((word) => [word, gameId]), ...pastAnswers.words]));
}

export function takeOutPastAnswers(words) {
  const unwanted = new Set(words);
  return keep(new Map([...pastAnswers.words].filter(([word]) => !unwanted.has(word))));
}

// A game's own answer is not among those before it.
export const answersBefore = (gameId) =>
  [...pastAnswers.words].filter(([, id]) => id !== gameId).map(([word]) => word);
