// A game as an address's fragment: its rows, then any settings, as in stare=BBBBB,doily=BGBYB&mode=hard.
// With several boards, a word is followed by the colours of each that was still open.

import { data, isPattern, LENGTH, lower } from "../data.js";
import { blankRow, newGame, openAfter, progress } from "./game.js";
import { isBoardCount, planFor, PLANS, treesPlan } from "../advice/plans.js";
import { last, restricts } from "./rules.js";
import { counted, quoted, wordProblem } from "../views/wording.js";

const NOT_ENTERED = "?";
const NO_PAST = "history=none";

/** @param {import("./game.js").Game} game */
export function rowsAsText(game) {
  let open = [...Array(game.boards).keys()];
  const turns = game.rows.map((row) => {
    const patterns = open.map((board) => (row.entered[board] ? row.colours[board] : NOT_ENTERED));
    open = openAfter(row, open);
    return { guess: row.guess, patterns };
  });
  // A row that is under way is left out, unless later rows hold colours.
  while (turns.length && last(turns).patterns.every((each) => each === NOT_ENTERED)) turns.pop();
  if (turns.length === progress(game).turn + 1) turns.pop();
  return turns.map(({ guess, patterns }) => `${guess}=${patterns}`).join();
}

// With no mode, a link opens in its reader's own. So one for sending always names it.
export function fragmentOf(game, isForSending = false) {
  const rows = rowsAsText(game).replace(/[%&]/g, encodeURIComponent); // The browser escapes any other tile.
  const { mode, demands } = treesPlan(game);
  if (!rows) return "";
  if (game.boards > 1) return `${rows}&boards=${game.boards}`;
  const namesMode = restricts(demands) || (isForSending && PLANS.length > 1);
  return [rows, namesMode && `mode=${mode}`, game.ignoresPast && NO_PAST].filter(Boolean).join("&");
}

// The rest throw an Error that says what is wrong in a player's words.

// `usual` has the boards and the mode of a link that does not say.
export function gameFromFragment(fragment, usual) {
  const parts = fragment.split("&").map(decodeURIComponent);
  const rows = /^(boards=\d+|history=none|mode=(?![GYB]+(,|$))[a-z]+)$/.test(parts[0])
    ? ""
    : parts.shift();
  const { boards, mode } = Object.fromEntries(parts.map((part) => part.toLowerCase().split("=")));
  if (boards !== undefined && !isBoardCount(Number(boards))) throw new Error(boardsProblem(boards));
  const hard = mode ? mode !== PLANS[0].mode : usual.hard;
  const game = gameFromRows(rows, {
    boards: Number(boards ?? (mode ? 1 : usual.boards)),
    hard,
    ignoresPast: parts.includes(NO_PAST) || usual.ignoresPast,
  });
  if (boards !== undefined && game.boards !== Number(boards)) {
    throw new Error(`Row 1 needs colours for ${counted(Number(boards), "board")}.`);
  }
  if (mode && treesPlan(game).mode !== mode) {
    throw new Error(
      `This page has no ${quoted(mode)} mode${game.boards > 1 ? " for several boards" : ""}.`,
    );
  }
  return game;
}

const boardsProblem = (count) =>
  `This page plays up to ${counted(data.mostBoards, "board")}, and not ${quoted(`${count}`)}.`;

/** @returns {import("./game.js").Game} */
export function gameFromRows(text, { boards, hard, ignoresPast }) {
  const turns = turnsFromText(text);
  const game = newGame({ boards: turns[0]?.patterns.length ?? boards, hard, ignoresPast });
  if (!isBoardCount(game.boards)) throw new Error(boardsProblem(game.boards));
  const { limit } = planFor(game);
  if (turns.length > limit) throw new Error(`It has more than ${limit} rows.`);
  let open = [...Array(game.boards).keys()];
  const rows = turns.map(({ guess, patterns }, turn) => {
    if (patterns.length !== open.length)
      throw new Error(`Row ${turn + 1} needs colours for ${counted(open.length, "board")}.`);
    const row = { ...blankRow(game.boards, guess), origin: "kept" };
    open.forEach((board, i) => {
      row.entered[board] = patterns[i] !== NOT_ENTERED;
      if (row.entered[board]) row.colours[board] = patterns[i];
    });
    open = openAfter(row, open);
    return row;
  });
  return { ...game, day: "", rows: [...rows, ...game.rows] };
}

function turnsFromText(text) {
  const isColours = (piece) => piece === NOT_ENTERED || isPattern(piece.toUpperCase());
  const turns = [];
  for (const piece of text
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean)) {
    if (turns.length && isColours(piece)) {
      last(turns).patterns.push(piece.toUpperCase());
      continue;
    }
    const [, word, colours] = piece.match(/^(.+)=(.+)$/) ?? [];
    if (!word || !isColours(colours))
      throw new Error(`${quoted(piece)} is not a word, then =, then ${LENGTH} of G, Y and B.`);
    const problem = wordProblem(lower(word), [], PLANS[0]);
    if (problem) throw new Error(problem);
    turns.push({ guess: lower(word), patterns: [colours.toUpperCase()] });
  }
  return turns;
}
