// Draws the words that still fit.

import { LOSES_TIES } from "treegen.play.policy.roster";
import { upper } from "../data.js";
import { byId, element, setText, whenChanged } from "./dom.js";
import { game, plan } from "../game/state.js";
import { say, sayCount } from "../say.js";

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

export const withheldItem = (count) =>
  element(
    "li",
    { className: "more", dir: "ltr" },
    sayCount("{count} not shown", "{count} not shown", count),
  );

const likelyTitle = (count) => sayCount("{count} likely word", "{count} likely words", count);
const unlikelyTitle = (count) => sayCount("{count} unlikely word", "{count} unlikely words", count);

// Offensive words are counted, but are listed only when one is the word to play.
function drawWordList(id, words, title, suggested) {
  const { roster, places } = plan();
  const welcome = words.filter(
    (word) => !(roster.marks[places.get(word)] & LOSES_TIES) || word === suggested,
  );
  const shown = shownInFull.includes(id) ? welcome : welcome.slice(0, WORDS_SHOWN);
  const [summary, list, more] = byId(id).children;
  byId(id).hidden = !words.length;
  summary.textContent = title(words.length);
  more.hidden = shown.length === welcome.length;
  const withheld = more.hidden ? words.length - welcome.length : 0;
  whenChanged(id, [shown, withheld, shown.filter((word) => plan().history.has(word))], () => {
    list.replaceChildren();
    for (const word of shown) list.append(wordItem(word));
    if (withheld) list.append(withheldItem(withheld));
  });
}

function titleFor(isLost) {
  const { boards, board } = game();
  if (boards === 1) return isLost ? say("Words that were left") : say("Words that still fit");
  return isLost
    ? say("Words that were left on board {board}", { board: board + 1 })
    : say("Words that still fit on board {board}", { board: board + 1 });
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
  setText("remaining-title", titleFor(stage === "lost"));
  const answers = words.filter((word) => plan().isAnswer(word));
  drawWordList("answers", answers, likelyTitle, suggested);
  drawWordList(
    "others",
    words.filter((word) => !plan().isAnswer(word)),
    unlikelyTitle,
    suggested,
  );
  if (!answers.length || stage === "lost") byId("others").open = true;
}
