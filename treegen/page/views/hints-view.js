// The help that a player gets in place of the suggestion.

import { upper } from "../data.js";
import { reveal } from "../game/moves.js";
import { plan } from "../game/state.js";
import { byId, setText } from "./dom.js";
import { counted } from "./wording.js";

function hintText({ remaining, answers, letters }) {
  const left = `${answers ? counted(answers, "likely word") : counted(remaining, "unlikely word")} left.`;
  return letters.length ? `${left} Letters to try: ${letters.map(upper).join(",\u00a0")}.` : left;
}

/** @param {import("../game/state.js").Situation} now */
export function drawHints({ isBoardOpen, boardRows }, isHeadlineFree, isHintShown) {
  byId("reveal").hidden = !isHeadlineFree;
  setText("letters", isHintShown && isBoardOpen ? hintText(plan().hint(boardRows)) : "");
}

export function listenToHints(act, thenRefocus) {
  byId("reveal").onclick = thenRefocus(reveal);
}
