// One guess for several boards. This follows play/joint.py and play/endgame.py step for step, and
// must give the same words; the reasons are there.

import { TURN } from "treegen.play.endgame";
import {
  A_WIN, CONTENDERS, EACH, FEW_COMBINATIONS, GUARD_FROM_SPARE, LONGEST_FINISH, NONE_EASY, SAMPLE,
} from "treegen.play.joint";
import { GUARD_ALL_UP_TO, ONE_GUESS } from "treegen.play.policy";
import { LOSES_TIES, MUST_SOLVE, PREFERRED } from "treegen.play.roster";
import { Guard } from "./policy.js";
import { ascending, smallest } from "./splitting.js";

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export class Joint {
  constructor(policy) {
    this.policy = policy;
    this.legal = policy.spot([]).legal;
  }

  weightOf(words) {
    return sumOf(words.map((word) => this.policy.weights[word]));
  }

  // `boards` are the rows of each board that is still open.
  advise(boards) {
    const { policy } = this;
    if (boards.length === 1) return policy.advise(boards[0]);
    const turns = policy.limit - boards[0].length;
    const fitting = boards.map((rows) => policy.spot(rows).words);
    const likeliest = fitting.map((words) => policy.likeliest(words));
    let [choices, sure] = [this.favourites(likeliest), false];
    const combinations = likeliest.reduce((product, words) => product * words.length, 1);
    const few = FEW_COMBINATIONS[Math.min(boards.length, 4) - 2];
    if (likeliest.every((words) => words.length > 1) && combinations <= few) {
      [choices, sure] = new Endgame(this).ranked(likeliest, choices, turns);
    }
    const spare = turns - boards.length;
    if (spare >= 0 && spare <= GUARD_FROM_SPARE) {
      for (const goal of [...this.widerGoals(fitting), ...(sure ? [] : [likeliest])]) {
        const safe = this.safeGuess(goal, choices, turns);
        if (safe !== undefined) return { guess: policy.words[safe], sure: true };
      }
    }
    return { guess: policy.words[choices[0]], sure };
  }

  favourites(likeliest) {
    const { weights, marks } = this.policy;
    const known = likeliest.filter((words) => words.length === 1).flat();
    const guesses = [...new Set(known.length ? known : this.guesses(likeliest))].sort(ascending);
    const wastes = likeliest.map((words) => this.waste(words, guesses));
    const wins = likeliest.map((words) => {
      const total = this.weightOf(words);
      return new Map(words.map((word) => [word, Math.floor((weights[word] * TURN) / total)]));
    });
    const keys = guesses.map((guess, i) => {
      let [noneEasy, wasted, won] = [TURN, 0, 0];
      wastes.forEach((waste, board) => {
        const win = wins[board].get(guess) ?? 0;
        noneEasy = Math.floor((noneEasy * Math.min(waste[i] + win, TURN)) / TURN);
        wasted += waste[i];
        won += win;
      });
      const each = Math.floor((EACH * wasted) / (wastes.length + 2));
      return 2 * (each + Math.min(NONE_EASY * wastes.length, 16) * noneEasy - A_WIN * won) + Math.sign(marks[guess] & LOSES_TIES);
    });
    return smallest(keys, CONTENDERS).map((i) => guesses[i]);
  }

  guesses(likeliest) {
    const { policy } = this;
    const isChoosy = likeliest.some((words) => words[0] < policy.answerCount);
    const pool = this.legal.filter((word) => !isChoosy || policy.marks[word] & PREFERRED);
    return pool.concat(likeliest.flatMap((words) => policy.ownGuesses(words)));
  }

  waste(all, guesses) {
    const { policy } = this;
    const words = all.filter((_, i) => i % Math.ceil(all.length / SAMPLE) === 0);
    const [total, own] = [this.weightOf(words), new Set(words)];
    return policy.costs(guesses, words, policy.limit, true).map((cost, i) => {
      const wasted = cost - ONE_GUESS * (total - (own.has(guesses[i]) ? policy.weights[guesses[i]] : 0));
      return Math.floor((wasted * (TURN / ONE_GUESS)) / total);
    });
  }

  widerGoals(fitting) {
    let isWider = false;
    const goal = fitting.map((words) => {
      const likeliest = this.policy.likeliest(words);
      const targets = words.filter((word) => this.policy.marks[word] & MUST_SOLVE);
      if (targets.length <= likeliest.length) return likeliest;
      isWider = true;
      return targets;
    });
    return isWider && goal.flat().length <= GUARD_ALL_UP_TO ? [goal] : [];
  }

  safeGuess(goal, choices, turns) {
    const guard = new Guard(this.policy);
    const keepsSafe = (guess) => {
      const rest = goal.filter((words) => words.length > 1 || words[0] !== guess);
      return inTime(rest, turns - 1, (words, needed) => guard.finishes(this.spot(words, needed + 1), guess));
    };
    const safe = choices.find(keepsSafe);
    if (safe !== undefined) return safe;
    let first;
    const canFinish = (words, needed) => {
      const guess = new Guard(this.policy).finishingGuess(this.spot(words, needed));
      first = first ?? guess;
      return guess !== undefined;
    };
    return inTime(goal, turns, canFinish) ? first : undefined;
  }

  spot(words, turns) {
    return { words, legal: this.legal, turns, isChoosy: false };
  }
}

