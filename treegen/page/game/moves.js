// What a player can do to a game as a whole. edits.js has the changes to one row.

import { BoardsPlan } from "../advice/boards.js";
import { upper } from "../data.js";
import {
  isColoured,
  isSaid,
  newGame,
  progress,
  stepsTo,
  today,
  withBoardEntered,
  withColours,
  withGreys,
  withRow,
  withTile,
} from "./game.js";
import { gameFromFragment, rowsAsText } from "./links.js";
import { planFor, treesPlan } from "../advice/plans.js";
import { isWin } from "./rules.js";
import { choose, readSettings, settings } from "../storage/settings.js";
import { game, isOver, isWelcoming, plan, situation, state } from "./state.js";
import {
  amended,
  amendedThroughout,
  canRewind,
  lastGameId,
  rewound,
  stepped,
  withLastGame,
} from "./timeline.js";
import { listWin, unlistWin } from "./wins.js";
import { wordProblem } from "../views/wording.js";

const NO_WORD = "Type the word that you played.";
const NO_COLOURS =
  "Tap the tiles to copy your game’s colours. If they were all grey, press All grey first.";

// The game on show, unless it can only be looked at: a link's, or one that is over.
export const liveGame = () =>
  state.linked || isOver(plan().stage(progress(game()).played)) ? null : game();

// Every change to a game's rows comes through here.
export function step(next, name) {
  if (!liveGame()) return;
  state.timeline = stepped(state.timeline, next, name);
  listWin();
}

// For what is on show, which is not worth undoing.
function amend(changes) {
  if (state.linked) state.linked = { ...state.linked, ...changes };
  else state.timeline = amended(state.timeline, changes);
}

// A word that is shown may be played at once, so it becomes part of the game before it is drawn.
export function pinShownWord() {
  const { turn, row, suggested } = situation();
  if (!liveGame() || isWelcoming() || row.guess || !suggested) return;
  amend(withRow(game(), turn, { guess: suggested, origin: "suggested" }));
}

export function keepWord() {
  step(withRow(game(), situation().turn, { origin: "confirmed" }));
}

export function useSuggestion() {
  step(withRow(game(), situation().turn, { guess: "", isRevealed: true }));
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

export function mendSlip({ row, tile, colour }) {
  const pattern = withTile(game().rows[row].colours[game().board], tile, colour);
  step(onNeediestBoard(withColours(game(), row, pattern)));
}

/** Whether the board on show has a word and colours to record. @param {import("./state.js").Situation} now */
export const isReady = ({ row }) => row.guess !== "" && isSaid(row.colours[game().board]);

// Colours that nothing fits are accepted, so that they can be mended.
export function moveOn() {
  const now = situation();
  if (state.edit || now.isReadOnly || now.stage !== "playing") return;
  if (!now.waiting.includes(game().board)) return showBoard(now.waiting[0]);
  if (!now.row.guess) state.problem = now.isConcealed ? NO_WORD : "";
  else state.problem = isReady(now) ? wordProblem(now.row.guess, now.played, plan()) : NO_COLOURS;
  if (state.problem || !now.row.guess) return;
  const next = withBoardEntered(game());
  const later = now.waiting.find((board) => board > game().board);
  step(later === undefined ? onNeediestBoard(next) : { ...next, board: later });
}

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

export function isUnderWay() {
  const { rows } = state.timeline.present;
  return (
    rows.some(isColoured) ||
    (rows[0].origin === "own" && !["", settings.firstWord].includes(rows[0].guess))
  );
}

// The game that it replaces, if there was one, stays on the timeline.
export function startGame(next = newGame(settings)) {
  state.linked = state.edit = null;
  finishIfGreen();
  const [first, ...rest] = [...stepsTo(next), onNeediestBoard(next)];
  const started = isUnderWay() ? stepped(state.timeline, first) : amended(state.timeline, first);
  state.timeline = rest.reduce((timeline, each) => stepped(timeline, each), started);
  state.problem = "";
}

export const canBringBack = () => lastGameId(state.timeline) !== undefined;

export function bringBackLastGame() {
  finishIfGreen();
  state.timeline = withLastGame(state.timeline, isUnderWay());
}

export function keepGame() {
  state.timeline = amendedThroughout(state.timeline, { keptOn: today() });
}

// A game begins with its first colours, and keeps that day.
export function followCalendar() {
  const { day, rows } = state.timeline.present;
  if (day !== today() && !rows.some(isColoured) && !canRewind(state.timeline, -1))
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

export function leaveLink() {
  state.linked = null;
}

export function playOn() {
  if (state.linked) startGame({ ...state.linked, day: today() });
}

// The address also holds the player's own game, which is no link.
export function openLink(fragment) {
  const own = state.timeline.present;
  leaveLink();
  try {
    const rows = rowsAsText(gameFromFragment(fragment, own));
    const isOwnRows = !rows || rows === rowsAsText(own);
    const linked = gameFromFragment(fragment, isOwnRows ? own : settings);
    if (
      isOwnRows &&
      linked.boards === own.boards &&
      treesPlan(linked) === treesPlan(own) &&
      Boolean(linked.ignoresPast) === Boolean(own.ignoresPast)
    )
      return;
    state.edit = null;
    state.problem = "";
    if (rows || isUnderWay()) state.linked = onNeediestBoard(linked);
    else startGame(newGame({ ...linked, firstWord: settings.firstWord })); // Settings alone, and no game to lose.
  } catch (error) {
    const cause = error instanceof URIError ? "Part of it is missing." : error.message;
    state.problem = `This link does not hold a game. ${cause}`;
  }
}
