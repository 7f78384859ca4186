// Every step of one game that can be undone or redone. A timeline is a value, as a game is.

import { isColoured } from "./game.js";
import { last } from "./rules.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {object} Timeline
 * @property {Game[]} past
 * @property {Game} present
 * @property {Game[]} future
 * @property {number} changed When the last step was taken. Of two tabs' copies, the later counts.
 * @property {string} [step] Names the latest step. Further moves of that name are part of it.
 */

const MOST_STEPS = 100;

// Always later, even if the clock has been put back.
const timeAfter = ({ changed }) => Math.max(Date.now(), changed + 1);

/** @type {(game: Game, past?: Game[], previous?: { changed: number }) => Timeline} */
export const timelineOf = (game, past = [], previous = { changed: 0 }) => ({
  past,
  present: game,
  future: [],
  changed: timeAfter(previous),
});

/** @type {(timeline: Timeline, previous?: Timeline) => Timeline} */
export const touched = (timeline, previous = timeline) => ({
  ...timeline,
  changed: Math.max(timeAfter(timeline), timeAfter(previous)),
});

/** @type {(timeline: Timeline, game: Game, step?: string) => Timeline} */
export function stepped(timeline, game, step) {
  const { past, present, step: latest } = timeline;
  const isSameStep = step !== undefined && step === latest;
  const steps = isSameStep ? past : [...past, present].slice(-MOST_STEPS);
  return { ...timelineOf(game, steps, timeline), step };
}

/** For a change that is not worth undoing. @type {(timeline: Timeline, changes: Partial<Game>) => Timeline} */
export const amended = (timeline, changes) => ({
  ...timeline,
  present: { ...timeline.present, ...changes },
  step: undefined,
});

/** For a change that holds at every step. @type {typeof amended} */
export function amendedThroughout(timeline, changes) {
  const [past, future] = [timeline.past, timeline.future].map((games) =>
    games.map((game) => ({ ...game, ...changes })),
  );
  return { ...amended(timeline, changes), past, future };
}

/** @type {(timeline: Timeline) => Game[]} */
export const stepsOf = ({ past, present, future }) => [...past, present, ...future];

/** Undoes `steps`, or redoes them if negative. @type {(timeline: Timeline, steps: number) => Timeline} */
export function rewound(timeline, steps) {
  const all = stepsOf(timeline);
  const place = timeline.past.length - steps;
  return { ...timelineOf(all[place], all.slice(0, place), timeline), future: all.slice(place + 1) };
}

/** @type {(timeline: Timeline, steps: number) => boolean} */
export const canRewind = (timeline, steps) => timeline.past.length - steps in stepsOf(timeline);

/** By turn, the rows as they were before any Undo. @param {Timeline} timeline */
export function undoneRows({ present, future }) {
  const { rows, undone = [] } = last(future) ?? { ...present, rows: [] };
  const turns = [...Array(Math.max(rows.length, undone.length)).keys()];
  return turns.map((turn) => (rows[turn]?.guess ? rows[turn] : (undone[turn] ?? null)));
}

/** Whether the player has entered anything: colours, or a word other than their usual first. @type {(timeline: Timeline, firstWord: string) => boolean} */
export const isBegun = (timeline, firstWord) =>
  stepsOf(timeline).some(
    ({ rows }) =>
      rows.some(isColoured) ||
      (rows[0].origin === "own" && !["", firstWord].includes(rows[0].guess)),
  );
