// A real keyboard. Its letters type into the row, except that a colour's letter gives that colour
// unless a word is being typed.

import { TILES } from "treegen.rules.notation";
import { tileAt } from "./board-view.js";
import {
  act,
  closeSettings,
  isSecondTap,
  pressCancel,
  pressErase,
  pressGotIt,
  pressLetter,
  pressNext,
  spotOf,
  thenRefocus,
} from "./controls.js";
import { data, LENGTH, lower } from "../data.js";
import { byId } from "./dom.js";
import {
  activeRow,
  canChange,
  canType,
  draftOf,
  edit,
  finishEdit,
  problemWith,
  setTile,
} from "../game/edits.js";
import { isColoured } from "../game/game.js";
import { game, isMending, plan, situation, state } from "../game/state.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// The latest colour keys, and the row's colours before them. They may turn out to be the start of a
// word, as the first three letters of GYBED do. Any other key or tap ends the run.
let run = null;

// A word counts with its last letter, so an Enter straight after that has nothing left to do.
let isWordJustTyped = false;

const mainButton = () => byId(isMending() ? "done" : "next");

const isTypingWord = () =>
  Boolean(state.entry || situation().wantsAnswer || (state.edit && problemWith(state.edit)));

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
function typeKey(target, key) {
  const row = state.entry ? 0 : state.edit ? state.edit.row : spotFor(target).row;
  if (!state.entry && !canType(row)) return;
  const start = run && lower(run.keys + key);
  const isRunPartOfWord = start && plan().roster.words.some((word) => word.startsWith(start));
  if (isRunPartOfWord) edit(row, { pattern: run.pattern });
  for (const letter of isRunPartOfWord ? start : lower(key)) pressLetter(letter, row);
  isWordJustTyped = !state.problem && (state.entry ? state.entry.includes("") : !state.edit);
  if (!state.entry) tileAt(row, 0)?.focus();
}

// A letter goes if the word is what the player last touched, and otherwise a colour.
function pressBackspace(target) {
  const { guess, row } = draftOf(activeRow());
  const isWordChanged = guess !== game().rows[row].guess;
  const isUncoloured = !state.edit && !isColoured(game().rows[row]) && spotFor(target).row === row;
  if (state.entry || isWordChanged || isUncoloured) pressErase();
  else eraseColour(target);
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
  if (event.repeat || isSecondTap(event)) return;
  if (state.entry) pressGotIt(event);
  else if (state.edit) thenRefocus(finishEdit)(event);
  else if (!state.linked) pressNext(event);
}

const isLetter = (key) =>
  /^\p{L}$/u.test(key) || (key.length === 1 && data.alphabet.tiles.includes(key));

function pressKey(event) {
  const { target, key = "" } = event;
  if (state.isInSettings) return void (key === "Escape" && closeSettings(event));
  if (event.ctrlKey || event.metaKey || event.altKey || key === "Shift") return;
  const isColour = key.length === 1 && TILES[key] && !isTypingWord();
  const isSpareEnter = key === "Enter" && isWordJustTyped;
  const isOnBoard =
    target.matches(".tile, #board, #next, #done, body") ||
    (state.entry && target.matches("#got-it"));
  isWordJustTyped = false;
  let isTaken = true;
  if (isColour) typeColour(target, key);
  else if (isLetter(key)) typeKey(target, key);
  else if (key === "Escape" && (state.edit || state.entry)) pressCancel(event);
  else if (key === "Enter" && isOnBoard && !isSpareEnter) pressEnter(event);
  else if (key === "Backspace") pressBackspace(target);
  else if (ARROWS[key] && target.matches(".tile, #next, #done")) moveFocus(target, ARROWS[key]);
  else isTaken = isSpareEnter;
  if (!isColour) run = null;
  if (isTaken) event.preventDefault();
}

export function listenToKeys() {
  document.onkeydown = pressKey;
  for (const kind of ["click", "change"]) {
    document.addEventListener(kind, () => {
      run = null;
      isWordJustTyped = false;
    });
  }
}
