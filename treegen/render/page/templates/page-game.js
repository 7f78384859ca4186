// The rules and the tree. A position is { rows, node, words, guess }; node is null off the tree.

const data = JSON.parse(document.getElementById("data").textContent);
const allWords = data.words.split(" "); // Likeliest first.
const rank = new Map(allWords.map((word, index) => [word, index]));
const WIN = "G".repeat([...allWords[0]].length);
const MAX_CONTENDERS = 200;
const MAX_SCORED = 1000;

const isAnswer = (word) => rank.get(word) < data.answerCount;
const guessOf = (node) => (typeof node === "string" ? node : node.guess);
const isSolved = ({ rows }) => rows.at(-1)?.pattern === WIN;

function score(guess, answer) {
  const given = [...guess];
  const wanted = [...answer];
  const unmatched = wanted.filter((letter, i) => letter !== given[i]);
  const colour = (letter, i) => {
    if (letter === wanted[i]) return "G";
    if (!unmatched.includes(letter)) return "B";
    unmatched.splice(unmatched.indexOf(letter), 1);
    return "Y";
  };
  return given.map(colour).join("");
}

function leaves(node) {
  return typeof node === "string" ? [node] : Object.values(node.next).flatMap(leaves);
}

function onTree(rows, node) {
  const words = leaves(node).sort((a, b) => rank.get(a) - rank.get(b));
  return { rows, node, words, guess: guessOf(node) };
}

// A word that fits is legal in every mode. Take the one that splits the likeliest words finest.
function improvise(words, turnsLeft) {
  if (turnsLeft === 1) return words[0];
  const answers = words.filter(isAnswer);
  const likeliest = answers.length ? answers : words;
  const buckets = (guess, hidden) =>
    new Set(hidden.slice(0, MAX_SCORED).map((word) => score(guess, word))).size;
  const step = Math.ceil(likeliest.length / MAX_CONTENDERS);
  const merits = likeliest
    .filter((_, i) => i % step === 0)
    .map((word) => ({ word, merit: buckets(word, likeliest) * MAX_SCORED + buckets(word, words) }));
  return merits.reduce((best, next) => (next.merit > best.merit ? next : best)).word;
}

// The position after one more row, or null if no word fits.
function play(position, row) {
  const rows = [...position.rows, row];
  const { node } = position;
  const child = node && guessOf(node) === row.guess && node.next?.[row.pattern];
  if (child) return onTree(rows, child);
  const words = allWords.filter((word) => rows.every((r) => score(r.guess, word) === r.pattern));
  if (!words.length) return null;
  return { rows, node: null, words, guess: improvise(words, data.limit - rows.length) };
}

// The one tile that, if changed, lets the likeliest word fit.
function likeliestSlip(rows) {
  for (const word of allWords) {
    const changes = rows.flatMap(({ guess, pattern }, row) =>
      [...score(guess, word)].flatMap((colour, tile) =>
        colour === pattern[tile] ? [] : [{ row, tile, colour }],
      ),
    );
    if (changes.length === 1 && rows.slice(0, -1).every((row) => row.guess !== word)) {
      return changes[0];
    }
  }
  return null;
}

// As in treegen's `Casing`: one letter stays one tile.
function upper(word) {
  const letters = [...(data.turkish ? word.replaceAll("i", "İ") : word)];
  return letters.map((c) => ([...c.toUpperCase()].length > 1 ? c : c.toUpperCase())).join("");
}

function lower(text) {
  const dotted = text.trim().normalize("NFC").replaceAll("İ", "i");
  return (data.turkish ? dotted.replaceAll("I", "ı") : dotted).toLowerCase().replaceAll("ς", "σ");
}
