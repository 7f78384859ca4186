// Draws how a finished game went: for each row, a verdict, any better word, and the words left.

import { LOSES_TIES } from "treegen.play.policy.roster";
import { reviewOfRow } from "../advice/review.js";
import { upper } from "../data.js";
import { hiddenWord } from "../game/game.js";
import { isWin } from "../game/rules.js";
import { game, isOver, plan } from "../game/state.js";
import { told } from "../storage/notes.js";
import { byId, element, setText } from "./dom.js";
import { withheldItem } from "./words-view.js";
import { say, sayCount } from "../say.js";

const FEW_WORDS = 8;
const THINKING = "…";

const likelyAfter = (rows) =>
  plan()
    .position(rows)
    .words.filter((word) => plan().isAnswer(word));

// The words left after the first `count` of a board's rows. They are of one kind all the way down:
// likely words, unless none of those fits the whole game.
function wordsLeft(rows, count) {
  return likelyAfter(rows).length
    ? likelyAfter(rows.slice(0, count))
    : plan().position(rows.slice(0, count)).words;
}

export const countLeft = (rows, turn) => wordsLeft(rows, turn + 1).length;

// What to say of a turn's word, and of the word that might have been played.
function remarksOn(turn, { played }) {
  const { guess, origin } = game().rows[turn];
  // A mend or an update may have changed the advice since the page showed this word.
  const suggested = ["suggested", "confirmed"].includes(origin ?? "")
    ? guess
    : plan().advice(played.slice(0, turn))?.guess;
  if (!suggested) return [THINKING, ""];
  if (game().boards > 1)
    return guess === suggested
      ? [say("{guess} was the suggested word.", { guess: upper(guess) }), ""]
      : ["", say("The suggestion was {word}.", { word: upper(suggested) })];
  const found = reviewOfRow(played.slice(0, turn + 1), suggested, hiddenWord(game()), plan());
  return found ? [found.verdict, `${found.gain} ${found.reason}`.trim()] : [THINKING, ""];
}

// Offensive words are only counted.
function wordList(words) {
  const welcome = words.filter((word) => !plan().hasMark(word, LOSES_TIES));
  const list = element(
    "ul",
    { className: "words", dir: byId("board").dir },
    ...welcome.map((word) => element("li", {}, upper(word))),
  );
  if (welcome.length < words.length) list.append(withheldItem(words.length - welcome.length));
  return list;
}

const leftText = (count, isLikely) =>
  isLikely
    ? sayCount("{count} likely word left", "{count} likely words left", count)
    : sayCount("{count} word left", "{count} words left", count);

// Plain data, since a finished game keeps it: a later version of the page must be able to draw it.
function turnOf(turn, now, isLikely) {
  const row = now.boardRows[turn];
  const words = row && !isWin(row.pattern) ? wordsLeft(now.boardRows, turn + 1) : [];
  const left = words.length ? leftText(words.length, isLikely) : row ? say("solved") : "";
  const [verdict, better] = remarksOn(turn, now);
  const { guess } = now.played[turn];
  return { guess, left, verdict, better, words: words.length <= FEW_WORDS ? words : [] };
}

function turnItem({ guess, left, verdict, better, words }, isConcealed) {
  const heading = [element("b", {}, upper(guess)), element("span", { className: "left" }, left)];
  const item = element(
    "li",
    {},
    element("p", { className: "played" }, ...heading),
    element("p", { className: "verdict" }, verdict),
  );
  if (isConcealed) return item;
  if (better) item.append(element("p", { className: "better" }, better));
  if (words.length) item.append(wordList(words));
  return item;
}

/** @param {import("../game/state.js").Situation} now */
export function drawSummary(now) {
  const { stage, played, boardRows, isConcealed } = now;
  byId("review").hidden = !isOver(stage);
  byId("reveal-words").hidden = !(stage === "lost" && isConcealed);
  if (!isOver(stage)) return;
  const isLikely = likelyAfter(boardRows).length > 0;
  const turns = told(
    "review",
    () => played.map((_, turn) => turnOf(turn, now, isLikely)),
    (found) => found.every(({ verdict }) => verdict !== THINKING),
  );
  byId("turns").replaceChildren(...turns.map((turn) => turnItem(turn, isConcealed)));
  const note =
    game().boards > 1
      ? say("The counts are for board {board}. Only a game of one board gets verdicts.", {
          board: game().board + 1,
        })
      : say("The verdicts are estimates. A group is the words that would get the same colours.");
  setText(
    "summary-note",
    isLikely
      ? note
      : [note, say("No likely word fits this game, so the words left include unlikely ones.")].join(
          " ",
        ),
  );
}
