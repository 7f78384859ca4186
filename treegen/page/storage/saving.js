// Each tab keeps its own timeline, and a new tab carries on from the one last played in.
// The address holds the rows as well, so a game outlives a reload even with no storage.

import { ALL_GREY, isPattern } from "../data.js";
import { blankRow, newGame } from "../game/game.js";
import { fragmentOf, gameFromRows } from "../game/links.js";
import { showBoard, startGame } from "../game/moves.js";
import { isBoardCount, isWord } from "../advice/plans.js";
import { last } from "../game/rules.js";
import { choose, readSettings, settings } from "./settings.js";
import { game, state } from "../game/state.js";
import { store, stored } from "./storage.js";
import { timelineOf } from "../game/timeline.js";

let savedTimeline;

function isRow({ guess, colours, entered }, boards) {
  const isWhole = colours.length === boards && entered.length === boards && colours.every(isPattern);
  return isWhole && typeof guess === "string" && (isWord(guess) || !entered.some(Boolean));
}

function isGame({ boards, board, rows }) {
  const hasRows = rows.every((row) => isRow(row, boards)) && !last(rows).entered.some(Boolean);
  return isBoardCount(boards) && hasRows && rows[0].colours[board] !== undefined;
}

function isTimeline(saved) {
  try {
    return [...saved.past, saved.present, ...saved.future].every(isGame);
  } catch {
    return false;
  }
}

// Version 0.1.0 kept the settings, the rows as text, a draft and the previous game under one key.
function restoreFirstFormat({ settings: chosen, rows, previous, draft, board, day }) {
  for (const [name, value] of Object.entries(chosen)) choose(name, value);
  const saved = gameFromRows(rows, settings);
  const colours = draft.pattern.split(",");
  // It did not record which boards had been entered, so any that is all grey is asked for again.
  const entered = colours.map((pattern, each) => each < board && pattern !== ALL_GREY && isWord(draft.word));
  const blank = entered.includes(true) ? [blankRow(saved.boards)] : [];
  const row = { guess: draft.word, colours, entered, isRevealed: draft.isRevealed };
  const resumed = { ...saved, day, board, rows: [...saved.rows.slice(0, -1), row, ...blank] };
  if (previous) startGame(gameFromRows(previous, settings));
  startGame(isGame(resumed) ? resumed : saved);
  if (isGame(resumed)) showBoard(board);
}

export function restore() {
  readSettings();
  const saved = [stored("game", "sessionStorage"), stored("game")].find(isTimeline);
  state.timeline = savedTimeline = saved ?? timelineOf(newGame(settings));
  const old = stored("");
  if (!old) return;
  try {
    restoreFirstFormat(old);
    if (store("game", state.timeline)) store("", null);
  } catch {
    // It was saved with other words, and is left for a page that has them.
  }
}

export function addressOf(fragment) {
  const address = new URL(location.href);
  address.hash = fragment;
  return address.href;
}

export function save() {
  if (state.timeline !== savedTimeline) store("game", state.timeline);
  saveForThisTab();
}

export function saveForThisTab() {
  savedTimeline = state.timeline;
  store("game", state.timeline, "sessionStorage");
  const address = addressOf(fragmentOf(game()));
  try {
    if (address !== location.href) history.replaceState(null, "", address);
  } catch {
    // Safari limits how often the address may change. The next move brings it up to date.
  }
}
