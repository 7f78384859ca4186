// Choosing a guess for one board. This follows play/policy/policy.py step for step, and must give
// the same words; the reasons are there.

import { NO_LOSS } from "treegen.play.policy.lookahead";
import {
  A_LOSS,
  CAREFUL_TURNS,
  EFFORT,
  ESTIMATE_CELLS,
  FAVOURITES,
  GROWTH,
  HALF_GROWTH_AT,
  HARD_WIDTH,
  KEEPING_EFFORT,
  MANY_WORDS,
  ONE_GUESS,
  RESCUE_CELLS,
  RESCUE_EFFORT,
  RESCUE_WIDTH,
  SAFEST,
  SAFEST_CELLS,
  RISK_EFFORT,
  TWO_AHEAD_UP_TO,
  WIDTH,
} from "treegen.play.policy.policy";
import { COMMON, EVERYDAY, LOSES_TIES, MUST_SOLVE, PREFERRED } from "treegen.play.policy.roster";
import { FEW_WORDS, VERY_FEW_WORDS } from "treegen.play.policy.suggestion";
import { Lookahead } from "./lookahead.js";
import { last, restricts, score } from "../../game/rules.js";
import { ascending, smallest } from "./splitting.js";

export class Policy {
  /** @param {import("./position.js").Words} words */
  constructor(words, limit, book = {}, keepsCommon = false) {
    this.words = words;
    this.limit = limit;
    this.book = new Map(Object.entries(book));
    this.kept = keepsCommon ? MUST_SOLVE | (restricts(words.demands) ? EVERYDAY : COMMON) : 0;
  }

  lookahead() {
    if (restricts(this.words.demands)) return new Lookahead(this.words, EFFORT, HARD_WIDTH);
    return new Lookahead(this.words, this.kept ? KEEPING_EFFORT : EFFORT, WIDTH);
  }

  // A suggestion is { guess, is_safe, at_risk, is_exact }. Some word must fit the rows.
  advise(rows) {
    const word = this.book.get(rows.map((row) => `${row.guess}=${row.pattern}`).join(" "));
    if (word) return this.fromBook(rows, word);
    const position = this.words.position(rows, this.limit);
    const { guess, won } = this.choose(position);
    const { atRisk, isExact } = this.atRisk(position, guess, new Set(won));
    return this.suggestion(position, guess, atRisk, isExact);
  }

  choose(position) {
    const { words, turns } = position;
    if (words.length <= 2 || (turns > 0 && this.words.isForced(position))) {
      const inTurn = this.inTurn(words);
      return { guess: inTurn[0], won: inTurn.slice(0, Math.max(turns, 0)) };
    }
    const favourites = this.favourites(position);
    if (turns < 1) return { guess: favourites[0], won: [] };
    for (const goal of this.goals(position)) {
      const guess = this.safeGuess(goal, favourites);
      if (guess !== undefined) return { guess, won: goal.words };
    }
    const likeliest = this.words.likeliest(words);
    const { guess, lost } = this.rescue(
      { ...position, words: likeliest, keepsToPreferred: false },
      favourites[0],
    );
    return { guess, won: likeliest.filter((word) => !lost.includes(word)) };
  }

  inTurn(words) {
    const isKept = (word) => (this.words.marks[word] & this.kept) === this.kept;
    return [...words.filter(isKept), ...words.filter((word) => !isKept(word))];
  }

  safeGuess(goal, favourites) {
    const favourite = this.lookahead().firstToWin(goal, favourites);
    if (favourite !== undefined) return favourite;
    const lookahead = this.lookahead();
    const safest = lookahead.safest(goal, SAFEST, SAFEST_CELLS);
    const costs = this.costs(safest, this.words.likeliest(goal.words), goal.turns, true);
    const quickest = lookahead.firstToWin(
      goal,
      smallest(costs, costs.length).map((i) => safest[i]),
    );
    return quickest ?? this.lookahead().best(goal, NO_LOSS)?.guess;
  }

  costs(guesses, words, turns, weighted) {
    const rates = [0, ONE_GUESS];
    for (let beyondTwo = 0; beyondTwo <= words.length - 2; beyondTwo++) {
      const growth = Math.floor((GROWTH * beyondTwo) / (beyondTwo + HALF_GROWTH_AT));
      rates.push(2 * ONE_GUESS + growth + (turns === 2 ? A_LOSS : 0));
    }
    const weights = words.map((word) => (weighted ? this.words.weights[word] : 1));
    return this.words.splitter.costs(guesses, words, weights, rates);
  }

