// One guess for several boards. This follows play/policy/joint.py and endgame.py step for step, and
// must give the same words; the reasons are there.

import { TURN } from "treegen.play.policy.endgame";
import {
  A_WIN,
  CAREFUL_FROM_SPARE,
  CONTENDERS,
  EACH,
  FEW_COMBINATIONS,
  LONGEST_FINISH,
  NONE_EASY,
  SAMPLE,
} from "treegen.play.policy.joint";
import { NO_LOSS } from "treegen.play.policy.lookahead";
import { ONE_GUESS } from "treegen.play.policy.policy";
import { LOSES_TIES, MUST_SOLVE, PREFERRED } from "treegen.play.policy.roster";
import { FEW_WORDS } from "treegen.play.policy.suggestion";
import { ascending, smallest } from "./splitting.js";

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export class Joint {
  constructor(policy) {
    this.policy = policy;
    this.words = policy.words;
  }

  weightOf(words) {
    return sumOf(words.map((word) => this.words.weights[word]));
  }

  // `boards` are the rows of each board that is still open, of which there are several.
  advise(boards) {
    const { policy } = this;
    const turns = policy.limit - boards[0].length;
    const fitting = boards.map((rows) => this.words.position(rows, policy.limit).words);
    const likeliest = fitting.map((words) => this.words.likeliest(words));
    let [choices, isSafe] = [this.favourites(likeliest), false];
    const combinations = likeliest.reduce((product, words) => product * words.length, 1);
    const few = FEW_COMBINATIONS[Math.min(boards.length, 4) - 2];
    if (likeliest.every((words) => words.length > 1) && combinations <= few) {
      [choices, isSafe] = new Endgame(this).ranked(likeliest, choices, turns);
    }
    const spare = turns - boards.length;
    if (spare >= 0 && spare <= CAREFUL_FROM_SPARE) {
      for (const goal of [...this.widerGoals(fitting), ...(isSafe ? [] : [likeliest])]) {
        const safe = this.safeGuess(goal, choices, turns);
        if (safe !== undefined) return { guess: this.words.spellings[safe], is_safe: true };
      }
    }
    return { guess: this.words.spellings[choices[0]], is_safe: isSafe };
  }

  favourites(likeliest) {
    const { weights, marks } = this.words;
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
      return (
        2 * (each + Math.min(NONE_EASY * wastes.length, 16) * noneEasy - A_WIN * won) +
        Math.sign(marks[guess] & LOSES_TIES)
      );
    });
    return smallest(keys, CONTENDERS).map((i) => guesses[i]);
  }

  guesses(likeliest) {
    const keepsToPreferred = likeliest.some((words) => words[0] < this.words.answerCount);
    const pool = this.words.allowed.filter(
      (word) => !keepsToPreferred || this.words.marks[word] & PREFERRED,
    );
    return pool.concat(likeliest.flatMap((words) => this.words.ownGuesses(words)));
  }

  waste(all, guesses) {
    const { policy } = this;
    const words = all.filter((_, i) => i % Math.ceil(all.length / SAMPLE) === 0);
    const [total, own] = [this.weightOf(words), new Set(words)];
    return policy.costs(guesses, words, policy.limit, true).map((cost, i) => {
      const wasted =
        cost - ONE_GUESS * (total - (own.has(guesses[i]) ? this.words.weights[guesses[i]] : 0));
      return Math.floor((wasted * (TURN / ONE_GUESS)) / total);
    });
  }

  widerGoals(fitting) {
    let isWider = false;
    const goal = fitting.map((words) => {
      const likeliest = this.words.likeliest(words);
      const targets = words.filter((word) => this.words.marks[word] & MUST_SOLVE);
      if (targets.length <= likeliest.length) return likeliest;
      isWider = true;
      return targets;
    });
    return isWider && goal.flat().length <= FEW_WORDS ? [goal] : [];
  }

  safeGuess(goal, choices, turns) {
    const lookahead = this.policy.lookahead();
    const keepsSafe = (guess) => {
      const rest = goal.filter((words) => words.length > 1 || words[0] !== guess);
      const after = (words, needed) =>
        lookahead.firstToWin(this.position(words, needed + 1), [guess]);
      return !rest.length || firstGuess(rest, turns - 1, after) !== undefined;
    };
    const winningGuess = (words, needed) =>
      this.policy.lookahead().best(this.position(words, needed), NO_LOSS)?.guess;
    return choices.find(keepsSafe) ?? firstGuess(goal, turns, winningGuess);
  }

  position(words, turns) {
    return { words, turns, legal: () => this.words.allowed, code: 0, keepsToPreferred: false };
  }
}

// What `win` plays on the first board, if it wins all of them within `turns` in all.
function firstGuess(boards, turns, win) {
  let spare = turns - boards.length;
  const guesses = [];
  for (const words of boards) {
    let [wasted, guess] = [-1, undefined];
    while (guess === undefined && ++wasted < Math.min(spare + 1, LONGEST_FINISH))
      guess = win(words, wasted + 1);
    if (guess === undefined) return undefined;
    spare -= wasted;
    guesses.push(guess);
  }
  return guesses[0];
}

// An outlook is [risk, turns].
const byOutlook = (a, b) => a[0] - b[0] || a[1] - b[1];

class Endgame {
  constructor(joint) {
    this.joint = joint;
    this.words = joint.words;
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
    return this.words.ownGuesses(
      boards.reduce((least, board) => (board.length < least.length ? board : least)),
    );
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
      const outlook = this.after(
        guess,
        boards.slice(1),
        bucket[0] === guess ? seen : [...seen, bucket],
        turns,
      );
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
      this.words.splitter.codes(guess, board).forEach((code, i) => {
        buckets.set(code, [...(buckets.get(code) ?? []), board[i]]);
      });
      this.buckets.set(key, [...buckets.values()]);
    }
    return this.buckets.get(key);
  }
}
