// Losing as few words as a narrow search can. This follows play/rescue.py step for step, and must
// give the same words; the reasons are there.

import {
  A_LOST_WORD, CELLS_PER_GUESS, CELLS_PER_SCAN, CELLS_PER_TRY, CROWD_DIVISOR, EASY_TRIES, EFFORT,
  FAMILY_LOSS, FIRST_CELLS, FIRST_WIDTH, FREE_IN_NORMAL_MODE, LATER_CELLS, PER_LETTER,
  PER_TURN,
} from "treegen.play.rescue";
import { LOSES_TIES, PREFERRED } from "treegen.play.roster";
import { bitCount, smallest } from "./splitting.js";

const namesOf = new Map();

function familyNames(word) {
  if (!namesOf.has(word)) {
    const letters = [...word];
    namesOf.set(word, letters.map((_, place) => letters.map((letter, i) => (i === place ? " " : letter)).join("")));
  }
  return namesOf.get(word);
}

export class Rescue {
  constructor(policy) {
    this.policy = policy;
    this.effortLeft = EFFORT;
    this.free = Array.from({ length: 1 << policy.length }, (_, revealed) => {
      const free = { normal: FREE_IN_NORMAL_MODE, hard: policy.length - bitCount(revealed), strict: 1 }[policy.mode];
      return Math.min(free, FAMILY_LOSS.length - 1);
    });
  }

  best(spot, favourite) {
    /** @type {{ guess: number, lost: number[] }} */
    let best = { guess: favourite, lost: [] };
    let least = 2 * this.harm(spot.words) + 2;
    const safest = this.safest(spot, FIRST_WIDTH, FIRST_CELLS);
    for (const guess of new Set([favourite, ...safest])) {
      const isObscure = Number(!(this.policy.marks[guess] & PREFERRED) && !spot.words.includes(guess));
      const lost = this.lostAfter(spot, guess, (least - isObscure + 1) >> 1);
      if (lost) [best, least] = [{ guess, lost }, 2 * this.harm(lost) + isObscure];
      if (!least || this.effortLeft < 0) break;
    }
    return best;
  }

  lostAfter(spot, guess, bound = Infinity) {
    const { policy } = this;
    const turns = spot.turns - 1;
    let lost = [];
    for (const [code, words] of policy.splitter.buckets(guess, spot.words, turns)) {
      if (this.harm(lost) >= bound) return null;
      if (turns === 1 || this.effortLeft < 0 || policy.isTrap(code)) {
        lost = lost.concat(words.slice(turns));
        continue;
      }
      if (this.isEasy(words, turns)) continue;
      const legal = policy.stillLegal(spot.legal, guess, code);
      lost = lost.concat(this.fewestLost({ words, legal, turns, isChoosy: false }, bound - this.harm(lost)));
    }
    return this.harm(lost) < bound ? lost : null;
  }

  isEasy(words, turns) {
    return this.policy.ownGuesses(words).slice(0, EASY_TRIES).some((guess) => {
      this.effortLeft -= CELLS_PER_TRY;
      return !this.policy.splitter.buckets(guess, words, turns - 1).length;
    });
  }

  harm(lost) {
    const { answerCount, weights } = this.policy;
    return lost.reduce((sum, word) => sum + (word < answerCount ? 1 : weights[word]), 0);
  }

  fewestLost(spot, bound) {
    let fewest = spot.words.slice(spot.turns);
    for (const guess of this.safest(spot, spot.turns > 3 ? 2 : 1, LATER_CELLS)) {
      fewest = this.lostAfter(spot, guess, Math.min(bound, this.harm(fewest))) ?? fewest;
      if (!fewest.length) break;
    }
    return fewest;
  }

  safest(spot, count, cells) {
    const { marks } = this.policy;
    const guesses = this.policy.guesses(spot, cells);
    this.effortLeft -= guesses.length * (spot.words.length + CELLS_PER_GUESS) + spot.legal.length + CELLS_PER_SCAN;
    const tie = (mark) => (mark & LOSES_TIES ? 2 : 0) + (mark & PREFERRED ? 0 : 1);
    const keys = this.dangers(guesses, spot).map((danger, i) => 4 * danger + tie(marks[guesses[i]]));
    return smallest(keys, count).map((i) => guesses[i]);
  }

  dangers(guesses, { words, turns: turnsNow }) {
    const { splitter, length } = this.policy;
    const turns = turnsNow - 1;
    const families = turns > 1 ? this.families(words, turns) : [];
    const ease = FAMILY_LOSS.map((_, free) => Math.floor((PER_TURN ** Math.min(turns, 6) * PER_LETTER ** free) / CROWD_DIVISOR));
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
      for (const name of familyNames(this.policy.words[word])) {
        if (!families.has(name)) families.set(name, []);
        families.get(name).push(w);
      }
    });
    return [...families.values()].filter((family) => family.length > room);
  }
}