  favourites(position) {
    const likeliest = this.words.likeliest(position.words);
    const all = this.words.guesses(position, ESTIMATE_CELLS);
    const allCosts = this.costs(all, likeliest, position.turns, true);
    const cutOff = Math.max(...smallest(allCosts, FAVOURITES).map((i) => allCosts[i]));
    const guesses = all.filter((_, i) => allCosts[i] <= cutOff);
    const costs = allCosts.filter((cost) => cost <= cutOff);
    const hasOthers =
      likeliest.length < position.words.length && position.words.length <= FEW_WORDS;
    const overall = hasOthers ? this.costs(guesses, position.words, position.turns, false) : costs;
    const losesTies = guesses.map((guess) => this.words.marks[guess] & LOSES_TIES);
    const byMerit = (a, b) =>
      costs[a] - costs[b] || losesTies[a] - losesTies[b] || overall[a] - overall[b];
    const favourites = [...guesses.keys()]
      .sort(byMerit)
      .slice(0, FAVOURITES)
      .map((i) => guesses[i]);
    if (
      !restricts(this.words.demands) ||
      position.turns <= CAREFUL_TURNS ||
      likeliest.length > TWO_AHEAD_UP_TO
    )
      return favourites;
    const finer = favourites.map((guess) => this.costTwoAhead(guess, likeliest));
    return smallest(finer, finer.length).map((i) => favourites[i]);
  }

  costTwoAhead(guess, words) {
    let cost = 0;
    for (const [, bucket] of this.words.splitter.buckets(guess, words, 0)) {
      if (bucket[0] === guess) continue;
      cost += ONE_GUESS * bucket.reduce((sum, word) => sum + this.words.weights[word], 0);
      cost += Math.min(...this.costs(bucket, bucket, this.limit, true));
    }
    return cost;
  }

  goals(position) {
    let kinds = [[MUST_SOLVE, FEW_WORDS]];
    if (this.kept)
      kinds = [
        [MUST_SOLVE, VERY_FEW_WORDS],
        [this.kept, MANY_WORDS],
      ];
    else if (restricts(this.words.demands) && position.turns > CAREFUL_TURNS) kinds = [];
    const likeliest = this.words.likeliest(position.words);
    const goals = new Map([[likeliest.length, likeliest]]);
    for (const [kind, most] of kinds) {
      const goal = position.words.filter((word) => (this.words.marks[word] & kind) === kind);
      if (goal.length && goal.length <= most) goals.set(goal.length, goal);
    }
    return [...goals.values()]
      .sort((a, b) => b.length - a.length)
      .map((words) => ({ ...position, words }));
  }

  rescue(position, favourite) {
    const lookahead = new Lookahead(this.words, RESCUE_EFFORT, WIDTH);
    let best = { guess: favourite, lost: position.words };
    let isObscure = false;
    for (const guess of new Set([
      favourite,
      ...lookahead.safest(position, RESCUE_WIDTH, RESCUE_CELLS),
    ])) {
      const isPlain =
        Boolean(this.words.marks[guess] & PREFERRED) || position.words.includes(guess);
      const bound = lookahead.harm(best.lost) + Number(isObscure && isPlain);
      const lost = bound && lookahead.lostAfter(position, guess, bound);
      if (lost) [best, isObscure] = [{ guess, lost }, !isPlain];
      if (lookahead.effortLeft < 0) break;
    }
    return best;
  }

  atRisk(position, guess, won) {
    const unwon = ({ words }) => words.filter((word) => !won.has(word));
    if (position.turns <= 1 || won.size === position.words.length)
      return { atRisk: unwon(position), isExact: true };
    const lookahead = this.lookahead();
    lookahead.effortLeft = RISK_EFFORT;
    const atRisk = [];
    let isExact = true;
    for (const bucket of this.words.crowdedBuckets(position, guess).reverse()) {
      if (this.words.isForced(bucket)) {
        atRisk.push(...this.inTurn(bucket.words).slice(bucket.turns));
        continue;
      }
      const doubtful = new Set(unwon(bucket));
      for (const goal of this.goals(bucket)) {
        if (goal.words.some((word) => doubtful.has(word)) && lookahead.best(goal, NO_LOSS)) {
          for (const word of goal.words) doubtful.delete(word);
        }
      }
      atRisk.push(...doubtful);
      isExact = isExact && !doubtful.size;
    }
    return { atRisk, isExact };
  }

  fromBook(rows, word) {
    const [position, guess] = [this.words.position(rows, this.limit), this.words.numbers.get(word)];
    const later = this.words
      .crowdedBuckets(position, guess)
      .map((bucket) =>
        this.advise([
          ...rows,
          { guess: word, pattern: score(word, this.words.spellings[bucket.words[0]]) },
        ]),
      );
    const atRisk = later
      .flatMap((each) => each.at_risk)
      .map((lost) => this.words.numbers.get(lost));
    return this.suggestion(
      position,
      guess,
      atRisk,
      later.every((each) => each.is_exact),
    );
  }

  suggestion(position, guess, atRisk, isExact) {
    const { spellings } = this.words;
    const inOrder = atRisk.sort(ascending);
    const isSafe = !inOrder.length || inOrder[0] > last(this.words.likeliest(position.words));
    return {
      guess: spellings[guess],
      is_safe: isSafe,
      at_risk: inOrder.map((word) => spellings[word]),
      is_exact: isExact,
    };
  }
}
