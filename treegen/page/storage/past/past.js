// Finding the answer in each line of a list of past answers. This follows lists/past.py step for
// step, and must read the same words; the rule and its reasons are there.

import { ANY_DATE, PUZZLE_NUMBER } from "treegen.lists.days";
import { CALENDAR, FLAG, LABEL, MAX_MENU, NO, SORTED_RUN } from "treegen.lists.past";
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

const isHeading = ({ text }) => CALENDAR.includes(text.replace(/:+$/, ""));
const isName = ({ cells }) => namedColumn(cells.slice(0, 1)) !== null;
const isOtherText = ({ row, words, unknown }) =>
  !(words.length || unknown.length || isName(row)) && /\p{L}/u.test(row.text);

// Returns the fields of Python's Past, or throws an Error that names the line it cannot settle.
export function parsePast(text) {
  const lines = rowsOf(text, isKnown).map(read);
  const leftOut = clutter(lines);
  const found = lines.flatMap((line, i) => {
    const words = line.words.filter((word) => !leftOut[i].includes(word));
    return words.length ? answersIn(line, words).map((answer) => ({ ...line, answer })) : [];
  });
  const answers = found.map(({ answer }) => answer);
  if (!answers.length && lines.some(({ row }) => !isName(row))) {
    const { row } = lines[0];
    throw new Error(
      `This has no words that the game accepts as answers: ${row.place} is ${quoted(row.text)}. Put one answer on each line.`,
    );
  }
  const beside = found.map(({ rest }) => rest);
  const days = daysOf(answers, beside);
  return {
    answers,
    days,
    unknown: lines.flatMap((line, i) => (leftOut[i].length ? [] : line.unknown)),
    leftOut: leftOut.flat().map(lower),
    skipped: lines.filter(isOtherText).map(({ row }) => row),
    undated: found.filter((line, i) => days[i] === null && line.hasDigits).map(({ row }) => row),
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
  const hasDigits = /\d/.test(rest);
  const isNumbered = hasDigits && `${phrases}` === `${apart.slice(0, 1)}`;
  const isDated = isNumbered || Boolean(rest.match(`${ANY_DATE}|${PUZZLE_NUMBER}`));
  const isBare = phrases.join(" ") === words.join(" ") && !isHeading(row);
  const label = row.text.match(LABEL)?.[1];
  const mayBeMenu = column === null && !words.some(isLowerCase);
  return { row, words, unknown, rest, isDated, isBare, hasDigits, label, mayBeMenu };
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
  const isOdd = unlikeTheRest(lines).values();
  const odd = lines.map(({ words }) => words.filter(() => isOdd.next().value));
  const isAdded = (line, i) => line.isBare && !line.isDated && odd[i].length === line.words.length;
  let end = lines.length;
  while (end && isAdded(lines[end - 1], end - 1)) end -= 1;
  const hasLinks = odd.slice(0, end).flat().length > 0 || lines[end - 1]?.words.length === 0;
  return odd.map((words, i) =>
    i < end || (hasLinks && !isLowerCase(lines[i].row.text)) ? words : [],
  );
}

function unlikeTheRest(lines) {
  const found = lines.flatMap((line) => line.words.map((word) => ({ line, word })));
  const isDated =
    2 * lines.filter((line) => line.words.length && line.isDated).length > found.length;
  const isPage = lines.some((line) => isOtherText(line) || isHeading(line.row));
  const [start, stop] = alphabeticalSpan(found.map(({ word }) => word.toLowerCase()));
  const signs = found.map(({ line, word }, place) => [
    isDated && !line.isDated,
    word === line.label,
    isPage && /^\p{Lu}\p{Ll}+$/u.test(word) && line.mayBeMenu,
    !((start <= place && place < stop) || line.isDated || isLowerCase(word)),
  ]);
  const isRare = signs[0]?.map(
    (_, i) => 2 * signs.filter((each) => each[i]).length <= found.length,
  );
  return signs.map((each) => each.some((has, i) => has && isRare[i]));
}

function alphabeticalSpan(words) {
  const count = words.length;
  const starts = [...words.keys()].filter((i) => i === 0 || words[i] < words[i - 1]);
  const runs = starts
    .map((start, i) => [start, starts[i + 1] ?? count])
    .filter(([start, stop]) => stop - start >= SORTED_RUN);
  if (2 * runs.reduce((sum, [start, stop]) => sum + stop - start, 0) <= count) return [0, count];
  const [start, stop] = [runs[0][0], runs[runs.length - 1][1]];
  return [start <= MAX_MENU ? start : 0, count - stop <= MAX_MENU ? stop : count];
}

function answersIn(line, kept) {
  const isFlagged = line.words.length === 2 && line.words[1].toLowerCase() === "false";
  if (!isFlagged && (kept.length < 2 || !(line.isDated || line.hasDigits))) return kept.map(lower);
  const all = isFlagged ? line.words : kept;
  const undated = all.filter((word) => !CALENDAR.includes(titled(word)));
  const words = undated.length ? undated : all;
  const capitals = words.filter((word) => isCapitals(word) && word !== "FALSE");
  const [first, second] = new Set((capitals.length ? capitals : words).map(lower));
  if (!second) return [first];
  const both = `${quoted(first)} and ${quoted(second)}`;
  throw new Error(
    `In ${line.row.place}, ${both} could each be the answer. Keep one on each line, or head its column “answer”.`,
  );
}
