// Draws how a finished game went.

import { upper } from "../data.js";
import { isWin } from "../game/rules.js";
import { game, isOver, plan } from "../game/state.js";
import { byId, element, setText } from "./dom.js";

/** @typedef {import("../game/state.js").Situation} Situation */

// How many words fit after a `turn` of one board's rows: likely ones, unless none fits every row.
export function countLeft(rows, turn) {
  const likely = (some) => plan().position(some).words.filter((word) => plan().isAnswer(word));
  const sofar = rows.slice(0, turn + 1);
  return (likely(rows).length ? likely(sofar) : plan().position(sofar).words).length.toLocaleString("en");
}

/** @param {Situation} now */
export function drawSummary({ stage, played, boardRows, isConcealed }) {
  byId("review").hidden = !isOver(stage);
  byId("reveal-words").hidden = !(stage === "lost" && isConcealed);
  if (!isOver(stage)) return;
  const lines = played.map(({ guess }, turn) => {
    const row = boardRows[turn];
    const left = !row ? "" : isWin(row.pattern) ? "solved" : countLeft(boardRows, turn);
    const advised = isConcealed ? "" : plan().advice(played.slice(0, turn))?.guess;
    const instead = advised === undefined ? "…" : advised === guess ? "the same" : element("b", {}, upper(advised));
    const cells = [element("b", {}, upper(guess)), left, isConcealed ? "hidden" : instead];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  setText("left-heading", game().boards > 1 ? `Left on board ${game().board + 1}` : "Words left");
  byId("turns").replaceChildren(...lines);
}
