// Draws the tiles, and a tab for each of several boards. The board scrolls and never grows, so
// the buttons under it stay where they are.

import { LENGTH, upper } from "../data.js";
import { byId, element, setText, whenChanged } from "./dom.js";
import { canChange } from "../game/edits.js";
import { UNSAID, UNTOUCHED } from "../game/game.js";
import { entryLimit } from "../game/entry.js";
import { isWin } from "../game/rules.js";
import { game, isMending, isOver, plan, state } from "../game/state.js";
import { colourName } from "./wording.js";
import { say } from "../say.js";

/** @typedef {import("../game/state.js").Situation} Situation */

const USUAL_ROWS = 6;

export const tileAt = (row, tile) => byId("board").children[row]?.querySelectorAll(".tile")[tile];

function addRow(row) {
  const line = element("div", { className: "row" });
  line.setAttribute("role", "group");
  line.setAttribute("aria-label", say("Row {row}", { row: row + 1 }));
  for (let tile = 0; tile < LENGTH; tile++) {
    line.append(element("button", { type: "button", className: "tile" }));
    Object.assign(line.lastChild.dataset, { row, tile });
    line.lastChild.style.setProperty("--place", tile);
  }
  line.append(element("button", { type: "button", className: "edit" }, say("Edit")));
  line.lastChild.setAttribute("aria-label", say("Edit row {row}", { row: row + 1 }));
  line.lastChild.dataset.row = row;
  byId("board").append(line);
}

function tileName(letter, colour, slip) {
  const shown = letter || say("blank");
  if (slip)
    return say("{letter}, {colour}, perhaps {other}", {
      letter: shown,
      colour: colourName(colour),
      other: colourName(slip.colour),
    });
  if (colour === UNSAID) return say("{letter}, no colour yet", { letter: shown });
  return colour ? `${shown}, ${colourName(colour)}` : shown;
}

function drawTile(button, letter, colour, slip) {
  button.textContent = letter;
  button.dataset.colour = colour;
  button.dataset.slip = slip?.colour ?? "";
  button.setAttribute("aria-label", tileName(letter, colour, slip));
}

/** The rows of the board on show: those played, the current one, and any that a mend left after it. @param {Situation} now */
function gameRows({ turn, row, word, stage, boardRows, isBoardOpen, takesRow, wantsAnswer }) {
  const { board, rows } = game();
  if (wantsAnswer && state.edit) return [...boardRows, { isCurrent: true }];
  // While colours are being mended, a row that was under way stays in sight.
  if (!isBoardOpen || isOver(stage) || (!takesRow && !row.guess)) return boardRows;
  const current = { guess: word, pattern: row.colours[board], isCurrent: true };
  const later = rows.slice(turn + 1).filter(({ guess }) => guess);
  return [
    ...boardRows,
    current,
    ...later.map(({ guess, colours, entered }) => ({
      guess,
      pattern: entered[board] ? colours[board] : "",
    })),
  ];
}

/** @param {Situation} now */
function shownRows(now) {
  const { entry, edit } = state;
  if (entry)
    return entry.map((guess, row) => ({
      guess,
      pattern: UNTOUCHED,
      isCurrent: row === entry.length - 1,
    }));
  return gameRows(now).map((each, row) => (row === edit?.row ? { ...each, ...edit } : each));
}

// Not scrollIntoView, which would move the whole page as well.
function bringIntoSight(item) {
  const box = item.parentElement;
  box.scrollTop = item.offsetTop + item.offsetHeight - box.clientHeight + 8;
  box.scrollLeft = item.offsetLeft + (item.offsetWidth - box.clientWidth) / 2;
}

