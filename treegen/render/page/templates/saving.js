// The game lives in the address's fragment, as adieu=BYBBB,molds=BGBBB, and with the settings in
// the browser's storage. Both are checked when read, since anyone may have written them.

const STORAGE_KEY = `treegen ${location.pathname.replace(/index\.html$/, "")}`;

const rowsAsText = (rows) => rows.map(({ guess, pattern }) => `${guess}=${pattern}`).join(",");
const isPattern = (text) => /^[GYB]+$/.test(text) && text.length === LENGTH;

// Throws an Error that says what is wrong in a player's words.
function rowsFromText(text) {
  const pieces = text.split(",").map((piece) => piece.trim()).filter(Boolean);
  if (pieces.length > plan().limit) throw new Error(`It has more than ${plan().limit} rows.`);
  return pieces.map((piece) => {
    const [, word, colours] = piece.match(/^(.+)=(.+)$/) ?? [];
    if (!word || !isPattern(colours.toUpperCase())) {
      throw new Error(`${quoted(piece)} is not a word, then =, then ${LENGTH} of G, Y and B.`);
    }
    const problem = wordProblem(lower(word), [], plan());
    if (problem) throw new Error(problem);
    return { guess: lower(word), pattern: colours.toUpperCase() };
  });
}

function openFragment() {
  try {
    const rows = rowsFromText(decodeURIComponent(location.hash.slice(1)));
    if (rowsAsText(rows) !== rowsAsText(game.rows)) replaceGame(rows);
  } catch (error) {
    const cause = error instanceof URIError ? "Part of it is missing." : error.message;
    game.problem = `This link does not hold a game. ${cause}`;
  }
}

function restore() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY));
    for (const [key, value] of Object.entries(saved.settings)) {
      if (typeof value === typeof settings[key]) settings[key] = value;
    }
    if (!plan().places.has(settings.firstWord)) settings.firstWord = "";
    setRows(rowsFromText(saved.rows));
    game.day = saved.day;
    game.previous = rowsFromText(saved.previous);
    if (isPattern(saved.draft.pattern)) game.draft = { ...saved.draft, word: String(saved.draft.word) };
  } catch {
    // A first visit, no storage, or a game saved with other words: start afresh.
  }
}

function save() {
  const { draft, day } = game;
  const rows = rowsAsText(game.rows);
  const saved = { settings, rows, draft, day, previous: rowsAsText(game.previous) };
  const address = new URL(location.href);
  address.hash = rows;
  try {
    if (address.href !== location.href) history.replaceState(null, "", address);
    localStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    // Storage may be switched off. The game goes on, and the address still holds it.
  }
}
