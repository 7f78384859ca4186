// A game as a value. A move returns a new game, and knows nothing of the advice or the screen.

import { ALL_GREY, LENGTH } from "../data.js";
import { isWin } from "./rules.js";

/**
 * @typedef {object} Row
 * @property {string} guess Empty until a word has been shown or typed.
 * @property {string} [origin] Of the word: "suggested", "confirmed" if suggested and then said to be
 *   played, "own" if typed, or "kept" if known only to be played.
 * @property {string[]} colours Each board's tiles. Until they are entered, some may be UNSAID.
 * @property {boolean[]} entered Whether the player has confirmed each board's colours.
 * @property {boolean} [isRevealed] A player who has only hints asked to see this turn's words.
 * @property {string[]} [recalled] The word is back from before an Undo, and had these colours.
 *
 * @typedef {object} Game
 * @property {string} id The same after every move.
 * @property {number} boards
 * @property {boolean} hard
 * @property {boolean} [ignoresPast] It is an old puzzle or another site's, so it has no past answers.
 * @property {string} day On which it began. Empty if that is not known, as in a link.
 * @property {string} [keptOn] The last later day on which the player chose to go on with it.
 * @property {Row[]} rows The last has nothing entered.
 * @property {number} board The one on show.
 * @property {(Row | null)[]} [undone] By turn, the later rows that Undo took and Redo cannot bring back.
 * @property {string} [answer] Of a lost game, if the player has named it.
 */

// A tile that the player has given no colour. It is not grey.
export const UNSAID = "-";
export const UNTOUCHED = UNSAID.repeat(LENGTH);

// Beside a green or a yellow, the tiles left alone are grey. A row of greys must be said in full.
export const isSaid = (pattern) => /[GY]/.test(pattern) || pattern === ALL_GREY;
export const withGreys = (pattern) => pattern.split(UNSAID).join("B");

export const today = () => new Date().toDateString();

/** @returns {Row} */
export const blankRow = (boards, guess = "") => ({
  guess,
  colours: Array(boards).fill(UNTOUCHED),
  entered: Array(boards).fill(false),
});

/** @returns {Game} */
export function newGame({ boards, hard, ignoresPast = false, firstWord = "" }) {
  const id = Math.random().toString(36).slice(2);
  const row = firstWord ? { ...blankRow(boards, firstWord), origin: "own" } : blankRow(boards);
  return { id, boards, hard, ignoresPast, day: today(), rows: [row], board: 0 };
}

/** @param {Row} row */
export const isColoured = (row) => row.colours.some((each) => each !== UNTOUCHED);

// Which of the `open` boards are still open after a row. A lone board stays open, so that a row
// after its win shows as a contradiction and does not vanish.
/** @type {(row: Row, open: number[]) => number[]} */
export const openAfter = ({ colours, entered }, open) =>
  open.filter((board) => colours.length === 1 || !(entered[board] && isWin(colours[board])));

/**
 * The current turn is the first whose row lacks an open board's colours: those boards are `waiting`.
 * That is an earlier row if a mend takes back a board's win. Only the rows before it are `played`.
 * @param {Game} game
 */
export function progress({ boards, rows }) {
  let open = [...Array(boards).keys()];
  let turn = 0;
  const waiting = () => open.filter((board) => !rows[turn].entered[board]);
  while (open.length && !waiting().length) open = openAfter(rows[turn++], open);
  const played = rows
    .slice(0, turn)
    .map(({ guess, colours }) => ({ guess, pattern: withGreys(colours.join()) }));
  return { turn, open, waiting: waiting(), played };
}

/** The answer of a game on one board, once it is won or named. @param {Game} game */
export function hiddenWord({ boards, rows, answer = "" }) {
  const row = rows[rows.length - 2];
  return boards === 1 && row?.entered[0] && isWin(row.colours[0]) ? row.guess : answer;
}

const replaced = (items, index, item) => items.map((each, i) => (i === index ? item : each));

/** @type {(game: Game, row: number, changes: Partial<Row>) => Game} */
export const withRow = (game, row, changes) => ({
  ...game,
  rows: replaced(game.rows, row, { ...game.rows[row], ...changes }),
});

export const withTile = (pattern, tile, colour) => replaced([...pattern], tile, colour).join("");

/** For the board on show. @type {(game: Game, row: number, pattern: string) => Game} */
export const withColours = (game, row, pattern) =>
  withRow(game, row, { colours: replaced(game.rows[row].colours, game.board, pattern) });

/** The current row's colours on the board on show become part of the game. @param {Game} game */
export function withBoardEntered(game) {
  const { turn } = progress(game);
  const { colours, entered } = game.rows[turn];
  const coloured = withColours(game, turn, withGreys(colours[game.board]));
  const next = withRow(coloured, turn, { entered: replaced(entered, game.board, true) });
  return turn < game.rows.length - 1
    ? next
    : { ...next, rows: [...next.rows, blankRow(game.boards)] };
}

/** The game as it stood before each row was confirmed, for one that arrives whole. @param {Game} game */
export const stepsTo = (game) =>
  game.rows.slice(0, progress(game).turn).map((row, turn) => ({
    ...game,
    rows: [...game.rows.slice(0, turn), { ...row, entered: row.entered.map(() => false) }],
    board: 0,
  }));

/**
 * A player who undoes rows to mend an earlier one has still played them. So each of the `later`
 * rows' words comes back in its turn, to be asked about, unless `next` has just dealt with that row.
 * @type {(before: Game, next: Game, later: (Row | null)[]) => Game}
 */
export function withUndone(before, next, later) {
  const { turn } = progress(next);
  const [row, old] = [next.rows[turn], later[turn]];
  const game = { ...next, undone: later.map((each, i) => (i > turn ? each : null)) };
  const isDealtWith = turn === progress(before).turn && row !== before.rows[turn];
  if (!old?.guess || isDealtWith || isColoured(row) || row.origin === "own") return game;
  return withRow(game, turn, {
    guess: old.guess,
    origin: old.origin,
    recalled: old.recalled ?? old.colours,
  });
}
