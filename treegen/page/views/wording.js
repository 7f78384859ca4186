// Sentences that depend on the game. The fixed ones are in page.html.

import { COLOUR_NAMES } from "treegen.rules.patterns";
import { upper } from "../data.js";
import { brokenRule, isOneMistake, last } from "../game/rules.js";
import { settings } from "../storage/settings.js";

const VIVID_NAMES = { ...COLOUR_NAMES, G: "orange", Y: "blue" };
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

export const modeName = (mode) =>
  ({ normal: "Normal mode", hard: "Hard mode", strict: "Strict mode" })[mode] ?? mode;

function ruleText({ kind, letter, tile, count, row }) {
  if (kind === "green") return `Letter ${tile + 1} must be ${upper(letter)}.`;
  if (kind === "miss")
    return `Every word must be a possible answer, and row ${row + 1} rules this one out.`;
  const shown = upper(letter);
  return plural(
    count,
    `The word must contain ${shown}.`,
    `The word must contain ${shown} at least {n} times.`,
  );
}

// Why `word` cannot be played after `rows`, or "" if it can.
export function wordProblem(word, rows, { length, places, mode, demands }) {
  const shown = quoted(upper(word));
  const letters = [...word].length;
  if (letters !== length)
    return plural(
      letters,
      `${shown} has {n} letter, and it needs ${length}.`,
      `${shown} has {n} letters, and it needs ${length}.`,
    );
  if (!places.has(word)) return `${shown} is not in the word list. Check the spelling.`;
  const rule = brokenRule(word, rows, demands);
  return rule ? [`${shown} is not allowed in ${mode} mode.`, ruleText(rule)].join(" ") : "";
}

// A link, a mended colour or the hard-mode switch can leave a played word against the rules.
export function earlierBreach(rows, { mode, demands }) {
  const rules = rows.map(({ guess }, i) => brokenRule(guess, rows.slice(0, i), demands));
  const row = rules.findIndex(Boolean);
  return row < 0
    ? ""
    : [`Row ${row + 1} is not allowed in ${mode} mode.`, ruleText(rules[row])].join(" ");
}

export function mendText(slips, rows) {
  if (!isOneMistake(slips, rows))
    return `Mend the ${slips.length} marked tiles to fit ${upper(last(rows).guess)}`;
  const [{ row, tile, colour }, swapped] = slips;
  const letters = [...upper(rows[row].guess)];
  const letter = letters[tile];
  if (swapped) return `Row ${row + 1}: move the ${colourName("Y")} to the other ${letter}`;
  return letters.indexOf(letter) === letters.lastIndexOf(letter)
    ? `Row ${row + 1}: make ${letter} ${colourName(colour)}`
    : `Row ${row + 1}: make the ${letter} in place ${tile + 1} ${colourName(colour)}`;
}
