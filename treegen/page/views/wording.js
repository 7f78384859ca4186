// Sentences that depend on the game. The fixed ones are in page.html.

import { COLOUR_NAMES } from "treegen.rules.patterns";
import { upper } from "../data.js";
import { brokenRule } from "../game/rules.js";
import { settings } from "../storage/settings.js";

const VIVID_NAMES = { ...COLOUR_NAMES, G: "orange", Y: "blue" };
const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th"];
const QUOTED_LETTERS = 24;

export const figure = (count) => count.toLocaleString("en");

// Each form is a whole sentence, with {n} for the count.
export const plural = (count, one, many) =>
  (count === 1 ? one : many).replace("{n}", figure(count));

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const colourName = (colour) => (settings.contrast ? VIVID_NAMES : COLOUR_NAMES)[colour];

export function quoted(text) {
  const letters = [...text];
  return `“${letters.slice(0, QUOTED_LETTERS).join("")}${letters.length > QUOTED_LETTERS ? "…" : ""}”`;
}

function ruleText({ kind, letter, tile, count, row }) {
  if (kind === "green") return `the ${ORDINALS[tile]} letter must be ${upper(letter)}`;
  if (kind === "miss")
    return `every word must be a possible answer, and row ${row + 1} rules this one out`;
  return `the word must contain ${upper(letter)}${count > 1 ? ` at least ${count} times` : ""}`;
}

// Why `word` cannot be played after `rows`, or "" if it can.
export function wordProblem(word, rows, { length, places, mode, demands }) {
  const shown = quoted(upper(word));
  const letters = [...word].length;
  if (letters !== length)
    return `${shown} has ${counted(letters, "letter")}, and it needs ${length}.`;
  if (!places.has(word)) return `${shown} is not in the word list. Check the spelling.`;
  const rule = brokenRule(word, rows, demands);
  return rule ? `${shown} is not allowed in ${mode} mode: ${ruleText(rule)}.` : "";
}

// A link, a mended colour or the hard-mode switch can leave a played word against the rules.
export function earlierBreach(rows, { mode, demands }) {
  const rules = rows.map(({ guess }, i) => brokenRule(guess, rows.slice(0, i), demands));
  const row = rules.findIndex(Boolean);
  return row < 0 ? "" : `Row ${row + 1} is not allowed in ${mode} mode: ${ruleText(rules[row])}.`;
}

export function slipText({ row, tile, colour }, rows, board) {
  const letters = [...upper(rows[row].guess)];
  const letter = letters[tile];
  const isRepeated = letters.indexOf(letter) !== letters.lastIndexOf(letter);
  const copy = letters.slice(0, tile).filter((each) => each === letter).length;
  return `${board ? `Board ${board}, row` : "Row"} ${row + 1}: make ${isRepeated ? `the ${ORDINALS[copy]} ` : ""}${letter} ${colourName(colour)}`;
}
