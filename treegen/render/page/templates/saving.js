// The game lives in the address's fragment, as adieu=BYBBB,molds=BGBBB, and with the settings in
// the browser's storage. Both are checked when read, since anyone may have written them.

import { SPARE_TURNS } from "treegen.rules.patterns";
import { openBoards, patternsOf } from "./boards.js";
import { data, lower } from "./data.js";
import { last } from "./rules.js";
import { ALL_GREY, game, LENGTH, plan, plans, replaceGame, setRows, settings, stillOpen } from "./state.js";
import { counted, quoted, wordProblem } from "./wording.js";

const STORAGE_KEY = `treegen ${location.pathname.replace(/index\.html$/, "")}`;

const MOST_BOARDS = data.mostBoards;

// With several boards, a word is followed by the colours of each that was still open.
function rowsAsText(rows) {
  const patternsAt = (turn) => {
    const all = patternsOf(rows[turn]);
    return all.length === 1 ? all : openBoards(all.length, rows.slice(0, turn)).map((board) => all[board]);
  };
  const needed = rows.filter((_, turn) => patternsAt(turn).length);
  return needed.map(({ guess }, turn) => `${guess}=${patternsAt(turn)}`).join(",");
}

const isPattern = (text) => /^[GYB]+$/.test(text) && text.length === LENGTH;

// Throws an Error that says what is wrong in a player's words.
function rowsFromText(text) {
  const turns = [];
  for (const piece of text.split(",").map((each) => each.trim()).filter(Boolean)) {
    if (turns.length && isPattern(piece.toUpperCase())) last(turns).patterns.push(piece.toUpperCase());
    else turns.push(turnFromText(piece));
  }
  const count = turns[0]?.patterns.length ?? 1;
  if (count > MOST_BOARDS) throw new Error(`It has more than ${counted(MOST_BOARDS, "board")}.`);
  const limit = count > 1 ? count + SPARE_TURNS : plans[0].limit;
  if (turns.length > limit) throw new Error(`It has more than ${limit} rows.`);
  const rows = [];
  for (const { guess, patterns } of turns) {
    const open = count > 1 ? openBoards(count, rows) : [0];
    if (patterns.length !== open.length) {
      throw new Error(`Row ${rows.length + 1} needs colours for ${counted(open.length, "board")}.`);
    }
    const all = Array.from({ length: count }, (_, board) => patterns[open.indexOf(board)] ?? ALL_GREY);
    rows.push({ guess, pattern: all.join() });
  }
  return rows;
}

function turnFromText(piece) {
  const [, word, colours] = piece.match(/^(.+)=(.+)$/) ?? [];
  if (!word || !isPattern(colours.toUpperCase())) {
    throw new Error(`${quoted(piece)} is not a word, then =, then ${LENGTH} of G, Y and B.`);
  }
  const problem = wordProblem(lower(word), [], plan());
  if (problem) throw new Error(problem);
  return { guess: lower(word), patterns: [colours.toUpperCase()] };
}

export function openFragment() {
  try {
    const rows = rowsFromText(decodeURIComponent(location.hash.slice(1)));
    if (rowsAsText(rows) !== rowsAsText(game.rows)) replaceGame(rows);
  } catch (error) {
    const cause = error instanceof URIError ? "Part of it is missing." : error.message;
    game.problem = `This link does not hold a game. ${cause}`;
  }
}

export function restore() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "");
    for (const [key, value] of Object.entries(saved.settings)) {
      if (typeof value === typeof settings[key]) settings[key] = value;
    }
    if (!plan().places.has(settings.firstWord)) settings.firstWord = "";
    if (!(Number.isInteger(settings.boards) && settings.boards >= 1 && settings.boards <= MOST_BOARDS)) settings.boards = 1;
    setRows([]);
    setRows(rowsFromText(saved.rows));
    game.day = saved.day;
    game.previous = rowsFromText(saved.previous);
    if (stillOpen().includes(saved.board)) game.board = saved.board;
    const drafted = patternsOf(saved.draft);
    if (drafted.length === settings.boards && drafted.every(isPattern)) game.draft = { ...saved.draft, word: String(saved.draft.word) };
  } catch {
    // A first visit, no storage, or a game saved with other words: start afresh.
  }
}

export function save() {
  const { draft, day, board } = game;
  const rows = rowsAsText(game.rows);
  const saved = { settings, rows, draft, day, board, previous: rowsAsText(game.previous) };
  const address = new URL(location.href);
  address.hash = rows.replace(/%/g, "%25"); // The browser escapes any other tile that needs it.
  try {
    if (address.href !== location.href) history.replaceState(null, "", address);
    localStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    // Storage may be switched off. The game goes on, and the address still holds it.
  }
}
