// The keyboard on the screen: the game's letters, coloured by what the rows have shown of them.

import { upper } from "../data.js";
import { PLANS } from "../advice/plans.js";
import { byId, element } from "./dom.js";
import { colourName } from "./wording.js";
import { LANGUAGE } from "../say.js";

// A page in one of these languages has its layout, even if the words need only A to Z.
const OWN_LAYOUTS = {
  es: "qwertyuiop asdfghjklñ zxcvbnm",
  pt: "qwertyuiop asdfghjklç zxcvbnm",
  de: "qwertzuiopü asdfghjklöä yxcvbnmß",
  fr: "azertyuiop qsdfghjklm wxcvbn",
};
const LAYOUTS = [
  "qwertyuiop asdfghjkl zxcvbnm",
  OWN_LAYOUTS.es,
  OWN_LAYOUTS.pt, // Catalan too
  "qwertyuiopå asdfghjklöä zxcvbnm", // Swedish and Finnish
  "qwertyuiopå asdfghjklæø zxcvbnm", // Danish and Norwegian
  OWN_LAYOUTS.de,
  "qwertyuıopğü asdfghjklşi zxcvbnmöç", // Turkish
  "йцукенгшщзхъ фывапролджэ ячсмитьбюё", // Russian
  "йцукенгшщзхї фівапролджє ячсмитьбюґ", // Ukrainian
  "ερτυθιοπ ασδφγηξκλ ζχψωβνμ", // Greek
  "קראטוןםפ שדגכעיחלךף זסבהנמצתץ", // Hebrew
  "1234567890 +-*/=", // Nerdle
];
const KEYS_IN_A_ROW = 10;

/** Rows of keys: the language's layout, or one that has every letter or else most. Any others are sorted above it. @param {Set<string>} letters */
export function layoutOf(letters) {
  const outside = (layout) => [...letters].filter((letter) => !layout.includes(letter)).sort();
  const layout =
    OWN_LAYOUTS[LANGUAGE] ??
    LAYOUTS.find((each) => !outside(each).length) ??
    LAYOUTS.find((each) => 2 * outside(each).length < letters.size) ??
    "";
  const others = outside(layout);
  const width = Math.ceil(others.length / Math.ceil(others.length / KEYS_IN_A_ROW));
  const rows = [];
  while (others.length) rows.push(others.splice(0, width));
  const familiar = layout.split(" ").map((row) => [...row].filter((key) => letters.has(key)));
  return [...rows, ...familiar].filter((row) => row.length);
}

// A real keyboard has no need of these, so Tab passes over them.
function key(letter) {
  const button = element("button", { type: "button", tabIndex: -1 }, upper(letter));
  button.dataset.key = letter;
  return button;
}

export function buildKeyboard() {
  const [{ roster, packed }] = PLANS;
  const rows = layoutOf(new Set([...roster.words, ...packed.freeLetters].join("")));
  const lines = rows.map((row) => element("div", {}, ...row.map(key)));
  lines[lines.length - 1].append(byId("erase"));
  byId("keyboard").replaceChildren(...lines);
  byId("keyboard").style.setProperty("--keys", Math.max(...rows.map((row) => row.length)));
}

export function drawKeyboard(rows) {
  const known = new Map();
  for (const colour of "BYG") {
    for (const { guess, pattern } of rows)
      [...guess].forEach((letter, tile) => pattern[tile] === colour && known.set(letter, colour));
  }
  for (const button of byId("keyboard").querySelectorAll("[data-key]")) {
    const colour = known.get(button.dataset.key) ?? "";
    button.dataset.colour = colour;
    button.removeAttribute("aria-label");
    if (colour) button.setAttribute("aria-label", `${button.textContent}, ${colourName(colour)}`);
  }
}
