// Finding the answer in each line of a list of past answers. This follows lists/past.py step for
// step, and must read the same words; the rule and its reasons are there.

import { ANY_DATE, PUZZLE_NUMBER } from "treegen.lists.days";
import { CALENDAR, FLAG, NO } from "treegen.lists.past";
import { data, LENGTH, lower } from "../../data.js";
import { daysOf } from "./past-days.js";
import { hasNumber, namedColumn, rowsOf } from "./past-rows.js";
import { isWord } from "../../advice/plans.js";
import { quoted } from "../../views/wording.js";

const SYMBOLS = data.alphabet.tiles.replace(/\p{L}/gu, "").replace(/[\^\-\]\\]/g, "\\$&");
const RUN = String.raw`[\p{L}\p{M}${SYMBOLS}]+`;
const PHRASE = new RegExp(SYMBOLS ? RUN : `${RUN}(?:['’ -]${RUN})*`, "gu");

const isKnown = (word) => isWord(lower(word));
const isCapitals = (text) => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
const isLowerCase = (text) => /\p{Ll}/u.test(text) && !/\p{Lu}/u.test(text);
const titled = (word) => word[0].toUpperCase() + word.slice(1).toLowerCase();

// Returns { answers, days, unknown, leftOut, skipped }, or throws an Error that names the line it cannot settle.
export function parsePast(text) {
  const lines = rowsOf(text, isKnown).map(read);
  const isClutter = clutter(lines);
  const kept = lines.filter((_, i) => !isClutter[i]);
  const found = kept.flatMap((line) => answersIn(line).map((answer) => [answer, line.rest]));
  const answers = found.map(([answer]) => answer);
  const unknown = kept.flatMap((line) => line.unknown);
  const leftOut = lines.flatMap((line, i) => (isClutter[i] ? line.words.map(lower) : []));
  const empty = lines.filter(
    (line, i) => !line.words.length && (isClutter[i] || !line.unknown.length),
  );
  const skipped = empty
    .map(({ row }) => row)
    .filter((row) => /\p{L}/u.test(row.text) && namedColumn(row.cells.slice(0, 1)) === null);
  if (!answers.length && lines.some(({ row }) => namedColumn(row.cells.slice(0, 1)) === null)) {
    const { row } = lines[0];
    throw new Error(
      `This has no words that the game accepts as answers: ${row.place} is ${quoted(row.text)}. Put one answer on each line.`,
    );
  }
  return {
    answers,
    days: daysOf(
      answers,
      found.map(([, rest]) => rest),
    ),
    unknown,
    leftOut,
    skipped,
  };
}

function read(row) {
  const column = row.names.length === row.cells.length ? namedColumn(row.names) : null;
  if (column !== null) refuseFlags(row);
  const text = column === null ? row.text : row.cells[column];
  const phrases = text.replace(new RegExp(ANY_DATE, "g"), " ; ").match(PHRASE) ?? [];
  const apart = phrases.flatMap(wordsApart);
  const words = apart.filter(isKnown);
  const strays = words.length > 1 || apart.length === 1 ? apart.map(lower) : [];
  const unknown = strays.filter((word) => !isWord(word) && [...word].length >= LENGTH);
  const rest = words.filter(hasNumber).reduce((left, word) => left.replace(word, ""), row.text);
  const isNumbered = /\d/.test(rest) && `${phrases}` === `${apart.slice(0, 1)}`;
  const isDated = isNumbered || Boolean(rest.match(`${ANY_DATE}|${PUZZLE_NUMBER}`));
  return { row, words, unknown, rest, isDated, isBare: phrases.join(" ") === words.join(" ") };
}

function refuseFlags({ place, names, cells }) {
  const column = names.findIndex(
    (name, i) => NO.includes(cells[i].toLowerCase()) && name.match(FLAG),
  );
  if (column < 0) return;
  const says = `the column ${quoted(names[column])} says ${quoted(cells[column].toLowerCase())}`;
  throw new Error(
    `In ${place}, ${says}, so not every word here was played. Keep only the past answers.`,
  );
}

function wordsApart(phrase) {
  const words = phrase.split(" ");
  if (words.length === 1 || 2 * words.filter(isKnown).length > words.length) return words;
  return isCapitals(phrase) ? [] : words.filter(isCapitals);
}

function clutter(lines) {
  const words = lines.flatMap((line) => line.words);
  if (2 * lines.filter((line) => line.words.length && line.isDated).length <= words.length) {
    const hasHeadings = words.some((word) => word !== titled(word));
    return lines.map(({ row }) => hasHeadings && CALENDAR.includes(row.text.replace(/:+$/, "")));
  }
  let end = lines.length;
  while (lines[end - 1].isBare && !lines[end - 1].isDated) end -= 1;
  const isPage = lines.slice(0, end).some((line) => line.words.length && !line.isDated);
  return lines.map(
    (line, i) => !line.isDated && (i < end || (isPage && !isLowerCase(line.row.text))),
  );
}

function answersIn(line) {
  const isFlagged = line.words.length === 2 && line.words[1].toLowerCase() === "false";
  if (line.words.length < 2 || !(isFlagged || line.isDated || /\d/.test(line.rest)))
    return line.words.map(lower);
  const undated = line.words.filter((word) => !CALENDAR.includes(titled(word)));
  const words = undated.length ? undated : line.words;
  const capitals = words.filter((word) => isCapitals(word) && word !== "FALSE");
  const [first, second] = new Set((capitals.length ? capitals : words).map(lower));
  if (!second) return [first];
  const both = `${quoted(first)} and ${quoted(second)}`;
  throw new Error(
    `In ${line.row.place}, ${both} could each be the answer. Keep one on each line, or head its column “answer”.`,
  );
}
