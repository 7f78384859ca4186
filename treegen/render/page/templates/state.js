// The player's game and settings, and every move that changes them. Nothing here draws.

import { Adviser } from "./adviser.js";
import { BoardsPlan, openBoards, patternsOf, rowsOn } from "./boards.js";
import { data } from "./data.js";
import { Plan } from "./plan.js";
import { last } from "./rules.js";
import { wordProblem } from "./wording.js";

export const adviser = new Adviser(data.worker);
export const plans = data.plans.map((each) => new Plan(each, { ...data.plans[0].roster, ...each.roster }, adviser));
export const LENGTH = plans[0].length;
export const ALL_GREY = "B".repeat(LENGTH);

export const today = () => new Date().toDateString();

export const settings = {
  boards: 1,
  hard: false,
  hintsOnly: false,
  contrast: matchMedia("(prefers-contrast: more)").matches,
  theme: "auto",
  firstWord: "", // The player's own, if they last opened with one.
};

/** @type {Record<string, any>} */
export const game = {
  rows: [],
  board: 0, // The one on show.
  // The row being coloured. No word means the suggested one; `isTyped` is set once keys colour it,
  // and `isRevealed` once a player who has only hints asks for the suggestion.
  draft: { word: "", pattern: ALL_GREY },
  day: today(),
  previous: [], // The rows that a new game or a link replaced.
  problem: "",
};

const boardsPlans = {};

export function plan() {
  if (settings.boards === 1) return settings.hard ? last(plans) : plans[0];
  return (boardsPlans[settings.boards] = boardsPlans[settings.boards] ?? new BoardsPlan(plans[0], settings.boards));
}

export const allGrey = () => Array(settings.boards).fill(ALL_GREY).join();
export const shownRows = () => rowsOn(game.board, game.rows);
export const stillOpen = () => openBoards(settings.boards, game.rows);
export const isShownSolved = () => settings.boards > 1 && !stillOpen().includes(game.board);
// The next board to colour before the row can be played.
export const nextBoard = () => stillOpen().find((board) => board > game.board || isShownSolved());
// The stage is the whole game's, and the rest is about the board on show.
export const position = () => ({ ...plan().position(shownRows()), stage: plan().stage(game.rows) });
export const isConcealed = () => settings.hintsOnly && !game.draft.isRevealed && position().stage === "playing";
export const suggested = () => (isConcealed() ? "" : (plan().advice(game.rows)?.guess ?? ""));
export const draftWord = () => game.draft.word || suggested();
export const isOwnWord = () => draftWord() !== suggested();
export const isFromEarlierDay = () => game.rows.length > 0 && game.day !== today();
export const canBringBack = () => !game.rows.length && game.previous.length > 0;

export function setRows(rows) {
  game.rows = rows;
  if (rows.length) settings.boards = patternsOf(rows[0]).length;
  game.board = settings.boards === 1 ? 0 : (plan().stuckBoard(rows) ?? stillOpen()[0] ?? 0);
  game.draft = { word: rows.length ? "" : settings.firstWord, pattern: allGrey() };
  game.day = today();
}

// Once a word has colours it has been played, so it stays even if the advice changes.
function keepColouredWord() {
  if (game.draft.pattern !== allGrey()) game.draft.word = draftWord();
}

export function setColour({ row, tile, colour }) {
  const place = game.board * (LENGTH + 1) + tile;
  const recoloured = (pattern) => pattern.slice(0, place) + colour + pattern.slice(place + 1);
  if (row === game.rows.length) {
    game.draft.pattern = recoloured(game.draft.pattern);
    return;
  }
  keepColouredWord();
  game.rows = game.rows.map((each, i) => (i === row ? { ...each, pattern: recoloured(each.pattern) } : each));
}

export function setBoards(count) {
  settings.boards = count;
  replaceGame([]);
}

export function setHardMode(hard) {
  keepColouredWord();
  settings.hard = hard;
}

export function setHintsOnly(hintsOnly) {
  keepColouredWord();
  settings.hintsOnly = hintsOnly;
  game.draft.isRevealed = false;
}

// Returns whether the row was accepted. Colours that nothing fits are, so that they can be mended.
function playDraft() {
  const guess = draftWord();
  game.problem = wordProblem(guess, game.rows, plan());
  if (game.problem) return false;
  if (!game.rows.length) settings.firstWord = isOwnWord() ? guess : "";
  setRows([...game.rows, { guess, pattern: game.draft.pattern }]);
  return true;
}

export function moveOn() {
  if (nextBoard() === undefined) playDraft();
  else game.board = nextBoard();
}

export function undo() {
  if (canBringBack()) {
    setRows(game.previous);
    game.previous = [];
  } else if (game.rows.length) {
    const { guess, pattern } = last(game.rows);
    setRows(game.rows.slice(0, -1));
    game.draft = { word: guess, pattern };
  }
}

export function replaceGame(rows) {
  if (game.rows.length) game.previous = game.rows;
  setRows(rows);
}
