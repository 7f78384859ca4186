// Taps. Each makes a move, and then the state is saved and drawn.

import { tileAt } from "./board-view.js";
import { ALL_GREY, lower } from "../data.js";
import { byId, isEnabled, setText } from "./dom.js";
import {
  activeRow,
  cancelEdit,
  canChange,
  cycleTile,
  edit,
  eraseLetter,
  finishEdit,
  setColours,
  typeLetter,
} from "../game/edits.js";
import {
  cancelEntry,
  changeWords,
  enterLetter,
  finishEntry,
  startEntry,
  unenterLetter,
} from "../game/entry.js";
import { listenToHints } from "./hints-view.js";
import { buildKeyboard } from "./keyboard.js";
import {
  bringBack,
  dropWord,
  followCalendar,
  keepGame,
  keepWord,
  leaveLink,
  mend,
  moveOn,
  pinShownWord,
  playOn,
  reopen,
  reveal,
  setBoards,
  setFirstWord,
  setForGame,
  setHintsOnly,
  showBoard,
  startGame,
  undo,
  win,
} from "../game/moves.js";
import { PLANS } from "../advice/plans.js";
import { followOtherTabs, save } from "../storage/saving.js";
import { choose } from "../storage/settings.js";
import { copyLink, share } from "./sharing.js";
import { isOver, situation, state } from "../game/state.js";
import { draw } from "./view.js";
import { wordProblem } from "./wording.js";
import { showInFull } from "./words-view.js";
import { say } from "../say.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

// The last press, if it put something else under the finger and nothing has been done since.
let lastPress = null;

export const spotOf = ({ dataset }) => ({ row: Number(dataset.row), tile: Number(dataset.tile) });

export function refresh() {
  followCalendar();
  pinShownWord();
  save();
  draw();
}

// If another tab has moved the game on unseen, the move was meant for a screen that is out of date.
export function act(move) {
  state.problem = "";
  lastPress = null;
  byId("sent").replaceChildren();
  if (followOtherTabs() && !state.linked && !state.isInSettings)
    state.problem = say("This game has moved on in another tab. Here it is as it stands.");
  else move();
  refresh();
  if (state.problem) byId("problem").scrollIntoView({ block: "nearest" });
}

// A key has no place on the screen, so two presses of Enter count as at the same one.
const pressOf = ({ timeStamp, clientX = 0, clientY = 0 }) => ({ timeStamp, clientX, clientY });

