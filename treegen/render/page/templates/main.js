// Starts the page. Until it has, page.html shows a sentence in its place.

import { act, listenToTaps } from "./controls.js";
import { setText } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { followSettings, openLink } from "./moves.js";
import { adviser } from "./plans.js";
import { restore } from "./saving.js";
import { draw } from "./view.js";

const openAddress = () => act(() => location.hash && openLink(location.hash.slice(1)));

// Another tab may have changed something, and a phone may wake the page on another day.
function catchUp() {
  followSettings();
  draw();
}

function start() {
  adviser.whenFree = draw;
  listenToTaps();
  listenToKeys();
  addEventListener("hashchange", openAddress);
  for (const kind of ["storage", "pageshow", "resize", "visibilitychange"]) addEventListener(kind, catchUp);
  addEventListener("error", () => setText("problem", "Something went wrong. Reload the page: your game is saved."));
  restore();
  openAddress();
}

document.body.classList.add("started"); // First, because drawing measures the board.
try {
  start();
} catch (error) {
  document.body.classList.remove("started");
  throw error;
}
