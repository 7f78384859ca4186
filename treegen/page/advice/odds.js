// The roster that past answers give. This follows lists/odds.py and play/policy/roster.py, and must
// give the same whole numbers; the reasons are there.

import {
  A_PERCENT,
  EARLY,
  FIRST_YEAR,
  HALF_LIFE,
  LATER,
  LATEST_SHARES,
  MOST_WEIGHT,
  ORIGINAL,
  WORTH_OF_LATEST,
} from "treegen.lists.odds";
import { ALL_ANSWERS_WEIGHT, WEIGHT_SCALE } from "treegen.lists.wordlists";
import { AVOIDED, LOSES_TIES } from "treegen.play.policy.roster";
import { data } from "../data.js";
import { last } from "../game/rules.js";

/** @type {Map<string, number>} */
export const UNPLAYED_CLASSES = new Map(
  data.classes.map((each, place) => [data.plans[0].roster.words[place], each]),
);

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

function countsOf(days) {
  const counts = LATEST_SHARES.map((share) => share * WORTH_OF_LATEST * A_PERCENT);
  const classes = new Map(UNPLAYED_CLASSES);
  for (const [day, word] of days) {
    const own = classes.get(word);
    if (own === undefined) continue;
    counts[own] += Math.floor(
      (100 * A_PERCENT) / 2 ** Math.floor((last(days)[0] - day) / HALF_LIFE),
    );
    if (own < EARLY) classes.set(word, day < FIRST_YEAR ? EARLY : LATER);
  }
  return counts;
}

function weightsOf(counts, sizes) {
  for (const [played, heir] of [
    [EARLY, LATER],
    [LATER, ORIGINAL],
  ])
    counts[heir] += sizes[played] ? 0 : counts[played];
  const total = sumOf(counts.filter((_, each) => sizes[each]));
  const weights = counts.map((count, each) =>
    Math.floor((WEIGHT_SCALE * count) / (total * sizes[each])),
  );
  const usual = sizes[ORIGINAL] ? weights[ORIGINAL] : 100 * WEIGHT_SCALE;
  return weights.map((weight, each) =>
    Math.max(1, Math.min(weight, Math.floor((usual * MOST_WEIGHT[each]) / 100))),
  );
}

// Python's order, which differs from `<` for letters outside the Basic Multilingual Plane.
function byCodePoints(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
}

// `days` has [puzzle number, word] for those of the `played` words whose days are known.
export function rosterAfter({ words, weights, marks, answer_count: count }, played, days) {
  const early = new Set(days.filter(([day]) => day < FIRST_YEAR).map(([, word]) => word));
  const classOf = (word) =>
    played.has(word) ? (early.has(word) ? EARLY : LATER) : UNPLAYED_CLASSES.get(word);
  const classes = words.slice(0, count).map(classOf);
  const sizes = LATEST_SHARES.map((_, each) => classes.filter((other) => other === each).length);
  const byClass = weightsOf(
    countsOf([...days].sort((a, b) => a[0] - b[0] || byCodePoints(a[1], b[1]))),
    sizes,
  );
  const scale = Math.floor(ALL_ANSWERS_WEIGHT / sumOf(classes.map((each) => byClass[each])));
  const weightOf = (i) => (i < count ? scale * byClass[classes[i]] : weights[i]);
  const byMark = (mark, a, b) => (marks[a] & mark) - (marks[b] & mark);
  const likelier = (a, b) =>
    weightOf(b) - weightOf(a) ||
    byMark(AVOIDED, a, b) ||
    byMark(LOSES_TIES, a, b) ||
    byCodePoints(words[a], words[b]);
  const places = [...words.keys()];
  const order = places.slice(0, count).sort(likelier).concat(places.slice(count));
  const inOrder = (items) => order.map((i) => items[i]);
  return {
    words: inOrder(words),
    answer_count: count,
    weights: order.map(weightOf),
    marks: inOrder(marks),
  };
}
