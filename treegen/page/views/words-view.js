// Draws the words that still fit.

import { LOSES_TIES } from "treegen.play.policy.roster";
import { upper } from "../data.js";
import { byId, element, setText, whenChanged } from "./dom.js";
import { game, plan } from "../game/state.js";
import { counted } from "./wording.js";

/** @typedef {import("../game/state.js").Situation} Situation */

const WORDS_SHOWN = 24;

let shownInFull = []; // The lists that the player asked to see all of.

function wordItem(word) {
  return element(
    "li",
    {},
    upper(word),
    ...(plan().history.has(word) ? [element("small", {}, " played")] : []),
  );
}

// Offensive words are counted, but are listed only when one is the word to play.
function drawWordList(id, words, noun, suggested) {
  const { roster, places } = plan();
  const welcome = words.filter(
    (word) => !(roster.marks[places.get(word)] & LOSES_TIES) || word === suggested,
  );
  const shown = shownInFull.includes(id) ? welcome : welcome.slice(0, WORDS_SHOWN);
  const [summary, list, more] = byId(id).children;
  byId(id).hidden = !words.length;
  summary.textContent = counted(words.length, noun);
  more.hidden = shown.length === welcome.length;
  const withheld = more.hidden ? words.length - welcome.length : 0;
  whenChanged(id, [shown, withheld, shown.filter((word) => plan().history.has(word))], () => {
    list.replaceChildren();
    for (const word of shown) list.append(wordItem(word));
    if (withheld)
      list.append(element("li", { className: "more", dir: "ltr" }, `${withheld} not shown`));
  });
}

export function showInFull(id) {
  shownInFull.push(id);
}

/** @param {Situation} now */
export function drawWordsLeft({ stage, words, played, suggested, isConcealed, isBoardOpen }) {
  whenChanged("lists in full", [game().id, played.length], () => (shownInFull = []));
  byId("remaining").hidden =
    !played.length || stage === "won" || stage === "stuck" || isConcealed || !isBoardOpen;
  if (!played.length) byId("others").open = false;
  if (byId("remaining").hidden) return;
  const where = game().boards > 1 ? ` on board ${game().board + 1}` : "";
  setText("remaining-title", `Words that ${stage === "lost" ? "were left" : "still fit"}${where}`);
  const answers = words.filter((word) => plan().isAnswer(word));
  drawWordList("answers", answers, "likely word", suggested);
  drawWordList(
    "others",
    words.filter((word) => !plan().isAnswer(word)),
    "unlikely word",
    suggested,
  );
  if (!answers.length || stage === "lost") byId("others").open = true;
}
