// Draws the state. Words reach the page only as text, never as markup.
// Nothing above the Next button changes height during a game, so no tap lands on the wrong thing.

import { LOSES_TIES } from "treegen.play.roster";
import { COLOUR_NAMES } from "treegen.rules.patterns";
import { patternsOf } from "./boards.js";
import { lower, upper } from "./data.js";
import {
  canBringBack, draftWord, game, isConcealed, isFromEarlierDay, isOwnWord, isShownSolved, LENGTH, nextBoard, plan,
  plans, position, settings, shownRows, stillOpen, suggested,
} from "./state.js";
import { counted, earlierBreach, hintText, slipText, wordProblem } from "./wording.js";

const USUAL_ROWS = 6;
const WORDS_SHOWN = 24;

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);
export const tileAt = (row, tile) => byId("board").children[row]?.children[tile];

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Live regions speak whenever their text is set, so set it only when it differs.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function addBoardRow(row) {
  const line = element("div", { className: "row" });
  line.setAttribute("role", "group");
  line.setAttribute("aria-label", `Row ${row + 1}`);
  for (let tile = 0; tile < LENGTH; tile++) {
    const button = element("button", { type: "button", className: "tile" });
    Object.assign(button.dataset, { row, tile });
    line.append(button);
  }
  byId("board").append(line);
}

function drawTile(button, letter, colour, slip) {
  button.textContent = letter;
  button.disabled = !colour;
  button.dataset.colour = colour;
  button.dataset.slip = slip?.colour ?? "";
  const doubt = slip ? `, perhaps ${COLOUR_NAMES[slip.colour]}` : "";
  button.setAttribute("aria-label", `${letter || "blank"}, ${COLOUR_NAMES[colour] ?? "unused"}${doubt}`);
}

function drawBoard({ stage, slips }) {
  const draft = { guess: stage === "playing" ? draftWord() : game.draft.word, pattern: patternsOf(game.draft)[game.board] };
  // While colours are being mended, a row that was under way stays in sight.
  const hasDraft = !isShownSolved() && (stage === "playing" || (stage === "stuck" && draft.guess !== ""));
  const rows = hasDraft ? [...shownRows(), draft] : shownRows();
  const lines = byId("board").children;
  const height = Math.max(rows.length, game.rows.length, Math.min(plan().limit, USUAL_ROWS));
  while (lines.length < height) addBoardRow(lines.length);
  [...lines].forEach((line, row) => {
    const letters = [...upper(rows[row]?.guess ?? "")];
    line.hidden = row >= height;
    line.setAttribute("aria-hidden", !rows[row]);
    line.setAttribute("aria-current", rows[row] === draft);
    [...line.children].forEach((button, tile) => {
      const slip = slips.find((each) => each.row === row && each.tile === tile);
      drawTile(button, letters[tile] ?? "", rows[row]?.pattern[tile] ?? "", slip);
    });
  });
}

// A tab for each of several boards, with a tick or the colours given so far for this row.
function drawTabs() {
  const tabs = byId("tabs");
  tabs.hidden = settings.boards === 1;
  while (tabs.children.length > settings.boards) tabs.lastChild.remove();
  while (tabs.children.length < settings.boards) tabs.append(element("button", { type: "button" }));
  const open = stillOpen();
  patternsOf(game.draft).forEach((pattern, board) => {
    const tab = tabs.children[board];
    const isOpen = open.includes(board);
    const colours = element("span", { className: "colours", dir: byId("board").dir, textContent: isOpen ? "" : "✓" });
    if (isOpen) colours.append(...[...pattern].map((colour) => element("i", { className: colour })));
    tab.replaceChildren(`${board + 1}`, colours);
    tab.dataset.board = board;
    tab.setAttribute("aria-label", `Board ${board + 1}${isOpen ? "" : ", solved"}`);
    tab.setAttribute("aria-pressed", board === game.board);
  });
}

// What the headline says, which hint goes under it, and the word to play if there is one.
function headline({ stage, slips }) {
  if (stage === "won") return { title: `Solved in ${game.rows.length}!`, hint: "won" };
  if (stage === "lost") return { title: "Out of guesses", hint: "lost" };
  if (stage === "stuck") {
    const where = settings.boards > 1 ? ` board ${plan().stuckBoard(game.rows) + 1}` : "";
    return { title: `No word fits${where}`, hint: slips.length ? "slip" : "stuck" };
  }
  const word = draftWord();
  if (!word && isConcealed()) return { title: "", hint: "letters" };
  if (!word) return { title: "Thinking…", hint: "" };
  if (wordProblem(word, game.rows, plan())) return { title: "Your own word", hint: isConcealed() ? "letters" : "typing" };
  if (isOwnWord()) return { title: `Your word: ${upper(word)}`, hint: "own", word };
  return { title: `Play ${upper(word)}`, hint: settings.boards > 1 ? "boards" : "colour", word };
}

