// The ladder of clues. This follows play/game/clues.py, and must give the same; the reasons are there.

const copies = (letter, letters) => [...letters].filter((each) => each === letter).length;
const mostShared = (clues) =>
  clues.reduce((best, clue) => (clue.holders > (best?.holders ?? 0) ? clue : best), null);

// Each is { letter, copy, tile, holders }, and true of `word`, which is one of `words`.
export function cluesTo(word, words, rows) {
  const spelt = [word, ...words.filter((each) => each !== word)].map((each) => [...each]);
  const letter = mostShared(newLetters(spelt, rows));
  const places = newPlaces(spelt, rows);
  const place =
    mostShared(places.filter((each) => each.letter === letter?.letter)) ?? mostShared(places);
  return [letter, place].filter(Boolean);
}

function newLetters(words, rows) {
  const shown = rows.map(({ guess, pattern }) => [...guess].filter((_, i) => pattern[i] !== "B"));
  const clues = words[0].map((letter) => {
    const copy = 1 + Math.max(0, ...shown.map((letters) => copies(letter, letters)));
    return {
      letter,
      copy,
      tile: null,
      holders: words.filter((word) => copies(letter, word) >= copy).length,
    };
  });
  return clues.filter(({ letter, copy }) => copy <= copies(letter, words[0]));
}

function newPlaces(words, rows) {
  const [word] = words;
  const open = [...word.keys()].filter((tile) =>
    rows.every(({ pattern }) => pattern[tile] !== "G"),
  );
  const couldBeElsewhere = (letter) =>
    open.some(
      (tile) => word[tile] !== letter && rows.every(({ guess }) => [...guess][tile] !== letter),
    );
  return open
    .filter((tile) => couldBeElsewhere(word[tile]))
    .map((tile) => ({
      letter: word[tile],
      copy: 1,
      tile,
      holders: words.filter((each) => each[tile] === word[tile]).length,
    }));
}
