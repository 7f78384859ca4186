// Choosing a guess off the tree. This follows play/policy.py and play/splitting.py step for step,
// and must give the same words; the reasons are there. Words are their places in the roster.

import {
  A_LOSS, CELLS_PER_GUESS, CELLS_PER_SCAN, EFFORT, FAVOURITES, GROWTH, GUARD_ALL_UP_TO, GUARD_WIDTH,
  HALF_GROWTH_AT, HARD_EFFORT, ONE_GUESS, SCAN_CELLS,
} from "treegen.play.policy";
import { AVOIDED, LOSES_TIES, MUST_SOLVE, PREFERRED, WELCOME } from "treegen.play.roster";

export const ascending = (a, b) => a - b;

// The places of the `count` smallest keys, smallest first; equal keys keep their order.
export function smallest(keys, count) {
  const places = [];
  for (let i = 0; i < keys.length; i++) {
    if (places.length === count && keys[i] >= keys[places[count - 1]]) continue;
    let [low, high] = [0, places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (keys[places[middle]] <= keys[i]) low = middle + 1;
      else high = middle;
    }
    places.splice(low, 0, i);
    if (places.length > count) places.pop();
  }
  return places;
}

class Splitter {
  constructor(words) {
    const letterNumbers = new Map();
    const length = [...words[0]].length;
    this.width = 2 * length;
    this.features = new Int32Array(words.length * this.width);
    words.forEach((word, number) => {
      const letters = [...word];
      for (let place = 0; place < length; place++) {
        const letter = letters[place];
        if (!letterNumbers.has(letter)) letterNumbers.set(letter, letterNumbers.size);
        let copies = 0;
        for (let i = 0; i < place; i++) copies += Number(letters[i] === letter);
        const first = letterNumbers.get(letter) * this.width;
        this.features[number * this.width + place] = first + place;
        this.features[number * this.width + length + place] = first + length + copies;
      }
    });
    this.featureCount = letterNumbers.size * this.width;
    // For each code: how many words have it, and the weight of those after the first.
    this.sizes = new Int32Array(1 << this.width);
    this.followers = new Float64Array(1 << this.width);
  }

  static codeOf({ guess, pattern }) {
    const letters = [...guess];
    const count = (among, letter) => among.filter((other) => other === letter).length;
    const shown = letters.filter((_, i) => pattern[i] !== "B");
    const bits = [
      ...[...pattern].map((colour) => colour === "G"),
      ...letters.map((letter, i) => count(letters.slice(0, i), letter) < count(shown, letter)),
    ];
    return bits.reduce((code, bit, i) => code | (Number(bit) << i), 0);
  }

  codes(guess, words) {
    const { features, width } = this;
    const bitOf = new Int32Array(this.featureCount);
    for (let i = 0; i < width; i++) bitOf[features[guess * width + i]] = 1 << i;
    const codes = new Int32Array(words.length);
    for (let w = 0; w < words.length; w++) {
      const first = words[w] * width;
      let code = 0;
      for (let i = first; i < first + width; i++) code |= bitOf[features[i]];
      codes[w] = code;
    }
    return codes;
  }

  balance(guesses, words) {
    const { features, width } = this;
    const holders = new Int32Array(this.featureCount);
    for (const word of words) for (let i = 0; i < width; i++) holders[features[word * width + i]]++;
    return guesses.map((guess) => {
      let balance = 0;
      for (let i = 0; i < width; i++) {
        const count = holders[features[guess * width + i]];
        balance += count * (words.length - count);
      }
      return balance;
    });
  }

  // The places of the words with a feature run from holders[starts[feature]] to the next start.
  holdersAmong(words) {
    const { features, width } = this;
    const starts = new Int32Array(this.featureCount + 1);
    const holders = new Int32Array(words.length * width);
    for (const word of words) for (let i = 0; i < width; i++) starts[features[word * width + i]]++;
    for (let feature = 1; feature < starts.length; feature++) starts[feature] += starts[feature - 1];
    words.forEach((word, w) => {
      for (let i = 0; i < width; i++) holders[--starts[features[word * width + i]]] = w;
    });
    return { starts, holders };
  }

