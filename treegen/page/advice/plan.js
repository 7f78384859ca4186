// A plan is a tree with its words and rules (see packing.py). It says what to play after any rows:
// from the tree while they follow it, and otherwise from the policy, as play/game/advising.py does.

import { LIKELY_WEIGHT, OBSCURE_WEIGHT } from "treegen.lists.wordlists";
import { COMMON, EVERYDAY, MUST_SOLVE } from "treegen.play.policy.roster";
import { VERY_FEW_WORDS } from "treegen.play.policy.suggestion";
import { rosterAfter } from "./odds.js";
import { describeRisk } from "./risk.js";
import {
  brokenRule,
  fits,
  isWin,
  last,
  likeliestMends,
  restricts,
  score,
  tellingLetters,
} from "../game/rules.js";

const MENDS_SHOWN = 3;

const placeOf = (node) => (Array.isArray(node) ? node[0] : node);
const branchesOf = (node) => (Array.isArray(node) ? node.slice(1) : []);
const someLeaf = (node) => (Array.isArray(node) ? someLeaf(node[1]) : node);

export class Plan {
  // `base` is the tree's own plan, if `roster` has the odds of a history that it was not built for.
  constructor(packed, roster, adviser, base) {
    this.packed = packed;
    this.mode = packed.mode;
    this.demands = packed.demands;
    this.limit = packed.limit;
    this.prefix = packed.prefix; // The player's own opening words.
    this.opening = this.prefix.length ? this.prefix : packed.opening;
    this.book = packed.book;
    this.history = new Set(packed.history);
    this.takesHistory = packed.takesHistory;
    this.lastResort = 0;
    this.roster = roster;
    this.adviser = adviser;
    this.base = base;
    this.treeWords = (base?.roster ?? roster).words;
    this.places = new Map(roster.words.map((word, place) => [word, place]));
    this.length = [...roster.words[0]].length;
    this.positions = new Map();
    this.rated = new Map();
  }

  // A list of one's own is never quite the game's, so any word of its letters may have been played.
  accepts(word) {
    const letters = [...word];
    const isFree = (letter) => this.packed.freeLetters.includes(letter);
    return this.places.has(word) || (letters.length === this.length && letters.every(isFree));
  }

  // The plan after the player's game has accepted these words, which the list lacks.
  taking(unlisted) {
    if (!unlisted.length) return this;
    const { words, weights, marks } = this.roster;
    const roster = {
      ...this.roster,
      words: [...words, ...unlisted],
      weights: [...weights, ...unlisted.map(() => OBSCURE_WEIGHT)],
      marks: [...marks, ...unlisted.map(() => 0)],
    };
    if (this.taken?.key !== `${unlisted}`)
      this.taken = { key: `${unlisted}`, plan: new Plan(this.packed, roster, this.adviser) };
    return this.taken.plan;
  }

  // The plan that advises by the odds of these past answers, in place of any that it has.
  withHistory(words, allDays = []) {
    if (this.base) return this.base.withHistory(words, allDays);
    const played = new Set([...words].filter((word) => this.places.has(word)));
    const days = allDays.filter(([, word]) => played.has(word));
    const isFor = (plan) =>
      plan?.history.size === played.size && [...played].every((word) => plan.history.has(word));
    if (!this.takesHistory || isFor(this)) return this;
    if (!isFor(this.latest) || this.latestDays !== `${days}`) {
      this.latest = new Plan(
        { ...this.packed, history: played },
        rosterAfter(this.roster, played, days),
        this.adviser,
        this,
      );
      this.latestDays = `${days}`;
    }
    return this.latest;
  }

  isAnswer(word) {
    return this.places.get(word) < this.roster.answer_count;
  }

  hasMark(word, mark) {
    return Boolean(this.roster.marks[this.places.get(word)] & mark);
  }

