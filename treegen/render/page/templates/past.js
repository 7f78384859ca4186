// Finding the answer in each line of a list of past answers. This follows lists/past.py step for
// step, and must read the same words; the rule and its reasons are there.

import { CALENDAR, NAMES, NO } from "treegen.lists.past";
import { data, LENGTH, lower } from "./data.js";
import { isWord } from "./plans.js";
import { quoted } from "./wording.js";

const W = String.raw`[\p{L}\p{N}_]`; // Python's \w.
const anyCase = (word) => [...word].map((letter) => `[${letter}${letter.toUpperCase()}]`).join("");
const eitherOf = (...patterns) => new RegExp(patterns.join("|"), "gu");

const NAME = `(?:wordle |past )?(${NAMES.join("|")})(?:e?s)?`;
const FLAG = /used|played|past|seen|^is[_ ]/;
const DATE = eitherOf(
  String.raw`\b(?:${anyCase("march")}|${anyCase("april")}) (?:\d\d?${W}*,? )?20\d\d(?![\-/.]?\d)`,
  String.raw`\b(?:March|April) \d\d?(?![\-/.]?\d)|(?:^|\s)\d\d?(?:st|nd|rd|th)? (?:March|April)\b`,
);
const NOT_W = W.replace("[", "[^");
const ASIDE = eitherOf(
  String.raw`(?:^|\s)#(?![\d,;|\t]| \d+${NOT_W}+${W}).*|(?:https?://|www\.)[^\s,;]*|</?[a-z][^<>]*>`,
  String.raw`^${NOT_W}*(?:${anyCase("today")}(?=\s*[\-–:]\s*${W})|Today(?=${NOT_W}+[A-Z]{2}))`,
);
const HEADING = /^(?:March|April|Today)[: ]*$(?=\s+(?:.*\b[A-Z]{3}|[^A-Z\n]*[a-z][^A-Z\n]*$))/gm;
// eslint-disable-next-line no-control-regex -- Old Windows programs end a file with Ctrl-Z.
const INVISIBLE = /[\ufeff\u200b\u200e\u200f\x1a]/g;

const composed = (text) => text.replace(/[^\u1100-\u11ff]+/g, (run) => run.normalize("NFC"));
const isCapitals = (text) => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

// Returns { answers, unknown, skipped }, or throws an Error that names the line it cannot settle.
export function parsePast(whole) {
  const plain = composed(whole).replace(/\r\n?/g, "\n").replace(INVISIBLE, "").replace(HEADING, "");
  const items = itemsOf(plain).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  /** @type {Record<string, any[]>} */
  const past = { answers: [], unknown: [], skipped: [] };
  for (const item of items) {
    const [answers, unknown] = readItem(item);
    answers.forEach((word) => past.answers.push(word));
    unknown.forEach((word) => past.unknown.push(word));
    if (!answers.length && !unknown.length && /\p{L}/u.test(item.text)) past.skipped.push(item);
  }
  if (items.length && !past.answers.length) {
    const { place, text } = items[0];
    throw new Error(`This has no words that the game accepts as answers: ${place} is ${quoted(text.trim())}. Put one answer on each line.`);
  }
  return past;
}

function itemsOf(text) {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    return [...linesOf(text)];
  }
  return jsonValues(value, true).map((each, i) => ({ place: `item ${i + 1}`, text: composed(each) }));
}

function jsonValues(value, isWhole = false) {
  if (typeof value === "string" || typeof value === "number") return [`${value}`];
  if (Array.isArray(value)) return value.flatMap((each) => jsonValues(each));
  if (!value || value === true) return [];
  const [names, cells] = [Object.keys(value), Object.values(value)];
  const column = answerColumn(names);
  if (column !== undefined) {
    refuseFlags(names, cells.map((cell) => (cell instanceof Object ? "" : `${cell}`)), "The list");
    return jsonValues(cells[column]);
  }
  if (!isWhole || cells.some((cell) => cell instanceof Object)) return jsonValues(cells);
  return names.map((each, i) => `${each}: ${cells[i] ?? "None"}`);
}

