// Taps and keys. Each makes a move, and then the state is saved and drawn.

import { lower } from "./data.js";
import { openFragment, restore, save } from "./saving.js";
import {
  adviser, allGrey, game, isShownSolved, LENGTH, moveOn, plan, position, replaceGame, setBoards, setColour,
  setHardMode, setHintsOnly, settings, today, undo,
} from "./state.js";
import { byId, draw, tileAt } from "./view.js";
import { wordProblem } from "./wording.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const KEY_COLOURS = { b: "B", y: "Y", g: "G", 0: "B", 1: "Y", 2: "G", x: "B", ".": "B", "-": "B" };
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const DOUBLE_TAP_MS = 700;

let advancedAt = -Infinity; // When Next or Enter last acted, if nothing has been touched since.

const spotOf = ({ dataset }) => ({ row: Number(dataset.row), tile: Number(dataset.tile) });

function act(move) {
  game.problem = "";
  advancedAt = -Infinity;
  move();
  save();
  draw();
  if (game.problem) byId("problem").scrollIntoView({ block: "nearest" });
}

function focusCurrentRow() {
  const target = position().stage === "playing" && !isShownSolved() ? tileAt(game.rows.length, 0) : byId("next");
  target.focus({ preventScroll: true });
}

function advance(event) {
  const { stage } = position();
  const isRepeat = event.repeat || event.timeStamp - advancedAt < DOUBLE_TAP_MS;
  if (isRepeat || byId("next").getAttribute("aria-disabled") === "true") return;
  act(stage === "playing" ? moveOn : () => replaceGame([]));
  advancedAt = event.timeStamp;
  if (event.type === "keydown" && !game.problem) focusCurrentRow();
}

function mendSlip({ target }) {
  const slip = position().slips[[...byId("slips").children].indexOf(target)];
  if (!slip) return;
  act(() => setColour(slip));
  tileAt(slip.row, slip.tile).focus({ preventScroll: true });
}

function tapTile({ target }) {
  if (!target.matches(".tile")) return;
  act(() => setColour({ ...spotOf(target), colour: NEXT_COLOUR[target.dataset.colour] }));
}

function typeWord() {
  game.draft.word = lower(byId("word").value.trim());
  const isComplete = [...game.draft.word].length >= LENGTH;
  if (isComplete) game.problem = wordProblem(game.draft.word, game.rows, plan());
}

function finishWord(event) {
  event.preventDefault();
  act(() => (game.problem = game.draft.word && wordProblem(game.draft.word, game.rows, plan())));
  if (game.problem) return;
  advancedAt = event.timeStamp;
  tileAt(game.rows.length, 0)?.focus();
}

// A typed colour goes to the tile in focus, or else starts the row. Past the last tile it does nothing.
function typeColour(target, colour) {
  const onTile = target.matches(".tile");
  const isPastEnd = target === byId("next") && game.draft.isTyped;
  if (!onTile && (isPastEnd || isShownSolved() || position().stage !== "playing")) return;
  const { row, tile } = onTile ? spotOf(target) : { row: game.rows.length, tile: 0 };
  act(() => setColour({ row, tile, colour }));
  const isDraft = row === game.rows.length;
  if (isDraft) game.draft.isTyped = true;
  (tileAt(row, tile + 1) ?? (isDraft ? byId("next") : target)).focus();
}

function eraseColour(target) {
  const pastEnd = target === byId("next") && position().stage === "playing" && !isShownSolved();
  const { row, tile } = pastEnd ? { row: game.rows.length, tile: LENGTH } : spotOf(target);
  if (!(tile > 0)) return;
  act(() => setColour({ row, tile: tile - 1, colour: "B" }));
  tileAt(row, tile - 1).focus();
}

function moveFocus(target, [down, right]) {
  const { row, tile } = spotOf(target);
  tileAt(row + down, tile + (byId("board").dir === "rtl" ? -right : right))?.focus();
}

function pressKey(event) {
  const { target, key = "" } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("#word, select")) return;
  const onTile = target.matches(".tile");
  if (key === "Enter" && onTile && spotOf(target).row < game.rows.length) {
    focusCurrentRow(); // A mended row needs no confirming.
    advancedAt = event.timeStamp;
  } else if (key === "Enter" && target.matches(".tile, #next, body")) advance(event);
  else if (key === "Backspace") eraseColour(target);
  else if (ARROWS[key] && onTile) moveFocus(target, ARROWS[key]);
  else if (KEY_COLOURS[key.toLowerCase()]) typeColour(target, KEY_COLOURS[key.toLowerCase()]);
  else return;
  event.preventDefault();
}

// For a button that goes away once pressed, and so must hand the focus on.
const thenRefocus = (move) => () => {
  act(move);
  focusCurrentRow();
};

byId("board").onclick = tapTile;
byId("slips").onclick = mendSlip;
byId("tabs").onclick = ({ target }) => {
  const tab = target.closest("button");
  if (tab) act(() => (game.board = Number(tab.dataset.board)));
};
byId("boards")?.addEventListener("change", ({ target }) => act(() => setBoards(Number(target.value))));
byId("next").onclick = advance;
byId("undo").onclick = () => act(undo);
byId("restart").onclick = () => act(() => replaceGame([]));
byId("start-today").onclick = thenRefocus(() => replaceGame([]));
byId("carry-on").onclick = thenRefocus(() => (game.day = today()));
byId("use-suggestion").onclick = thenRefocus(() => (game.draft = { word: "", pattern: allGrey(), isRevealed: true }));
byId("reveal").onclick = thenRefocus(() => (game.draft.isRevealed = true));
byId("word").oninput = () => act(typeWord);
byId("own").onsubmit = finishWord;
byId("theme").onchange = ({ target }) => act(() => (settings.theme = target.value));
byId("contrast").onchange = ({ target }) => act(() => (settings.contrast = target.checked));
byId("hints-only").onchange = ({ target }) => act(() => setHintsOnly(target.checked));
byId("hard")?.addEventListener("change", ({ target }) => act(() => setHardMode(target.checked)));
document.onkeydown = pressKey;
document.addEventListener("visibilitychange", draw); // A phone may wake the page on another day.
addEventListener("hashchange", () => act(openFragment));
adviser.whenFree = draw;

restore();
act(() => location.hash && openFragment());
