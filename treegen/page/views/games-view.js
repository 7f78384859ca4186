// Whole games in small: the one that treegen would have played, and the player's earlier ones.

import { upper } from "../data.js";
import { hiddenWord, progress } from "../game/game.js";
import { isWin, last, score } from "../game/rules.js";
import { game, isOver, plan, state } from "../game/state.js";
import { told } from "../storage/notes.js";
import { byId, element, setText, whenChanged } from "./dom.js";
import { LANGUAGE, say } from "../say.js";
import { isWord } from "../advice/plans.js";

const DATE_LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;

// Null while the policy is thinking.
function gameByAdvice(answer) {
  let rows = [];
  while (plan().stage(rows) === "playing") {
    const guess = plan().advice(rows)?.guess;
    if (!guess) return null;
    rows = [...rows, { guess, pattern: score(guess, answer) }];
  }
  return rows;
}

function rowItem({ guess, pattern }) {
  const tiles = [...upper(guess)].map((letter, i) =>
    element("span", { className: pattern[i] }, letter),
  );
  return element("li", {}, ...tiles);
}

function outcomeOf(rows) {
  if (!rows) return "…";
  return isWin(last(rows).pattern)
    ? say("treegen would have solved it in {count}:", { count: rows.length })
    : say("treegen would have run out of guesses:");
}

/** @param {import("../game/state.js").Situation} now */
export function drawOwnGame({ stage }) {
  const answer = isOver(stage) ? hiddenWord(game()) : "";
  // It could not have found a word that its list lacks.
  byId("own-game").hidden = !isWord(answer);
  if (!isWord(answer)) return;
  const rows = told("own game", () => gameByAdvice(answer), Boolean);
  setText("own-outcome", outcomeOf(rows));
  byId("own-rows").replaceChildren(...(rows ?? []).map(rowItem));
}

/** @param {import("../game/game.js").Game} each */
function earlierItem(each, index) {
  const count = Math.max(progress(each).turn, 1);
  const words = each.rows
    .slice(0, count)
    .map(({ guess }) => upper(guess))
    .join(" ");
  const date =
    each.day &&
    new Date(each.day).toLocaleDateString(DATE_LOCALE, { day: "numeric", month: "long" });
  const button = element("button", { type: "button" }, index ? say("Open") : say("Last game"));
  button.dataset.game = each.id;
  button.setAttribute("aria-describedby", `earlier-${index}`);
  const text = element(
    "p",
    { id: `earlier-${index}` },
    element("bdi", {}, words),
    element("small", {}, date),
  );
  return element("li", {}, text, button);
}

export function drawEarlierGames() {
  const games = state.earlier.map(({ present }) => present).reverse();
  byId("earlier").hidden = !games.length || state.linked !== null || state.edit !== null;
  whenChanged("earlier games", games, () =>
    byId("earlier-games").replaceChildren(...games.map(earlierItem)),
  );
}
