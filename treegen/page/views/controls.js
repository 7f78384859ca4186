// Taps, and the word fields. Each makes a move, and then the state is saved and drawn.

import { tileAt } from "./board-view.js";
import { ALL_GREY, LENGTH, lower } from "../data.js";
import { byId, isEnabled, setText } from "./dom.js";
import {
  cancelEdit,
  canChange,
  cycleTile,
  edit,
  finishEdit,
  problemWith,
  setColours,
} from "../game/edits.js";
import { listenToHints } from "./hints-view.js";
import {
  bringBackLastGame,
  followCalendar,
  keepGame,
  keepWord,
  leaveLink,
  mendSlip,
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
  useSuggestion,
} from "../game/moves.js";
import { PLANS } from "../advice/plans.js";
import { save } from "../storage/saving.js";
import { choose } from "../storage/settings.js";
import { copyLink, share } from "./sharing.js";
import { isOver, situation, state } from "../game/state.js";
import { draw } from "./view.js";
import { wordProblem } from "./wording.js";
import { showInFull } from "./words-view.js";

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

function carryOut(move) {
  state.problem = "";
  lastPress = null;
  byId("sent").replaceChildren();
  move();
  refresh();
  if (state.problem) byId("problem").scrollIntoView({ block: "nearest" });
}

// Any move but typing closes a phone's keyboard. Safari would leave the focus in the field after a tap.
export function act(move) {
  byId("word").blur();
  carryOut(move);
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

export const activeRow = () => state.edit?.row ?? situation().turn;

function handOnFocus() {
  const buttons = [...byId("steps").children].filter((button) => !button.hidden);
  if (state.edit && state.problem) byId("word").focus();
  else
    (canChange(activeRow()) ? tileAt(activeRow(), 0) : buttons.pop()).focus({
      preventScroll: true,
    });
}

// For a press that changes what is on show: it hands the focus on, and a double tap counts once.
export const thenRefocus = (move) => (event) => {
  act(move);
  handOnFocus();
  lastPress = pressOf(event);
};

export const pressNext = thenRefocus(() => (isOver(situation().stage) ? startGame() : moveOn()));

export function typeWord() {
  const guess = lower(byId("word").value.trim());
  carryOut(() => {
    edit(activeRow(), { guess });
    if (state.edit && [...guess].length >= LENGTH) state.problem = problemWith(state.edit);
  });
}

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
    const slip = situation().slips[[...byId("slips").children].indexOf(event.target)];
    if (slip) thenRefocus(() => mendSlip(slip))(event);
  };
  byId("word").oninput = typeWord;
  byId("own").onsubmit = (event) => {
    event.preventDefault();
    thenRefocus(finishEdit)(event);
  };
  selectOnEntry(byId("word"));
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
}

export function listenToTaps() {
  const moves = {
    done: finishEdit,
    cancel: cancelEdit,
    reopen: reopen,
    "play-on": playOn,
    "leave-link": leaveLink,
    restart: startGame,
    "start-today": startGame,
    "carry-on": keepGame,
    "last-game": bringBackLastGame,
    played: keepWord,
    "not-played": useSuggestion,
    "use-suggestion": useSuggestion,
    "reveal-words": reveal,
  };
  for (const [id, move] of Object.entries(moves)) byId(id).onclick = thenRefocus(move);
  document.addEventListener("click", dropSecondTap, { capture: true });
  byId("next").onclick = pressNext;
  // It only colours the tiles, so five greys take two presses in two places.
  byId("all-grey").onclick = () =>
    isEnabled("all-grey") && act(() => setColours(situation().turn, ALL_GREY));
  byId("undo").onclick = () => act(() => undo(1));
  byId("redo").onclick = () => act(() => undo(-1));
  for (const id of ["answers", "others"])
    byId(id).lastElementChild.onclick = () => act(() => showInFull(id));
  byId("share").onclick = share;
  byId("copy-link").onclick = copyLink;
  listenToBoard();
  listenToSettings();
  listenToHints(act, thenRefocus);
}
