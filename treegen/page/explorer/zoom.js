// The explorer's picture: rings around one position, coloured as in render/diagrams/rings.py.
// Radii are in the units of the picture's viewBox, and angles are in turns, clockwise from the top.

import { LOST, RAMP } from "treegen.render.diagrams.rings";
import { data, root, tallyFor, upper } from "./branches.js";

const [HUB, FIRST_RIM, RIM] = [20, 70, 99];
const [LETTER_WIDTH, TILE, LARGEST_TYPE, SMALLEST_PIXELS] = [0.62, 1, 5.5, 8];
const TURN = 2 * Math.PI;
const palette = new Map();

export function colourOf(turn) {
  if (turn > data.limit) return { fill: LOST, ink: "#000" };
  const steps = RAMP.length - 1;
  const place =
    ((turn - 1) * steps) / Math.max(steps, Math.min(data.limit, root.words.turns.length - 1) - 1);
  const below = Math.min(Math.floor(place), steps - 1);
  const mixed = [1, 3, 5].map((at) => {
    const [light, dark] = [below, below + 1].map((step) =>
      parseInt(RAMP[step].slice(at, at + 2), 16),
    );
    return Math.round(light + (dark - light) * (place - below));
  });
  return { fill: `rgb(${mixed})`, ink: place > 3.25 ? "#fff" : "#000" };
}

// By the mean of the games that are won, in tenths, so that a few paths can draw every slice.
function colourOfGames({ turns }) {
  const won = turns.filter(({ turn, weight }) => weight && turn <= data.limit);
  const mean =
    won.reduce((sum, { turn, weight }) => sum + turn * weight, 0) /
    won.reduce((sum, { weight }) => sum + weight, 0);
  const turn = won.length ? Math.round(mean * 10) / 10 : Infinity;
  if (!palette.has(turn)) palette.set(turn, colourOf(turn));
  return palette.get(turn);
}

// The first ring is deep, to hold its labels. Each later one is shallower than the last.
function slicesAround(hub) {
  const kind = tallyFor(hub);
  const rings = hub[kind].turns.length - 1 - hub.turn;
  const rim = (ring) =>
    ring < 1
      ? HUB
      : ring >= rings
        ? RIM
        : RIM - (RIM - FIRST_RIM) * ((rings - ring) / (rings - 1)) ** 1.8;
  const slices = [];
  const share = (parent, start) => {
    for (const position of parent.children.filter((child) => child[kind].weight)) {
      const [ring, end] = [
        position.turn - hub.turn,
        start + position[kind].weight / hub[kind].weight,
      ];
      slices.push({
        position,
        start,
        end,
        inner: rim(ring - 1),
        outer: rim(ring),
        ...colourOfGames(position[kind]),
      });
      share(position, start);
      start = end;
    }
  };
  share(hub, 0);
  return slices;
}

const rounded = (length) => Math.round(100 * length) / 100;
const point = (radius, angle) =>
  `${rounded(radius * Math.sin(TURN * angle))},${rounded(-radius * Math.cos(TURN * angle))}`;
const isThin = ({ start, end }) => end - start < 0.002;

