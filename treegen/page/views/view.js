// Draws the state. Nothing above the Next button changes height during a game, so no tap lands on
// the wrong thing.

import { drawBoard, drawTabs } from "./board-view.js";
import { BoardsPlan } from "../advice/boards.js";
import { upper } from "../data.js";
import { byId, element, setEnabled, setText, whenChanged } from "./dom.js";
import { canChange } from "../game/edits.js";
import { isColoured, today } from "../game/game.js";
import { canBringBack, canReopen, canUndo, isReady, liveGame } from "../game/moves.js";
import { drawPastPanel } from "./past-panel.js";
import { PLANS } from "../advice/plans.js";
import { restricts } from "../game/rules.js";
import { settings } from "../storage/settings.js";
import { game, isOver, plan, situation, state } from "../game/state.js";
import { earlierBreach, slipText } from "./wording.js";
import { drawHints } from "./hints-view.js";
import { drawSummary } from "./summary.js";
import { drawWordsLeft } from "./words-view.js";

/** @typedef {import("../game/state.js").Situation} Situation */

/** What the headline says, which hint goes under it, and the word to play if there is one. @param {Situation} now */
function headline({ stage, slips, played, row, word, isConcealed, isOffAdvice, isWordInQuestion }) {
  const current = plan();
  const { edit } = state;
  if (edit)
    return {
      title: game().rows[edit.row].entered.includes(true)
        ? `Editing row ${edit.row + 1}`
        : "Your own word",
      hint: "edit",
    };
  if (stage === "won") return { title: `Solved in ${played.length}!`, hint: "won" };
  if (stage === "lost") return { title: "Out of guesses", hint: "lost" };
  if (stage === "stuck") {
    const where =
      current instanceof BoardsPlan ? ` board ${Number(current.stuckBoard(played)) + 1}` : "";
    return { title: `No word fits${where}`, hint: slips.length ? "slip" : "stuck" };
  }
  if (!word && isConcealed) return { title: "", hint: "letters" };
  if (!word) return { title: "Thinking…", hint: "" };
  const shown = upper(word);
  if (isWordInQuestion) return { title: `Did you play ${shown}?`, hint: "question", word };
  if (row.origin === "own" && (isOffAdvice || isConcealed))
    return { title: `Your word: ${shown}`, hint: "own", word };
  if (isOffAdvice) return { title: `You played ${shown}`, hint: "own", word };
  return { title: `Play ${shown}`, hint: game().boards > 1 ? "boards" : "colour", word };
}

/** @param {Situation} now */
function drawHeadline(now) {
  const { title, hint, word } = headline(now);
  setText("suggestion", title);
  drawHints(now, title === "", hint === "letters");
  if (word) byId("suggestion").dataset.guess = word;
  else delete byId("suggestion").dataset.guess;
  const shown = state.linked && hint !== "letters" ? "linked" : hint;
  for (const each of byId("hints").children)
    each.classList.toggle("shown", each.dataset.hint === shown);
  setText("not-played", `No, use ${upper(now.suggested)}`);
}

/** The buttons under the board are those of a link, of an edit, of a finished game or of play. @param {Situation} now */
function drawBar(now) {
  const { stage, waiting, open, row } = now;
  const bar = state.linked ? "linked" : state.edit ? "edit" : isOver(stage) ? "over" : "play";
  for (const button of byId("steps").children)
    button.hidden = !button.dataset.bars.split(" ").includes(bar);
  if (isOver(stage)) byId("play-on").hidden = true;
  if (!canReopen()) byId("reopen").hidden = true;
  const isAsked = waiting.includes(game().board);
  const colours = row.colours[game().board];
  const isLastBoard = isAsked && waiting.length === 1;
  const isWinning = isLastBoard && open.length === 1 && /^G+$/.test(colours);
  setText(
    "next",
    isOver(stage) ? "Play again" : isWinning ? "Finish" : isLastBoard ? "Next word" : "Next board",
  );
  setEnabled("next", isOver(stage) || (stage === "playing" && (!isAsked || isReady(now))));
  setEnabled("all-grey", stage === "playing" && isAsked);
  setEnabled("undo", canUndo(1));
  setEnabled("redo", canUndo(-1));
  document.body.dataset.bar = bar;
}

