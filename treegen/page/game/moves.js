// What a player can do to a game as a whole. edits.js has the changes to one row.

import { BoardsPlan } from "../advice/boards.js";
import { ALL_GREEN, upper } from "../data.js";
import {
  isColoured,
  isSaid,
  newGame,
  progress,
  stepsTo,
  today,
  UNTOUCHED,
  withBoardEntered,
  withColours,
  withGreys,
  withRow,
  withUndone,
} from "./game.js";
import { fragmentOf, gameFromFragment, rowsAsText } from "./links.js";
import { planFor, treesPlan } from "../advice/plans.js";
import { brokenRule, isWin, last, mended } from "./rules.js";
import { choose, readSettings, settings } from "../storage/settings.js";
import { game, isOver, plan, situation, state } from "./state.js";
import {
  amended,
  amendedThroughout,
  canRewind,
  isBegun,
  rewound,
  stepped,
  stepsOf,
  timelineOf,
  touched,
  undoneRows,
} from "./timeline.js";
import { listWin, unlistWin } from "./wins.js";
import { wordProblem } from "../views/wording.js";
import { say } from "../say.js";

const NO_WORD = say("Type the word that you played.");
const NO_COLOURS = say(
  "Tap the tiles to copy your game’s colours. If they were all grey, press All grey first.",
);

// The game on show, unless it can only be looked at: a link's, or one that is over.
export const liveGame = () =>
  state.linked || isOver(plan().stage(progress(game()).played)) ? null : game();

// Every change to a game's rows comes through here.
export function step(next, name) {
  if (!liveGame()) return;
  const later = undoneRows(state.timeline);
  state.timeline = stepped(
    state.timeline,
    later.length ? withUndone(game(), next, later) : next,
    name,
  );
  listWin();
}

// For what is on show, which is not worth undoing.
function amend(changes) {
  if (state.linked) state.linked = { ...state.linked, ...changes };
  else state.timeline = amended(state.timeline, changes);
}

// A word that is shown may be played at once, so it becomes part of the game before it is drawn.
// One that breaks a rule cannot have been played, since the game itself would refuse it.
export function pinShownWord() {
  if (!liveGame()) return;
  const { turn, row, played, stage, isUnclaimed } = situation();
  if (
    stage === "playing" &&
    isUnclaimed &&
    row.origin === "suggested" &&
    brokenRule(row.guess, played, plan().demands)
  )
    amend(withRow(game(), turn, { guess: "", recalled: undefined }));
  const { suggested } = situation();
  if (!game().rows[turn].guess && suggested)
    amend(withRow(game(), turn, { guess: suggested, origin: "suggested" }));
}

export function keepWord() {
  const { turn, row } = situation();
  const origin = row.origin === "suggested" ? "confirmed" : row.origin;
  step(
    withRow(game(), turn, { origin, colours: row.recalled ?? row.colours, recalled: undefined }),
  );
}

// Its colours go with it, and the suggestion takes its place.
export function dropWord() {
  const colours = Array(game().boards).fill(UNTOUCHED);
  step(withRow(game(), situation().turn, { guess: "", colours, recalled: undefined }));
}

export function nameAnswer(answer) {
  amend({ answer });
  if (!state.linked) state.timeline = touched(state.timeline);
}

export function reveal() {
  amend(withRow(game(), situation().turn, { isRevealed: true }));
}

// The board that most needs the player: one that no word fits, or else the first to colour.
function onNeediestBoard(next) {
  const { played, waiting } = progress(next);
  const boardsPlan = planFor(next);
  const stuck = boardsPlan instanceof BoardsPlan ? boardsPlan.stuckBoard(played) : undefined;
  return { ...next, board: stuck ?? waiting[0] ?? next.board };
}

export function showBoard(board) {
  if (!state.edit) amend({ board });
}

export function mend(slips) {
  const rows = mended(situation().boardRows, slips);
  step(
    onNeediestBoard(
      rows.reduce((next, { pattern }, row) => withColours(next, row, pattern), game()),
    ),
  );
}

/** Whether the board on show has a word and colours to record. @param {import("./state.js").Situation} now */
export const isReady = ({ row }) => row.guess !== "" && isSaid(row.colours[game().board]);

// Colours that nothing fits are accepted, so that they can be mended.
export function moveOn(pattern = situation().row.colours[game().board]) {
  const { turn, row, played, waiting, takesRow, isReadOnly, isConcealed, isBeyondList } =
    situation();
  if (state.edit || isReadOnly || !takesRow) return;
  if (!waiting.includes(game().board)) return showBoard(waiting[0]);
  if (!row.guess) state.problem = isConcealed || isBeyondList ? NO_WORD : "";
  else state.problem = isSaid(pattern) ? wordProblem(row.guess, played, plan()) : NO_COLOURS;
  if (state.problem || !row.guess) return;
  const next = withBoardEntered(withColours(game(), turn, pattern));
  const later = waiting.find((board) => board > game().board);
  step(later === undefined ? onNeediestBoard(next) : { ...next, board: later });
}