// Thin slices are thousands, and straight ends draw them faster. One arc cannot draw a whole ring.
function outline(slice) {
  const { inner, outer, start, end } = slice;
  const arc = (radius, sweep, to) => `A${radius},${radius} 0 0 ${sweep} ${point(radius, to)}`;
  const along = (radius, sweep, to) =>
    isThin(slice)
      ? `L${point(radius, to)}`
      : arc(radius, sweep, (start + end) / 2) + arc(radius, sweep, to);
  return `M${point(outer, start)}${along(outer, 1, end)}L${point(inner, end)}${along(inner, 0, start)}Z`;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

const emsOf = (word) =>
  [...word].reduce((sum, letter) => sum + (letter < "\u1100" ? LETTER_WIDTH : 1), 0);

// With their letters, tiles can be read whichever way a label is turned.
function tiles(word, pattern, left, middle) {
  const row = [...word].map((letter, i) => [letter, pattern[i]]);
  if (data.alphabet.right_to_left) row.reverse();
  return row.flatMap(([letter, colour], i) => {
    const [x, side] = [left + (i + 0.5) * TILE, 0.92 * TILE];
    const place = { x: x - side / 2, y: middle - side / 2, width: side, height: side };
    return [
      shape("rect", { class: colour, ...place, rx: colour === "Y" ? side / 2 : 0.1 }),
      shape("text", { class: `tile ${colour}`, x, y: middle + 0.29 }, letter),
    ];
  });
}

// The row and then the word: upright, one over the other, or else in a line along the slice.
function label({ position, start, end, inner, outer, ink }, named, smallest) {
  const [angle, arc, depth] = [(start + end) / 2, TURN * (end - start), 0.94 * (outer - inner)];
  const word = named(position.guess);
  const [width, strip] = [emsOf(word), position.pattern.length * TILE];
  const [middle, rim, length] = [(inner + outer) / 2, inner + depth, strip + 0.3 + width];
  const stacked = Math.min(LARGEST_TYPE, Math.min(depth, arc * middle) / Math.hypot(strip, 2.2));
  // A line ends at the rim, and must fit where the slice is narrowest.
  const inLine = Math.min(LARGEST_TYPE, (0.97 * depth) / length, (arc * rim) / (1 + arc * length));
  if (Math.max(stacked, inLine) < smallest) return [];
  const draw = (transform, [left, row], [x, y]) => [
    shape(
      "g",
      { class: "label", transform },
      ...tiles(named(position.parent.guess), position.pattern, left, row),
      shape("text", { class: "word", x, y, fill: ink }, word),
    ),
  ];
  if (stacked >= Math.max(smallest, 0.7 * inLine))
    return draw(
      `translate(${point(middle, angle)}) scale(${stacked})`,
      [-strip / 2, -0.55],
      [0, 0.95],
    );
  const turned = 360 * angle + (angle < 0.5 ? -90 : 90); // Never upside down.
  return draw(
    `translate(${point(rim - (inLine * length) / 2, angle)}) rotate(${turned}) scale(${inLine})`,
    [-length / 2, 0],
    [(length - width) / 2, 0.35],
  );
}

// `picked` are the positions of a game to pick out. Returns what finds the position under a pointer.
export function drawRings(svg, hub, picked, named) {
  const slices = slicesAround(hub);
  const smallest = (SMALLEST_PIXELS * 200) / svg.clientWidth;
  const outlines = new Map();
  for (const slice of slices)
    outlines.set(slice.fill, (outlines.get(slice.fill) ?? "") + outline(slice));
  const edged = slices.filter((slice) => !isThin(slice));
  const lit = slices.filter(({ position }) => picked.includes(position));
  const { fill, ink } = colourOfGames(hub[tallyFor(hub)]);
  const [word, radius] = [upper(hub.guess), slices.length ? HUB : FIRST_RIM];
  const pointed = shape("path", { class: "lit", fill: "none" });
  svg.replaceChildren(
    shape("circle", { class: "disc", r: RIM + 1 }),
    shape(
      "g",
      { opacity: lit.length ? 0.45 : 1 },
      ...[...outlines].map(([colour, d]) => shape("path", { d, fill: colour })),
      shape("path", { class: "edges", d: edged.map(outline).join("") }),
      ...edged.flatMap((slice) => label(slice, named, smallest)),
    ),
    ...lit.flatMap((slice) => [
      shape("path", { class: "lit", d: outline(slice), fill: slice.fill }),
      ...label(slice, named, smallest),
    ]),
    shape("circle", { r: radius - 0.8, fill }),
    shape(
      "text",
      {
        class: "word",
        y: 0.33,
        fill: ink,
        transform: `scale(${(1.5 * radius) / Math.max(emsOf(word), 2)})`,
      },
      word,
    ),
    pointed,
  );
  return ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const [distance, angle] = [Math.hypot(x, y), (Math.atan2(x, -y) / TURN + 1) % 1];
    const slice = slices.find(
      ({ start, end, inner, outer }) =>
        start <= angle && angle < end && inner <= distance && distance < outer,
    );
    pointed.setAttribute("d", slice ? outline(slice) : "");
    return distance < radius ? hub.parent : slice?.position;
  };
}
