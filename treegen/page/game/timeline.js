// Every step that can be undone or redone, and the games before this one. A timeline is a value, as a game is.

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {object} Timeline
 * @property {Game[]} past
 * @property {Game} present
 * @property {Game[]} future
 * @property {string} [step] Names the latest step. Further moves of that name are part of it.
 */

const MOST_STEPS = 100;

/** @type {(game: Game) => Timeline} */
export const timelineOf = (game) => ({ past: [], present: game, future: [] });

/** @type {(timeline: Timeline, game: Game, step?: string) => Timeline} */
export function stepped({ past, present, step: latest }, game, step) {
  const isSameStep = step !== undefined && step === latest;
  return {
    past: isSameStep ? past : [...past, present].slice(-MOST_STEPS),
    present: game,
    future: [],
    step,
  };
}

/** For a change that is not worth undoing. @type {(timeline: Timeline, changes: Partial<Game>) => Timeline} */
export const amended = ({ past, present, future }, changes) => ({
  past,
  present: { ...present, ...changes },
  future,
});

/** For a change that holds at every step of the present game. @type {typeof amended} */
export function amendedThroughout({ past, present, future }, changes) {
  const change = (game) => (game.id === present.id ? { ...game, ...changes } : game);
  return { past: past.map(change), present: change(present), future: future.map(change) };
}

/** Undoes `steps`, or redoes them if negative. @type {(timeline: Timeline, steps: number) => Timeline} */
export function rewound(timeline, steps) {
  const all = [...timeline.past, timeline.present, ...timeline.future];
  const place = timeline.past.length - steps;
  return all[place]
    ? { past: all.slice(0, place), present: all[place], future: all.slice(place + 1) }
    : timeline;
}

/** Undo and Redo stay within a game. @type {(timeline: Timeline, steps: number) => boolean} */
export const canRewind = (timeline, steps) => {
  const { present } = rewound(timeline, steps);
  return present !== timeline.present && present.id === timeline.present.id;
};

/** The id of the game before this one, if there is one. @param {Timeline} timeline */
export const lastGameId = ({ past, present }) =>
  [...past].reverse().find(({ id }) => id !== present.id)?.id;

/** The last game and the present one change places, if that is worth keeping. @type {(timeline: Timeline, isWorthKeeping: boolean) => Timeline} */
export function withLastGame(timeline, isWorthKeeping) {
  const { past, present } = timeline;
  const lastId = lastGameId(timeline);
  const steps = [...past, present].filter(({ id }) => isWorthKeeping || id !== present.id);
  const reordered = [
    ...steps.filter(({ id }) => id !== lastId),
    ...steps.filter(({ id }) => id === lastId),
  ];
  return { past: reordered.slice(0, -1), present: reordered[reordered.length - 1], future: [] };
}
