// What the page has told the player of a game: hints, and its review. They are kept as they were
// told, since an update may bring another tree or other past answers.

import { fragmentOf } from "../game/links.js";
import { game, state } from "../game/state.js";
import { store, stored } from "./storage.js";

const MOST_NOTES = 240; // A dozen for each of the earlier games.

/** @type {Record<string, any[]>} Where the browser will not store them. */
const unstored = { localStorage: [], sessionStorage: [] };

// Looking at a link leaves nothing behind once its tab is closed.
const area = () => (state.linked ? "sessionStorage" : "localStorage");

// A note is about the rows so far, so one that is mended or added leaves it behind.
const keyOf = (name) =>
  [name, state.linked ? "" : game().id, game().board, fragmentOf(game())].join(" ");

function notes() {
  const saved = stored("notes", area());
  const isSound = Array.isArray(saved) && saved.every(Array.isArray);
  return new Map(isSound && !unstored[area()].length ? saved : unstored[area()]);
}

export const noteOf = (name) => notes().get(keyOf(name));

export function keepNote(name, value) {
  const entries = [...notes().set(keyOf(name), value)].slice(-MOST_NOTES);
  unstored[area()] = store("notes", entries, area()) ? [] : entries;
}

/** The note, if there is one. Until then it is what `find` gives, once that `isFinal`. */
export function told(name, find, isFinal) {
  const kept = noteOf(name);
  if (kept) return kept;
  const found = find();
  if (isFinal(found)) keepNote(name, found);
  return found;
}

// The player has changed the past answers, and so wants a link's game judged by those.
export function forgetLinkNotes() {
  unstored.sessionStorage = [];
  store("notes", null, "sessionStorage");
}
