// The keyboard, outside the text fields.

import { TILES } from "treegen.rules.notation";
import { tileAt } from "./board-view.js";
import {
  act,
  activeRow,
  isSecondTap,
  pressNext,
  spotOf,
  thenRefocus,
  typeWord,
} from "./controls.js";
import { data, LENGTH, lower } from "../data.js";
import { byId } from "./dom.js";
import { cancelEdit, canChange, draftOf, edit, finishEdit, setTile } from "../game/edits.js";
import { plan, state } from "../game/state.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// The latest colour keys, and the row's colours before them. They may turn out to be the start of a
// word, as the first three letters of GYBED do. Any other key or tap ends the run.
let run = null;

const mainButton = () => byId(state.edit ? "done" : "next");

// After a row's last tile the focus rests on the main button.
function spotFor(target) {
  if (target.matches(".tile")) return spotOf(target);
  return { row: activeRow(), tile: target === mainButton() && run ? LENGTH : 0 };
}

function typeColour(target, key) {
  const { row, tile } = spotFor(target);
  if (!canChange(row)) return;
  const { keys, pattern } = run ?? { keys: "", pattern: draftOf(row).pattern };
  run = { keys: keys + key, pattern };
  if (tile === LENGTH) return;
  act(() => setTile(row, tile, TILES[key]));
  if (tile === LENGTH - 1) run = { keys: "", pattern: draftOf(row).pattern }; // A whole row is no word's start.
  (tileAt(row, tile + 1) ?? mainButton()).focus();
}

// The word is an edit, so Escape brings back every colour if the letter was a stray.
function startWord(target, key) {
  const { row } = spotFor(target);
  if (!canChange(row)) return;
  const start = run && lower(run.keys + key);
  const isRunPartOfWord = start && plan().roster.words.some((word) => word.startsWith(start));
  act(() => edit(row, isRunPartOfWord ? { pattern: run.pattern } : {}));
  byId("word").focus();
  byId("word").value = isRunPartOfWord ? run.keys + key : key;
  typeWord();
}

function eraseColour(target) {
  const { row, tile } =
    target === mainButton() ? { row: activeRow(), tile: LENGTH } : spotOf(target);
  if (!(tile > 0) || !canChange(row)) return;
  act(() => setTile(row, tile - 1));
  tileAt(row, tile - 1).focus();
}

function moveFocus(target, [down, right]) {
  const { row, tile } =
    target === mainButton() ? { row: activeRow(), tile: LENGTH } : spotOf(target);
  const column = tile + (byId("board").dir === "rtl" ? -right : right);
  tileAt(row + down, down && tile === LENGTH ? 0 : column)?.focus();
}

function pressEnter(event) {
  if (event.repeat || isSecondTap(event) || state.linked) return;
  (state.edit ? thenRefocus(finishEdit) : pressNext)(event);
}

const isLetter = (key) =>
  /^\p{L}$/u.test(key) || (key.length === 1 && data.alphabet.tiles.includes(key));

function pressKey(event) {
  const { target, key = "" } = event;
  if (key === "Escape" && state.edit) thenRefocus(cancelEdit)(event);
  const isInField = target.matches("input:not([type=checkbox]), select, textarea");
  if (event.ctrlKey || event.metaKey || event.altKey || key === "Shift") return;
  const isColour = !isInField && key.length === 1 && TILES[key];
  let isTaken = true;
  if (isInField) isTaken = false;
  else if (isColour) typeColour(target, key);
  else if (isLetter(key)) startWord(target, key);
  else if (key === "Enter" && target.matches(".tile, #next, #done, body")) pressEnter(event);
  else if (key === "Backspace") eraseColour(target);
  else if (ARROWS[key] && target.matches(".tile, #next, #done")) moveFocus(target, ARROWS[key]);
  else isTaken = false;
  if (!isColour) run = null;
  if (isTaken) event.preventDefault();
}

export function listenToKeys() {
  document.onkeydown = pressKey;
  for (const kind of ["click", "change"]) document.addEventListener(kind, () => (run = null));
}
