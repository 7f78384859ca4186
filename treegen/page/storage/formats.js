// Reading saved games, in every format that a release has written. Each is checked, and one that
// cannot be played on this page is passed over.

import { ALL_GREY, isPattern } from "../data.js";
import { blankRow, UNTOUCHED, withGreys } from "../game/game.js";
import { gameFromRows } from "../game/links.js";
import { isBoardCount, isAccepted } from "../advice/plans.js";
import { last } from "../game/rules.js";
import { stepsOf } from "../game/timeline.js";

/** @typedef {import("../game/timeline.js").Timeline} Timeline */

export const FORMAT = 4;

function isRow({ guess, colours, entered }, boards) {
  const areColours = colours.every((pattern, board) =>
    isPattern(entered[board] ? pattern : withGreys(pattern)),
  );
  const isWhole = colours.length === boards && entered.length === boards && areColours;
  return isWhole && typeof guess === "string" && (isAccepted(guess) || !entered.some(Boolean));
}

function isGame({ boards, board, rows }) {
  const hasRows = rows.every((row) => isRow(row, boards)) && !last(rows).entered.some(Boolean);
  return isBoardCount(boards) && hasRows && rows[0].colours[board] !== undefined;
}

function isTimeline(saved) {
  try {
    return stepsOf(saved).every(isGame);
  } catch {
    return false;
  }
}

// Until format 3, an untouched board was stored as five greys, and a row might hold part of a word.
function upgradedRow({ guess, colours, entered, isRevealed, isKept = false }) {
  const said = colours.map((pattern, board) =>
    pattern === ALL_GREY && !entered[board] ? UNTOUCHED : pattern,
  );
  const origin = isKept
    ? "suggested"
    : said.every((pattern) => pattern === UNTOUCHED)
      ? "own"
      : "kept";
  return { guess: isAccepted(guess) ? guess : "", origin, colours: said, entered, isRevealed };
}

/** The games in a saved value, oldest first. Until format 4, one timeline held them all. @returns {Timeline[]} */
export function timelinesIn(saved) {
  if (!isTimeline(saved)) return [];
  if (saved.format === FORMAT) return [saved];
  const upgraded = (old) =>
    saved.format === 3 ? old : { ...old, rows: old.rows.map(upgradedRow) };
  const [played, future] = [
    [...saved.past, saved.present].map(upgraded),
    saved.future.map(upgraded),
  ];
  const others = new Set([...played, ...future].map(({ id }) => id));
  others.delete(saved.present.id);
  return [...others, saved.present.id].map((gameId, changed) => {
    const [steps, undone] = [played, future].map((games) =>
      games.filter(({ id }) => id === gameId),
    );
    if (!steps.length) steps.push(...undone.splice(0));
    return { past: steps.slice(0, -1), present: last(steps), future: undone, changed };
  });
}

/** Version 0.1.0 kept the rows as text, a draft and the previous game. Throws if the words are unknown. */
export function gamesInFirstFormat({ rows, previous, draft, board, day }, settings) {
  const saved = { ...gameFromRows(rows, settings), day };
  const colours = draft.pattern.split(",");
  // It did not record which boards had been entered, so any that is all grey is asked for again.
  const entered = colours.map(
    (pattern, each) => each < board && pattern !== ALL_GREY && isAccepted(draft.word),
  );
  const blank = entered.includes(true) ? [blankRow(saved.boards)] : [];
  const row = upgradedRow({ guess: draft.word, colours, entered, isRevealed: draft.isRevealed });
  const resumed = { ...saved, board, rows: [...saved.rows.slice(0, -1), row, ...blank] };
  return [
    ...(previous ? [gameFromRows(previous, settings)] : []),
    isGame(resumed) ? resumed : saved,
  ];
}