  weightOf(word) {
    return this.roster.weights[this.places.get(word)];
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

  // { stage, words, node, mends }, where stage is playing, won, lost or stuck.
  position(rows) {
    const key = JSON.stringify(rows);
    if (!this.positions.has(key)) this.positions.set(key, this.reach(rows));
    return this.positions.get(key);
  }

  stage(rows) {
    return this.position(rows).stage;
  }

  reach(rows) {
    if (!rows.length)
      return { stage: "playing", words: this.roster.words, node: this.packed.root, mends: [] };
    const row = last(rows);
    const before = this.position(rows.slice(0, -1));
    const words = before.stage === "won" ? [] : before.words.filter((word) => fits(word, row));
    if (!words.length) {
      return {
        stage: "stuck",
        words,
        mends: likeliestMends(rows, this.roster).slice(0, MENDS_SHOWN),
      };
    }
    const stage = isWin(row.pattern) ? "won" : rows.length < this.limit ? "playing" : "lost";
    const findMends = () => (stage === "playing" ? this.doubts(rows, words[0]) : []);
    let mends; // Few positions are ever shown, so they are found when first wanted.
    return {
      stage,
      words,
      node: this.follow(before.node, row),
      get mends() {
        return (mends = mends ?? findMends());
      },
    };
  }

  // The mends that would let an answer fit, if the likeliest word that fits is unlikely.
  doubts(rows, likeliest) {
    const { roster } = this;
    if (this.isAnswer(likeliest) || this.weightOf(likeliest) >= LIKELY_WEIGHT) return [];
    return likeliestMends(rows, roster, roster.answer_count).slice(0, MENDS_SHOWN);
  }

  // { remaining, answers, letters }, for rows that some word fits.
  hint(rows) {
    const position = this.position(rows);
    if (!position.hint) {
      const { words } = position;
      const answers = words.filter((word) => this.isAnswer(word));
      const unplayed = answers.filter((word) => !this.history.has(word));
      const letters = tellingLetters(
        unplayed.length > 1 ? unplayed : answers.length ? answers : words,
        rows,
      );
      position.hint = { remaining: words.length, answers: answers.length, letters };
    }
    return position.hint;
  }

  // { guess, warning }, or null if there is nothing to play or the policy is still thinking.
  advice(rows) {
    const position = this.position(rows);
    if (position.stage !== "playing") return null;
    const suggestion = !position.advice && this.suggestion(rows);
    if (suggestion)
      position.advice = { guess: suggestion.guess, warning: this.warning(rows, suggestion) };
    return position.advice ?? null;
  }

  // The steps are those of play/game/advising.py. Null while thinking.
  suggestion(rows) {
    const { node } = this.position(rows);
    const own = this.prefixLeft([rows]);
    const isTreesWord = node !== undefined && own.length === 1 && own[0] === this.guessAt(node);
    // No risk has been worked out for the player's own word, so there is none to warn of.
    if (own.length && !isTreesWord)
      return { guess: own[0], is_safe: false, at_risk: [], is_exact: false };
    if (node === undefined) return this.fromPolicy(rows);
    const planned = this.fromTree(rows, node);
    if (!this.base) return planned;
    const isOpening =
      !rows.length || (this.followsOpening(rows) && this.opening[rows.length] === planned.guess);
    const better = isOpening ? undefined : this.fromPolicy(rows);
    if (better === null) return null;
    if (better && this.isAsSafe(rows, better, planned)) return better;
    return this.allowingForThePolicy(rows, planned);
  }

  followsOpening(rows) {
    return rows.every(({ guess }, turn) => guess === this.opening[turn]);
  }

  // The player's own words still to play, given the rows of each open board.
  prefixLeft(boards) {
    const [rows] = boards;
    const words = this.prefix.slice(rows.length);
    if (!words.length || !this.followsOpening(rows) || brokenRule(words[0], rows, this.demands))
      return [];
    return boards.every((each) => this.candidates(each).length === 1) ? [] : words;
  }

  fromTree(rows, node) {
    const isLate = (word) => !this.solves(node, word, this.limit - rows.length);
    // Before any row there is nothing to warn of that the page's own figures do not say.
    const lost = rows.length ? this.candidates(rows).filter(isLate) : [];
    const atStake = new Set(this.atStake(rows));
    return {
      guess: this.guessAt(node),
      is_safe: !lost.some((word) => atStake.has(word)),
      at_risk: lost,
      is_exact: true,
    };
  }

  fromPolicy(rows) {
    const position = this.position(rows);
    if (!position.suggestion) {
      const keepsCommon = Boolean(this.base) && rows[0].guess === this.guessAt(this.packed.root);
      this.adviser.ask(
        this,
        { boards: [rows], keepsCommon },
        (suggestion) => (position.suggestion = suggestion),
      );
    }
    return position.suggestion ?? null;
  }

  // Those of the last of the rows, for a review. Null while thinking.
  figures(rows, turn) {
    const key = JSON.stringify([rows, turn]);
    if (!this.rated.has(key))
      this.adviser.ask(this, { boards: [rows], turn }, (found) => this.rated.set(key, found));
    return this.rated.get(key) ?? null;
  }

  isAsSafe(rows, better, planned) {
    const candidates = new Set(this.candidates(rows));
    const atRisk = better.at_risk.filter((word) => candidates.has(word));
    return this.kinds(rows).every(
      (isOfKind) => atRisk.filter(isOfKind).length <= planned.at_risk.filter(isOfKind).length,
    );
  }

  allowingForThePolicy(rows, planned) {
    const [isKept, lost] = [last(this.kinds(rows)), new Set(planned.at_risk)];
    const atRisk = this.candidates(rows).filter((word) => lost.has(word) || !isKept(word));
    return { ...planned, at_risk: atRisk, is_exact: !atRisk.length };
  }

  kinds(rows) {
    const marked = (mark) => (word) => this.hasMark(word, mark);
    const kinds = [(word) => this.isAnswer(word), marked(EVERYDAY), marked(COMMON), () => true];
    return this.candidates(rows).length <= VERY_FEW_WORDS
      ? kinds
      : kinds.slice(0, restricts(this.demands) ? 2 : 3);
  }

  warning(rows, { is_safe: isSafe, at_risk: atRisk, is_exact: isExact }) {
    if (!atRisk.length || (isSafe && !isExact)) return "";
    const candidates = this.candidates(rows);
    const words = new Set(isExact ? candidates : this.atStake(rows));
    const weightOf = (some) => some.reduce((sum, word) => sum + this.weightOf(word), 0);
    const risk = weightOf(atRisk.filter((word) => words.has(word))) / weightOf([...words]);
    return describeRisk(risk, isExact, words.size < candidates.length);
  }

  // On the tree, only its own words.
  candidates(rows) {
    const { words, node } = this.position(rows);
    return node === undefined ? words : words.filter((word) => this.hasMark(word, MUST_SOLVE));
  }

  atStake(rows) {
    const candidates = this.candidates(rows);
    return this.isAnswer(candidates[0])
      ? candidates.filter((word) => this.isAnswer(word))
      : candidates;
  }
}
