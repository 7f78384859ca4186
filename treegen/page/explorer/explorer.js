// The explorer: shows the position in the address, and picks out the game of a typed word.

import { last, score } from "../game/rules.js";
import { figure, percent, say, sayCount } from "../say.js";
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
import { about, figures, wordsLeft } from "./texts.js";
import { colourOf, drawRings } from "./zoom.js";

const LENGTH = [...root.guess].length;
const WIN = "G".repeat(LENGTH);
const DOTS = "•".repeat(LENGTH);
const ABOUT_DOTS = say("Dots hide an offensive or avoided word. Tap them to see it.");
const COLOUR_NAMES = { G: say("green"), Y: say("yellow"), B: say("grey") };
// Where the page was scrolled to when each position was left, and the link that had the focus.
const places = new Map();
let here = root;
let positionUnder;

const typed = () => lower(byId("word").value.trim());
const lookedUp = () => ([...typed()].length === LENGTH ? typed() : "");
const typedGame = () => (lookedUp() ? gameOf(lookedUp()) : []);
const address = (position) => addressOf(position, lookedUp());
const named = (word) =>
  isUnprinted(word) && word !== here.guess && word !== typed() ? DOTS : upper(word);
const shareOf = (share) =>
  share < 0.001 ? `<${percent(0.001, 1)}` : percent(share, share < 0.995 ? 1 : 0);
const span = (className, ...children) => element("span", { className }, ...children);

function link(position, ...children) {
  const made = element("a", { href: address(position) }, ...children);
  if (made.textContent.includes(DOTS)) made.append(span("dots", ABOUT_DOTS));
  return element("li", {}, made);
}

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

function spread() {
  const tally = here[tallyFor(here)];
  const longest = Math.max(...tally.turns.filter(Boolean).map(({ weight }) => weight));
  return tally.turns.filter(Boolean).map(({ turn, games, weight }) => {
    const bar = element("i", {
      style: `width: ${(100 * weight) / longest}%; background: ${colourOf(turn).fill}`,
    });
    const outcome =
      turn > data.limit ? say("lost ({turn})", { turn }) : say("won in {turn}", { turn });
    return element(
      "li",
      {},
      span("", outcome),
      span("bar", bar),
      span("count", figure(games)),
      span("share", shareOf(weight / tally.weight)),
    );
  });
}

function nextRows() {
  const kind = tallyFor(here);
  const amount = (games, weight) =>
    games
      ? [span("count", figure(games)), span("share", shareOf(weight / here[kind].weight))]
      : [span("count"), span("share", say("rarer"))];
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
    span("", here.turn > data.limit ? say("too late") : say("won")),
    ...amount(won?.games, won?.weight),
  );
  return here.canWin ? [...rows, element("li", {}, win)] : rows;
}

function outcomeOf(game) {
  if (!typed()) return "";
  if (!lookedUp()) return sayCount("Type {count} letter.", "Type {count} letters.", LENGTH);
  const values = { word: upper(typed()), turn: game.length };
  if (!game.length) return say("{word} is not one of the words that this plan finds.", values);
  return game.length > data.limit
    ? say("{word} is lost: it takes {turn} guesses.", values)
    : say("{word} is won in {turn}.", values);
}

function drawPicture() {
  positionUnder = drawRings(byId("rings"), here, typedGame(), named);
  setText("ring-dots", byId("rings").textContent.includes(DOTS) ? ABOUT_DOTS : "");
}

function draw() {
  const game = typedGame();
  drawPicture();
  setText("outcome", outcomeOf(game));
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
        link(
          parent,
          tiles(parent.guess, pattern),
          span("undo", say("back to guess {turn}", parent)),
        ),
      ),
  );
  byId("ways-back").style.visibility = here.parent ? "" : "hidden";
  byId("out").href = address(here.parent);
  byId("home").href = address(root);
  // The word is isolated, as it may run from right to left.
  const [before, after] = say("Guess {turn}: play {word}", { turn: here.turn, word: "\n" }).split(
    "\n",
  );
  byId("play").replaceChildren(before, element("bdi", {}, upper(here.guess)), after);
  byId("figures").replaceChildren(...figures(here).map((text) => element("p", {}, text)));
  for (const heading of document.querySelectorAll(".columns .count"))
    heading.textContent = tallyFor(here) === "answers" ? say("answers") : say("words");
  byId("spread").replaceChildren(...spread());
  byId("next").replaceChildren(...nextRows());
}

// The browser cannot do this, since it goes back before the list is drawn again.
function returnTo({ top, href }) {
  const links = [...byId("next").querySelectorAll("a")];
  (links.find((each) => each.href === href) ?? byId("play")).focus({ preventScroll: true });
  scrollTo({ top });
}

function arrive() {
  const { position, isWhole, word } = follow(location.hash);
  const [left, focused] = [here, document.activeElement];
  // Entries of the history are marked, to tell the browser's Back and Forward from a new visit.
  const isReturn = history.state || pathTo(left.parent).includes(position);
  history.replaceState(true, "");
  if (position !== left) places.set(left, { top: scrollY, href: focused?.["href"] });
  here = position;
  if (word !== lookedUp()) byId("word").value = word;
  setText(
    "problem",
    isWhole
      ? ""
      : say("Row {turn} of this link is not in the plan, so this is the position before it.", here),
  );
  draw();
  if (here === left) return;
  if (isReturn && places.has(here) && focused !== byId("word")) returnTo(places.get(here));
  // The keyboard would lose its place with a link that is gone.
  else if (!focused?.isConnected) byId("play").focus();
  else if (!here.parent && byId("ways-back").contains(focused))
    byId("play").focus({ preventScroll: true });
  const scale = here.turn > left.turn ? 0.8 : 1.1;
  if (!matchMedia("(prefers-reduced-motion)").matches)
    byId("rings").animate({ transform: [`scale(${scale})`, "none"], opacity: [0.4, 1] }, 160);
}

byId("rings").addEventListener("click", (tap) => {
  const position = positionUnder(tap);
  if (position) location.hash = address(position);
});
byId("rings").addEventListener("mousemove", (move) => {
  const position = positionUnder(move);
  byId("rings").style.cursor = position ? "pointer" : "";
  byId("picture").title = position
    ? `${say("Guess {turn}: play {word}", { turn: position.turn, word: named(position.guess) })}\n${wordsLeft(position)}`
    : "";
});
byId("rings").addEventListener("mouseleave", (move) => positionUnder(move));
byId("word").addEventListener("input", () => {
  const game = typedGame();
  // Zoom out until the game is in the picture.
  if (game.length && !game.includes(here))
    location.hash = address(last(pathTo(here).filter((each) => game.includes(each))));
  else if (lookedUp() !== follow(location.hash).word) location.replace(address(here));
  draw();
});
byId("by-colours").addEventListener("change", draw);
addEventListener("resize", drawPicture);
addEventListener("hashchange", arrive);
history.scrollRestoration = "manual";
setText("about", about());
arrive();