  costs(guesses, words, weights, rates) {
    const { features, width, sizes, followers } = this;
    const { starts, holders } = this.holdersAmong(words);
    const codes = new Int32Array(words.length);
    const base = weights.reduce((sum, weight) => sum + weight, 0) * rates[1];
    const winning = (1 << width) - 1;
    return guesses.map((guess) => {
      for (let i = 0; i < width; i++) {
        const feature = features[guess * width + i];
        for (let j = starts[feature]; j < starts[feature + 1]; j++) codes[holders[j]] |= 1 << i;
      }
      let cost = base;
      for (let w = 0; w < codes.length; w++) {
        if (sizes[codes[w]]++) followers[codes[w]] += weights[w];
        else if (codes[w] === winning) cost += weights[w] * (rates[0] - rates[1]);
      }
      for (let w = 0; w < codes.length; w++) {
        const code = codes[w];
        if (sizes[code] > 1) cost += followers[code] * (rates[sizes[code]] - rates[1]);
        codes[w] = sizes[code] = followers[code] = 0;
      }
      return cost;
    });
  }
}

// A spot is { words, legal, turns, isChoosy }.
export class Policy {
  constructor(roster, mode, limit) {
    this.words = roster.words;
    this.weights = roster.weights;
    this.marks = roster.marks;
    this.answerCount = roster.answer_count;
    this.mode = mode;
    this.limit = limit;
    this.splitter = new Splitter(this.words);
    this.numbers = new Map(this.words.map((word, number) => [word, number]));
    this.preferred = new WeakMap();
  }

  spot(rows) {
    let words = this.words.map((_, number) => number);
    let legal = words.filter((word) => this.marks[word] & WELCOME);
    for (const row of rows) {
      const [guess, code] = [this.numbers.get(row.guess), Splitter.codeOf(row)];
      const codes = this.splitter.codes(guess, words);
      words = words.filter((_, i) => codes[i] === code);
      legal = this.stillLegal(legal, guess, code);
    }
    return { words, legal, turns: this.limit - rows.length, isChoosy: true };
  }

  stillLegal(legal, guess, code) {
    if (this.mode === "normal") return legal;
    const codes = this.splitter.codes(guess, legal);
    return legal.filter((_, i) => (this.mode === "hard" ? codes[i] & code : codes[i]) === code);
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

  guesses(spot) {
    const words = this.likeliest(spot.words);
    let pool = spot.legal;
    if (spot.isChoosy && spot.words[0] < this.answerCount) pool = this.preferredAmong(pool);
    const room = Math.max(Math.floor(SCAN_CELLS / words.length), FAVOURITES);
    if (pool.length > room) {
      const imbalance = this.splitter.balance(pool, words).map((balance) => -balance);
      pool = smallest(imbalance, room).map((i) => pool[i]).sort(ascending);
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

  // Some word must fit the rows.
  advise(rows) {
    const spot = this.spot(rows);
    if (spot.turns === 1 || spot.words.length <= 2) {
      const sure = this.likeliest(spot.words).length <= spot.turns;
      return { guess: this.words[spot.words[0]], sure };
    }
    const favourites = this.favourites(spot);
    for (const goal of spot.turns > 0 ? this.goals(spot) : []) {
      const guard = new Guard(this);
      const safe =
        favourites.find((guess) => guard.finishes(goal, guess)) ??
        new Guard(this).finishingGuess(goal);
      if (safe !== undefined) return { guess: this.words[safe], sure: true };
    }
    return { guess: this.words[favourites[0]], sure: false };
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
    const goals = [{ ...spot, words: likeliest }];
    if (likeliest.length < targets.length && targets.length <= GUARD_ALL_UP_TO) {
      goals.unshift({ ...spot, words: targets });
    }
    const hasOthers = spot.legal.some((word) => !(this.marks[word] & PREFERRED));
    if (likeliest[0] < this.answerCount && hasOthers) {
      goals.push({ ...spot, words: likeliest, isChoosy: false });
    }
    return goals;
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
    const words = spot.words.filter((word) => word !== guess);
    const buckets = new Map();
    this.policy.splitter.codes(guess, words).forEach((code, i) => {
      if (!buckets.has(code)) buckets.set(code, []);
      buckets.get(code).push(words[i]);
    });
    const largestFirst = [...buckets].sort((a, b) => b[1].length - a[1].length || a[0] - b[0]);
    for (const [code, bucket] of largestFirst) {
      if (bucket.length < spot.turns) break;
      if (spot.turns === 2) return false;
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
