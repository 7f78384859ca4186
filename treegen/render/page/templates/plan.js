// A plan is a tree with its words and rules (see packing.py). It says what to play after any rows:
// from the tree while they follow it, and otherwise from the policy, as play/game.py does.

import { LIKELY_WEIGHT } from "treegen.play.roster";
import { rosterAfter } from "./odds.js";
import { fits, isWin, last, likeliestSlips, score, tellingLetters } from "./rules.js";

const SLIPS_SHOWN = 3;

const placeOf = (node) => (Array.isArray(node) ? node[0] : node);
const branchesOf = (node) => (Array.isArray(node) ? node.slice(1) : []);
const someLeaf = (node) => (Array.isArray(node) ? someLeaf(node[1]) : node);

export class Plan {
  // `base` is the tree's own plan, if `roster` has the odds of a history that it was not built for.
  constructor(packed, roster, adviser, base) {
    this.packed = packed;
    this.mode = packed.mode;
    this.limit = packed.limit;
    this.opening = packed.opening;
    this.book = packed.book;
    this.history = new Set(packed.history);
    this.takesHistory = packed.takesHistory;
    this.shunned = 0;
    this.roster = roster;
    this.adviser = adviser;
    this.base = base;
    this.treeWords = (base?.roster ?? roster).words;
    this.places = new Map(roster.words.map((word, place) => [word, place]));
    this.length = [...roster.words[0]].length;
    this.positions = new Map();
  }

  // The plan that advises by the odds of these past answers, in place of any that it has.
  withHistory(words) {
    if (this.base) return this.base.withHistory(words);
    const played = new Set([...words].filter((word) => this.places.has(word)));
    const isFor = (plan) => plan?.history.size === played.size && [...played].every((word) => plan.history.has(word));
    if (!played.size || !this.takesHistory || isFor(this)) return this;
    if (!isFor(this.latest)) {
      const packed = { ...this.packed, history: played, book: {} };
      this.latest = new Plan(packed, rosterAfter(this.roster, played), this.adviser, this);
    }
    return this.latest;
  }

  isAnswer(word) {
    return this.places.get(word) < this.roster.answer_count;
  }

  guessAt(node) {
    return this.treeWords[placeOf(node)];
  }

  // Where a row leads from a node, or undefined if it leaves the tree.
  follow(node, row) {
    if (node === undefined || this.guessAt(node) !== row.guess) return undefined;
    return branchesOf(node).find((branch) => fits(this.treeWords[someLeaf(branch)], row));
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
    if (!rows.length) return { stage: "playing", words: this.roster.words, node: this.packed.root, slips: [] };
    const row = last(rows);
    const before = this.position(rows.slice(0, -1));
    const words = before.stage === "won" ? [] : before.words.filter((word) => fits(word, row));
    if (!words.length) {
      return { stage: "stuck", words, slips: likeliestSlips(rows, this.roster).slice(0, SLIPS_SHOWN) };
    }
    const stage = isWin(row.pattern) ? "won" : rows.length < this.limit ? "playing" : "lost";
    const findSlips = () => (stage === "playing" ? this.doubts(rows, words[0]) : []);
    let slips; // Few positions are ever shown, so they are found when first wanted.
    return {
      stage,
      words,
      node: this.follow(before.node, row),
      get slips() {
        return (slips = slips ?? findSlips());
      },
    };
  }

  // The slips that would let an answer fit, if the likeliest word that fits is unlikely.
  doubts(rows, likeliest) {
    const { roster } = this;
    if (this.isAnswer(likeliest) || roster.weights[this.places.get(likeliest)] >= LIKELY_WEIGHT) return [];
    return likeliestSlips(rows, roster, roster.answer_count).slice(0, SLIPS_SHOWN);
  }

  // { remaining, answers, letters }, for rows that some word fits.
  hint(rows) {
    const position = this.position(rows);
    if (!position.hint) {
      const { words } = position;
      const answers = words.filter((word) => this.isAnswer(word));
      const unplayed = answers.filter((word) => !this.history.has(word));
      const letters = tellingLetters(unplayed.length > 1 ? unplayed : answers.length ? answers : words, rows);
      position.hint = { remaining: words.length, answers: answers.length, letters };
    }
    return position.hint;
  }

  // { guess, sure, risk }, or null if there is nothing to play or the policy is still thinking.
  advice(rows) {
    const position = this.position(rows);
    if (position.stage !== "playing") return null;
    if (position.advice) return position.advice;
    const suggestion = this.base ? this.byHistory(rows, this.base) : this.withoutHistory(rows);
    if (!suggestion) return null;
    const weightOf = (words) => words.reduce((sum, word) => sum + this.roster.weights[this.places.get(word)], 0);
    const { guess, sure, lost } = suggestion;
    position.advice = { guess, sure, risk: sure ? 0 : weightOf(lost) / weightOf(this.atStake(position)) };
    return position.advice;
  }

  atStake({ words }) {
    return this.isAnswer(words[0]) ? words.filter((word) => this.isAnswer(word)) : words;
  }

  // The history's suggestion, unless it gives up words that the usual one wins. Null while thinking.
  byHistory(rows, base) {
    const position = this.position(rows);
    const { node } = position;
    const due = this.opening.slice(0, this.packed.prefixLength)[rows.length];
    if (node !== undefined && (!rows.length || this.guessAt(node) === due)) return base.withoutHistory(rows);
    if (position.firm === undefined) {
      this.adviser.ask(this, [rows], (firm) => (position.firm = firm), true);
      return null;
    }
    const { firm } = position;
    if (!firm || (node !== undefined && this.packed.winsPreferred && firm.reach === "answers")) return base.withoutHistory(rows);
    if (firm.sure) return firm;
    const usual = base.withoutHistory(rows);
    return usual && firm.lost.length <= usual.lost.length ? firm : usual;
  }

  // { guess, sure, lost } from the tree or the policy. Null while thinking.
  withoutHistory(rows) {
    const position = this.position(rows);
    const { node } = position;
    if (node !== undefined) {
      const isLate = (word) => !this.solves(node, word, this.limit - rows.length);
      // Before any row there is nothing to warn of that the page's own figures do not say.
      const lost = rows.length ? this.atStake(position).filter(isLate) : [];
      return { guess: this.guessAt(node), sure: !lost.length, lost };
    }
    if (!position.suggestion) {
      this.adviser.ask(this, [rows], (suggestion) => {
        const lost = this.atStake(position).slice(1);
        position.suggestion = suggestion ?? { guess: position.words[0], sure: !lost.length, lost };
      });
    }
    return position.suggestion ?? null;
  }
}
