// How guesses split words, as in play/policy/splitting.py. Words are their places in the roster.

export const ascending = (a, b) => a - b;
export const bitCount = (bits) => (bits ? (bits & 1) + bitCount(bits >> 1) : 0);

const FEW = 128;

// Sorting plain numbers is quickest, so each key carries its place. Both are small enough for that.
function smallestBySorting(keys, count) {
  const packed = new Float64Array(keys.length);
  for (let i = 0; i < keys.length; i++) packed[i] = keys[i] * keys.length + i;
  return Array.from(
    packed.sort().subarray(0, count),
    (each) => each - Math.floor(each / keys.length) * keys.length,
  );
}

// The places of the `count` smallest keys, smallest first; equal keys keep their order.
export function smallest(keys, count) {
  if (count > FEW) return smallestBySorting(keys, count);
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

export class Splitter {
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

  // The words whose codes have every bit of `code`. Most fail at the first that they are asked for.
  sharing(guess, code, words) {
    const { features, width } = this;
    const length = width / 2;
    let kept = words;
    for (let i = 0; i < width; i++) {
      if (!(code & (1 << i))) continue;
      const feature = features[guess * width + i];
      const [from, to] = i < length ? [i, i + 1] : [length, width];
      const holders = [];
      for (let w = 0; w < kept.length; w++) {
        const first = kept[w] * width;
        for (let j = first + from; j < first + to; j++)
          if (features[j] === feature) holders.push(kept[w]);
      }
      kept = holders;
    }
    return kept;
  }

  // [code, words] for each bucket with more than `room` words, largest first.
  buckets(guess, words, room) {
    const buckets = new Map();
    this.codes(guess, words).forEach((code, i) => {
      if (!buckets.has(code)) buckets.set(code, []);
      buckets.get(code).push(words[i]);
    });
    return [...buckets]
      .filter(([, bucket]) => bucket.length > room)
      .sort((a, b) => b[1].length - a[1].length || a[0] - b[0]);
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
    for (let feature = 1; feature < starts.length; feature++)
      starts[feature] += starts[feature - 1];
    words.forEach((word, w) => {
      for (let i = 0; i < width; i++) holders[--starts[features[word * width + i]]] = w;
    });
    return { starts, holders };
  }

  // What `measure` makes of the words' codes under each guess, which it is given less the bits that
  // they all share. It must leave the codes all zero.
  measureEach(guesses, words, measure) {
    const { features, width } = this;
    const { starts, holders } = this.holdersAmong(words);
    const codes = new Int32Array(words.length);
    const measures = [];
    for (const guess of guesses) {
      let shared = 0; // The bits that every word has, as it does all that earlier rows revealed.
      for (let i = 0; i < width; i++) {
        const feature = features[guess * width + i];
        const start = starts[feature];
        const end = starts[feature + 1];
        if (end - start === codes.length) shared |= 1 << i;
        else for (let j = start; j < end; j++) codes[holders[j]] |= 1 << i;
      }
      measures.push(measure(codes, shared));
    }
    return measures;
  }

  // For each guess, the sum of `charge(isFamily, code, extra)` over its crowds: the buckets with more
  // than `room` of all the words, or of one family. A family is a list of places among the words.
  crowds(guesses, words, families, room, charge) {
    const { sizes } = this;
    return this.measureEach(guesses, words, (codes, shared) => {
      let sum = 0;
      for (const family of families) {
        for (let i = 0; i < family.length; i++) sizes[codes[family[i]]]++;
        for (let i = 0; i < family.length; i++) {
          const code = codes[family[i]];
          if (sizes[code] > room) sum += charge(true, code | shared, sizes[code] - room);
          sizes[code] = 0;
        }
      }
      for (let w = 0; w < codes.length; w++) sizes[codes[w]]++;
      for (let w = 0; w < codes.length; w++) {
        const code = codes[w];
        if (sizes[code] > room) sum += charge(false, code | shared, sizes[code] - room);
        codes[w] = sizes[code] = 0;
      }
      return sum;
    });
  }

  costs(guesses, words, weights, rates) {
    const { width, sizes, followers } = this;
    const base = weights.reduce((sum, weight) => sum + weight, 0) * rates[1];
    const winning = (1 << width) - 1;
    return this.measureEach(guesses, words, (codes, shared) => {
      let cost = base;
      for (let w = 0; w < codes.length; w++) {
        if (sizes[codes[w]]++) followers[codes[w]] += weights[w];
        else if ((codes[w] | shared) === winning) cost += weights[w] * (rates[0] - rates[1]);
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
