// Draws how a finished game went: for each row, a verdict, any better word, and the words left.

import { LOSES_TIES } from "treegen.play.policy.roster";
import { upper } from "../data.js";
import { isWin, score } from "../game/rules.js";
import { game, isOver, plan } from "../game/state.js";
import { told } from "../storage/notes.js";
import { byId, element, setText } from "./dom.js";
import { counted } from "./wording.js";

const FEW_WORDS = 8;
const LEAST_COST_TOLD = 0.05; // Less than this rounds to nothing, and is within the estimate's error.

const THINKING = "…";
const remarks = new WeakMap(); // For each verdict, since a reason may score thousands of words.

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

export const countLeft = (rows, turn) => wordsLeft(rows, turn + 1).length.toLocaleString("en");

function verdictText({ choice, luck }) {
  return `It was ${choice}${luck ? `, and the colours were ${luck}` : ""}.`;
}

function groupSizes(guess, words) {
  const sizes = new Map();
  for (const pattern of words.map((word) => score(guess, word)))
    sizes.set(pattern, (sizes.get(pattern) ?? 0) + 1);
  return [...sizes.values()];
}

// Something that the player can check against `words`, which fitted before the row.
function reason(better, guess, words) {
  if (words.length === 1) return "it was the only one left";
  const [ours, theirs] = [groupSizes(better, words), groupSizes(guess, words)];
  const [largest, theirLargest] = [Math.max(...ours), Math.max(...theirs)];
  if (ours.length > theirs.length)
    return `it splits the words into ${ours.length} groups, against ${theirs.length}`;
  if (words.includes(better) && !words.includes(guess)) return "it might have won at once";
  if (largest < theirLargest)
    return `it leaves at most ${counted(largest, "word")}, against ${theirLargest.toLocaleString("en")}`;
  const isLikelier =
    words.length <= FEW_WORDS &&
    words.includes(better) &&
    plan().weightOf(better) > plan().weightOf(guess);
  return isLikelier ? "it was the likelier word" : "it leaves words that are easier to finish";
}

/** @param {import("../advice/verdicts.js").Verdict} verdict */
function betterText({ better, cost, isSafer }, guess, words) {
  if (isSafer)
    return `${upper(better)} was safer: it wins in time against every ${plan().isAnswer(words[0]) ? "likely " : ""}word.`;
  if (!better) return "";
  const gain =
    cost < LEAST_COST_TOLD ? "a shade better" : `better by about ${cost.toFixed(1)} guesses`;
  return `${upper(better)} was ${gain}: ${reason(better, guess, words)}.`;
}

// What to say of a turn's word, and of the word that might have been played.
function remarksOn(turn, { played, boardRows }) {
  const { guess, origin } = game().rows[turn];
  // A mend or an update may have changed the advice since the page showed this word.
  const suggested = ["suggested", "confirmed"].includes(origin ?? "")
    ? guess
    : plan().advice(played.slice(0, turn))?.guess;
  if (!suggested) return [THINKING, ""];
  if (game().boards > 1)
    return guess === suggested
      ? ["It was the suggested word.", ""]
      : ["", `The suggestion was ${upper(suggested)}.`];
  const verdict = plan().verdict(played.slice(0, turn + 1), suggested);
  if (!verdict) return [THINKING, ""];
  if (!remarks.has(verdict))
    remarks.set(verdict, [
      verdictText(verdict),
      betterText(verdict, guess, wordsLeft(boardRows, turn)),
    ]);
  return remarks.get(verdict);
}

// Offensive words are only counted.
function wordList(words) {
  const welcome = words.filter((word) => !plan().hasMark(word, LOSES_TIES));
  const list = element(
    "ul",
    { className: "words", dir: byId("board").dir },
    ...welcome.map((word) => element("li", {}, upper(word))),
  );
  if (welcome.length < words.length)
    list.append(
      element(
        "li",
        { className: "more", dir: "ltr" },
        `${words.length - welcome.length} not shown`,
      ),
    );
  return list;
}

// Plain data, since a finished game keeps it: a later version of the page must be able to draw it.
function turnOf(turn, now, kind) {
  const row = now.boardRows[turn];
  const words = row && !isWin(row.pattern) ? wordsLeft(now.boardRows, turn + 1) : [];
  const left = words.length ? `${counted(words.length, kind)} left` : row ? "solved" : "";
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
    () => played.map((_, turn) => turnOf(turn, now, isLikely ? "likely word" : "word")),
    (found) => found.every(({ verdict }) => verdict !== THINKING),
  );
  byId("turns").replaceChildren(...turns.map((turn) => turnItem(turn, isConcealed)));
  const note =
    game().boards > 1
      ? `The counts are for board ${game().board + 1}. Only a game of one board gets verdicts.`
      : "The verdicts are estimates. A group is the words that would get the same colours.";
  setText(
    "summary-note",
    isLikely ? note : `${note} No likely word fits this game, so every word is counted.`,
  );
}
