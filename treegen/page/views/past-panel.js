// Adding to the list of past answers, and seeing it: in the settings, and by winning.

import { ALL_BUT_A_FEW, NEARLY_ALL } from "treegen.lists.history";
import { ORIGINAL } from "treegen.lists.odds";
import { data, upper } from "../data.js";
import { byId, setText, whenChanged } from "./dom.js";
import { parsePast } from "../storage/past/past.js";
import {
  addPastAnswers,
  clearedAnswers,
  clearPastAnswers,
  givenHistory,
  pastAnswers,
  putBackPastAnswers,
  takeOutPastAnswers,
} from "../storage/past/past-answers.js";
import { dateOf, extentOf, knownPast, NO_HISTORY, puzzleOf } from "../advice/history.js";
import { liveGame } from "../game/moves.js";
import { forgetLinkNotes, told } from "../storage/notes.js";
import { ownHistory, pastFor, PLANS } from "../advice/plans.js";
import { copy } from "./sharing.js";
import { game, plan, state } from "../game/state.js";
import { store, stored } from "../storage/storage.js";
import { wonWord } from "../game/wins.js";
import { figure } from "../say.js";
import { quoted } from "./wording.js";

const UNKNOWN_NAMED = 5;

// Only a page in English has past answers, so none of this is in the catalogues.
const plural = (count, one, many) => (count === 1 ? one : many).replace("{n}", figure(count));

// A published list may hold today's answer, which must not be seen.
const listed = () =>
  [...knownPast(NO_HISTORY, givenHistory(), { today: puzzleOf(new Date()) }).words].sort();

function toggleWonWord() {
  if (pastAnswers.words.has(wonWord())) takeOutPastAnswers([wonWord()]);
  else addPastAnswers([wonWord()], game().id);
}

function shareHeld(words, isOfKind) {
  const kind = PLANS[0].roster.words.filter((_, place) => isOfKind(place));
  return kind.filter((word) => words.has(word)).length / kind.length;
}

// As lists/history.py does: returns any doubt that these are past answers, and throws if it is beyond doubt.
function doubtAbout(words) {
  const { answer_count: count } = PLANS[0].roster;
  const remedy = "Give only the answers that the game has already used.";
  if (
    words.size > NEARLY_ALL * data.likelyCount &&
    shareHeld(words, (place) => place < count) > NEARLY_ALL
  ) {
    throw new Error(
      `This holds nearly every likely word, so it is a word list and not a history. ${remedy}`,
    );
  }
  const isOriginal =
    words.size > data.likelyCount / 2 &&
    shareHeld(words, (place) => data.classes[place] === ORIGINAL) > ALL_BUT_A_FEW;
  return isOriginal
    ? `This holds nearly all the first game’s answers, so it may be a word list. ${remedy}`
    : "";
}

function readText(count, fresh) {
  if (fresh === count) return plural(count, "Read {n} past answer.", "Read {n} past answers.");
  return plural(
    count,
    `Read {n} past answer (${figure(fresh)} new).`,
    `Read {n} past answers (${figure(fresh)} new).`,
  );
}

function skippedText(rows) {
  const example = quoted(rows[0].text);
  return rows[0].place.startsWith("item")
    ? plural(
        rows.length,
        `Found no answer in {n} item, such as ${example}.`,
        `Found no answer in {n} items, such as ${example}.`,
      )
    : plural(
        rows.length,
        `Found no answer in {n} line, such as ${example}.`,
        `Found no answer in {n} lines, such as ${example}.`,
      );
}

function undatedText(rows) {
  const example = quoted(rows[0].text);
  return plural(
    rows.length,
    `Found no day for {n} answer with a number, such as ${example}. Write dates as 2021-06-19.`,
    `Found no day for {n} answers with a number, such as ${example}. Write dates as 2021-06-19.`,
  );
}

function addFrom(text) {
  const { answers, days, unknown, leftOut, skipped, undated } = parsePast(text);
  const doubt = doubtAbout(new Set(answers));
  const fresh = new Set(answers.filter((word) => !pastAnswers.words.has(word)));
  const dated = answers.map((word, i) => [days[i], word]).filter(([day]) => day !== null);
  const isKept = addPastAnswers([...fresh], "", dated);
  const [strays, left] = [unknown, leftOut].map((words) =>
    [...new Set(words)].map((word) => quoted(upper(word))),
  );
  const named = strays.length > UNKNOWN_NAMED ? [...strays.slice(0, UNKNOWN_NAMED), "…"] : strays;
  return [
    readText(answers.length, fresh.size),
    strays.length &&
      `Ignored ${strays.length} that the game does not accept (${named.join(", ")}).`,
    left.length && `Left out ${left.join(", ")}. Add by itself any that is an answer.`,
    skipped.length && skippedText(skipped),
    undated.length && undatedText(undated),
    doubt,
    !isKept && "This browser would not store them, so they last only until the page is closed.",
  ]
    .filter(Boolean)
    .join(" ");
}

