// The game in this tab, and what follows from it. moves.js changes it, and nothing here draws.

import { rowsOn } from "../advice/boards.js";
import { hiddenWord, isColoured, newGame, progress } from "./game.js";
import { planFor } from "../advice/plans.js";
import { brokenRule, mended } from "./rules.js";
import { isChosen, settings } from "../storage/settings.js";
import { timelineOf } from "./timeline.js";

/**
 * @typedef {object} Edit
 * @property {number} row
 * @property {string} guess
 * @property {string} pattern
 * @property {boolean} [isErasing] It began by taking a letter off the row's own word.
 */

export const state = {
  timeline: timelineOf(newGame(settings)), // The player's own game.
  /** @type {import("./timeline.js").Timeline[]} Their other games, in any tab, oldest first. */
  earlier: [],
  /** @type {import("./game.js").Game | null} A link's game, on show in front of the player's own. */
  linked: null,
  /** @type {Edit | null} A draft of one row on the board on show. The game knows nothing of it yet. */
  edit: null,
  /** @type {string[] | null} The words of a game to review, in front of any other. The last is being typed. */
  entry: null,
  isInSettings: false,
  problem: "",
};

export const game = () => state.linked ?? state.timeline.present;
export const plan = () => planFor(game());

export const isOver = (stage) => stage === "won" || stage === "lost";

// A draft of a row that has been entered, which only Done makes part of the game.
export const isMending = () =>
  Boolean(state.edit && game().rows[state.edit.row].entered.includes(true));

// In hard mode the game itself accepted each played word, so no true mend can make one illegal.
function keepsRowsLegal(rows, slips) {
  const isLegal = (all, i) => !brokenRule(all[i].guess, all.slice(0, i), plan().demands);
  const after = mended(rows, slips);
  return rows.every((_, i) => isLegal(after, i) || !isLegal(rows, i));
}

/** Everything that the moves and the view ask about the game on show. */
export function situation() {
  const { turn, open, waiting, played } = progress(game());
  const { board, rows } = game();
  const row = rows[turn];
  const stage = plan().stage(played);
  const advice = plan().advice(played);
  // A newcomer is asked whether they want words or hints, and until then is given neither.
  const isNewcomer = !isChosen("hintsOnly");
  const isAnswerKnown = stage === "won" || Boolean(game().answer);
  const isConcealed = (settings.hintsOnly || isNewcomer) && !row.isRevealed && !isAnswerKnown;
  const suggested = isConcealed ? "" : (advice?.guess ?? "");
  const word = row.guess || suggested;
  const isOffAdvice = suggested !== "" && word !== suggested;
  // The page put this word in the row, and nothing says whether it was played.
  const isUnclaimed =
    row.guess !== "" && !isColoured(row) && (row.origin === "suggested" || Boolean(row.recalled));
  // Where a list of one's own has no word left, the game may still have one.
  const hasTurn = open.length > 0 && played.length < plan().limit && !hiddenWord(game());
  const isBeyondList = stage === "stuck" && hasTurn && plan().packed.freeLetters.length > 0;
  // These are about the board on show.
  const boardRows = rowsOn(board, played);
  const { words, mends } = plan().position(boardRows);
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
    isUnclaimed,
    isBeyondList,
    takesRow: stage === "playing" || isBeyondList,
    isWelcoming: isNewcomer && stage === "playing",
    mends: mends.filter((slips) => keepsRowsLegal(boardRows, slips)),
    isDoubted: stage === "stuck" || mends.length > 0,
    isWordInQuestion: isUnclaimed && (isConcealed ? Boolean(row.recalled) : isOffAdvice),
    isBoardOpen: open.includes(board),
    isReadOnly: state.linked !== null || isOver(stage),
    wantsAnswer: stage === "lost" && game().boards === 1 && !isAnswerKnown,
  };
}

/** @typedef {ReturnType<typeof situation>} Situation */