function drawRow(line, row, shown, slips) {
  const { guess = "", pattern = "", isCurrent = false } = shown ?? {};
  const isOpen = !state.entry && pattern !== "" && canChange(row);
  const isEdited = isMending() && state.edit?.row === row;
  const letters = [...upper(guess)];
  line.setAttribute("aria-hidden", !shown);
  line.setAttribute("aria-current", isCurrent);
  line.classList.toggle("edited", isEdited);
  line.lastChild.hidden = !isOpen || isEdited || !game().rows[row].entered[game().board];
  line.querySelectorAll(".tile").forEach((button, tile) => {
    const slip = slips.find((each) => each.row === row && each.tile === tile);
    drawTile(button, letters[tile] ?? "", pattern[tile] ?? "", isEdited ? undefined : slip);
    button.disabled = !isOpen;
  });
}

/** With no keyboard under it, the board has no empty rows. @param {Situation} now */
export function drawBoard(now, hasKeyboard) {
  const rows = shownRows(now);
  const lines = byId("board").children;
  const usualHeight = Math.min(state.entry ? entryLimit() : plan().limit, USUAL_ROWS);
  const height = Math.max(rows.length, hasKeyboard ? usualHeight : 1);
  const slips = state.entry ? [] : now.mends.flat();
  // A board that scrolls must be able to take the focus, even when none of its tiles can.
  if (hasKeyboard && (state.entry || now.isReadOnly)) byId("board").tabIndex = 0;
  else byId("board").removeAttribute("tabindex");
  while (lines.length < height) addRow(lines.length);
  [...lines].forEach((line, row) => {
    line.hidden = row >= height;
    line.classList.toggle(
      "winning",
      !state.entry && now.stage === "won" && isWin(rows[row]?.pattern ?? "B"),
    );
    drawRow(line, row, rows[row], slips);
  });
  const latest =
    state.edit?.row ?? Math.max(Math.min(state.entry ? Infinity : now.turn, rows.length - 1), 0);
  whenChanged("board's scroll", [game().id, game().board, latest, byId("board").clientHeight], () =>
    bringIntoSight(lines[latest]),
  );
}

function tabName(board, isOpen, isEntered, pattern) {
  const values = { board: board + 1 };
  if (!isOpen) return say("Board {board}, solved", values);
  if (isEntered) return say("Board {board}, coloured", values);
  return pattern === UNTOUCHED
    ? say("Board {board}", values)
    : say("Board {board}, not confirmed", values);
}

/** Each tab has a tick, this row's colours, or a query if those are not confirmed. @param {Situation} now */
export function drawTabs({ row, open, stage }) {
  const { boards, board: shown } = game();
  const tabs = byId("tabs");
  byId("several").hidden = boards === 1 || state.entry !== null;
  setText(
    "board-name",
    open.includes(shown)
      ? say("Board {board} of {boards}", { board: shown + 1, boards })
      : say("Board {board} of {boards}, solved", { board: shown + 1, boards }),
  );
  while (tabs.children.length > boards) tabs.lastChild.remove();
  while (tabs.children.length < boards) tabs.append(element("button", { type: "button" }));
  [...tabs.children].forEach((tab, board) => {
    const isOpen = open.includes(board);
    const isEntered = row.entered[board];
    const pattern = row.colours[board];
    const isUnconfirmed = isOpen && !isEntered && pattern !== UNTOUCHED;
    const dots = [...pattern].map((colour) => element("i", { className: colour }));
    const marks = !isOpen ? ["✓"] : isOver(stage) ? [] : isUnconfirmed ? ["?"] : dots;
    tab.replaceChildren(
      `${board + 1}`,
      element("span", { className: "colours", dir: byId("board").dir }, ...marks),
    );
    tab.dataset.board = board;
    tab.classList.toggle("unconfirmed", isUnconfirmed);
    tab.disabled = state.edit !== null;
    tab.setAttribute("aria-label", tabName(board, isOpen, isEntered, pattern));
    tab.setAttribute("aria-pressed", board === shown);
  });
  whenChanged("tabs' scroll", [boards, shown], () => bringIntoSight(tabs.children[shown]));
}
