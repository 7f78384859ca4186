// A plan is a tree with its words and rules (see packing.py). It says what to play after any rows:
// from the tree while they follow it, and otherwise from the policy.

import { fits, isWin, last, likeliestSlips, score, tellingLetters } from "./rules.js";

const SLIPS_SHOWN = 3;

const placeOf = (node) => (Array.isArray(node) ? node[0] : node);
const branchesOf = (node) => (Array.isArray(node) ? node.slice(1) : []);
const someLeaf = (node) => (Array.isArray(node) ? someLeaf(node[1]) : node);

export class Plan {
  constructor({ mode, limit, root, opening }, roster, adviser) {
    this.mode = mode;
    this.limit = limit;
    this.root = root;
    this.opening = opening;
    this.roster = roster;
    this.adviser = adviser;
    this.places = new Map(roster.words.map((word, place) => [word, place]));
    this.length = [...roster.words[0]].length;
    this.positions = new Map();
  }

  isAnswer(word) {
    return this.places.get(word) < this.roster.answer_count;
  }

  guessAt(node) {
    return this.roster.words[placeOf(node)];
  }

  // Where a row leads from a node, or undefined if it leaves the tree.
  follow(node, row) {
    if (node === undefined || this.guessAt(node) !== row.guess) return undefined;
    return branchesOf(node).find((branch) => fits(this.roster.words[someLeaf(branch)], row));
  }

  solves(node, word, turns) {
    if (node === undefined || turns < 1) return false;
    const guess = this.guessAt(node);
    if (guess === word) return true;
    return this.solves(this.follow(node, { guess, pattern: score(guess, word) }), word, turns - 1);
  }

  // { stage, words, node, slips }, where stage is playing, won, lost or stuck.
  position(rows) {
    const key = JSON.stringify(rows);
    if (!this.positions.has(key)) this.positions.set(key, this.reach(rows));
    return this.positions.get(key);
  }

  stage(rows) {
    return this.position(rows).stage;
  }

  reach(rows) {
    if (!rows.length) return { stage: "playing", words: this.roster.words, node: this.root, slips: [] };
    const row = last(rows);
    const before = this.position(rows.slice(0, -1));
    const words = before.stage === "won" ? [] : before.words.filter((word) => fits(word, row));
    if (!words.length) {
      return { stage: "stuck", words, slips: likeliestSlips(rows, this.roster).slice(0, SLIPS_SHOWN) };
    }
    const stage = isWin(row.pattern) ? "won" : rows.length < this.limit ? "playing" : "lost";
    return { stage, words, node: this.follow(before.node, row), slips: [] };
  }

  // { remaining, answers, letters }, for rows that some word fits.
  hint(rows) {
    const position = this.position(rows);
    if (!position.hint) {
      const { words } = position;
      const answers = words.filter((word) => this.isAnswer(word));
      const letters = tellingLetters(answers.length ? answers : words, rows);
      position.hint = { remaining: words.length, answers: answers.length, letters };
    }
    return position.hint;
  }

  // { guess, sure }, or null if there is nothing to play or the policy is still thinking.
  advice(rows) {
    const position = this.position(rows);
    if (position.stage !== "playing") return null;
    if (position.advice) return position.advice;
    if (position.node === undefined) {
      this.adviser.ask(this, [rows], (advice) => {
        position.advice = advice ?? { guess: position.words[0], sure: position.words.length === 1 };
      });
      return null;
    }
    const answers = position.words.filter((word) => this.isAnswer(word));
    const inTime = (word) => this.solves(position.node, word, this.limit - rows.length);
    // Before any row there is nothing to warn of that the page's own figures do not say.
    const sure = !rows.length || (answers.length ? answers : position.words).every(inTime);
    position.advice = { guess: this.guessAt(position.node), sure };
    return position.advice;
  }
}
