// Each tab has a game on show, and all tabs share the games. So a save first takes in what the
// others have stored, and of two copies of a game the later counts.
// The address holds the rows as well, so a game outlives a reload even with no storage.

import { isPattern } from "../data.js";
import { FORMAT, gamesInFirstFormat, timelinesIn } from "./formats.js";
import { newGame, withGreys } from "../game/game.js";
import { fragmentOf } from "../game/links.js";
import { showBoard, startGame } from "../game/moves.js";
import { last } from "../game/rules.js";
import { choose, isChosen, readSettings, settings } from "./settings.js";
import { game, situation, state } from "../game/state.js";
import { store, stored } from "./storage.js";
import { amendedThroughout, isBegun, timelineOf } from "../game/timeline.js";
import { say } from "../say.js";

/** @typedef {import("../game/timeline.js").Timeline} Timeline */

const MOST_EARLIER_GAMES = 20;
const MOST_EARLIER_STEPS = 20; // So that long games of many boards do not fill the storage.
const ONLY_COPY = "only copy";
const WORD_NOT_SAVED = say(
  "The page has been updated, and may have suggested another word before. If you played that one, type it.",
);

let savedTimeline;

/** @param {Timeline} timeline */
const idOf = ({ present }) => present.id;
const isWorthKeeping = (timeline) => isBegun(timeline, settings.firstWord);
const asAnotherGame = (timeline) => amendedThroughout(timeline, { id: newGame(settings).id });
const inFormat = (timeline) => ({ ...timeline, format: FORMAT });

// "game" is the one that was played last, in any tab.
const storedGames = () =>
  [...[stored("earlier games")].flat(), stored("game")].flatMap(timelinesIn);

/** One copy of each, oldest first. In a tie, the last copy counts. @param {Timeline[]} timelines */
function latestCopies(timelines) {
  const latest = new Map();
  for (const each of [...timelines].sort((a, b) => a.changed - b.changed)) {
    latest.delete(idOf(each));
    latest.set(idOf(each), each);
  }
  return [...latest.values()];
}

/** @param {Timeline[]} timelines */
const asEarlier = (timelines) =>
  timelines
    .filter(isWorthKeeping)
    .slice(-MOST_EARLIER_GAMES)
    .map((each) => inFormat({ ...each, past: each.past.slice(-MOST_EARLIER_STEPS) }));

function takeIn(saved) {
  const all = latestCopies([...saved, ...state.earlier, state.timeline]);
  const own = all.find((each) => idOf(each) === idOf(state.timeline));
  state.earlier = asEarlier(all.filter((each) => each !== own));
  if (own === state.timeline) return all;
  state.timeline = savedTimeline = own;
  if (!state.linked) state.edit = null;
  return all;
}

// Returns whether the browser kept them. The earlier ones go first, so that a failure loses none.
function storeGames() {
  const all = takeIn(storedGames());
  return store("earlier games", asEarlier(all.slice(0, -1))) && store("game", inFormat(last(all)));
}

/** Returns whether another tab has moved this one's game on. */
export function followOtherTabs() {
  const [before, saved] = [state.timeline, storedGames()];
  takeIn(saved);
  // Two tabs that save at the same moment do not see each other's change.
  if (saved.some((each) => idOf(each) === idOf(before) && each.changed < before.changed))
    storeGames();
  return state.timeline !== before;
}

// Until format 3 a suggested word was not stored, and the trees have changed since.
function warnOfUnsavedWord() {
  const { turn, row, stage, isConcealed } = situation();
  if (turn > 0 && stage === "playing" && !row.guess && !isConcealed) state.problem = WORD_NOT_SAVED;
}

// Until format 4, whoever began a game without choosing between words and hints got the words.
function keepGivingWords() {
  const hasPlayed = [...state.earlier, state.timeline].some(isWorthKeeping);
  if (hasPlayed && !isChosen("hintsOnly")) choose("hintsOnly", false);
}

function restoreFirstFormat(saved) {
  try {
    for (const [name, value] of Object.entries(saved.settings)) choose(name, value);
    const games = gamesInFirstFormat(saved, settings);
    for (const each of games) startGame(each);
    showBoard(last(games).board);
    keepGivingWords();
    warnOfUnsavedWord();
    if (storeGames()) store("", null);
  } catch {
    // It was saved with other words, and is left for a page that has them.
  }
}

function restoreDrafts() {
  const [edit, entry] = ["edit", "entry"].map((name) => stored(name, "sessionStorage"));
  const isText = (value) => typeof value === "string";
  if (game().rows[edit?.row] && isText(edit.guess) && isPattern(withGreys(`${edit.pattern}`)))
    state.edit = edit;
  if (Array.isArray(entry) && entry.length && entry.every(isText)) state.entry = entry;
}

// Until format 4, tabs could take copies of one game their own ways. Each is kept.
function apartFrom(saved, timeline) {
  const copy = saved.find((each) => idOf(each) === idOf(timeline));
  const rowsOf = ({ present }) => JSON.stringify(present.rows);
  return copy && rowsOf(copy) !== rowsOf(timeline) ? asAnotherGame(timeline) : timeline;
}

export function restore() {
  readSettings();
  const [inTab, latest] = [stored("game", "sessionStorage"), stored("game")];
  const [tabs, saved] = [timelinesIn(inTab), storedGames()];
  const { format = 0 } = tabs.length
    ? inTab
    : timelinesIn(latest).length
      ? latest
      : { format: FORMAT };
  const own = format < FORMAT ? tabs.map((each) => apartFrom(saved, each)) : tabs;
  const shown = last(own) ?? last(timelinesIn(latest)) ?? timelineOf(newGame(settings));
  // Two tabs that start with nothing entered are free to play two games.
  state.timeline = own.length || isWorthKeeping(shown) ? shown : asAnotherGame(shown);
  state.earlier = asEarlier(
    latestCopies([...saved, ...own]).filter((each) => idOf(each) !== idOf(state.timeline)),
  );
  savedTimeline = format < FORMAT ? null : state.timeline;
  if (format < FORMAT) keepGivingWords();
  if (format < 3) warnOfUnsavedWord();
  restoreDrafts();
  if (stored("")) restoreFirstFormat(stored(""));
}

// The page wrote this address for the player's own game, when storage would not keep it.
export const isAddressOnlyCopy = () => history.state === ONLY_COPY;

export function addressOf(fragment) {
  const address = new URL(location.href);
  address.hash = fragment;
  return address.href;
}

export function save() {
  if (state.timeline !== savedTimeline) storeGames();
  saveForThisTab();
}

export function saveForThisTab() {
  savedTimeline = state.timeline;
  const isKept = store("game", inFormat(state.timeline), "sessionStorage");
  const mark = state.linked || isKept ? null : ONLY_COPY;
  store("edit", state.linked ? null : state.edit, "sessionStorage");
  store("entry", state.entry, "sessionStorage");
  const address = addressOf(fragmentOf(game()));
  try {
    if (address !== location.href || mark !== history.state)
      history.replaceState(mark, "", address);
  } catch {
    // Safari limits how often the address may change. The next move brings it up to date.
  }
}
