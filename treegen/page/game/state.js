// The game in this tab, and what follows from it. moves.js changes it, and nothing here draws.

import { rowsOn } from "../advice/boards.js";
import { newGame, progress } from "./game.js";
import { planFor } from "../advice/plans.js";
import { settings } from "../storage/settings.js";
import { timelineOf } from "./timeline.js";

export const state = {
  timeline: timelineOf(newGame(settings)),
  // The rest is not saved.
  problem: "",
  wasReplaced: false, // A link took the place of a game, and the player has yet to choose between them.
  /** @type {number | null} The earlier row whose word is being changed. */
  editing: null,
};

export const game = () => state.timeline.present;
export const plan = () => planFor(game());

export const isOver = (stage) => stage === "won" || stage === "lost";

/** Everything that the moves and the view ask about the present game. */
export function situation() {
  const { turn, open, waiting, played } = progress(game());
  const { board, rows } = game();
  const row = rows[turn];
  const stage = plan().stage(played);
  const advice = plan().advice(played);
  const isConcealed = settings.hintsOnly && !row.isRevealed && stage !== "won";
  const suggested = isConcealed ? "" : (advice?.guess ?? "");
  const word = row.guess || suggested;
  // These are about the board on show.
  const boardRows = rowsOn(board, played);
  const { words, slips } = plan().position(boardRows);
  return {
    turn, open, waiting, played, row, stage, advice, isConcealed, suggested, word, boardRows, words, slips,
    isOwnWord: word !== suggested && (isConcealed || Boolean(advice)),
    isBoardOpen: open.includes(board),
  };
}

/** @typedef {ReturnType<typeof situation>} Situation */
