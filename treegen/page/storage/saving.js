// Each tab keeps its own timeline, and a new tab carries on from the one last played in.
// The address holds the rows as well, so a game outlives a reload even with no storage.

import { ALL_GREY, isPattern } from "../data.js";
import { blankRow, newGame, UNTOUCHED, withGreys } from "../game/game.js";
import { fragmentOf, gameFromRows } from "../game/links.js";
import { showBoard, startGame } from "../game/moves.js";
import { isBoardCount, isWord } from "../advice/plans.js";
import { last } from "../game/rules.js";
import { choose, readSettings, settings } from "./settings.js";
import { game, situation, state } from "../game/state.js";
import { store, stored } from "./storage.js";
import { timelineOf } from "../game/timeline.js";

const FORMAT = 3;
const ONLY_COPY = "only copy";
const WORD_NOT_SAVED =
  "The page has been updated, and may have suggested another word before. If you played that one, type it above.";

let savedTimeline;

function isRow({ guess, colours, entered }, boards) {
  const areColours = colours.every((pattern, board) =>
    isPattern(entered[board] ? pattern : withGreys(pattern)),
  );
  const isWhole = colours.length === boards && entered.length === boards && areColours;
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

// Until format 3, an untouched board was stored as five greys, and a row might hold part of a word.
function upgradedRow({ guess, colours, entered, isRevealed, isKept = false }) {
  const said = colours.map((pattern, board) =>
    pattern === ALL_GREY && !entered[board] ? UNTOUCHED : pattern,
  );
  const origin = isKept
    ? "suggested"
    : said.every((pattern) => pattern === UNTOUCHED)
      ? "own"
      : "kept";
  return { guess: isWord(guess) ? guess : "", origin, colours: said, entered, isRevealed };
}

function upgraded({ past, present, future }) {
  const upgrade = (old) => ({ ...old, rows: old.rows.map(upgradedRow) });
  return { past: past.map(upgrade), present: upgrade(present), future: future.map(upgrade) };
}

// Nor did those formats store a suggested word, and the trees have changed since.
function warnOfUnsavedWord() {
  const { turn, row, stage, isConcealed } = situation();
  if (turn > 0 && stage === "playing" && !row.guess && !isConcealed) state.problem = WORD_NOT_SAVED;
}

// Version 0.1.0 kept the settings, the rows as text, a draft and the previous game under one key.
function restoreFirstFormat({ settings: chosen, rows, previous, draft, board, day }) {
  for (const [name, value] of Object.entries(chosen)) choose(name, value);
  const saved = gameFromRows(rows, settings);
  const colours = draft.pattern.split(",");
  // It did not record which boards had been entered, so any that is all grey is asked for again.
  const entered = colours.map(
    (pattern, each) => each < board && pattern !== ALL_GREY && isWord(draft.word),
  );
  const blank = entered.includes(true) ? [blankRow(saved.boards)] : [];
  const row = upgradedRow({ guess: draft.word, colours, entered, isRevealed: draft.isRevealed });
  const resumed = { ...saved, day, board, rows: [...saved.rows.slice(0, -1), row, ...blank] };
  if (previous) startGame(gameFromRows(previous, settings));
  startGame(isGame(resumed) ? resumed : saved);
  if (isGame(resumed)) showBoard(board);
}

const storeTimeline = (area) => store("game", { ...state.timeline, format: FORMAT }, area);

function restoreEdit() {
  const edit = stored("edit", "sessionStorage");
  const isSound =
    game().rows[edit?.row] &&
    typeof edit.guess === "string" &&
    isPattern(withGreys(`${edit.pattern}`));
  if (isSound) state.edit = edit;
}

export function restore() {
  readSettings();
  const saved = [stored("game", "sessionStorage"), stored("game")].find(isTimeline);
  const isOld = saved && saved.format !== FORMAT;
  state.timeline = savedTimeline = isOld
    ? upgraded(saved)
    : (saved ?? timelineOf(newGame(settings)));
  if (isOld) warnOfUnsavedWord();
  if (saved) restoreEdit();
  const first = stored("");
  if (!first) return;
  try {
    restoreFirstFormat(first);
    warnOfUnsavedWord();
    if (storeTimeline("localStorage")) store("", null);
  } catch {
    // It was saved with other words, and is left for a page that has them.
  }
}

// The page wrote this address for the player's own game, when storage would not keep it.
export const isAddressOnlyCopy = () => history.state === ONLY_COPY;

export function addressOf(fragment) {
  const address = new URL(location.href);
  address.hash = fragment;
  return address.href;
}

export function save() {
  if (state.timeline !== savedTimeline) storeTimeline("localStorage");
  saveForThisTab();
}

export function saveForThisTab() {
  savedTimeline = state.timeline;
  const mark = state.linked || storeTimeline("sessionStorage") ? null : ONLY_COPY;
  store("edit", state.edit, "sessionStorage");
  const address = addressOf(fragmentOf(game()));
  try {
    if (address !== location.href || mark !== history.state)
      history.replaceState(mark, "", address);
  } catch {
    // Safari limits how often the address may change. The next move brings it up to date.
  }
}
