// The rules of the game, as in treegen/rules and treegen/play/game/slips.py.
// A row is { guess, pattern }. Nothing here knows of the page.

import { MOST_LETTERS } from "treegen.play.game.hints";

export const isWin = (pattern) => !/[BY]/.test(pattern);
export const last = (items) => items[items.length - 1];

export function score(guess, answer) {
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

export const fits = (word, { guess, pattern }) => score(guess, word) === pattern;

// `demands` are a mode's, from rules/modes.py.
export const restricts = (demands) =>
  demands.keeps_greens || demands.reuses_letters || demands.heeds_misses;

// The first demand that `word` fails after `rows`, or null if it may be played.
export const brokenRule = (word, rows, demands) =>
  rows.map((row, index) => unmetDemand([...word], row, index, demands)).find(Boolean) ?? null;

function unmetDemand(letters, { guess, pattern }, row, demands) {
  const given = [...guess];
  const revealed = given.filter((_, i) => pattern[i] !== "B");
  const copies = (letter, among) => among.filter((each) => each === letter).length;
  const spare = (letter) => copies(letter, letters) - copies(letter, revealed);
  const tile = given.findIndex((letter, i) => pattern[i] === "G" && letters[i] !== letter);
  if (demands.keeps_greens && tile >= 0) return { kind: "green", letter: given[tile], tile };
  const letter = revealed.find((each) => spare(each) < 0);
  if (demands.reuses_letters && letter)
    return { kind: "missing", letter, count: copies(letter, revealed) };
  const isMiss = (each, i) =>
    (pattern[i] !== "G" && letters[i] === each) || (pattern[i] === "B" && spare(each) > 0);
  return demands.heeds_misses && given.some(isMiss) ? { kind: "miss", row } : null;
}

// A slip is { row, tile, colour }, and a mend is the slips that are put right together.
export const mended = (rows, slips) =>
  rows.map(({ guess, pattern }, row) => {
    const slipAt = (tile) => slips.find((slip) => slip.row === row && slip.tile === tile);
    return {
      guess,
      pattern: [...pattern].map((old, tile) => slipAt(tile)?.colour ?? old).join(""),
    };
  });

// Each mend that would let one of the first `count` words fit, likeliest first.
export function likeliestMends(rows, roster, count = roster.words.length) {
  const { guess: answer, pattern } = last(rows);
  if (isWin(pattern) && !isPlayedEarly(rows, answer)) return [slipsFor(rows, answer)];
  const mends = new Map();
  roster.words.slice(0, count).forEach((word, place) => {
    const slips = slipsFor(rows, word, 2);
    if (!isOneMistake(slips, rows) || isPlayedEarly(rows, word)) return;
    const key = JSON.stringify(slips);
    if (!mends.has(key)) mends.set(key, { slips, answers: 0, others: 0 });
    const weight = roster.weights[place] + Number(word === last(rows).guess); // A win takes a tie.
    mends.get(key)[place < roster.answer_count ? "answers" : "others"] += weight;
  });
  const later = (a, b) =>
    b.row - a.row || b.tile - a.tile || b.colour.localeCompare(a.colour, "en");
  const likelier = (a, b) =>
    b.answers - a.answers ||
    b.others - a.others ||
    later(a.slips[0], b.slips[0]) ||
    b.slips.length - a.slips.length ||
    later(last(a.slips), last(b.slips));
  return [...mends.values()].sort(likelier).map(({ slips }) => slips);
}

const isPlayedEarly = (rows, word) => rows.slice(0, -1).some(({ guess }) => guess === word);

// It stops once there are more than `most`.
function slipsFor(rows, word, most = Infinity) {
  const slips = [];
  for (const [row, { guess, pattern }] of rows.entries()) {
    [...score(guess, word)].forEach((colour, tile) => {
      if (colour !== pattern[tile]) slips.push({ row, tile, colour });
    });
    if (slips.length > most) break;
  }
  return slips;
}

// One wrong tile, or a yellow on the wrong copy of a letter.
export function isOneMistake(slips, rows) {
  if (slips.length !== 2 || slips[0].row !== slips[1].row) return slips.length === 1;
  const [{ guess, pattern }, [a, b]] = [rows[slips[0].row], slips];
  const change = pattern[a.tile] + pattern[b.tile] + a.colour + b.colour;
  return [...guess][a.tile] === [...guess][b.tile] && ["BYYB", "YBBY"].includes(change);
}

// As in `Alphabet`: one letter stays one tile.
export function casing({
  tiles,
  fold_accents: foldsAccents,
  turkish,
  jamo,
  same_letters: groups,
  spellings,
}) {
  const spellingOf = new Map(Object.entries(spellings ?? {}));
  const spelt = (word) => spellingOf.get(word) ?? word;
  const tile = (letter) => [...(groups.find((group) => group.includes(letter)) ?? letter)][0];
  const bare = (letter) =>
    letter
      .normalize("NFD")
      .replace(/\p{Mn}/gu, "")
      .normalize("NFC");
  const folded = (letter) => (foldsAccents && !tiles.includes(letter) ? bare(letter) : letter);
  const staysSmall = (letter) =>
    [...letter.toUpperCase()].length > 1 || /[\u10d0-\u10ff]/.test(letter);
  const capital = (letter) => (staysSmall(letter) ? letter : letter.toUpperCase());
  return {
    upper: (word) =>
      [...(turkish ? spelt(word).replace(/i/g, "İ") : spelt(word))].map(capital).join(""),
    lower(text) {
      const dotted = text.normalize("NFC").replace(/İ/g, "i");
      const small = (turkish ? dotted.replace(/I/g, "ı") : dotted).toLowerCase();
      const word = [...small.normalize("NFC").replace(/ς/g, "σ")].map(folded).join("");
      const parted = jamo
        ? word.replace(/[가-힣]/g, (syllable) => syllable.normalize("NFD"))
        : word;
      return [...parted].map(tile).join("");
    },
  };
}

// The untried letters that divide `words` most evenly, best first, as hints.py picks them.
export function tellingLetters(words, rows) {
  const tried = new Set(rows.flatMap(({ guess }) => [...guess]));
  const holders = new Map();
  for (const word of words) {
    for (const letter of new Set(word)) holders.set(letter, (holders.get(letter) ?? 0) + 1);
  }
  const imbalance = (letter) => Math.abs(2 * holders.get(letter) - words.length);
  return [...holders.keys()]
    .filter((letter) => !tried.has(letter) && holders.get(letter) < words.length)
    .sort((a, b) => imbalance(a) - imbalance(b) || a.codePointAt(0) - b.codePointAt(0))
    .slice(0, Math.min(MOST_LETTERS, [...words[0]].length - 1));
}
