// The keyboard, outside the text fields.

import { TILES } from "treegen.rules.notation";
import { tileAt } from "./board-view.js";
import { act, advance, focusCurrentRow, ignoreNextAfter, isRowOpen, spotOf, typeWord } from "./controls.js";
import { data, LENGTH } from "../data.js";
import { byId } from "./dom.js";
import { isBoardAsked, setColour, showBoard, wasJustMended } from "../game/moves.js";
import { game, situation, state } from "../game/state.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// The colours just typed into the current row, and the timeline before and after them. They may turn
// out to be the start of a word, as the first three letters of GYBED do.
let run = { keys: "", before: state.timeline, after: state.timeline };

let wasMovedTo = false; // The tile in focus has not been pressed since it got the focus.

const currentRun = () => (run.after === state.timeline ? run : { keys: "", before: state.timeline });

// Only the arrows and Tab choose an earlier tile. One that was just mended merely still has the focus.
function chosenTile(target) {
  if (!target.matches(".tile")) return null;
  const spot = spotOf(target);
  return spot.row !== situation().turn && !wasMovedTo && isRowOpen() ? null : spot;
}

// A colour goes to the tile in focus, or else starts the row. Past the last tile it does nothing.
function typeColour(target, key) {
  const { turn } = situation();
  const { keys, before } = currentRun();
  const chosen = chosenTile(target);
  if (!chosen && (!isRowOpen() || (target === byId("next") && keys))) return;
  const { row, tile } = chosen ?? { row: turn, tile: 0 };
  act(() => setColour({ row, tile, colour: TILES[key] }));
  if (row === turn) {
    run = { keys: keys + key, before, after: state.timeline };
    (tileAt(row, tile + 1) ?? byId("next")).focus();
  } else if (isRowOpen()) focusCurrentRow();
  else tileAt(row, tile + 1)?.focus();
}

function startWord(key) {
  const { keys, before } = currentRun();
  const isWordSoFar = keys.length < LENGTH;
  if (isWordSoFar) state.timeline = before;
  state.editing = null;
  byId("word").focus();
  byId("word").value = isWordSoFar ? keys + key : key;
  typeWord();
}

function eraseColour(target) {
  const isPastEnd = target === byId("next") && isRowOpen();
  const { row, tile } = isPastEnd ? { row: situation().turn, tile: LENGTH } : spotOf(target);
  if (!(tile > 0)) return;
  act(() => setColour({ row, tile: tile - 1, colour: "B" }));
  tileAt(row, tile - 1).focus();
}

function moveFocus(target, [down, right]) {
  const { row, tile } = spotOf(target);
  tileAt(row + down, tile + (byId("board").dir === "rtl" ? -right : right))?.focus();
}

// A mend needs no confirming, but Enter after one must not record the current row as all grey.
function pressEnter(event) {
  const { target } = event;
  const { turn, waiting } = situation();
  const isOnOtherRow = target.matches(".tile") && spotOf(target).row !== turn;
  if (!isOnOtherRow && !(wasJustMended() && isRowOpen())) return advance(event);
  act(() => showBoard(isBoardAsked(situation()) ? game().board : (waiting[0] ?? game().board)));
  focusCurrentRow();
  ignoreNextAfter(event);
}

const isLetter = (key) => /^\p{L}$/u.test(key) || (key.length === 1 && data.alphabet.tiles.includes(key));

function pressKey(event) {
  const { target, key = "" } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("#word, select, textarea")) return;
  const onTile = target.matches(".tile");
  if (key === "Enter" && target.matches(".tile, #next, body")) pressEnter(event);
  else if (key === "Backspace") eraseColour(target);
  else if (ARROWS[key] && onTile) moveFocus(target, ARROWS[key]);
  else if (key.length === 1 && TILES[key]) typeColour(target, key);
  else if (isLetter(key) && situation().stage === "playing") startWord(key);
  else return;
  event.preventDefault();
}

export function listenToKeys() {
  document.onkeydown = pressKey;
  byId("board").addEventListener("focusin", () => (wasMovedTo = true));
  byId("board").addEventListener("click", () => (wasMovedTo = false));
}