function* linesOf(text) {
  let header = null;
  for (const [index, whole] of text.split("\n").entries()) {
    const line = whole.replace(ASIDE, " ");
    if (!header || line.toLowerCase().match(NAME)) {
      const mark = [..."\t;|,"].reduce((most, each) => (line.split(each).length > line.split(most).length ? each : most));
      const names = cellsOf(line, mark);
      if (isHeader(names)) {
        if (names.filter(Boolean).length > 1) header = { names, mark, column: answerColumn(names) ?? 0 };
        continue;
      }
    }
    const cells = header ? cellsOf(line, header.mark) : [];
    const isRow = header && line !== "" && cells.length === header.names.length;
    if (header && isRow) refuseFlags(header.names, cells, `Line ${index + 1}`);
    yield { place: `line ${index + 1}`, text: header && isRow ? cells[header.column] : line };
  }
}

// One line of CSV: a cell may begin with a part in quotes, where the mark is only text.
function cellsOf(line, mark) {
  const cell = new RegExp(`[${mark}](?:"((?:[^"]|"")*)"?)?([^${mark}]*)`, "g");
  return [...(mark + line).matchAll(cell)].map(([, inQuotes = "", rest]) => (inQuotes.replace(/""/g, '"') + rest).trim());
}

function answerColumn(names) {
  const ranks = names.map((each) => NAMES.indexOf(each.toLowerCase().match(`^${NAME}$`)?.[1]));
  const named = ranks.filter((rank) => rank >= 0);
  return named.length ? ranks.indexOf(Math.min(...named)) : undefined;
}

function isHeader(names) {
  const column = answerColumn(names);
  if (column === undefined || !isWord(names[column].toLowerCase())) return column !== undefined;
  const others = names.filter((each) => each && each !== names[column]).map((each) => each.toLowerCase());
  return !others.some((each) => isWord(each) || /\d/.test(each));
}

function refuseFlags(names, cells, where) {
  const column = names.findIndex((each, i) => NO.includes(cells[i].toLowerCase()) && FLAG.test(each.toLowerCase()));
  if (column < 0) return;
  const says = `the column ${quoted(names[column])} says ${quoted(cells[column].toLowerCase())}`;
  throw new Error(`${where}: ${says}, so not every word here was played. Keep only the past answers.`);
}

const SYMBOLS = data.alphabet.tiles.replace(/\p{L}/gu, "").replace(/[\^\-\]\\]/g, "\\$&");
const TILE = String.raw`[\p{L}\p{M}${SYMBOLS}]`;
const WORD = eitherOf(SYMBOLS ? `${TILE}+` : `${TILE}+(?:['’-]${TILE}+)*`);
const PHRASE = SYMBOLS ? WORD : eitherOf(`${WORD.source}(?: ${WORD.source})*`);

function readItem(item) {
  const text = item.text.replace(DATE, " 0 ");
  const apart = (text.match(PHRASE) ?? []).flatMap(wordsApart);
  const words = apart.filter((word) => isWord(lower(word)));
  if (words.length > 1 && !isRun(text, words)) return [[onlyAnswer(words, item)], []];
  const strays = words.length > 1 || apart.length === 1 ? apart.map(lower) : [];
  return [words.map(lower), strays.filter((word) => !isWord(word) && [...word].length >= LENGTH)];
}

function wordsApart(phrase) {
  const words = phrase.split(" ");
  const accepted = words.filter((word) => isWord(lower(word))).length;
  if (words.length === 1 || 2 * accepted > words.length) return words;
  return isCapitals(phrase) ? [] : words.filter(isCapitals);
}

function isRun(text, words) {
  const listed = new Set(words);
  const rest = text.replace(WORD, (word) => (listed.has(word) ? "" : word));
  const isFlagged = words.length === 2 && words[1].toLowerCase() === "false";
  return !isFlagged && !/\d/.test(rest);
}

function onlyAnswer(all, { place }) {
  const undated = all.filter((word) => !CALENDAR.includes(word.toLowerCase()));
  const words = undated.length ? undated : all;
  const capitals = words.filter((word) => isCapitals(word) && word !== "FALSE");
  const [first, second] = new Set((capitals.length ? capitals : words).map(lower));
  if (!second) return first;
  const both = `${quoted(first)} and ${quoted(second)}`;
  throw new Error(`In ${place}, ${both} could each be the answer. Keep one on each line, or head its column “answer”.`);
}
