// A game as an address's fragment: its rows, then any settings, as in stare=BBBBB,doily=BGBYB&mode=hard.
// With several boards, a word is followed by the colours of each that was still open. A finished game
// may be given by its words alone, with the answer last, as in crane,moist,pound.

import { data, isPattern, LENGTH, lower, upper } from "../data.js";
import { blankRow, newGame, openAfter, progress } from "./game.js";
import { isBoardCount, isAccepted, planFor, PLANS, treesPlan } from "../advice/plans.js";
import { fits, last, restricts, score } from "./rules.js";
import { quoted, wordProblem } from "../views/wording.js";
import { say, sayCount } from "../say.js";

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

// The browser escapes any other tile.
const escaped = (text) => text.replace(/[%&]/g, encodeURIComponent);

// With no mode, a link opens in its reader's own. So one for sending always names it.
export function fragmentOf(game, isForSending = false) {
  const rows = escaped(rowsAsText(game));
  const { mode, demands } = treesPlan(game);
  if (!rows) return "";
  if (game.boards > 1) return `${rows}&boards=${game.boards}`;
  const namesMode = restricts(demands) || (isForSending && PLANS.length > 1);
  const answer = game.answer && `answer=${escaped(game.answer)}`;
  return [rows, answer, namesMode && `mode=${mode}`, game.ignoresPast && NO_PAST]
    .filter(Boolean)
    .join("&");
}

// The rest throw an Error that says what is wrong in a player's words.

// `usual` has the boards and the mode of a link that does not say.
export function gameFromFragment(fragment, usual) {
  const parts = fragment.split("&").map(decodeURIComponent);
  const rows = /^(boards=\d+|history=none|mode=(?![GYB]+(,|$))[a-z]+)$/.test(parts[0])
    ? ""
    : parts.shift();
  const named = (key) =>
    parts.find((part) => part.toLowerCase().startsWith(`${key}=`))?.slice(key.length + 1);
  const [boards, mode, answer] = [named("boards"), named("mode")?.toLowerCase(), named("answer")];
  if (boards !== undefined && !isBoardCount(Number(boards))) throw new Error(boardsProblem(boards));
  const rules = {
    boards: Number(boards ?? (mode ? 1 : usual.boards)),
    hard: mode ? mode !== PLANS[0].mode : usual.hard,
    ignoresPast: parts.includes(NO_PAST) || usual.ignoresPast,
  };
  const game = gameFromText(rows, answer && lower(answer), rules);
  if (boards !== undefined && game.boards !== Number(boards))
    throw new Error(coloursProblem(1, Number(boards)));
  if (mode && treesPlan(game).mode !== mode) {
    throw new Error(
      game.boards > 1
        ? say("This page has no {mode} mode for several boards.", { mode: quoted(mode) })
        : say("This page has no {mode} mode.", { mode: quoted(mode) }),
    );
  }
  return game;
}

const boardsProblem = (count) =>
  sayCount(
    "This page plays {count} board, and not {given}.",
    "This page plays up to {count} boards, and not {given}.",
    data.mostBoards,
    { given: quoted(String(count)) },
  );

const coloursProblem = (row, boards) =>
  sayCount(
    "Row {row} needs colours for {count} board.",
    "Row {row} needs colours for {count} boards.",
    boards,
    { row },
  );

const piecesOf = (text) =>
  text
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);

function gameFromText(text, answer, rules) {
  const words = piecesOf(text).map(lower);
  // A sum has an equals sign of its own.
  if (words.length && words.every((word) => isAccepted(word) || !word.includes("=")))
    return gameFromWords(answer && answer !== last(words) ? [...words, answer] : words, rules);
  const game = gameFromRows(text, rules);
  const { played } = progress(game);
  if (!answer || game.boards > 1 || planFor({ ...game, answer }).stage(played) !== "lost")
    return game;
  if (isAccepted(answer) && played.every((row) => fits(answer, row))) return { ...game, answer };
  throw new Error(say("{word} does not fit its colours.", { word: quoted(upper(answer)) }));
}

/** The last word is the answer. It was played too, unless the turns had run out. @returns {import("./game.js").Game} */
export function gameFromWords(words, rules) {
  const [answer, { limit }] = [last(words), treesPlan({ ...rules, boards: 1 })];
  const problem = words.map((word) => wordProblem(word, [], PLANS[0])).find(Boolean);
  if (problem) throw new Error(problem);
  if (words.length > limit + 1) throw new Error(say("It has more than {limit} rows.", { limit }));
  const first = words.indexOf(answer) + 1;
  if (first < words.length)
    throw new Error(
      say("{word} is the answer, so the game ended at row {row}.", {
        word: upper(answer),
        row: first,
      }),
    );
  const rows = words.slice(0, limit).map((word) => `${word}=${score(word, answer)}`);
  const game = gameFromRows(rows.join(), rules);
  return words.length > limit ? { ...game, answer } : game;
}

/** @returns {import("./game.js").Game} */
export function gameFromRows(text, { boards, hard, ignoresPast }) {
  const turns = turnsFromText(text);
  const game = newGame({ boards: turns[0]?.patterns.length ?? boards, hard, ignoresPast });
  if (!isBoardCount(game.boards)) throw new Error(boardsProblem(game.boards));
  const { limit } = planFor(game);
  if (turns.length > limit) throw new Error(say("It has more than {limit} rows.", { limit }));
  let open = [...Array(game.boards).keys()];
  const rows = turns.map(({ guess, patterns }, turn) => {
    if (patterns.length !== open.length) throw new Error(coloursProblem(turn + 1, open.length));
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
  for (const piece of piecesOf(text)) {
    if (turns.length && isColours(piece)) {
      last(turns).patterns.push(piece.toUpperCase());
      continue;
    }
    const [, word, colours] = piece.match(/^(.+)=(.+)$/) ?? [];
    if (!word || !isColours(colours))
      throw new Error(
        say("{text} is not a word, then =, then {length} of G, Y and B.", {
          text: quoted(piece),
          length: LENGTH,
        }),
      );
    const problem = wordProblem(lower(word), [], PLANS[0]);
    if (problem) throw new Error(problem);
    turns.push({ guess: lower(word), patterns: [colours.toUpperCase()] });
  }
  return turns;
}
