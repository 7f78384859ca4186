// The help that a player gets in place of the suggestion, and a newcomer's choice between the two.

import { cluesTo } from "../advice/clues.js";
import { upper } from "../data.js";
import { reveal, setHintsOnly } from "../game/moves.js";
import { game, isWelcoming, plan } from "../game/state.js";
import { byId, isEnabled, setEnabled, setText, whenChanged } from "./dom.js";
import { counted } from "./wording.js";

let rung = 0; // How far the player has climbed this turn's ladder.

function clueText({ letter, copy, tile, holders }, count, kind) {
  const some =
    holders < count
      ? `${holders.toLocaleString("en")} of the ${counted(count, kind)}`
      : `${count > 1 ? "every" : "the only"} ${kind}`;
  if (tile !== null) return `Letter ${tile + 1} is ${upper(letter)} in ${some} left.`;
  return `${copy > 1 ? "Another" : "The letter"} ${upper(letter)} is in ${some} left.`;
}

// The count and the letters to try, then the clues, and then the word.
function ladder(rows) {
  const { words } = plan().position(rows);
  const { answers, letters } = plan().hint(rows);
  const [atStake, kind] = answers
    ? [words.slice(0, answers), "likely word"]
    : [words, "unlikely word"];
  const toTry = letters.length ? ` Letters to try: ${letters.map(upper).join(",\u00a0")}.` : "";
  return [
    `${counted(atStake.length, kind)} left.${toTry}`,
    ...cluesTo(atStake, rows).map((clue) => clueText(clue, atStake.length, kind)),
    `The ${words.length > 1 ? "likeliest " : ""}word is ${upper(words[0])}.`,
  ];
}

function drawWelcome() {
  const isAsking = isWelcoming();
  document.body.classList.toggle("welcoming", isAsking);
  byId("welcome").hidden = byId("welcome-note").hidden = !isAsking;
}

/** @param {import("../game/state.js").Situation} now */
export function drawHints({ isBoardOpen, boardRows }, isHeadlineFree, isHintShown) {
  whenChanged("ladder", [game().id, game().board, boardRows], () => (rung = 0));
  const rungs = isHintShown && isBoardOpen ? ladder(boardRows) : [];
  byId("hint-buttons").hidden = !isHeadlineFree;
  setEnabled("next-hint", rung < rungs.length - 1);
  setText("letters", rungs[Math.min(rung, rungs.length - 1)] ?? "");
  drawWelcome();
}

export function listenToHints(act, thenRefocus) {
  byId("next-hint").onclick = () => isEnabled("next-hint") && act(() => rung++);
  byId("reveal").onclick = thenRefocus(reveal);
  byId("want-words").onclick = thenRefocus(() => setHintsOnly(false));
  byId("want-hints").onclick = thenRefocus(() => setHintsOnly(true));
}
