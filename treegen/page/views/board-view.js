// Draws the tiles, and a tab for each of several boards. The board scrolls and never grows, so
// the buttons under it stay where they are.

import { LENGTH, upper } from "../data.js";
import { byId, element, setText, whenChanged } from "./dom.js";
import { canChange } from "../game/edits.js";
import { isSaid, UNSAID, withGreys } from "../game/game.js";
import { game, isOver, plan, state } from "../game/state.js";
import { colourName } from "./wording.js";

/** @typedef {import("../game/state.js").Situation} Situation */

const USUAL_ROWS = 6;

export const tileAt = (row, tile) => byId("board").children[row]?.querySelectorAll(".tile")[tile];

function addRow(row) {
  const line = element("div", { className: "row" });
  line.setAttribute("role", "group");
  line.setAttribute("aria-label", `Row ${row + 1}`);
  for (let tile = 0; tile < LENGTH; tile++) {
    line.append(element("button", { type: "button", className: "tile" }));
    Object.assign(line.lastChild.dataset, { row, tile });
  }
  line.append(element("button", { type: "button", className: "edit" }, "Edit"));
  line.lastChild.setAttribute("aria-label", `Edit row ${row + 1}`);
  line.lastChild.dataset.row = row;
  byId("board").append(line);
}

function drawTile(button, letter, colour, slip) {
  button.textContent = letter;
  button.dataset.colour = colour;
  button.dataset.slip = slip?.colour ?? "";
  const doubt = slip ? `, perhaps ${colourName(slip.colour)}` : "";
  button.setAttribute(
    "aria-label",
    `${letter || "blank"}, ${colour === UNSAID ? "no colour yet" : (colourName(colour) ?? "unused")}${doubt}`,
  );
}

/** The rows of the board on show: those played, the current one, and any that a mend left after it. @param {Situation} now */
function shownRows({ turn, row, word, stage, boardRows, isBoardOpen }) {
  const { board, rows } = game();
  // While colours are being mended, a row that was under way stays in sight.
  if (!isBoardOpen || isOver(stage) || (stage === "stuck" && !row.guess)) return boardRows;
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

// Not scrollIntoView, which would move the whole page as well.
function bringIntoSight(item) {
  const box = item.parentElement;
  box.scrollTop = item.offsetTop + item.offsetHeight - box.clientHeight + 8;
  box.scrollLeft = item.offsetLeft + (item.offsetWidth - box.clientWidth) / 2;
}

/** @param {Situation} now */
export function drawBoard(now) {
  const rows = shownRows(now);
  const lines = byId("board").children;
  const usualHeight = Math.min(plan().limit, USUAL_ROWS);
  const height = Math.max(rows.length, usualHeight);
  byId("board").style.setProperty("--rows", usualHeight);
  while (lines.length < height) addRow(lines.length);
  [...lines].forEach((line, row) => {
    const isEdited = state.edit?.row === row;
    const {
      guess = "",
      pattern = "",
      isCurrent = false,
    } = { ...rows[row], ...(isEdited ? state.edit : {}) };
    const isOpen = pattern !== "" && canChange(row);
    const letters = [...upper(guess)];
    line.hidden = row >= height;
    line.setAttribute("aria-hidden", !rows[row]);
    line.setAttribute("aria-current", isCurrent);
    line.classList.toggle("edited", isEdited);
    line.lastChild.hidden = !isOpen || isEdited || !game().rows[row].entered[game().board];
    line.querySelectorAll(".tile").forEach((button, tile) => {
      const slip = now.slips.find((each) => each.row === row && each.tile === tile);
      drawTile(button, letters[tile] ?? "", pattern[tile] ?? "", isEdited ? undefined : slip);
      button.disabled = !isOpen;
    });
  });
  const latest = state.edit?.row ?? Math.max(Math.min(now.turn, rows.length - 1), 0);
  whenChanged("board's scroll", [game().id, game().board, latest, byId("board").clientHeight], () =>
    bringIntoSight(lines[latest]),
  );
}

/** Each tab has a tick, or the colours given so far for this row. @param {Situation} now */
export function drawTabs({ row, open, stage }) {
  const { boards, board: shown } = game();
  const tabs = byId("tabs");
  byId("several").hidden = boards === 1;
  setText("board-name", `Board ${shown + 1} of ${boards}${open.includes(shown) ? "" : ", solved"}`);
  while (tabs.children.length > boards) tabs.lastChild.remove();
  while (tabs.children.length < boards) tabs.append(element("button", { type: "button" }));
  [...tabs.children].forEach((tab, board) => {
    const isOpen = open.includes(board);
    const isEntered = row.entered[board];
    const pattern = row.colours[board];
    const dots = [...(isSaid(pattern) ? withGreys(pattern) : pattern)].map((colour) =>
      element("i", { className: colour }),
    );
    const marks = !isOpen ? ["✓"] : isOver(stage) ? [] : dots;
    tab.replaceChildren(
      `${board + 1}`,
      element("span", { className: "colours", dir: byId("board").dir }, ...marks),
    );
    tab.dataset.board = board;
    tab.disabled = state.edit !== null;
    tab.setAttribute(
      "aria-label",
      `Board ${board + 1}${!isOpen ? ", solved" : isEntered ? ", coloured" : ""}`,
    );
    tab.setAttribute("aria-pressed", board === shown);
  });
  whenChanged("tabs' scroll", [boards, shown], () => bringIntoSight(tabs.children[shown]));
}
