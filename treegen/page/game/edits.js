// Colouring a tile and typing a word. Only the colours of the row being asked for go straight into
// the game. Anything else is an edit: a draft of one row. A word for the row being asked for joins
// the game with its last letter, and a mend of a row that was entered only with Done.

import { ALL_GREY, LENGTH, upper } from "../data.js";
import { UNSAID, withColours, withRow, withTile } from "./game.js";
import { dropWord, nameAnswer, step } from "./moves.js";
import { game, isMending, plan, situation, state } from "./state.js";
import { fits } from "./rules.js";
import { quoted, wordProblem } from "../views/wording.js";
import { say } from "../say.js";

const NEXT_COLOUR = { [UNSAID]: "Y", B: "Y", Y: "G" };

const isEntered = (row) => game().rows[row].entered[game().board];

/** The row as the player sees it. @returns {import("./state.js").Edit} */
export const draftOf = (row) =>
  state.edit ?? {
    row,
    guess: game().rows[row].guess,
    pattern: game().rows[row].colours[game().board],
  };

export const activeRow = () => state.edit?.row ?? situation().turn;

export function canChange(row) {
  const { isReadOnly, turn, takesRow, isBoardOpen } = situation();
  if (isReadOnly || !game().rows[row]) return false;
  if (state.edit) return row === state.edit.row;
  return isEntered(row) || (row === turn && isBoardOpen && takesRow);
}

export function edit(row, changes = {}) {
  if (canChange(row)) state.edit = { ...draftOf(row), ...changes };
}

// Colouring a row is one step to undo. Five greys are another, since they may have replaced colours.
export function setColours(row, pattern) {
  const name = pattern === ALL_GREY ? "grey" : "colour";
  if (state.edit || isEntered(row)) edit(row, { pattern });
  else if (canChange(row))
    step(withColours(game(), row, pattern), `${name} ${row} ${game().board}`);
}

// With no colour, the tile is cleared: to grey once its row is entered, and until then to nothing.
export function setTile(row, tile, colour = isEntered(row) ? "B" : UNSAID) {
  setColours(row, withTile(draftOf(row).pattern, tile, colour));
}

export function cycleTile(row, tile) {
  setTile(row, tile, NEXT_COLOUR[draftOf(row).pattern[tile]]);
}

// A word that has been played need only be a word. If it breaks a rule of hard mode, the page says so anyway.
/** @param {import("./state.js").Edit} draft */
export function problemWith({ row, guess }) {
  const { turn, played, wantsAnswer } = situation();
  const problem = wordProblem(guess, row === turn && !wantsAnswer ? played : [], plan());
  if (problem || !wantsAnswer || played.every((each) => fits(guess, each))) return problem;
  return say("{word} does not fit these colours. Check it, and check the rows.", {
    word: quoted(upper(guess)),
  });
}

export function cancelEdit() {
  state.edit = null;
}

export function finishEdit() {
  if (!state.edit) return;
  const { row, pattern } = state.edit;
  const before = game().rows[row];
  const guess = state.edit.guess || before.guess;
  const isNewWord = guess !== before.guess;
  state.problem = isNewWord ? problemWith(state.edit) : "";
  if (state.problem) return;
  state.edit = null;
  if (situation().wantsAnswer) return nameAnswer(guess);
  const next = withColours(game(), row, pattern);
  if (isNewWord) step(withRow(next, row, { guess, origin: "own", recalled: undefined }));
  else if (pattern !== before.colours[game().board]) step(next);
}

export const isFull = (word) => [...word].length >= LENGTH;
export const withLetter = (word, letter) => (isFull(word) ? letter : word + letter);
export const withoutLetter = (word) => [...word].slice(0, -1).join("");

// After a lost game, the row below the last takes the answer.
export const canType = (row) => canChange(row) || situation().wantsAnswer;

export function typeLetter(letter, row = activeRow()) {
  if (!canType(row)) return;
  const draft = draftOf(row);
  state.edit = { ...draft, guess: withLetter(draft.guess, letter) };
  if (!isFull(state.edit.guess)) return;
  state.problem = problemWith(state.edit);
  if (!isMending() && !state.problem) finishEdit();
}

// Erasing all that was typed over a word brings it back. Erasing a word of one's own removes it.
export function eraseLetter() {
  const { turn, row } = situation();
  if (row.origin === "own" && !state.edit) edit(turn, { isErasing: true });
  if (!state.edit) return;
  const { guess, isErasing } = (state.edit = {
    ...state.edit,
    guess: withoutLetter(state.edit.guess),
  });
  if (guess || isMending()) return;
  cancelEdit();
  if (isErasing && row.guess) dropWord();
}