function takeOutFrom(text) {
  const words = [...new Set(parsePast(text).answers)].filter((word) => pastAnswers.words.has(word));
  takeOutPastAnswers(words);
  return plural(words.length, "Took out {n} word.", "Took out {n} words.");
}

// `change` returns what it did, or throws why it did nothing. Returns whether it worked.
function report(change) {
  try {
    setText("past-note", change());
    forgetLinkNotes();
    return true;
  } catch (error) {
    setText("past-note", error.message);
    return false;
  }
}

// An update reloads the page, perhaps while the player is away copying more.
const keepTyped = () => store("paste", byId("past-text").value || null, "sessionStorage");

function useTyped(change) {
  if (report(() => change(byId("past-text").value))) byId("past-text").value = "";
  keepTyped();
}

function textOf(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      "This file is not UTF-8 text. Save it again as that (in a spreadsheet, as “CSV UTF-8”), or paste the words.",
    );
  }
}

function clear() {
  const count = listed().length;
  clearPastAnswers();
  const cleared = plural(count, "Cleared {n} word.", "Cleared {n} words.");
  const later =
    "Any that are published with this page later stay out too, until you put them back.";
  return data.pastAnswers.length ? `${cleared} ${later}` : cleared;
}

function putBack() {
  const before = listed().length;
  putBackPastAnswers();
  return plural(listed().length - before, "Put back {n} word.", "Put back {n} words.");
}

function describePast() {
  const { total, undated, lastDay } = extentOf(pastFor(game()), ownHistory(game()));
  if (!total) return "The advice uses no past answers.";
  const date = dateOf(lastDay).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  if (lastDay < 0)
    return plural(
      total,
      "The advice uses {n} past answer, with no date.",
      "The advice uses {n} past answers, with no date.",
    );
  if (!undated)
    return plural(
      total,
      `The advice uses {n} past answer, up to ${date}.`,
      `The advice uses {n} past answers, up to ${date}.`,
    );
  return `The advice uses ${figure(total)} past answers: ${figure(total - undated)} up to ${date}, and ${figure(undated)} with no date.`;
}

// `act` makes a move, then saves and draws.
export function listenToPastPanel(act) {
  if (!PLANS[0].takesHistory) return;
  byId("past-add").onclick = () => act(() => useTyped(addFrom));
  byId("past-take-out").onclick = () => act(() => useTyped(takeOutFrom));
  byId("past-clear").onclick = () => act(() => report(clear));
  byId("past-restore").onclick = () => act(() => report(putBack));
  byId("past-text").oninput = keepTyped;
  byId("past-text").value = stored("paste", "sessionStorage") ?? "";
  state.isInSettings = byId("past").open = byId("past-text").value !== "";
  byId("past-copy").onclick = () => copy(`${listed().join("\n")}\n`, byId("past-note"));
  byId("past-open").onclick = () => byId("past-file").click();
  byId("past-file").onchange = async ({ target }) => {
    const bytes = await target.files[0].arrayBuffer();
    target.value = ""; // So that the same file can be opened again once it is mended.
    act(() => report(() => addFrom(textOf(bytes))));
  };
  byId("won-word").onclick = () => act(toggleWonWord);
}

export function drawPastPanel() {
  if (!PLANS[0].takesHistory) return;
  const [words, won] = [listed(), wonWord()];

  setText(
    "past-count",
    words.length
      ? plural(words.length, "{n} word, and each win is added", "{n} words, and each win is added")
      : "Add the latest to win sooner",
  );
  byId("past-kept").hidden = !words.length;
  byId("past-restore").hidden = !clearedAnswers().length;
  whenChanged("past answers", words, () => (byId("past-list").value = words.map(upper).join(" ")));
  byId("past-record").hidden = !plan().base || game().boards > 1;
  const inUse = game().boards === 1 ? describePast : () => "";
  setText("past-in-use", liveGame() || state.linked ? inUse() : told("past", inUse, Boolean));
  byId("won-word").hidden = !won;
  setText("won-note", pastAnswers.words.has(won) ? `${upper(won)} is in your past answers.` : "");
  setText(
    "won-word",
    pastAnswers.words.has(won) ? "Take it out" : `Add ${upper(won)} to your past answers`,
  );
}
