// What the player has chosen. Every tab shares it, so each is stored alone, and only when it changes.

import { isBoardCount, isAccepted } from "../advice/plans.js";
import { store, stored } from "./storage.js";
import { data } from "../data.js";

export const settings = {
  // These four are for new games. A game holds its own.
  boards: 1,
  hard: false,
  ignoresPast: data.ignoresPast,
  firstWord: "", // Empty for the suggested one.
  hintsOnly: false,
  contrast: matchMedia("(prefers-contrast: more)").matches,
  theme: "auto",
};

const CHECKS = {
  boards: isBoardCount,
  firstWord: (word) => !word || isAccepted(word),
  theme: (theme) => ["auto", "light", "dark"].includes(theme),
};

const isValid = (name, value) =>
  typeof value === typeof settings[name] && (CHECKS[name]?.(value) ?? true);

const chosen = new Set(); // For a browser that stores nothing.

export const isChosen = (name) => chosen.has(name) || stored(name) !== null;

export function choose(name, value) {
  if (!isValid(name, value)) return;
  chosen.add(name);
  settings[name] = value;
  store(name, value);
}

export function readSettings() {
  for (const name of Object.keys(settings)) {
    const value = stored(name);
    if (isValid(name, value)) settings[name] = value;
  }
}
