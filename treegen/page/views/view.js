// Draws the state. While a row is being coloured nothing moves, so no tap lands on the wrong thing.

import { drawBoard, drawTabs } from "./board-view.js";
import { BoardsPlan } from "../advice/boards.js";
import { upper } from "../data.js";
import { byId, element, setEnabled, setText, whenChanged } from "./dom.js";
import { canChangeWords, entryLimit } from "../game/entry.js";
import { isColoured, today } from "../game/game.js";
import { drawEarlierGames, drawOwnGame } from "./games-view.js";
import { drawKeyboard } from "./keyboard.js";
import { canReopen, canUndo, isReady, liveGame } from "../game/moves.js";
import { drawPastPanel } from "./past-panel.js";
import { isAccepted, isWord, PLANS } from "../advice/plans.js";
import { restricts } from "../game/rules.js";
import { settings } from "../storage/settings.js";
import { game, isMending, isOver, plan, situation, state } from "../game/state.js";
import { earlierBreach, mendText, modeName } from "./wording.js";
import { drawHints, hasClimbed } from "./hints-view.js";
import { drawSummary } from "./summary.js";
import { drawWordsLeft } from "./words-view.js";
import { say } from "../say.js";

/**
 * @typedef {import("../game/state.js").Situation} Situation
 * @typedef {{ title: string, hint: string, word?: string }} Headline With what goes under it, and the word to play.
 */

/** @param {Situation} now @returns {Headline} */
function endingHeadline({ stage, played, mends, wantsAnswer }) {
  const [current, { answer, boards }] = [plan(), game()];
  if (stage === "won")
    return {
      title: say("Solved in {count}!", { count: played.length }),
      hint: state.linked ? "linked" : "won",
    };
  if (answer) return { title: say("It was {word}", { word: upper(answer) }), hint: "lost" };
  if (stage === "lost")
    return { title: say("Out of guesses"), hint: wantsAnswer ? "answer" : "lost" };
  const stuck = current instanceof BoardsPlan ? Number(current.stuckBoard(played)) : 0;
  const title =
    boards > 1 ? say("No word fits board {board}", { board: stuck + 1 }) : say("No word fits");
  return { title, hint: state.linked ? "linked" : mends.length ? "slip" : "stuck" };
}

/** @param {Situation} now @returns {Headline} */
function wordHeadline({
  row,
  word,
  advice,
  isConcealed,
  isOffAdvice,
  isUnclaimed,
  isWordInQuestion,
}) {
  const shown = upper(word);
  if (isConcealed && (!word || state.edit)) return { title: "", hint: "letters" };
  if (state.edit) return { title: say("Your own word"), hint: "typing" };
  if (isWordInQuestion)
    return { title: say("Did you play {word}?", { word: shown }), hint: "question", word };
  if (!word || (isUnclaimed && !advice)) return { title: say("Thinking…"), hint: "" };
  if (row.origin === "own" && (isOffAdvice || isConcealed))
    return { title: say("Your word: {word}", { word: shown }), hint: "own", word };
  if (isOffAdvice) return { title: say("You played {word}", { word: shown }), hint: "own", word };
  return {
    title: say("Play {word}", { word: shown }),
    hint: state.linked ? "linked" : game().boards > 1 ? "boards" : "colour",
    word,
  };
}

/** @param {Situation} now @returns {Headline} */
function headline(now) {
  const { entry, edit } = state;
  if (entry && entry.length > entryLimit())
    return { title: say("What was the answer?"), hint: "entry-answer" };
  if (entry) return { title: say("Review a game"), hint: "entry" };
  if (edit && isMending())
    return { title: say("Editing row {row}", { row: edit.row + 1 }), hint: "edit" };
  if (now.stage !== "playing") return endingHeadline(now);
  // Scripts can read the word, though a newcomer is not shown it.
  if (now.isWelcoming)
    return { title: "", hint: "welcome", word: edit ? "" : now.word || now.advice?.guess };
  const found = wordHeadline(now);
  return found.hint !== "question" && hasClimbed() ? { ...found, hint: "letters" } : found;
}

/** @param {Situation} now */
function drawHeadline(now) {
  const { title, hint, word } = headline(now);
  const { suggested, isOffAdvice, turn } = now;
  setText("suggestion", title);
  drawHints(now, title === "", hint);
  if (word) byId("suggestion").dataset.guess = word;
  else delete byId("suggestion").dataset.guess;
  for (const each of byId("hints").children)
    each.classList.toggle("shown", each.dataset.hint === hint);
  setText("not-played", suggested ? say("No, use {word}", { word: upper(suggested) }) : say("No"));
  setText("use-suggestion", say("Use {word} instead", { word: upper(suggested) }));
  byId("use-suggestion").hidden = !isOffAdvice || turn < game().rows.length - 1;
}

/** Which buttons are under the board. @param {Situation} now */
function barFor({ stage }) {
  if (state.entry) return "entry";
  if (state.linked) return "linked";
  if (isMending()) return "edit";
  return isOver(stage) ? "over" : "play";
}

/** @param {Situation} now */
function nextText({ stage, waiting, open, row }) {
  if (isOver(stage)) return say("Play again");
  if (waiting.length > 1 || waiting[0] !== game().board) return say("Next board");
  return open.length === 1 && /^G+$/.test(row.colours[game().board])
    ? say("Finish")
    : say("Next word");
}

