// Sentences that depend on the game. The fixed ones are in page.html.

import { upper } from "../data.js";
import { brokenRule, isOneMistake, last } from "../game/rules.js";
import { settings } from "../storage/settings.js";
import { say, sayCount } from "../say.js";

const COLOUR_NAMES = { G: say("green"), Y: say("yellow"), B: say("grey") };
const VIVID_NAMES = { ...COLOUR_NAMES, G: say("orange"), Y: say("blue") };
const MODE_NAMES = { hard: say("Hard mode"), strict: say("Strict mode") };
const MODE_WORDS = { hard: say("hard"), strict: say("strict") };
const QUOTED_LETTERS = 24;

export const colourName = (colour) => (settings.contrast ? VIVID_NAMES : COLOUR_NAMES)[colour];

export function quoted(text) {
  const letters = [...text];
  const cut =
    letters.slice(0, QUOTED_LETTERS).join("") + (letters.length > QUOTED_LETTERS ? "…" : "");
  return say("“{text}”", { text: cut });
}

export const modeName = (mode) => MODE_NAMES[mode] ?? mode;

// For the {mode} of a sentence.
export const modeWord = (mode) => MODE_WORDS[mode] ?? mode;

function ruleText({ kind, letter, tile, count, row }) {
  if (kind === "green")
    return say("Letter {place} must be {letter}.", { place: tile + 1, letter: upper(letter) });
  if (kind === "miss")
    return say("Every word must be a possible answer, and row {row} rules this one out.", {
      row: row + 1,
    });
  return sayCount(
    "The word must contain {letter}.",
    "The word must contain {letter} at least {count} times.",
    count,
    { letter: upper(letter) },
  );
}

// Why `word` cannot be played after `rows`, or "" if it can.
export function wordProblem(word, rows, plan) {
  const { length, mode, demands } = plan;
  const shown = quoted(upper(word));
  const letters = [...word].length;
  if (letters !== length)
    return sayCount(
      "{word} has {count} letter, and it needs {length}.",
      "{word} has {count} letters, and it needs {length}.",
      letters,
      { word: shown, length },
    );
  if (!plan.accepts(word))
    return say("{word} is not in the word list. Check the spelling.", { word: shown });
  const rule = brokenRule(word, rows, demands);
  return rule
    ? [
        say("{word} is not allowed in {mode} mode.", { word: shown, mode: modeWord(mode) }),
        ruleText(rule),
      ].join(" ")
    : "";
}

// A link, a mended colour or the hard-mode switch can leave a played word against the rules.
export function earlierBreach(rows, { mode, demands }) {
  const rules = rows.map(({ guess }, i) => brokenRule(guess, rows.slice(0, i), demands));
  const row = rules.findIndex(Boolean);
  return row < 0
    ? ""
    : [
        say("Row {row} is not allowed in {mode} mode.", { row: row + 1, mode: modeWord(mode) }),
        ruleText(rules[row]),
      ].join(" ");
}

export function mendText(slips, rows) {
  if (!isOneMistake(slips, rows))
    return say("Mend the {count} marked tiles to fit {word}", {
      count: slips.length,
      word: upper(last(rows).guess),
    });
  const [{ row, tile, colour }, swapped] = slips;
  const letters = [...upper(rows[row].guess)];
  const letter = letters[tile];
  const values = {
    row: row + 1,
    place: tile + 1,
    letter,
    colour: colourName(swapped ? "Y" : colour),
  };
  if (swapped) return say("Row {row}: move the {colour} to the other {letter}", values);
  return letters.indexOf(letter) === letters.lastIndexOf(letter)
    ? say("Row {row}: make {letter} {colour}", values)
    : say("Row {row}: make the {letter} in place {place} {colour}", values);
}