/** @param {Situation} now */
function drawButtons({
  stage,
  played,
  turn,
  row,
  suggested,
  isOffAdvice,
  isWordInQuestion,
  isConcealed,
}) {
  const isFree = !state.linked && !state.edit;
  byId("last-game").hidden = !isFree || !canBringBack();
  byId("new-day").hidden =
    !isFree || !(played.length || isColoured(row)) || [game().day, game().keptOn].includes(today());
  byId("guide").hidden = played.length > 0 || state.linked !== null;
  byId("sending").hidden = !played.length;
  byId("share").hidden = !isOver(stage);
  const hasOtherWord = isConcealed ? row.origin === "own" : isOffAdvice && !isWordInQuestion;
  byId("use-suggestion").hidden =
    !isFree || stage !== "playing" || !hasOtherWord || turn < game().rows.length - 1;
  setText(
    "use-suggestion",
    suggested ? `Use ${upper(suggested)} instead` : "Use the suggested word instead",
  );
}

/** A slip may be in a colour, or in a word that the player typed. @param {Situation} now */
function drawSlips({ stage, slips, boardRows, isDoubted, isReadOnly }) {
  const board = game().boards > 1 && game().board + 1;
  const texts =
    isReadOnly || state.edit ? [] : slips.map((slip) => slipText(slip, boardRows, board));
  whenChanged("slips", texts, () =>
    byId("slips").replaceChildren(...texts.map((text) => element("button", {}, text))),
  );
  const typed = boardRows
    .filter((_, row) => game().rows[row].origin === "own")
    .map(({ guess }) => upper(guess));
  const doubts = [
    stage !== "stuck" &&
      slips.length > 0 &&
      "Only unlikely words fit, so a wrong colour is more probable. Check the marked tiles.",
    typed.length > 0 &&
      `The slip may be in a word that you typed: ${typed.join(", ")}. Edit its row to change it.`,
  ];
  setText("doubt", isDoubted && !state.edit ? doubts.filter(Boolean).join(" ") : "");
}

/** The field holds the word of the row being edited, and typing in it starts an edit. @param {Situation} now */
function drawWordField({ turn, isConcealed }) {
  const { edit } = state;
  const field = byId("word");
  const question = isConcealed ? "Which word did you play?" : "Played a different word?";
  byId("own").hidden = !edit && !canChange(turn);
  setText("word-label", edit && edit.row !== turn ? `The word in row ${edit.row + 1}` : question);
  if (document.activeElement !== field) field.value = upper(edit?.guess ?? "");
}

/** @param {Situation} now */
function drawNotices({ stage, played, advice, word }) {
  setText(
    "problem",
    state.problem || (stage === "stuck" || state.edit ? "" : earlierBreach(played, plan())),
  );
  setText("risk", advice && [advice.guess, ""].includes(word) ? advice.warning : "");
}

function drawSettings() {
  const root = document.documentElement;
  root.dataset.theme = byId("theme").value = settings.theme;
  root.classList.toggle("contrast", (byId("contrast").checked = settings.contrast));
  byId("hints-only").checked = settings.hintsOnly;
  if (document.activeElement !== byId("first-word"))
    byId("first-word").value = upper(settings.firstWord);
  const { boards, hard } = liveGame() ?? settings;
  byId("ignores-past").checked = Boolean((state.linked ?? liveGame() ?? settings).ignoresPast);
  byId("ignores-past").parentElement.hidden = boards > 1 || !plan().takesHistory;
  if (byId("boards")) byId("boards").value = boards;
  if (byId("hard")) {
    byId("hard").checked = hard;
    byId("hard").parentElement.hidden = boards > 1;
  }
  byId("mode").hidden = !restricts(plan().demands);
  setText("mode", `${plan().mode} mode`);
  document
    .querySelectorAll(".record")
    .forEach((each, i) => each.toggleAttribute("hidden", PLANS[i] !== plan()));
  byId("theme-colour").content = getComputedStyle(document.body).backgroundColor;
}

export function draw() {
  const now = situation();
  drawSettings();
  drawHeadline(now);
  drawBar(now);
  drawButtons(now);
  drawSlips(now);
  drawWordField(now);
  drawTabs(now);
  drawBoard(now);
  drawNotices(now);
  drawWordsLeft(now);
  drawSummary(now);
  drawPastPanel();
}