export function isSecondTap(event) {
  if (!lastPress) return false;
  const { timeStamp, clientX, clientY } = pressOf(event);
  const distance = Math.hypot(clientX - lastPress.clientX, clientY - lastPress.clientY);
  return timeStamp - lastPress.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

// A click with no `detail` comes from a key, on a button that the player has moved to.
function dropSecondTap(event) {
  if (!event.detail || !isSecondTap(event)) return;
  event.preventDefault();
  event.stopPropagation();
}

function handOnFocus() {
  const buttons = [...byId("steps").children].filter((button) => !button.hidden);
  const isAsking = !state.entry && canChange(activeRow());
  const next = isAsking ? tileAt(activeRow(), 0) : buttons.pop();
  (state.isInSettings ? byId("close-settings") : next).focus({ preventScroll: true });
}

// For a press that changes what is on show: it hands the focus on, and a double tap counts once.
export const thenRefocus = (move) => (event) => {
  act(move);
  handOnFocus();
  lastPress = pressOf(event);
};

// For a press that may be far down the page, and changes what is at its top.
const fromTheTop = (move) => (event) => {
  thenRefocus(() => {
    state.isInSettings = false;
    move();
  })(event);
  scrollTo(0, 0);
};

// A word that is still a draft is short or refused, so finishing it says what is wrong.
export const pressNext = thenRefocus(() => {
  if (isOver(situation().stage)) startGame();
  else (state.edit ? finishEdit : moveOn)();
});
export const pressGotIt = thenRefocus(() =>
  (state.entry ? finishEntry : state.edit ? finishEdit : win)(),
);
export const pressCancel = thenRefocus(() => (state.entry ? cancelEntry() : cancelEdit()));
export const closeSettings = fromTheTop(() => {});

export const pressLetter = (letter, row) =>
  act(() => (state.entry ? enterLetter(state.entry, letter) : typeLetter(letter, row)));
export const pressErase = () =>
  act(() => (state.entry ? unenterLetter(state.entry) : eraseLetter()));

function chooseFirstWord({ value }) {
  const word = lower(value.trim());
  const problem = word && wordProblem(word, [], PLANS[0]);
  setText("first-word-problem", problem);
  if (!problem) setFirstWord(word);
}

// Typing replaces the word in the field. A tap would put the caret in it once it has the focus.
function selectOnEntry(field) {
  let isEntering = false;
  field.onpointerdown = () => (isEntering = document.activeElement !== field);
  field.onfocus = () => field.select();
  field.onclick = () => isEntering && field.select();
}

function listenToBoard() {
  byId("board").onclick = ({ target }) => {
    const { row, tile } = spotOf(target);
    if (target.matches(".tile")) act(() => cycleTile(row, tile));
    if (!target.matches(".edit")) return;
    act(() => edit(row));
    handOnFocus();
  };
  byId("tabs").onclick = ({ target }) => {
    const tab = target.closest("button");
    if (tab) act(() => showBoard(Number(tab.dataset.board)));
  };
  byId("slips").onclick = (event) => {
    const slips = situation().mends[[...byId("slips").children].indexOf(event.target)];
    if (slips) fromTheTop(() => mend(slips))(event);
  };
  byId("earlier-games").onclick = (event) => {
    const { game: id } = event.target.dataset;
    if (id) fromTheTop(() => bringBack(id))(event);
  };
}

function listenToKeyboard() {
  buildKeyboard();
  byId("keyboard").onmousedown = (event) => event.preventDefault(); // The focus stays on the board.
  byId("keyboard").onclick = ({ target }) => {
    if (target.closest("#erase")) pressErase();
    else if (target.dataset.key) pressLetter(target.dataset.key);
  };
}

function listenToSettings() {
  const onChange = (id, move) =>
    byId(id)?.addEventListener("change", ({ target }) => act(() => move(target)));
  onChange("boards", ({ value }) => setBoards(Number(value)));
  onChange("hard", ({ checked }) => setForGame("hard", checked));
  onChange("ignores-past", ({ checked }) => setForGame("ignoresPast", checked));
  onChange("hints-only", ({ checked }) => setHintsOnly(checked));
  onChange("first-word", chooseFirstWord);
  onChange("contrast", ({ checked }) => choose("contrast", checked));
  onChange("theme", ({ value }) => choose("theme", value));
  selectOnEntry(byId("first-word"));
  byId("show-settings").onclick = thenRefocus(() => (state.isInSettings = !state.isInSettings));
  byId("close-settings").onclick = closeSettings;
}

export function listenToTaps() {
  const moves = {
    done: finishEdit,
    reopen,
    "play-on": playOn,
    "leave-link": leaveLink,
    "change-words": changeWords,
    "start-today": startGame,
    "carry-on": keepGame,
    played: keepWord,
    "not-played": dropWord,
    "use-suggestion": dropWord,
    "reveal-words": reveal,
  };
  for (const [id, move] of Object.entries(moves)) byId(id).onclick = thenRefocus(move);
  document.addEventListener("click", dropSecondTap, { capture: true });
  byId("restart").onclick = fromTheTop(startGame);
  byId("start-review").onclick = fromTheTop(startEntry);
  byId("next").onclick = pressNext;
  byId("got-it").onclick = (event) => isEnabled("got-it") && pressGotIt(event);
  byId("cancel").onclick = pressCancel;
  // It only colours the tiles, so five greys take two presses in two places.
  byId("all-grey").onclick = () =>
    isEnabled("all-grey") && act(() => setColours(situation().turn, ALL_GREY));
  byId("undo").onclick = () => act(() => (state.edit ? cancelEdit() : undo(1)));
  byId("redo").onclick = () => act(() => undo(-1));
  for (const id of ["answers", "others"])
    byId(id).lastElementChild.onclick = () => act(() => showInFull(id));
  byId("share").onclick = share;
  byId("copy-link").onclick = copyLink;
  listenToBoard();
  listenToKeyboard();
  listenToSettings();
  listenToHints(act, thenRefocus);
}