export const win = () => moveOn(ALL_GREEN);

// A player who has coloured a row all green has little reason to press anything more.
function finishIfGreen() {
  const { open, row } = situation();
  if (open.length === 1 && isWin(withGreys(row.colours[game().board]))) moveOn();
}

// Negative `steps` redo.
export const canUndo = (steps) =>
  liveGame() !== null && !state.edit && canRewind(state.timeline, steps);

export function undo(steps) {
  if (!canUndo(steps)) return;
  state.timeline = rewound(state.timeline, steps);
  listWin();
}

export const canReopen = () => !state.linked && !liveGame() && canRewind(state.timeline, 1);

// The one way to change a finished game, for a last row that was entered wrongly.
export function reopen() {
  if (!canReopen()) return;
  const word = unlistWin();
  state.timeline = { ...rewound(state.timeline, 1), future: [] };
  if (word)
    state.problem = `${upper(word)} is out of your past answers until you finish this game again.`;
}

export const isUnderWay = () => isBegun(state.timeline, settings.firstWord);

// The game that it replaces joins the earlier ones, if it had begun.
function switchTo(timeline) {
  state.linked = state.edit = state.entry = null;
  finishIfGreen();
  const others = state.earlier.filter(({ present }) => present.id !== timeline.present.id);
  state.earlier = isUnderWay() ? [...others, state.timeline] : others;
  state.timeline = touched(timeline, state.timeline);
  state.problem = "";
}

export function startGame(next = newGame(settings)) {
  switchTo(timelineOf(onNeediestBoard(next), stepsTo(next)));
}

export function bringBack(id) {
  const timeline = state.earlier.find(({ present }) => present.id === id);
  if (timeline) switchTo(timeline);
}

export function keepGame() {
  state.timeline = amendedThroughout(state.timeline, { keptOn: today() });
}

// A game begins with its first colours, and keeps that day.
export function followCalendar() {
  const isStarted = stepsOf(state.timeline).some(({ rows }) => rows.some(isColoured));
  if (!isStarted && state.timeline.present.day !== today())
    state.timeline = amendedThroughout(state.timeline, { day: today() });
}

export function setBoards(count) {
  choose("boards", count);
  startGame();
}

// For the settings that a game holds a copy of. One that is over keeps those that it was played by.
function applyToGame(name) {
  const change = { [name]: settings[name] };
  if (state.linked && name === "ignoresPast") amend(change);
  finishIfGreen();
  if (liveGame()) state.timeline = amendedThroughout(state.timeline, change);
}

export function setForGame(name, value) {
  choose(name, value);
  applyToGame(name);
}

export function setFirstWord(word) {
  const isFresh = liveGame() && !state.edit && !isUnderWay();
  choose("firstWord", word);
  if (isFresh) startGame(newGame({ ...game(), firstWord: word }));
}

// Turning hints on is asking for the word on show to be hidden, unless it has been played.
export function setHintsOnly(hintsOnly) {
  choose("hintsOnly", hintsOnly);
  const { turn, row } = situation();
  const isHidden = hintsOnly && row.origin === "suggested" && !isColoured(row);
  amend(withRow(game(), turn, { isRevealed: false, guess: isHidden ? "" : row.guess }));
}

// Another tab may have changed the settings. A game under way keeps its boards.
export function followSettings() {
  const before = { ...settings };
  readSettings();
  for (const name of ["hard", "ignoresPast"])
    if (settings[name] !== before[name]) applyToGame(name);
  if (settings.boards !== before.boards && !state.linked && !isUnderWay()) startGame();
}

// The player may have begun their game in another tab since this one was opened.
export function leaveLink() {
  state.linked = state.edit = null;
  const latest = last(state.earlier);
  if (!isUnderWay() && latest?.changed > state.timeline.changed) switchTo(latest);
}

export function playOn() {
  if (state.linked) startGame({ ...state.linked, day: today() });
}

// The address also holds the player's own game, which is no link.
export function openLink(fragment) {
  const own = state.timeline.present;
  if (state.linked) state.linked = state.edit = null;
  try {
    const rows = rowsAsText(gameFromFragment(fragment, own));
    const isOwnRows = !rows || rows === rowsAsText(own);
    const linked = gameFromFragment(fragment, isOwnRows ? own : settings);
    const { boards, hard, ignoresPast, answer = own.answer } = linked;
    const isSame = fragmentOf({ ...own, hard, ignoresPast, answer }) === fragmentOf(own);
    if (isOwnRows && isSame && boards === own.boards && treesPlan(linked) === treesPlan(own))
      return;
    state.edit = state.entry = null;
    state.isInSettings = false;
    state.problem = "";
    if (rows || isUnderWay()) state.linked = onNeediestBoard(linked);
    else startGame(newGame({ ...linked, firstWord: settings.firstWord })); // Settings alone, and no game to lose.
  } catch (error) {
    const cause = error instanceof URIError ? say("Part of it is missing.") : error.message;
    state.problem = [say("This link does not hold a game."), cause].join(" ");
  }
}
