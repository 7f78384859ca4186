// Draws the state. Nothing above the Next button changes height during a game, so no tap lands on
// the wrong thing.

import { drawBoard, drawTabs } from "./board-view.js";
import { BoardsPlan } from "../advice/boards.js";
import { upper } from "../data.js";
import { byId, element, setEnabled, setText, whenChanged } from "./dom.js";
import { isColoured, today } from "../game/game.js";
import { canBringBack, isBoardAsked, isUnderWay } from "../game/moves.js";
import { drawPastPanel } from "./past-panel.js";
import { PLANS } from "../advice/plans.js";
import { restricts } from "../game/rules.js";
import { settings } from "../storage/settings.js";
import { game, isOver, plan, situation, state } from "../game/state.js";
import { earlierBreach, slipText, wordProblem } from "./wording.js";
import { drawHints } from "./hints-view.js";
import { drawSummary } from "./summary.js";
import { drawWordsLeft } from "./words-view.js";

/** @typedef {import("../game/state.js").Situation} Situation */

/** What the headline says, which hint goes under it, and the word to play if there is one. @param {Situation} now */
function headline({ stage, slips, played, row, word, isConcealed, isOwnWord }) {
  const current = plan();
  if (stage === "won") return { title: `Solved in ${played.length}!`, hint: "won" };
  if (stage === "lost") return { title: "Out of guesses", hint: "lost" };
  if (stage === "stuck") {
    const where = current instanceof BoardsPlan ? ` board ${Number(current.stuckBoard(played)) + 1}` : "";
    return { title: `No word fits${where}`, hint: slips.length ? "slip" : "stuck" };
  }
  if (!word && isConcealed) return { title: "", hint: "letters" };
  if (!word) return { title: "Thinking…", hint: "" };
  const isKept = row.isKept && !isColoured(row);
  if (wordProblem(word, played, current)) return { title: "Your own word", hint: isKept ? "kept" : isConcealed ? "letters" : "typing" };
  if (isOwnWord) return { title: `Your word: ${upper(word)}`, hint: isKept ? "kept" : "own", word };
  return { title: `Play ${upper(word)}`, hint: game().boards > 1 ? "boards" : "colour", word };
}

/** @param {Situation} now */
function drawHeadline(now) {
  const { title, hint, word } = headline(now);
  setText("suggestion", title);
  drawHints(now, title === "", hint === "letters");
  if (word) byId("suggestion").dataset.guess = word;
  else delete byId("suggestion").dataset.guess;
  for (const each of byId("hints").children) each.classList.toggle("shown", each.dataset.hint === hint);
}

/** @param {Situation} now */
function drawButtons(now) {
  const { stage, played, waiting, word, slips } = now;
  const isLastBoard = waiting.length === 1 && isBoardAsked(now);
  setText("next", isOver(stage) ? "Play again" : isLastBoard ? "Next word" : "Next board");
  setEnabled("next", isOver(stage) || (stage === "playing" && word !== ""));
  setEnabled("undo", state.timeline.past.length > 0);
  setEnabled("redo", state.timeline.future.length > 0);
  byId("last-game").hidden = isUnderWay() || !canBringBack() || state.wasReplaced;
  byId("replaced").hidden = !state.wasReplaced;
  byId("new-day").hidden = state.wasReplaced || !played.length || game().day === today();
  byId("guide").hidden = played.length > 0;
  byId("sending").hidden = !played.length;
  byId("share").hidden = !isOver(stage);
  const board = game().boards > 1 && game().board + 1;
  const texts = slips.map((slip) => slipText(slip, played, board));
  whenChanged("slips", texts, () => byId("slips").replaceChildren(...texts.map((text) => element("button", {}, text))));
}

/** The field holds the player's own word for the current row, or the word of a row being changed. @param {Situation} now */
function drawWordField({ stage, row, turn, isConcealed, isOwnWord, suggested }) {
  const { editing } = state;
  const field = byId("word");
  const question = isConcealed ? "Which word did you play?" : "Played a different word?";
  byId("own").hidden = stage !== "playing" && editing === null;
  setText("word-label", editing === null ? question : `The word in row ${editing + 1}`);
  const isLatest = !game().rows[turn + 1]?.guess;
  byId("use-suggestion").hidden = stage !== "playing" || !isOwnWord || !isLatest || editing !== null;
  setText("use-suggestion", row.isKept && suggested ? `Not played yet? Use ${upper(suggested)} instead` : "Use the suggested word instead");
  if (document.activeElement === field) return;
  field.value = upper(editing !== null ? game().rows[editing].guess : isOwnWord ? row.guess : "");
}

/** @param {Situation} now */
function drawNotices({ stage, played, advice, isOwnWord, slips }) {
  setText("problem", state.problem || (stage === "stuck" ? "" : earlierBreach(played, plan())));
  const isDoubted = stage !== "stuck" && slips.length > 0;
  setText("doubt", isDoubted ? "Only unlikely words fit, so a wrong colour is more probable. Check the marked tiles." : "");
  setText("risk", advice && !isOwnWord ? advice.warning : "");
}

function drawSettings() {
  const root = document.documentElement;
  root.dataset.theme = byId("theme").value = settings.theme;
  root.classList.toggle("contrast", (byId("contrast").checked = settings.contrast));
  byId("hints-only").checked = settings.hintsOnly;
  if (byId("boards")) byId("boards").value = game().boards;
  if (byId("hard")) {
    byId("hard").checked = game().hard;
    byId("hard").parentElement.hidden = game().boards > 1;
  }
  byId("mode").hidden = !restricts(plan().demands);
  setText("mode", `${plan().mode} mode`);
  document.querySelectorAll(".record").forEach((each, i) => each.toggleAttribute("hidden", PLANS[i] !== plan()));
  byId("theme-colour").content = getComputedStyle(document.body).backgroundColor;
}

export function draw() {
  const now = situation();
  drawSettings();
  drawHeadline(now);
  drawButtons(now);
  drawWordField(now);
  drawTabs(now);
  drawBoard(now);
  drawNotices(now);
  drawWordsLeft(now);
  drawSummary(now);
  drawPastPanel();
}
