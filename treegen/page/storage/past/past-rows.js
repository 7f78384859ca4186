// Cutting a list of past answers into rows and cells, as lists/rows.py does.

import { ASIDE } from "treegen.lists.past";
import {
  COUNT_NAME,
  FRONT_MATTER,
  INVISIBLE,
  MARKS,
  MAX_NAMES,
  NAME,
  NAMES,
  QUOTED,
  RULE,
} from "treegen.lists.rows";

const composed = (text) => text.replace(/[^\u1100-\u11ff]+/g, (run) => run.normalize("NFC"));
const isNested = (value) => value instanceof Object;
export const hasNumber = (text) => /\b\d/.test(text);

// Each row is { place, text, cells, mark, names }.
export function rowsOf(whole, isWord) {
  const text = composed(whole).replace(new RegExp(INVISIBLE, "g"), "").replace(/\xa0/g, " ");
  try {
    if (/^\s*[[{]/.test(text)) return jsonRows(text);
  } catch {
    // It may be a program's array, or JSON on each line.
  }
  return underHeader(lineRows(text), isWord);
}

function jsonRows(text) {
  return records(JSON.parse(text)).map(([values, names], index) => {
    const cells = values.map((value) => (isNested(value) ? "" : composed(`${value}`).trim()));
    return { place: `item ${index + 1}`, text: cells.join(", "), cells, mark: "", names };
  });
}

function records(value, inArray = false) {
  if (!isNested(value)) return [[[value], []]];
  const values = Object.values(value);
  if (Array.isArray(value))
    return inArray && !values.some(isNested)
      ? [[values, []]]
      : values.flatMap((item) => records(item, true));
  const names = Object.keys(value).map((key) => key.toLowerCase());
  const column = namedColumn(names);
  if (column !== null && isNested(values[column])) return records(values[column]);
  if (column !== null && (inArray || /^\p{L}/u.test(values[column]))) return [[values, names]];
  if (values.some(isNested)) return values.filter(isNested).flatMap((item) => records(item));
  return inArray ? [[values, names]] : Object.entries(value).map((pair) => [pair, []]);
}

function lineRows(text) {
  const body = text.replace(new RegExp(FRONT_MATTER), (found) => found.replace(/[^\r\n]/g, ""));
  const rows = body.split(/\r\n?|\n/).map((whole, index) => {
    const line = whole.replace(new RegExp(`${RULE}|${ASIDE}`, "g"), " ").replace(/^ +| +$/g, "");
    const [mark] = MARKS.find(([, sign]) => line.replace(/"[^"]*"/g, '""').match(sign)) ?? [" "];
    return { place: `line ${index + 1}`, text: line, cells: split(line, mark), mark, names: [] };
  });
  return rows.filter(({ cells }) => cells.some(Boolean));
}

// One line of CSV: a cell may begin with a part in quotes, where the mark is only text.
function split(line, mark) {
  const csvCell = new RegExp(`[${mark}] *(?:"((?:[^"]|"")*)"?)?([^${mark}]*)`, "g");
  const cells =
    mark === " "
      ? line
          .trim()
          .replace(/^"([^"]*)"$/, "$1")
          .split(/:?\s+/)
      : [...(mark + line).matchAll(csvCell)].map(([, inQuotes = "", rest]) => inQuotes + rest);
  return cells.map((cell) => (cell.trim().match(QUOTED)?.[1] ?? cell).trim());
}

function underHeader(rows, isWord) {
  const index = rows.findIndex((_, i) => isHeader(rows, i, isWord));
  if (index < 0) return rows;
  const { cells, mark } = rows[index];
  const names = cells.map((cell) => cell.toLowerCase());
  const below = rows.slice(index).filter((row) => row.cells.join("\n") !== cells.join("\n"));
  return [
    ...rows.slice(0, index),
    ...below.map((row) => ({ ...row, cells: split(row.text, mark), mark, names })),
  ];
}

function isHeader(rows, index, isWord) {
  const [row, below] = rows.slice(index, index + 2);
  const cells = row.cells.filter(Boolean).map((cell) => cell.toLowerCase());
  if (cells.length < 2 || hasNumber(row.text)) return false;
  const isOverNumbers = below?.mark === row.mark && hasNumber(below.text);
  const namesCounts = cells.some((cell) => cell.match(COUNT_NAME));
  if (namesCounts && isOverNumbers) return true;
  const column = namedColumn(cells);
  if (column === null || (row.mark === " " && !namesCounts)) return false;
  const isOverCells = !below || below.mark === row.mark;
  const startsTable = index === 0 || (isOverCells && !listsWords(rows[index - 1]));
  const isPlaced = isOverNumbers || (startsTable && cells.length <= MAX_NAMES);
  return isPlaced && (!isWord(cells[column]) || cells.filter(isWord).length === 1);
}

function listsWords(row) {
  const cells = row.cells.filter(Boolean);
  return row.mark !== " " && cells.length > 1 && !cells.some((cell) => cell.includes(" "));
}

export function namedColumn(names) {
  const ranks = names.map((name) => NAMES.indexOf(name.toLowerCase().match(`^${NAME}$`)?.[1]));
  const named = ranks.filter((rank) => rank >= 0);
  return named.length ? ranks.indexOf(Math.min(...named)) : null;
}
