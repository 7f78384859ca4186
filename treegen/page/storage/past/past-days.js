// The day of each past answer, as a puzzle number or null, as lists/days.py gives it.

import {
  ANY_DATE,
  DATE,
  FIRST_ANSWERS,
  FIRST_DAY,
  PUZZLE_NUMBER,
  SHORT_MONTHS,
} from "treegen.lists.days";

const MILLISECONDS_A_DAY = 24 * 60 * 60 * 1000;

// Thousands of answers may share one line, so each line is read once.
function mapLines(lines, read) {
  const found = new Map([...new Set(lines)].map((line) => [line, read(line)]));
  return lines.map((line) => found.get(line));
}

export function daysOf(answers, lines) {
  const dates = mapLines(lines, (line) => line.match(DATE)?.[0]);
  const readings = [false, true].map((isDayFirst) =>
    dates.map((date) => (date ? dayOf(date, isDayFirst) : null)),
  );
  const gaps = readings.map((days) => days.filter((day) => day === null).length);
  const [one, other = one] = readings.filter((_, i) => gaps[i] === Math.min(...gaps));
  const numbers = mapLines(lines, numberIn);
  const countsRows = numbers.some(
    (number, i) => number in FIRST_ANSWERS && answers[i] !== FIRST_ANSWERS[number],
  );
  return one.map((day, i) => (day === other[i] ? day : null) ?? (countsRows ? null : numbers[i]));
}

function dayOf(date, isDayFirst) {
  let [month, day, year] = date.toLowerCase().match(/^20\d\d|20\d\d$|\d\d?|[a-z]{3,}/g);
  if (/^\d{4}/.test(month)) [year, month, day] = [month, day, year];
  else if (/\D/.test(day) || (isDayFirst && /\d/.test(month))) [month, day] = [day, month];
  const monthIndex = /\d/.test(month) ? month - 1 : SHORT_MONTHS.indexOf(month.slice(0, 3));
  const time = Date.UTC(2000 + (year % 100), monthIndex, day);
  const days = (time - Date.parse(FIRST_DAY)) / MILLISECONDS_A_DAY;
  return new Date(time).getUTCMonth() === monthIndex && days >= 0 ? days : null;
}

function numberIn(whole) {
  const line = whole.replace(new RegExp(ANY_DATE, "g"), " ");
  const marked = [...line.matchAll(new RegExp(PUZZLE_NUMBER, "g"))].map(([, number]) =>
    number.replace(",", ""),
  );
  const found = marked.length ? marked : (line.match(/\d+/g) ?? []);
  return found.length === 1 && found[0].length <= 4 ? Number(found[0]) : null;
}
