// The roster that past answers give, as lists/odds.py and play/policy/roster.py work it out.
// Shares are exact fractions, so that every weight is rounded as it is there.

import { PLAYED, UNPLAYED_ORIGINAL, UNPLAYED_OTHER } from "treegen.lists.odds";
import { WEIGHT_SCALE } from "treegen.lists.wordlists";
import { ANSWER_SCALE, AVOIDED, LOSES_TIES, ORIGINAL } from "treegen.play.policy.roster";

const RARER_IN_A_SHORT_HISTORY = 10;
const [USUAL, OTHER, REPEAT] = [0, 1, 2];

const gcd = (a, b) => (b ? gcd(b, a % b) : a);

function roundHalfToEven(top, bottom) {
  const [whole, twiceRest] = [Number(top / bottom), BigInt(top % bottom) * BigInt(2)];
  return twiceRest > bottom || (twiceRest === bottom && whole % 2) ? whole + 1 : whole;
}

// For each kind of answer, one word's share as [top, bottom]. An empty kind's is never used.
function sharesOf(sizes, hasOthers) {
  const usual = UNPLAYED_ORIGINAL + (hasOthers ? 0 : UNPLAYED_OTHER) + (sizes[REPEAT] ? 0 : PLAYED);
  const isShort = sizes[USUAL] * PLAYED >= sizes[REPEAT] * usual;
  const repeat = isShort ? [usual, sizes[USUAL] * RARER_IN_A_SHORT_HISTORY] : [PLAYED, sizes[REPEAT]];
  const shares = [[usual, sizes[USUAL]], [UNPLAYED_OTHER, sizes[OTHER]], repeat];
  return shares.map((share, kind) => (sizes[kind] ? share : [0, 1]).map(BigInt));
}

// The smallest whole numbers in the shares' ratio or, if those are too large, the nearest on scale.
function wholeNumbers(shares, sizes) {
  const common = shares.reduce((product, [, bottom]) => product * bottom, BigInt(1));
  const tops = shares.map(([top, bottom]) => (top * common) / bottom);
  const total = tops.reduce((sum, top, kind) => sum + top * BigInt(sizes[kind]), BigInt(0));
  const divisor = tops.reduce(gcd);
  if (total / divisor <= WEIGHT_SCALE) return tops.map((top) => Number(top / divisor));
  return tops.map((top) => Math.max(1, roundHalfToEven(top * BigInt(WEIGHT_SCALE), total)));
}

// Python's order, which differs from `<` for letters outside the Basic Multilingual Plane.
function byCodePoints(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return a.codePointAt(i) - b.codePointAt(i);
}

export function rosterAfter({ words, weights, marks, answer_count: count }, played) {
  const originals = marks.slice(0, count).filter((mark) => mark & ORIGINAL).length;
  const kinds = words.slice(0, count).map((word, i) => {
    if (played.has(word)) return REPEAT;
    return marks[i] & ORIGINAL || !originals ? USUAL : OTHER;
  });
  const sizes = [USUAL, OTHER, REPEAT].map((kind) => kinds.filter((each) => each === kind).length);
  const byKind = wholeNumbers(sharesOf(sizes, originals > 0 && originals < count), sizes);
  const weightOf = (i) => (i < count ? ANSWER_SCALE * byKind[kinds[i]] : weights[i]);
  const byMark = (mark, a, b) => (marks[a] & mark) - (marks[b] & mark);
  const likelier = (a, b) =>
    weightOf(b) - weightOf(a) || byMark(AVOIDED, a, b) || byMark(LOSES_TIES, a, b) || byCodePoints(words[a], words[b]);
  const places = [...words.keys()];
  const order = places.slice(0, count).sort(likelier).concat(places.slice(count));
  const inOrder = (items) => order.map((i) => items[i]);
  return { words: inOrder(words), answer_count: count, weights: order.map(weightOf), marks: inOrder(marks) };
}