function drawHeadline(now) {
  const { title, hint, word } = headline(now);
  setText("suggestion", title);
  byId("reveal").hidden = title !== "";
  setText("letters", hint === "letters" ? hintText(plan().hint(shownRows())) : "");
  if (word) byId("suggestion").dataset.guess = word;
  else delete byId("suggestion").dataset.guess;
  for (const each of byId("hints").children) each.classList.toggle("shown", each.dataset.hint === hint);
}

function drawControls({ stage, slips }) {
  const isOver = stage === "won" || stage === "lost";
  setText("next", isOver ? "Play again" : nextBoard() === undefined ? "Next word" : "Next board");
  setText("undo", canBringBack() ? "Last game" : "Undo");
  // Not `disabled`, which would drop the keyboard's place on the page.
  byId("next").setAttribute("aria-disabled", !isOver && (stage === "stuck" || !draftWord()));
  byId("undo").setAttribute("aria-disabled", !game.rows.length && !canBringBack());
  byId("new-day").hidden = !isFromEarlierDay();
  byId("own").hidden = stage !== "playing";
  byId("word").labels[0].textContent = isConcealed() ? "Which word did you play?" : "Played a different word?";
  byId("use-suggestion").hidden = !isOwnWord();
  const box = byId("word");
  const isBeingTyped = document.activeElement === box && lower(box.value.trim()) === game.draft.word;
  if (!isBeingTyped) box.value = isOwnWord() ? upper(game.draft.word) : "";
  const board = settings.boards > 1 && game.board + 1;
  const mend = (slip) => element("button", { textContent: slipText(slip, game.rows, board) });
  byId("slips").replaceChildren(...slips.map(mend));
}

function drawNotices({ stage }) {
  setText("problem", game.problem || (stage === "stuck" ? "" : earlierBreach(game.rows, plan())));
  const isUnsure = plan().advice(game.rows)?.sure === false && !isOwnWord();
  setText("risk", isUnsure ? "A win is no longer certain. With so many words left, it will take some luck." : "");
}

// Offensive words are counted, but are listed only when one is the word to play.
function drawWordList(id, words, noun) {
  const { roster, places } = plan();
  const isWelcome = (word) => !(roster.marks[places.get(word)] & LOSES_TIES);
  const advised = suggested();
  const shown = words.filter((word) => isWelcome(word) || word === advised).slice(0, WORDS_SHOWN);
  const items = shown.map((word) => element("li", { textContent: upper(word) }));
  const rest = words.length - shown.length;
  if (rest) items.push(element("li", { className: "more", dir: "ltr", textContent: `${rest.toLocaleString("en")} not shown` }));
  byId(id).hidden = !words.length;
  byId(id).firstElementChild.textContent = counted(words.length, noun);
  byId(id).lastElementChild.replaceChildren(...items);
}

function drawWordsLeft({ stage, words }) {
  byId("guide").hidden = game.rows.length > 0;
  byId("remaining").hidden = !game.rows.length || stage === "won" || stage === "stuck" || isConcealed() || isShownSolved();
  if (!game.rows.length) byId("others").open = false;
  if (byId("remaining").hidden) return;
  const where = settings.boards > 1 ? ` on board ${game.board + 1}` : "";
  setText("remaining-title", `Words that ${stage === "lost" ? "were left" : "still fit"}${where}`);
  const answers = words.filter((word) => plan().isAnswer(word));
  drawWordList("answers", answers, "likely word");
  drawWordList("others", words.slice(answers.length), "unlikely word");
  if (!answers.length || stage === "lost") byId("others").open = true;
}

function drawSettings() {
  const root = document.documentElement;
  root.dataset.theme = byId("theme").value = settings.theme;
  root.classList.toggle("contrast", (byId("contrast").checked = settings.contrast));
  byId("hints-only").checked = settings.hintsOnly;
  if (byId("boards")) byId("boards").value = settings.boards;
  if (byId("hard")) {
    byId("hard").checked = settings.hard;
    byId("hard").parentElement.hidden = settings.boards > 1;
  }
  byId("mode").hidden = plan().mode === "normal";
  setText("mode", `${plan().mode} mode`);
  document.querySelectorAll(".record").forEach((each, i) => each.toggleAttribute("hidden", plans[i] !== plan()));
  byId("theme-colour").content = getComputedStyle(document.body).backgroundColor;
}

export function draw() {
  const now = position();
  drawTabs();
  drawBoard(now);
  drawHeadline(now);
  drawControls(now);
  drawNotices(now);
  drawWordsLeft(now);
  drawSettings();
}
