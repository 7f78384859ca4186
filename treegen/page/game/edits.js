// Colouring a tile and typing a word. Only the colours of the row being asked for go straight into
// the game. Anything else is an edit: a draft of one row, which only Done makes part of the game.

import { ALL_GREY } from "../data.js";
import { UNSAID, withColours, withRow, withTile } from "./game.js";
import { step } from "./moves.js";
import { game, plan, situation, state } from "./state.js";
import { wordProblem } from "../views/wording.js";

const NEXT_COLOUR = { [UNSAID]: "Y", B: "Y", Y: "G" };

const isEntered = (row) => game().rows[row].entered[game().board];

/** The row as the player sees it. @returns {import("./state.js").Edit} */
export const draftOf = (row) =>
  state.edit ?? {
    row,
    guess: game().rows[row].guess,
    pattern: game().rows[row].colours[game().board],
  };

export function canChange(row) {
  const { isReadOnly, turn, stage, isBoardOpen } = situation();
  if (isReadOnly || !game().rows[row]) return false;
  if (state.edit) return row === state.edit.row;
  return isEntered(row) || (row === turn && isBoardOpen && stage === "playing");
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
  const { turn, played } = situation();
  return wordProblem(guess, row === turn ? played : [], plan());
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
  const next = withColours(game(), row, pattern);
  if (isNewWord) step(withRow(next, row, { guess, origin: "own" }));
  else if (pattern !== before.colours[game().board]) step(next);
}