// Whether the fewest turns that each board can be finished in add up to no more than `turns`.
function inTime(boards, turns, canFinish) {
  let spare = turns - boards.length;
  for (const words of boards) {
    const most = Math.min(spare + 1, LONGEST_FINISH);
    let needed = 1;
    while (needed <= most && !canFinish(words, needed)) needed++;
    if (needed > most) return false;
    spare -= needed - 1;
  }
  return true;
}

// An outlook is [risk, turns].
const byOutlook = (a, b) => a[0] - b[0] || a[1] - b[1];

class Endgame {
  constructor(joint) {
    this.joint = joint;
    this.policy = joint.policy;
    this.buckets = new Map();
    this.outlooks = new Map();
  }

  /** @returns {[number[], boolean]} */
  ranked(boards, favourites, turns) {
    const guesses = [...new Set([...favourites, ...this.ownGuesses(boards)])];
    /** @type {Map<number, any>} */
    const outlooks = new Map(guesses.map((guess) => [guess, this.after(guess, boards, [], turns)]));
    guesses.sort((a, b) => byOutlook(outlooks.get(a), outlooks.get(b)));
    return [guesses, outlooks.get(guesses[0])[0] === 0];
  }

  ownGuesses(boards) {
    return this.policy.ownGuesses(boards.reduce((least, board) => (board.length < least.length ? board : least)));
  }

  best(boards, turns) {
    if (boards.every((board) => board.length === 1)) {
      const count = new Set(boards.flat()).size;
      return [count > turns ? TURN : 0, TURN * count];
    }
    const key = JSON.stringify([boards, turns]);
    if (!this.outlooks.has(key)) {
      const outlooks = this.ownGuesses(boards).map((guess) => this.after(guess, boards, [], turns));
      this.outlooks.set(key, outlooks.sort(byOutlook)[0]);
    }
    return this.outlooks.get(key);
  }

  after(guess, boards, seen, turns) {
    if (!boards.length) {
      const [risk, later] = this.best(seen, turns - 1);
      return [risk, later + TURN];
    }
    let [risk, later, total] = [0, 0, 0];
    for (const bucket of this.split(boards[0], guess)) {
      const weight = this.joint.weightOf(bucket);
      const outlook = this.after(guess, boards.slice(1), bucket[0] === guess ? seen : [...seen, bucket], turns);
      risk += weight * outlook[0];
      later += weight * outlook[1];
      total += weight;
    }
    return [Math.ceil(risk / total), Math.floor(later / total)];
  }

  split(board, guess) {
    const key = `${board} ${guess}`;
    if (!this.buckets.has(key)) {
      const buckets = new Map();
      this.policy.splitter.codes(guess, board).forEach((code, i) => {
        buckets.set(code, [...(buckets.get(code) ?? []), board[i]]);
      });
      this.buckets.set(key, [...buckets.values()]);
    }
    return this.buckets.get(key);
  }
}
