// The help that a player gets in place of the suggestion, and a newcomer's choice between the two.
// The ladder is that of play/game/hints.py: it leads to the word to play.

import { cluesTo } from "../advice/clues.js";
import { upper } from "../data.js";
import { reveal, setHintsOnly } from "../game/moves.js";
import { plan, situation } from "../game/state.js";
import { keepNote, noteOf } from "../storage/notes.js";
import { byId, element, isEnabled, setEnabled, whenChanged } from "./dom.js";
import { say, sayCount } from "../say.js";

/** @typedef {import("../game/state.js").Situation} Situation */

const ADVICE_CHANGED = say("The word to play has changed since these hints.");

// The likely words that fit or, if there are none, all the words that do.
function atStake(rows) {
  const [{ words }, { answers }] = [plan().position(rows), plan().hint(rows)];
  return answers ? words.slice(0, answers) : words;
}

function firstHint(rows) {
  const { remaining, answers, letters } = plan().hint(rows);
  const left = answers
    ? sayCount("{count} likely word left.", "{count} likely words left.", answers)
    : sayCount("{count} unlikely word left.", "{count} unlikely words left.", remaining);
  const toTry = letters.map(upper).join(",\u00a0");
  return toTry ? [left, say("Letters to try: {letters}.", { letters: toTry })].join(" ") : left;
}

function clueText({ letter, copy, tile, holders }, count) {
  const values = { letter: upper(letter), place: tile + 1, some: holders };
  if (holders === count && tile !== null) return say("Letter {place} is {letter}.", values);
  if (holders === count)
    return copy > 1
      ? say("There is another {letter}.", values)
      : say("It has the letter {letter}.", values);
  if (tile !== null) return say("Letter {place} is {letter} in {some} of them.", values);
  return copy > 1
    ? say("Another {letter} is in {some} of them.", values)
    : say("The letter {letter} is in {some} of them.", values);
}

function cluesFor(word, rows) {
  const words = atStake(rows);
  if (words.includes(word))
    return cluesTo(word, words, rows).map((clue) => clueText(clue, words.length));
  return [
    say("The word to play is not one of them: it narrows them down."),
    say("It begins with {letter}.", { letter: [...upper(word)][0] }),
  ];
}

/** The hints that have been given in this turn, and the next clue if there is one. @param {Situation} now */
function ladder({ boardRows, advice }) {
  const { word = advice?.guess, texts = [firstHint(boardRows)] } = noteOf("hints") ?? {};
  if (!advice) return { texts };
  if (word !== advice.guess) return { texts: [...texts, ADVICE_CHANGED] };
  return { texts, next: cluesFor(word, boardRows)[texts.length - 1] };
}

function climb() {
  const now = situation();
  const { texts, next } = ladder(now);
  if (next) keepNote("hints", { word: now.advice.guess, texts: [...texts, next] });
}

export const hasClimbed = () => noteOf("hints") !== undefined;

/** `hint` names what is under the headline. @param {Situation} now */
export function drawHints(now, isHeadlineFree, hint) {
  // Hints that were given keep their room when something else is shown, so that the board stays put.
  const hasLadder = (hint === "letters" || hasClimbed()) && now.isBoardOpen;
  const { texts = [], next = "" } = hasLadder ? ladder(now) : {};
  byId("welcome").hidden = hint !== "welcome";
  byId("hint-buttons").hidden = !isHeadlineFree || hint === "welcome";
  setEnabled("next-hint", next !== "");
  whenChanged("ladder", texts, () =>
    byId("letters").replaceChildren(...texts.map((text) => element("p", {}, text))),
  );
}

export function listenToHints(act, thenRefocus) {
  byId("next-hint").onclick = () => isEnabled("next-hint") && act(climb);
  byId("reveal").onclick = thenRefocus(reveal);
  byId("want-words").onclick = thenRefocus(() => setHintsOnly(false));
  byId("want-hints").onclick = thenRefocus(() => setHintsOnly(true));
}
