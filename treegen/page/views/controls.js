// Taps, and the word field. Each makes a move, and then the state is saved and drawn.

import { tileAt } from "./board-view.js";
import { ALL_GREY, LENGTH, lower } from "../data.js";
import { byId, isEnabled } from "./dom.js";
import {
  bringBackLastGame, endStep, keepGame, mendSlip, moveOn, reveal, rewind, setBoards, setColour, setHardMode,
  setHintsOnly, setWord, showBoard, startGame, useSuggestion,
} from "../game/moves.js";
import { listenToHints } from "./hints-view.js";
import { withWinsListed } from "./past-panel.js";
import { save } from "../storage/saving.js";
import { choose } from "../storage/settings.js";
import { copyLink, share } from "./sharing.js";
import { game, plan, situation, state } from "../game/state.js";
import { draw } from "./view.js";
import { wordProblem } from "./wording.js";
import { showInFull } from "./words-view.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
// Nobody plays a word in their game and comes back this quickly, but a glance at a board is quicker.
const [DOUBLE_TAP_MS, DOUBLE_TAP_ON_BOARDS_MS] = [700, 250];

let deafUntil = -Infinity; // Until then, Next is a double tap, unless something else is touched first.

export const spotOf = ({ dataset }) => ({ row: Number(dataset.row), tile: Number(dataset.tile) });

function carryOut(move) {
  state.problem = "";
  deafUntil = -Infinity;
  byId("sent").replaceChildren();
  withWinsListed(move);
  save();
  draw();
  if (state.problem) byId("problem").scrollIntoView({ block: "nearest" });
}

// Any move but typing ends the typing. Safari would leave the focus in the field after a tap.
export function act(move) {
  state.editing = null;
  byId("word").blur();
  carryOut(move);
}

export function isRowOpen() {
  const { stage, isBoardOpen } = situation();
  return stage === "playing" && isBoardOpen;
}

export function focusCurrentRow() {
  (isRowOpen() ? tileAt(situation().turn, 0) : byId("next")).focus({ preventScroll: true });
}

export function ignoreNextAfter(event, milliseconds = DOUBLE_TAP_MS) {
  deafUntil = event.timeStamp + milliseconds;
}

export function advance(event) {
  if (event.repeat || event.timeStamp < deafUntil || !isEnabled("next")) return;
  const { stage, turn, row } = situation();
  const wasColoured = row.colours[game().board] !== ALL_GREY;
  act(stage === "playing" ? moveOn : startGame);
  // Boards that are all grey need no taps, so those may be confirmed as fast as one likes.
  if (situation().turn !== turn) ignoreNextAfter(event);
  else if (wasColoured && event.type === "click") ignoreNextAfter(event, DOUBLE_TAP_ON_BOARDS_MS);
  if (event.type === "keydown" && !state.problem) focusCurrentRow();
}

function tapTile(event) {
  const spot = spotOf(event.target);
  const isMend = spot.row !== situation().turn;
  act(() => setColour({ ...spot, colour: NEXT_COLOUR[event.target.dataset.colour] }));
  // Space has no `detail`, and keeps the focus because it may need pressing again.
  if (isMend && event.detail > 0) focusCurrentRow();
}

function editWord(row) {
  const editing = state.editing === row ? null : row;
  act(() => (state.editing = editing));
  if (state.editing !== null) byId("word").focus();
}

const typedWord = () => lower(byId("word").value.trim());

// An earlier word need only be a word. If it breaks a rule of hard mode, the page says so anyway.
const typedProblem = () => wordProblem(typedWord(), state.editing === null ? situation().played : [], plan());

export function typeWord() {
  carryOut(() => {
    setWord(state.editing ?? situation().turn, typedWord());
    if ([...typedWord()].length >= LENGTH) state.problem = typedProblem();
  });
}

function finishWord(event) {
  event.preventDefault();
  const problem = typedWord() && typedProblem();
  if (problem) return carryOut(() => (state.problem = problem));
  act(endStep);
  ignoreNextAfter(event);
  focusCurrentRow();
}

// Typing replaces the word in the field. A tap would put the caret in it once it has the focus.
function selectOnEntry(field) {
  let isEntering = false;
  field.onpointerdown = () => (isEntering = document.activeElement !== field);
  field.onfocus = () => field.select();
  field.onclick = () => isEntering && field.select();
}

// For a button that goes away once pressed, and so must hand the focus on.
const thenRefocus = (move) => () => {
  act(move);
  focusCurrentRow();
};

export function listenToTaps() {
  const onChange = (id, move) => byId(id)?.addEventListener("change", ({ target }) => act(() => move(target)));
  byId("board").onclick = (event) => {
    if (event.target.matches(".tile")) tapTile(event);
    else if (event.target.matches(".edit")) editWord(spotOf(event.target).row);
  };
  byId("tabs").onclick = ({ target }) => {
    const tab = target.closest("button");
    if (tab) act(() => showBoard(Number(tab.dataset.board)));
  };
  byId("slips").onclick = ({ target }) => {
    const slip = situation().slips[[...byId("slips").children].indexOf(target)];
    if (slip) thenRefocus(() => mendSlip(slip))();
  };
  byId("next").onclick = advance;
  byId("undo").onclick = () => act(() => rewind(1));
  byId("redo").onclick = () => act(() => rewind(-1));
  byId("restart").onclick = () => act(startGame);
  byId("start-today").onclick = thenRefocus(startGame);
  byId("carry-on").onclick = byId("keep-link").onclick = thenRefocus(keepGame);
  byId("last-game").onclick = byId("leave-link").onclick = thenRefocus(bringBackLastGame);
  byId("use-suggestion").onclick = thenRefocus(useSuggestion);
  byId("reveal-words").onclick = thenRefocus(reveal);
  for (const id of ["answers", "others"]) byId(id).lastElementChild.onclick = () => act(() => showInFull(id));
  listenToHints(act, thenRefocus);
  byId("share").onclick = share;
  byId("copy-link").onclick = copyLink;
  byId("word").oninput = typeWord;
  byId("own").onsubmit = finishWord;
  selectOnEntry(byId("word"));
  onChange("boards", ({ value }) => setBoards(Number(value)));
  onChange("hard", ({ checked }) => setHardMode(checked));
  onChange("hints-only", ({ checked }) => setHintsOnly(checked));
  onChange("contrast", ({ checked }) => choose("contrast", checked));
  onChange("theme", ({ value }) => choose("theme", value));
}
