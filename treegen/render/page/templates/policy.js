// Choosing a guess off the tree. This follows play/policy.py step for step, and must give the same
// words; the reasons are there. Words are their places in the roster.

import {
  A_LOSS, CELLS_PER_GUESS, CELLS_PER_SCAN, EFFORT, FAVOURITES, FIRM_TURNS, GROWTH, GUARD_ALL_UP_TO,
  GUARD_PREFERRED_UP_TO, GUARD_WIDTH, HALF_GROWTH_AT, HARD_EFFORT, ONE_GUESS, SCAN_CELLS,
} from "treegen.play.policy";
import { AVOIDED, LOSES_TIES, MUST_SOLVE, PREFERRED, WELCOME } from "treegen.play.roster";
import { Rescue } from "./rescue.js";
import { ascending, bitCount, smallest, Splitter } from "./splitting.js";

// A spot is { words, legal, turns, isChoosy }.
export class Policy {
  constructor(roster, mode, limit, shunned = 0, book = {}) {
    this.words = roster.words;
    this.weights = roster.weights;
    this.marks = roster.marks;
    this.answerCount = roster.answer_count;
    this.mode = mode;
    this.limit = limit;
    this.shunned = shunned;
    this.guardsPreferred = roster.has_history && mode === "normal";
    this.book = new Map(Object.entries(book));
    this.length = [...roster.words[0]].length;
    this.splitter = new Splitter(this.words);
    this.numbers = new Map(this.words.map((word, number) => [word, number]));
    this.preferred = new WeakMap();
  }

  spot(rows) {
    let words = this.words.map((_, number) => number);
    let legal = words.filter((word) => (this.marks[word] & (WELCOME | this.shunned)) === WELCOME);
    for (const row of rows) {
      const [guess, code] = [this.numbers.get(row.guess), Splitter.codeOf(row)];
      const codes = this.splitter.codes(guess, words);
      words = words.filter((_, i) => codes[i] === code);
      legal = this.stillLegal(legal, guess, code);
    }
    const kept = words.filter((word) => !(this.marks[word] & this.shunned));
    return { words: kept.length ? kept : words, legal, turns: this.limit - rows.length, isChoosy: true };
  }

  isTrap(code) {
    return this.mode !== "normal" && bitCount(code & ((1 << this.length) - 1)) === this.length - 1;
  }

  stillLegal(legal, guess, code) {
    if (this.mode === "normal") return legal;
    if (this.mode === "hard") return this.splitter.sharing(guess, code, legal);
    const codes = this.splitter.codes(guess, legal);
    return legal.filter((_, i) => codes[i] === code);
  }

  likeliest(words) {
    const answers = words.filter((word) => word < this.answerCount);
    return answers.length ? answers : words;
  }

  ownGuesses(words) {
    const own = this.likeliest(words);
    const firstWelcome = own.find((word) => !(this.marks[word] & AVOIDED)) ?? Infinity;
    return own.filter((word) => word < firstWelcome || !(this.marks[word] & AVOIDED));
  }

  guesses(spot, cells = SCAN_CELLS) {
    const words = this.likeliest(spot.words);
    let pool = spot.legal;
    if (spot.isChoosy && spot.words[0] < this.answerCount) pool = this.preferredAmong(pool);
    const room = Math.max(Math.floor(cells / words.length), FAVOURITES);
    if (pool.length > room) {
      const imbalance = this.splitter.balance(pool, words).map((balance) => -balance);
      pool = Array.from(Int32Array.from(smallest(imbalance, room)).sort(), (i) => pool[i]);
    }
    const others = this.ownGuesses(spot.words).slice(0, room >> 2).filter((word) => !pool.includes(word));
    return others.length ? pool.concat(others).sort(ascending) : pool;
  }

  // The guard asks this again and again of the same words.
  preferredAmong(legal) {
    if (!this.preferred.has(legal)) this.preferred.set(legal, legal.filter((word) => this.marks[word] & PREFERRED));
    return this.preferred.get(legal);
  }

  costs(guesses, words, turns, weighted) {
    const rates = [0, ONE_GUESS];
    for (let beyondTwo = 0; beyondTwo <= words.length - 2; beyondTwo++) {
      const growth = Math.floor((GROWTH * beyondTwo) / (beyondTwo + HALF_GROWTH_AT));
      rates.push(2 * ONE_GUESS + growth + (turns === 2 ? A_LOSS : 0));
    }
    const weights = words.map((word) => (weighted ? this.weights[word] : 1));
    return this.splitter.costs(guesses, words, weights, rates);
  }

  // A suggestion is { guess, sure, lost, reach }. Some word must fit the rows.
  advise(rows) {
    const [guess, ...lost] = this.book.get(rows.map((row) => `${row.guess}=${row.pattern}`).join(" ")) ?? [];
    return guess ? { guess, sure: !lost.length, lost, reach: "answers" } : this.weighed(this.spot(rows), true);
  }

  adviseIfFirm(rows) {
    const spot = this.spot(rows);
    const isFirm = spot.turns <= FIRM_TURNS || this.isTrap(Splitter.codeOf(rows[rows.length - 1]));
    const suggestion = this.weighed(spot, isFirm);
    return isFirm || suggestion.sure ? suggestion : null;
  }

