// The explorer's tree: each position with its figures and its address.

import { casing, isWin, last, score } from "../game/rules.js";

export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const letters = casing(data.alphabet);
export const upper = letters.upper;
export const lower = letters.lower;
const weights = new Map(Object.entries(data.weights));
const unprinted = new Set(data.unprinted);
const START = "start";

// Games counted by the turn that ends them, as in render/diagrams/sectors.py.
class Tally {
  constructor() {
    this.turns = [];
    this.games = this.weight = this.guesses = this.weightedGuesses = 0;
  }

  add(turn, weight) {
    const ended = (this.turns[turn] = this.turns[turn] ?? { turn, games: 0, weight: 0 });
    ended.games += 1;
    ended.weight += weight;
    this.games += 1;
    this.weight += weight;
    this.guesses += turn;
    this.weightedGuesses += turn * weight;
  }
}

// `node` is as the tree's file holds it, and `pattern` leads to it from `parent`.
function grow(node, parent, pattern) {
  const guess = node.guess ?? node;
  const next = Object.entries(node.next ?? {});
  const canWin = !next.length || next.some(([colours]) => isWin(colours));
  const turn = parent ? parent.turn + 1 : 1;
  const position = {
    guess,
    parent,
    pattern,
    turn,
    canWin,
    answers: new Tally(),
    words: new Tally(),
  };
  for (let above = position; canWin && above; above = above.parent) {
    above.words.add(turn, 1);
    if (weights.has(guess)) above.answers.add(turn, weights.get(guess));
  }
  const children = next
    .filter(([colours]) => !isWin(colours))
    .map(([colours, below]) => grow(below, position, colours));
  children.sort(
    (a, b) =>
      b.answers.weight - a.answers.weight ||
      a.answers.guesses - b.answers.guesses ||
      b.words.games - a.words.games,
  );
  return Object.assign(position, { children });
}

export const root = grow(data.root);
export const pathTo = (position) => (position ? [...pathTo(position.parent), position] : []);
export const after = (position, pattern) =>
  position.children.find((child) => child.pattern === pattern);
export const isUnprinted = (word) => unprinted.has(word);

// The cover has no weight, so it is counted only where no answer is left.
export const tallyFor = (position) => (position.answers.weight ? "answers" : "words");

export const lostOf = ({ turns }) =>
  turns.slice(data.limit + 1).reduce((sum, { games }) => sum + games, 0);

// The positions that a word's game passes through; none if the tree never finds the word.
export function gameOf(word) {
  let [end, next] = [root, root];
  while (next) [end, next] = [next, after(next, score(next.guess, word))];
  return end.guess === word && end.canWin ? pathTo(end) : [];
}

// `word` is the one that is being looked up, if any is.
export function addressOf(position, word) {
  const rows = pathTo(position)
    .slice(1)
    .map(({ parent, pattern }) => `${encodeURIComponent(parent.guess)}=${pattern}`);
  return `#${rows.length ? rows : START}${word ? `&word=${encodeURIComponent(word)}` : ""}`;
}

// As far as a fragment leads along the tree, whether that is all the way, and its word.
export function follow(fragment) {
  if (!fragment) return { position: data.opensAt.reduce(after, root), isWhole: true, word: "" };
  const path = [root];
  const isRow = (text) => {
    const [, word = "", colours = ""] = text.trim().match(/^(.+)=([GYB]+)$/i) ?? [];
    const [position, pattern] = [last(path), colours.toUpperCase()];
    if (lower(word) !== position.guess) return false;
    const child = after(position, pattern);
    return child
      ? path.push(child)
      : position.canWin && pattern === score(position.guess, position.guess);
  };
  // The page's links may end with settings, such as &mode=hard.
  const parts = new URLSearchParams(`rows=${fragment.slice(1).replace(/\+/g, "%2B")}`);
  const rows = parts.get("rows") ?? "";
  const isWhole = rows === START || rows.split(",").filter(Boolean).every(isRow);
  return { position: last(path), isWhole, word: lower(parts.get("word") ?? "") };
}