/** @param {Situation} now */
function drawBar(now) {
  const { stage, waiting, takesRow } = now;
  const bar = barFor(now);
  for (const button of byId("steps").children)
    button.hidden = !button.dataset.bars.split(" ").includes(bar);
  if (isOver(stage)) byId("play-on").hidden = true;
  if (!canReopen()) byId("reopen").hidden = true;
  if (!canChangeWords()) byId("change-words").hidden = true;
  const isAsked = takesRow && waiting.includes(game().board);
  setText("next", nextText(now));
  setEnabled("next", isOver(stage) || (takesRow && !state.edit && (!isAsked || isReady(now))));
  setEnabled("all-grey", isAsked);
  setEnabled("got-it", state.entry ? state.entry[0] !== "" : isAsked);
  byId("got-it").classList.toggle("primary", bar === "entry");
  setEnabled("undo", canUndo(1) || state.edit !== null);
  setEnabled("redo", canUndo(-1));
  document.body.dataset.bar = bar;
}

/** @param {Situation} now */
function drawExtras({ stage, played, row }) {
  const isFree = !state.linked && !state.edit && !state.entry;
  const isTodays = [game().day, game().keptOn].includes(today());
  byId("new-day").hidden = !isFree || !(played.length || isColoured(row)) || isTodays;
  byId("below").hidden = state.entry !== null;
  byId("guide").hidden = played.length > 0 || state.linked !== null;
  byId("sending").hidden = !played.length;
  byId("share").hidden = !isOver(stage);
}

/** A slip may be in a colour, or in a word that the player typed. @param {Situation} now */
function drawSlips({ stage, mends, boardRows, isDoubted, isReadOnly }) {
  const texts = isReadOnly || state.edit ? [] : mends.map((slips) => mendText(slips, boardRows));
  whenChanged("slips", texts, () =>
    byId("slips").replaceChildren(...texts.map((text) => element("button", {}, text))),
  );
  const typed = boardRows
    .filter((_, row) => game().rows[row].origin === "own")
    .map(({ guess }) => upper(guess));
  const isShown = isDoubted && !state.entry;
  setText(
    "doubt",
    isShown && stage !== "stuck" && mends.length
      ? say("Only unlikely words fit, so a wrong colour is more probable. Check the marked tiles.")
      : "",
  );
  setText(
    "typed-doubt",
    isShown && typed.length
      ? say("The slip may be in a word that you typed: {words}. Edit its row to change it.", {
          words: typed.join(", "),
        })
      : "",
  );
}

/** A game under way is told only of its latest words. @param {Situation} now */
function unlistedText({ turn, row, isReadOnly, isBeyondList }) {
  if (isBeyondList && !isReadOnly && !row.guess && !state.entry)
    return say("If every colour is right, the word list lacks the answer. Type your next word.");
  const rows = game().rows.slice(isReadOnly ? 0 : Math.max(turn - 1, 0));
  const words = state.entry ?? [...rows.map(({ guess }) => guess), game().answer ?? ""];
  return [...new Set(words)]
    .filter((word) => isAccepted(word) && !isWord(word))
    .map((word) =>
      say("{word} is not in the word list, but is taken as played.", { word: upper(word) }),
    )
    .join(" ");
}

/** @param {Situation} now */
function drawNotices(now) {
  const { stage, played, advice, word } = now;
  const isOfGame = !state.entry;
  setText("problem", state.problem);
  setText("breach", isOfGame && stage !== "stuck" ? earlierBreach(played, plan()) : "");
  setText("risk", isOfGame && advice && [advice.guess, ""].includes(word) ? advice.warning : "");
  setText("unlisted", unlistedText(now));
  const hasNotice = ["unlisted", "breach", "doubt", "risk"].some((id) => byId(id).textContent);
  byId("board").classList.toggle("over-notice", hasNotice);
  byId("board").classList.toggle("under-ladder", hasClimbed());
}

function drawSettings() {
  const root = document.documentElement;
  byId("settings").hidden = !state.isInSettings;
  byId("game").hidden = state.isInSettings;
  byId("show-settings").setAttribute("aria-expanded", state.isInSettings);
  root.dataset.theme = byId("theme").value = settings.theme;
  root.classList.toggle("contrast", (byId("contrast").checked = settings.contrast));
  byId("hints-only").checked = settings.hintsOnly;
  if (document.activeElement !== byId("first-word"))
    byId("first-word").value = upper(settings.firstWord);
  const { boards, hard } = liveGame() ?? settings;
  if (plan().takesHistory) {
    byId("ignores-past").checked = Boolean((state.linked ?? liveGame() ?? settings).ignoresPast);
    byId("ignores-past").parentElement.hidden = boards > 1;
    byId("no-past").hidden = !game().ignoresPast || game().boards > 1;
  }
  if (byId("boards")) byId("boards").value = boards;
  if (byId("hard")) {
    byId("hard").checked = hard;
    byId("hard").parentElement.hidden = boards > 1;
  }
  byId("mode").hidden = !restricts(plan().demands);
  setText("mode", modeName(plan().mode));
  document
    .querySelectorAll(".record")
    .forEach((each, i) => each.toggleAttribute("hidden", PLANS[i] !== plan()));
  byId("theme-colour").content = getComputedStyle(document.body).backgroundColor;
}

export function draw() {
  const now = situation();
  const isPlaying = now.takesRow && !state.linked;
  const hasKeyboard = Boolean(state.entry || state.edit) || isPlaying || now.wantsAnswer;
  document.body.classList.toggle("typing", hasKeyboard);
  document.body.classList.toggle("won", !state.entry && now.stage === "won");
  drawSettings();
  drawHeadline(now);
  drawBar(now);
  drawExtras(now);
  drawSlips(now);
  drawNotices(now);
  drawKeyboard(state.entry ? [] : now.boardRows);
  drawTabs(now);
  drawBoard(now, hasKeyboard);
  drawWordsLeft(now);
  drawSummary(now);
  drawOwnGame(now);
  drawEarlierGames();
  drawPastPanel();
}
