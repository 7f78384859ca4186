// Starts the page. Until it has, page.html shows a sentence in its place.

import { act, listenToTaps, refresh } from "./views/controls.js";
import { setText } from "./views/dom.js";
import { listenToKeys } from "./views/keys.js";
import { followCalendar, followSettings, openLink, pinShownWord, playOn } from "./game/moves.js";
import { readPastAnswers } from "./storage/past/past-answers.js";
import { listenToPastPanel } from "./views/past-panel.js";
import { adviser } from "./advice/plans.js";
import { followOtherTabs, isAddressOnlyCopy, restore, saveForThisTab } from "./storage/saving.js";
import { state } from "./game/state.js";
import { draw } from "./views/view.js";
import { say } from "./say.js";

function openAddress(address) {
  openLink(new URL(address).hash.slice(1));
  if (isAddressOnlyCopy()) playOn();
  followOtherTabs(); // Only now, since the address was written for this tab's copy of the game.
  refresh();
}

// Another tab may have changed something, and a phone may wake the page on another day.
function catchUp() {
  const before = state.timeline;
  followOtherTabs();
  followSettings();
  readPastAnswers();
  followCalendar();
  pinShownWord();
  if (state.timeline !== before) saveForThisTab();
  draw();
}

function start() {
  adviser.whenFree = refresh;
  listenToTaps();
  listenToKeys();
  listenToPastPanel(act);
  readPastAnswers();
  // Not `location`, which a save may have written over before the event arrives.
  addEventListener("hashchange", ({ newURL }) => openAddress(newURL));
  addEventListener("resize", draw);
  for (const kind of ["storage", "pageshow", "visibilitychange"]) addEventListener(kind, catchUp);
  addEventListener("error", () =>
    setText("problem", say("Something went wrong. Reload the page: your game is saved.")),
  );
  restore();
  openAddress(location.href);
}

document.body.classList.add("started"); // First, because drawing measures the board.
try {
  start();
} catch (error) {
  document.body.classList.remove("started");
  throw error;
}
