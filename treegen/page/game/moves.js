// Everything that a player can do to the game.

import { BoardsPlan } from "../advice/boards.js";
import { ALL_GREY } from "../data.js";
import { isColoured, newGame, progress, stepsTo, today, withBoardEntered, withColour, withRow } from "./game.js";
import { gameFromFragment, rowsAsText } from "./links.js";
import { isWord, planFor } from "../advice/plans.js";
import { choose, readSettings, settings } from "../storage/settings.js";
import { game, plan, situation, state } from "./state.js";
import { amended, amendedThroughout, rewound, stepped, stepsToLastGame } from "./timeline.js";
import { wordProblem } from "../views/wording.js";

function step(next, name) {
  state.timeline = stepped(state.timeline, next, name);
}

function amend(changes) {
  state.timeline = amended(state.timeline, changes);
}

// The board that most needs the player: one that no word fits, or else the first to colour.
function onNeediestBoard(next) {
  const { played, waiting } = progress(next);
  const boardsPlan = planFor(next);
  const stuck = boardsPlan instanceof BoardsPlan ? boardsPlan.stuckBoard(played) : undefined;
  return { ...next, board: stuck ?? waiting[0] ?? next.board };
}

// Once a word has colours it has been played, so it stays even if the advice changes.
function withPlayedWord(next) {
  const { turn, word } = situation();
  return isColoured(next.rows[turn]) ? withRow(next, turn, { guess: word }) : next;
}

// A word with no colours yet may have been played too, so a mend keeps it. But a tile passes through
// yellow on its way to green, and nobody has played what was suggested for that moment.
function mend(change, name) {
  const { turn, row, suggested } = situation();
  const isKept = !row.guess && suggested !== "" && state.timeline.step !== name;
  step(change(isKept ? withRow(game(), turn, { guess: suggested, isKept }) : game()), name);
}

export const wasJustMended = () => Boolean(state.timeline.step?.startsWith("mend"));

export function setColour({ row, tile, colour }) {
  const change = (before) => withColour(before, { row, tile, colour });
  if (row === situation().turn) step(withPlayedWord(change(game())), `colour ${row} ${game().board}`);
  else mend(change, `mend ${row} ${game().board} ${tile}`);
}

// The page itself doubted the colours here, so its suggestion is not worth keeping.
export function mendSlip(slip) {
  step(onNeediestBoard(withColour(withPlayedWord(game()), slip)));
}

function rememberFirstWord(guess) {
  choose("firstWord", guess === plan().advice([])?.guess && !settings.hintsOnly ? "" : guess);
}

// Part of a word will do while it is being typed, but never in a row that has been entered.
export function setWord(row, guess) {
  const isEntered = game().rows[row].entered.includes(true);
  if (guess === game().rows[row].guess || (isEntered && !isWord(guess))) return;
  const change = (before) => withRow(before, row, { guess, isKept: false });
  if (row === situation().turn) step(change(game()), `word ${row}`);
  else mend(change, `mend ${row}`);
  if (row === 0 && isEntered) rememberFirstWord(guess);
}

export function useSuggestion() {
  const { turn, row, advice } = situation();
  const guess = isColoured(row) ? (advice?.guess ?? row.guess) : "";
  step(withRow(game(), turn, { guess, isKept: false, isRevealed: true }));
}

export function reveal(isRevealed = true) {
  amend(withRow(game(), situation().turn, { isRevealed }));
}

export function endStep() {
  amend({});
}

export function showBoard(board) {
  amend({ board });
}

// Whether Next confirms the board on show. It does not for a player who went there only to mend it.
/** @param {import("./state.js").Situation} now */
export function isBoardAsked({ waiting, row }) {
  const { board } = game();
  const isVisit = wasJustMended() && board !== waiting[0] && row.colours[board] === ALL_GREY;
  return waiting.includes(board) && !isVisit;
}

// Colours that nothing fits are accepted, so that they can be mended.
export function moveOn() {
  const now = situation();
  if (!isBoardAsked(now)) return showBoard(now.waiting[0]);
  state.problem = wordProblem(now.word, now.played, plan());
  if (state.problem) return;
  if (now.turn === 0) rememberFirstWord(now.word);
  const next = withBoardEntered(game(), now.word);
  const later = now.waiting.find((board) => board > game().board);
  step(later === undefined ? onNeediestBoard(next) : { ...next, board: later });
  if (now.turn === 0) state.timeline = amendedThroughout(state.timeline, { day: today() });
}

export function isUnderWay() {
  const { rows } = game();
  return rows.some(isColoured) || !["", settings.firstWord].includes(rows[0].guess);
}

// The game that it replaces, if there was one, stays on the timeline.
export function startGame(next = newGame(settings)) {
  const [first, ...rest] = [...stepsTo(next), onNeediestBoard(next)];
  if (isUnderWay()) step(first);
  else amend(first);
  rest.forEach((each) => step(each));
  state.wasReplaced = false;
}

export function rewind(steps) {
  const { id } = game();
  state.timeline = rewound(state.timeline, steps);
  if (game().id !== id) state.wasReplaced = false;
}

export const canBringBack = () => stepsToLastGame(state.timeline) > 0;

export function bringBackLastGame() {
  rewind(stepsToLastGame(state.timeline));
}

export function keepGame() {
  state.timeline = amendedThroughout(state.timeline, { day: today() });
  state.wasReplaced = false;
}

export function setBoards(count) {
  choose("boards", count);
  startGame();
}

export function setHardMode(hard) {
  choose("hard", hard);
  state.timeline = amendedThroughout(state.timeline, { hard });
}

export function setHintsOnly(hintsOnly) {
  choose("hintsOnly", hintsOnly);
  reveal(false);
}

// Another tab may have changed the settings. A game under way keeps its boards.
export function followSettings() {
  const before = { ...settings };
  readSettings();
  if (settings.hard !== before.hard) state.timeline = amendedThroughout(state.timeline, { hard: settings.hard });
  if (settings.boards !== before.boards && !isUnderWay()) startGame();
}

export function openLink(fragment) {
  try {
    const rows = rowsAsText(gameFromFragment(fragment, game()));
    const linked = gameFromFragment(fragment, rows && rows !== rowsAsText(game()) ? settings : game());
    const isSameKind = linked.boards === game().boards && planFor(linked).mode === plan().mode;
    if (isSameKind && (!rows || rows === rowsAsText(game()))) return;
    const wasUnderWay = isUnderWay();
    startGame(rows ? linked : newGame({ ...linked, firstWord: settings.firstWord }));
    state.wasReplaced = wasUnderWay;
  } catch (error) {
    const cause = error instanceof URIError ? "Part of it is missing." : error.message;
    state.problem = `This link does not hold a game. ${cause}`;
  }
}
