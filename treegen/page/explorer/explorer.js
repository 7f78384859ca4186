// The explorer: shows the position in the address, and picks out the game of a typed word.

import { COLOUR_NAMES } from "treegen.rules.patterns";
import { last, score } from "../game/rules.js";
import { byId, element, setText } from "../views/dom.js";
import {
  addressOf,
  data,
  follow,
  gameOf,
  isUnprinted,
  lower,
  pathTo,
  root,
  tallyFor,
  upper,
} from "./branches.js";
import { colourOf, drawRings } from "./zoom.js";

const LENGTH = [...root.guess].length;
const WIN = "G".repeat(LENGTH);
let here = root;
let positionUnder;

const typed = () => lower(byId("word").value.trim());
const typedGame = () => ([...typed()].length === LENGTH ? gameOf(typed()) : []);
const named = (word) =>
  isUnprinted(word) && word !== here.guess && word !== typed() ? "•".repeat(LENGTH) : upper(word);
const inDigits = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${inDigits(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) =>
  share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(share < 0.995 ? 1 : 0)}%`;
const span = (className, ...children) => element("span", { className }, ...children);
const link = (position, ...children) =>
  element("li", {}, element("a", { href: addressOf(position) }, ...children));
const wordsLeft = ({ answers, words }) =>
  answers.games ? counted(answers.games, "answer") : counted(words.games, "rarer word");

function tiles(word, pattern) {
  const row = span(
    "tiles",
    ...[...named(word)].map((letter, i) => element("i", { className: pattern[i] }, letter)),
  );
  row.setAttribute("role", "img");
  row.setAttribute(
    "aria-label",
    `${named(word)}: ${[...pattern].map((colour) => COLOUR_NAMES[colour]).join(" ")}`,
  );
  return row;
}

function figures() {
  const { games, guesses, weight, weightedGuesses, turns } = here[tallyFor(here)];
  const rarer = here.answers.games && here.words.games - here.answers.games;
  const left = `${wordsLeft(here)} left${rarer ? ` (and ${counted(rarer, "rarer word")}, not counted here)` : ""}.`;
  if (here.turn > data.limit) return `${left} It is too late: the game is lost.`;
  if (turns.length - 1 === here.turn) return `${left} This guess wins.`;
  const weighted =
    data.isWeighted && here.answers.weight
      ? ` (${(weightedGuesses / weight).toFixed(2)} if likelier answers count more)`
      : "";
  return `${left} Games take ${(guesses / games).toFixed(2)} guesses on average${weighted}, and at most ${turns.length - 1}.`;
}

function spread() {
  const tally = here[tallyFor(here)];
  const longest = Math.max(...tally.turns.filter(Boolean).map(({ weight }) => weight));
  return tally.turns.filter(Boolean).map(({ turn, games, weight }) => {
    const bar = element("i", {
      style: `width: ${(100 * weight) / longest}%; background: ${colourOf(turn).fill}`,
    });
    const outcome = turn > data.limit ? `lost (${turn})` : `won in ${turn}`;
    return element(
      "li",
      {},
      span("", outcome),
      span("bar", bar),
      span("count", inDigits(games)),
      span("share", percent(weight / tally.weight)),
    );
  });
}

function nextRows() {
  const kind = tallyFor(here);
  const amount = (games, weight) =>
    games
      ? [span("count", inDigits(games)), span("share", percent(weight / here[kind].weight))]
      : [span("count"), span("share", "rarer")];
  const order = ({ pattern }) => pattern.replace(/G/g, "Z");
  const children = byId("by-colours").checked
    ? [...here.children].sort((a, b) => (order(a) < order(b) ? -1 : 1))
    : here.children;
  const rows = children.map((child) =>
    link(
      child,
      tiles(here.guess, child.pattern),
      element("b", {}, named(child.guess)),
      ...amount(child[kind].games, child[kind].weight),
    ),
  );
  const won = here[kind].turns[here.turn];
  const win = element(
    "div",
    {},
    tiles(here.guess, WIN),
    span("", here.turn > data.limit ? "too late" : "won"),
    ...amount(won?.games, won?.weight),
  );
  return here.canWin ? [...rows, element("li", {}, win)] : rows;
}

function outcomeOf(word, game) {
  if (!word) return "";
  if (!game.length) return `Type ${counted(LENGTH, "letter")}.`;
  const { guess, canWin, turn } = last(game);
  if (guess !== word || !canWin)
    return `${upper(word)} is not one of this tree’s answers. Its game leaves the tree at guess ${turn}.`;
  return turn > data.limit
    ? `${upper(word)} is lost: it takes ${turn} guesses.`
    : `${upper(word)} is won in ${turn}.`;
}

function drawPicture() {
  positionUnder = drawRings(byId("rings"), here, typedGame(), named);
}

function draw() {
  const game = typedGame();
  drawPicture();
  setText("outcome", outcomeOf(typed(), game));
  byId("game").replaceChildren(
    ...game.map((position) =>
      link(position, tiles(position.guess, score(position.guess, typed()))),
    ),
  );
  byId("game").children[game.indexOf(here)]?.firstChild.setAttribute("aria-current", "step");
  byId("played").replaceChildren(
    ...pathTo(here)
      .slice(1)
      .map(({ parent, pattern }) =>
        link(parent, tiles(parent.guess, pattern), span("undo", `back to guess ${parent.turn}`)),
      ),
  );
  byId("ways-back").style.visibility = here.parent ? "" : "hidden";
  byId("out").href = addressOf(here.parent);
  byId("play").replaceChildren(`Guess ${here.turn}: play `, element("bdi", {}, upper(here.guess)));
  setText("figures", figures());
  byId("spread").replaceChildren(...spread());
  byId("next").replaceChildren(...nextRows());
}

function arrive() {
  const { position, isWhole } = follow(location.hash);
  const focused = document.activeElement;
  const scale = position.turn > here.turn ? 0.8 : 1.1;
  here = position;
  setText(
    "problem",
    isWhole
      ? ""
      : `Row ${here.turn} of this link is not a branch of the tree, so this is the position before it.`,
  );
  draw();
  // The keyboard would lose its place with a link that is gone.
  if (!focused?.isConnected) byId("play").focus();
  else if (!here.parent && byId("ways-back").contains(focused))
    byId("play").focus({ preventScroll: true });
  if (!matchMedia("(prefers-reduced-motion)").matches)
    byId("rings").animate({ transform: [`scale(${scale})`, "none"], opacity: [0.4, 1] }, 160);
}

byId("rings").addEventListener("click", (tap) => {
  const position = positionUnder(tap);
  if (position) location.hash = addressOf(position);
});
byId("rings").addEventListener("mousemove", (move) => {
  const position = positionUnder(move);
  byId("rings").style.cursor = position ? "pointer" : "";
  byId("picture").title = position
    ? `Guess ${position.turn}: ${named(position.guess)}, with ${wordsLeft(position)} left`
    : "";
});
byId("rings").addEventListener("mouseleave", (move) => positionUnder(move));
byId("word").addEventListener("input", () => {
  const game = typedGame();
  // Zoom out until the game is in the picture.
  if (game.length && !game.includes(here))
    location.hash = addressOf(last(pathTo(here).filter((each) => game.includes(each))));
  else draw();
});
byId("by-colours").addEventListener("change", draw);
addEventListener("resize", drawPicture);
addEventListener("hashchange", arrive);
arrive();