  weighed(spot, mayRescue) {
    const likeliest = this.likeliest(spot.words);
    if (spot.turns === 1 || spot.words.length <= 2) {
      const won = spot.words.slice(0, Math.max(spot.turns, 0));
      return this.suggestion(spot, spot.words[0], likeliest.slice(won.length), won);
    }
    const favourites = this.favourites(spot);
    if (spot.turns < 1) return this.suggestion(spot, favourites[0], likeliest, []);
    const atStake = { ...spot, words: likeliest, isChoosy: false };
    for (const words of this.goals(spot)) {
      const safe = this.safeGuess({ ...spot, words }, favourites);
      if (safe === undefined) continue;
      const lost = words.length < likeliest.length ? new Rescue(this).lostAfter(atStake, safe) : [];
      return this.suggestion(spot, safe, lost ?? [], words);
    }
    if (!mayRescue) return { guess: this.words[favourites[0]], sure: false, lost: [], reach: "answers" };
    const { guess, lost } = new Rescue(this).best(atStake, favourites[0]);
    return this.suggestion(spot, guess, lost, []);
  }

  safeGuess(goal, favourites) {
    const guard = new Guard(this);
    return favourites.find((guess) => guard.finishes(goal, guess)) ?? new Guard(this).finishingGuess(goal);
  }

  suggestion(spot, guess, lost, won) {
    const preferredCount = (words) => words.filter((word) => this.marks[word] & PREFERRED).length;
    let reach = "answers";
    if (won.length === spot.words.length) reach = "all";
    else if (preferredCount(won) === preferredCount(spot.words)) reach = "preferred";
    const names = [...lost].sort(ascending).map((word) => this.words[word]);
    return { guess: this.words[guess], sure: !lost.length, lost: names, reach };
  }

  favourites(spot) {
    const likeliest = this.likeliest(spot.words);
    const all = this.guesses(spot);
    const allCosts = this.costs(all, likeliest, spot.turns, true);
    const cutOff = Math.max(...smallest(allCosts, FAVOURITES).map((i) => allCosts[i]));
    const guesses = all.filter((_, i) => allCosts[i] <= cutOff);
    const costs = allCosts.filter((cost) => cost <= cutOff);
    const hasOthers = likeliest.length < spot.words.length && spot.words.length <= GUARD_ALL_UP_TO;
    const overall = hasOthers ? this.costs(guesses, spot.words, spot.turns, false) : costs;
    const losesTies = guesses.map((guess) => this.marks[guess] & LOSES_TIES);
    const byMerit = (a, b) =>
      costs[a] - costs[b] || losesTies[a] - losesTies[b] || overall[a] - overall[b];
    return [...guesses.keys()].sort(byMerit).slice(0, FAVOURITES).map((i) => guesses[i]);
  }

  goals(spot) {
    const likeliest = this.likeliest(spot.words);
    const targets = spot.words.filter((word) => this.marks[word] & MUST_SOLVE);
    const goals = [likeliest];
    if (likeliest.length < targets.length && targets.length <= GUARD_ALL_UP_TO) goals.push(targets);
    const familiar = targets.filter((word) => word < this.answerCount || this.marks[word] & PREFERRED);
    const isNew = familiar.length && goals.every((goal) => goal.length !== familiar.length);
    if (this.guardsPreferred && isNew && familiar.length <= GUARD_PREFERRED_UP_TO) goals.push(familiar);
    return goals.sort((a, b) => b.length - a.length);
  }
}

export class Guard {
  constructor(policy) {
    this.policy = policy;
    this.effortLeft = policy.mode === "normal" ? EFFORT : HARD_EFFORT;
  }

  finishingGuess(spot) {
    if (spot.words.length <= spot.turns) return spot.words[0];
    if (spot.turns < 2 || this.effortLeft < 0) return undefined;
    const own = this.policy.ownGuesses(spot.words).slice(0, GUARD_ALL_UP_TO);
    return (
      this.firstToFinish(spot, own, 1) ??
      this.firstToFinish(spot, this.policy.guesses(spot), spot.turns > 2 ? GUARD_WIDTH : 1)
    );
  }

  firstToFinish(spot, guesses, width) {
    this.effortLeft -= guesses.length * (spot.words.length + CELLS_PER_GUESS) + CELLS_PER_SCAN;
    if (this.effortLeft < 0) return undefined;
    const keys = this.policy
      .costs(guesses, spot.words, spot.turns, false)
      .map((cost, i) => 2 * cost + Math.sign(this.policy.marks[guesses[i]] & LOSES_TIES));
    const best = smallest(keys, width).map((i) => guesses[i]);
    return best.find((guess) => this.finishes(spot, guess));
  }

  finishes(spot, guess) {
    for (const [code, bucket] of this.policy.splitter.buckets(guess, spot.words, spot.turns - 1)) {
      if (spot.turns === 2 || this.policy.isTrap(code)) return false;
      // Most buckets are finished by their own words, and never need their legal guesses.
      const { policy } = this;
      let legal;
      const next = {
        words: bucket,
        turns: spot.turns - 1,
        isChoosy: spot.isChoosy,
        get legal() {
          return (legal = legal ?? policy.stillLegal(spot.legal, guess, code));
        },
      };
      if (this.finishingGuess(next) === undefined) return false;
    }
    return true;
  }
}
