// The game in this tab, and what follows from it. moves.js changes it, and nothing here draws.

import { rowsOn } from "../advice/boards.js";
import { isColoured, newGame, progress, withTile } from "./game.js";
import { planFor } from "../advice/plans.js";
import { brokenRule } from "./rules.js";
import { isChosen, settings } from "../storage/settings.js";
import { timelineOf } from "./timeline.js";

/** @typedef {{ row: number, guess: string, pattern: string }} Edit */

export const state = {
  timeline: timelineOf(newGame(settings)), // The player's own games.
  /** @type {import("./game.js").Game | null} A link's game, on show in front of the player's own. */
  linked: null,
  /** @type {Edit | null} A draft of one row on the board on show. The game knows nothing of it until Done. */
  edit: null,
  problem: "",
};

export const game = () => state.linked ?? state.timeline.present;
export const plan = () => planFor(game());

export const isOver = (stage) => stage === "won" || stage === "lost";

// A newcomer is asked whether they want words or hints before any word is shown. Whoever starts a
// game without answering gets the words.
export const isWelcoming = () =>
  !isChosen("hintsOnly") &&
  !state.linked &&
  !state.edit &&
  !game().rows.some((row) => row.guess || isColoured(row));

// In hard mode the game itself accepted each played word, so no true mend can make one illegal.
function keepsRowsLegal(rows, { row, tile, colour }) {
  const mended = rows.map((each, i) =>
    i === row ? { ...each, pattern: withTile(each.pattern, tile, colour) } : each,
  );
  const isLegal = (all, i) => !brokenRule(all[i].guess, all.slice(0, i), plan().demands);
  return rows.every((_, i) => isLegal(mended, i) || !isLegal(rows, i));
}

/** Everything that the moves and the view ask about the game on show. */
export function situation() {
  const { turn, open, waiting, played } = progress(game());
  const { board, rows } = game();
  const row = rows[turn];
  const stage = plan().stage(played);
  const advice = plan().advice(played);
  const isConcealed = settings.hintsOnly && !row.isRevealed && stage !== "won";
  const suggested = isConcealed ? "" : (advice?.guess ?? "");
  const word = row.guess || suggested;
  const isOffAdvice = suggested !== "" && word !== suggested;
  // These are about the board on show.
  const boardRows = rowsOn(board, played);
  const { words, slips: allSlips } = plan().position(boardRows);
  return {
    turn,
    open,
    waiting,
    played,
    row,
    stage,
    advice,
    isConcealed,
    suggested,
    word,
    boardRows,
    words,
    isOffAdvice,
    slips: allSlips.filter((slip) => keepsRowsLegal(boardRows, slip)),
    isDoubted: stage === "stuck" || allSlips.length > 0,
    // The advice has changed under a word that was shown, and nothing says whether that was played.
    isWordInQuestion: isOffAdvice && row.origin === "suggested" && !isColoured(row),
    isBoardOpen: open.includes(board),
    isReadOnly: state.linked !== null || isOver(stage),
  };
}

/** @typedef {ReturnType<typeof situation>} Situation */
