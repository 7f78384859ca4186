// Handing a game to someone else, as a grid that gives no word away or as a link.

import { rowsOn } from "../advice/boards.js";
import { byId, element } from "./dom.js";
import { fragmentOf } from "../game/links.js";
import { isWin, restricts } from "../game/rules.js";
import { addressOf } from "../storage/saving.js";
import { settings } from "../storage/settings.js";
import { game, plan, situation } from "../game/state.js";
import { countLeft } from "./summary.js";
import { say, sayCount } from "../say.js";

const SQUARES = { B: "⬛", Y: "🟨", G: "🟩" };
const VIVID_SQUARES = { B: "⬛", Y: "🟦", G: "🟧" };

function grid(rows) {
  const squares = settings.contrast ? VIVID_SQUARES : SQUARES;
  const line = ({ pattern }, turn) => {
    const tiles = [...pattern].map((colour) => squares[colour]).join("");
    if (isWin(pattern)) return tiles;
    return [tiles, sayCount("{count} left", "{count} left", countLeft(rows, turn))].join(" ");
  };
  return rows.map(line).join("\n");
}

function shareText() {
  const { stage, played } = situation();
  const { limit, demands } = plan();
  const heading = `Wordle ${stage === "won" ? played.length : "X"}/${limit}${restricts(demands) ? "*" : ""}`;
  const grids = [...Array(game().boards).keys()].map((board) => grid(rowsOn(board, played)));
  return [
    heading,
    ...grids.map((each, board) =>
      grids.length > 1 ? [say("Board {board}", { board: board + 1 }), each].join("\n") : each,
    ),
  ].join("\n\n");
}

// Says in `note` how it went. Where the clipboard is closed to the page, the text is there to select.
export async function copy(text, note) {
  try {
    await navigator.clipboard.writeText(text);
    note.replaceChildren(say("Copied."));
  } catch {
    const field = element("textarea", { value: text, readOnly: true, rows: 4 });
    note.replaceChildren(element("label", {}, say("Copy it from here:"), field));
    field.select();
  }
}

export async function share() {
  const text = shareText();
  try {
    await navigator.share({ text });
  } catch (error) {
    // Closing the phone's sheet is no failure. Any other error, or no sheet at all, is.
    if (error.name !== "AbortError") await copy(text, byId("sent"));
  }
}

export const copyLink = () => copy(addressOf(fragmentOf(game(), true)), byId("sent"));
