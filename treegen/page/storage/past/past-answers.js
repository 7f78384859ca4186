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

let unstored = []; // What Clear took, where the browser would not store it.

// Each word that Clear took, with the game that it was won in. Their days stay in the list's own keeping.
export function clearedAnswers() {
  const saved = stored("cleared answers");
  return Array.isArray(saved) && saved.every(Array.isArray) ? saved : unstored;
}

function keepCleared(entries) {
  unstored = store("cleared answers", entries) ? [] : entries;
}

// A page that was written again may bring words that the last one did not. For a player who has
// cleared the list, they join the cleared ones.
function takeInPublished(words, fresh) {
  const entries = fresh.map((word) => [word, ""]);
  const isCleared = clearedAnswers().length > 0;
  if (isCleared) keepCleared([...new Map([...entries, ...clearedAnswers()])]);
  keep(new Map([...words, ...(isCleared ? [] : entries)]));
}

export function readPastAnswers() {
  const saved = stored("past answers");
  const isSound =
    Array.isArray(saved?.words) && saved.words.every(Array.isArray) && Array.isArray(saved.given);
  const words = new Map(isSound ? saved.words : pastAnswers.words);
  if (isSound && Array.isArray(saved.days)) addDays(saved.days.filter(Array.isArray));
  const given = new Set(isSound ? saved.given : []);
  const fresh = data.pastAnswers.filter((word) => !given.has(word) && !words.has(word));
  if (fresh.length && (isSound || !words.size)) takeInPublished(words, fresh);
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

export function clearPastAnswers() {
  keepCleared([...new Map([...clearedAnswers(), ...pastAnswers.words])]);
  keep(new Map());
}

export function putBackPastAnswers() {
  keep(new Map([...clearedAnswers(), ...pastAnswers.words]));
  keepCleared([]);
}

/** @returns {import("../../advice/history.js").History} */
export const givenHistory = () => ({
  words: new Set(pastAnswers.words.keys()),
  days: pastAnswers.days
    .filter(([, word]) => pastAnswers.words.has(word))
    .sort(([a], [b]) => a - b),
});
