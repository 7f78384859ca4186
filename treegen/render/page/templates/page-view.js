// The controls. Words reach the page only as text, never as markup.

const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };
const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const KEY_COLOURS = { b: "B", y: "Y", g: "G", 0: "B", 1: "Y", 2: "G", x: "B", ".": "B", "-": "B" };
const WORDS_SHOWN = 60;

const byId = (id) => document.getElementById(id);
const positions = [onTree([], data.tree)];
let played; // The word on the tiles.
let cursor; // The tile that a typed colour goes to.

function paint(tile, colour) {
  tile.className = `tile ${colour}`;
  tile.dataset.colour = colour;
  tile.ariaLabel = `${tile.textContent}, ${COLOUR_NAMES[colour]}`;
}

function makeTiles(tag, word, pattern) {
  return [...upper(word)].map((letter, i) => {
    const tile = document.createElement(tag);
    tile.textContent = letter;
    paint(tile, pattern[i] ?? "B");
    if (tag === "button") tile.onclick = () => paint(tile, NEXT_COLOUR[tile.dataset.colour]);
    else tile.role = "img";
    return tile;
  });
}

function showTurn(word, pattern = "") {
  played = word;
  cursor = 0;
  byId("problem").textContent = "";
  byId("tiles").replaceChildren(...makeTiles("button", word, pattern));
}

function showWords(listId, countId, words, heading) {
  const hidden = words.length - WORDS_SHOWN;
  const listed = upper(words.slice(0, WORDS_SHOWN).join(" "));
  byId(countId).textContent = words.length ? `${words.length.toLocaleString("en")} ${heading}` : "";
  byId(listId).textContent = hidden > WORDS_SHOWN * 4 ? "" : listed + (hidden > 0 ? " …" : "");
}

function showPosition() {
  const position = positions.at(-1);
  const solved = isSolved(position);
  const rows = position.rows.map(({ guess, pattern }) => {
    const row = document.createElement("li");
    row.className = "row";
    row.append(...makeTiles("span", guess, pattern));
    return row;
  });
  byId("history").replaceChildren(...rows);
  const advice = `${position.node ? "Play" : "Off the tree. Try"} ${upper(position.guess)}`;
  byId("advice").textContent = solved ? `Solved in ${rows.length}!` : advice;
  showTurn(position.guess);
  const answers = position.words.filter(isAnswer);
  showWords("answers", "answer-count", answers, answers.length > 1 ? "answers left" : "answer left");
  showWords("others", "other-count", position.words.slice(answers.length), "less likely");
  for (const id of ["turn", "other", "remaining"]) byId(id).hidden = solved;
  byId("next").disabled = solved;
  byId("undo").disabled = byId("restart").disabled = !rows.length;
}

function explainNoFit(rows) {
  const slip = likeliestSlip(rows);
  if (!slip) return "No word fits these colours. Check each row.";
  const word = upper(rows[slip.row].guess);
  const question = `Is tile ${slip.tile + 1} of ${word} ${COLOUR_NAMES[slip.colour]}?`;
  return `No word fits these colours. Check row ${slip.row + 1}. ${question}`;
}

function submitRow() {
  const pattern = [...byId("tiles").children].map((tile) => tile.dataset.colour).join("");
  const row = { guess: played, pattern };
  const next = play(positions.at(-1), row);
  cursor = 0;
  if (!next) {
    byId("problem").textContent = explainNoFit([...positions.at(-1).rows, row]);
    return;
  }
  positions.push(next);
  showPosition();
}

function undo() {
  const { guess, pattern } = positions.pop().rows.at(-1);
  showPosition();
  showTurn(guess, pattern);
}

function restart() {
  positions.length = 1;
  showPosition();
}

function useOtherWord(event) {
  event.preventDefault();
  const word = lower(byId("word").value);
  if (!rank.has(word)) {
    byId("problem").textContent = `“${upper(word)}” is not in the word list.`;
    return;
  }
  byId("word").value = "";
  byId("advice").textContent = `Colour ${upper(word)}`;
  showTurn(word);
  byId("tiles").firstChild.focus();
}

function typeColour(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isShortcut || event.target.matches("#word, select") || isSolved(positions.at(-1))) return;
  const tiles = byId("tiles").children;
  const colour = KEY_COLOURS[event.key.toLowerCase()];
  if (colour && cursor < tiles.length) {
    paint(tiles[cursor++], colour);
    (tiles[cursor] ?? byId("next")).focus();
  } else if (event.key === "Backspace" && cursor > 0) {
    paint(tiles[--cursor], "B");
    tiles[cursor].focus();
  }
}

function applyColours() {
  document.documentElement.style.colorScheme = byId("theme").value;
  document.documentElement.classList.toggle("contrast", byId("contrast").checked);
}

byId("next").onclick = submitRow;
byId("undo").onclick = undo;
byId("restart").onclick = restart;
byId("other").onsubmit = useOtherWord;
byId("theme").onchange = byId("contrast").onchange = applyColours;
document.onkeydown = typeColour;
byId("contrast").checked ||= matchMedia("(prefers-contrast: more)").matches;
applyColours();
showPosition();
