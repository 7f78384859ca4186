// A narrow search for the way to lose fewest words. This follows play/policy/lookahead.py step for
// step, and must give the same words; the reasons are there.

import {
  A_LOST_WORD,
  CELLS_PER_GUESS,
  CELLS_PER_SCAN,
  CELLS_PER_TRY,
  CROWD_DIVISOR,
  EASY_TRIES,
  FAMILY_LOSS,
  FREE_IN_NORMAL_MODE,
  NO_LOSS,
  PER_LETTER,
  PER_TURN,
  RANKING_CELLS,
} from "treegen.play.policy.lookahead";
import { LOSES_TIES, PREFERRED } from "treegen.play.policy.roster";
import { restricts } from "../../game/rules.js";
import { bitCount, smallest } from "./splitting.js";

const namesOf = new Map();

function familyNames(word) {
  if (!namesOf.has(word)) {
    const letters = [...word];
    namesOf.set(
      word,
      letters.map((_, place) => letters.map((letter, i) => (i === place ? " " : letter)).join("")),
    );
  }
  return namesOf.get(word);
}

function freeLetters({ demands, length }, revealed) {
  if (demands.heeds_misses) return 1;
  return restricts(demands)
    ? Math.min(length - bitCount(revealed), FAMILY_LOSS.length - 1)
    : FREE_IN_NORMAL_MODE;
}

export class Lookahead {
  /** @param {import("./position.js").Words} words */
  constructor(words, effort, width) {
    this.width = width;
    this.words = words;
    this.effortLeft = effort;
    this.free = Array.from({ length: 1 << words.length }, (_, revealed) =>
      freeLetters(words, revealed),
    );
  }

  harm(lost) {
    const { answerCount, weights } = this.words;
    return lost.reduce((sum, word) => sum + (word < answerCount ? 1 : weights[word]), 0);
  }

  best(position, bound) {
    let best = { guess: position.words[0], lost: position.words.slice(position.turns) };
    if (best.lost.length && !this.words.isForced(position) && this.effortLeft >= 0) {
      const easy = this.easyGuess(position);
      if (easy !== undefined) return { guess: easy, lost: [] };
      for (const guess of this.safest(
        position,
        position.turns > 3 ? this.width : 1,
        RANKING_CELLS,
      )) {
        const lost = this.lostAfter(position, guess, Math.min(bound, this.harm(best.lost)));
        if (lost) best = { guess, lost };
        if (!best.lost.length) break;
      }
    }
    return this.harm(best.lost) < bound ? best : null;
  }

  lostAfter(position, guess, bound) {
    let lost = [];
    for (const bucket of this.words.crowdedBuckets(position, guess)) {
      const outcome = this.best(bucket, bound - this.harm(lost));
      if (!outcome) return null;
      lost = lost.concat(outcome.lost);
    }
    return lost;
  }

  firstToWin(position, guesses) {
    return guesses.find((guess) => this.lostAfter(position, guess, NO_LOSS));
  }

  easyGuess(position) {
    return this.words
      .ownGuesses(position.words)
      .slice(0, EASY_TRIES)
      .find((guess) => {
        this.effortLeft -= CELLS_PER_TRY;
        return !this.words.crowdedBuckets(position, guess).length;
      });
  }

  safest(position, count, cells) {
    const { marks } = this.words;
    const guesses = this.words.guesses(position, cells);
    this.effortLeft -=
      guesses.length * (position.words.length + CELLS_PER_GUESS) +
      position.legal().length +
      CELLS_PER_SCAN;
    const tie = (mark) => (mark & LOSES_TIES ? 2 : 0) + (mark & PREFERRED ? 0 : 1);
    const keys = this.dangers(guesses, position).map(
      (danger, i) => 4 * danger + tie(marks[guesses[i]]),
    );
    return smallest(keys, count).map((i) => guesses[i]);
  }

  dangers(guesses, { words, turns: turnsNow }) {
    const { splitter, length } = this.words;
    const turns = turnsNow - 1;
    const families = turns > 1 ? this.families(words, turns) : [];
    const ease = FAMILY_LOSS.map((_, free) =>
      Math.floor((PER_TURN ** Math.min(turns, 6) * PER_LETTER ** free) / CROWD_DIVISOR),
    );
    return splitter.crowds(guesses, words, families, turns, (isFamily, code, extra) => {
      const losses = extra * A_LOST_WORD;
      const free = this.free[code >> length];
      if (turns === 1) return losses;
      if (isFamily) return Math.floor((losses * FAMILY_LOSS[free]) / 100);
      return Math.min(losses, Math.floor((losses * extra) / ease[free]));
    });
  }

  // Each family's places among the words.
  families(words, room) {
    const families = new Map();
    words.forEach((word, w) => {
      for (const name of familyNames(this.words.spellings[word])) {
        if (!families.has(name)) families.set(name, []);
        families.get(name).push(w);
      }
    });
    return [...families.values()].filter((family) => family.length > room);
  }
}
