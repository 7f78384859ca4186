// Several boards, as in play/game/advising.py. A row's pattern holds every board's, joined by commas;
// those of a board that was already solved are ignored.

import { NEWER } from "treegen.play.policy.roster";
import { SPARE_TURNS } from "treegen.rules.patterns";
import { Plan } from "./plan.js";
import { warningForBoards } from "./risk.js";
import { isWin } from "../game/rules.js";

export const patternsOf = ({ pattern }) => pattern.split(",");

// One board's rows. Among several, they end at its win.
export function rowsOn(board, rows) {
  const own = rows.map((row) => ({ guess: row.guess, pattern: patternsOf(row)[board] }));
  const win = own.findIndex(({ pattern }) => isWin(pattern));
  return win < 0 || patternsOf(rows[0]).length === 1 ? own : own.slice(0, win + 1);
}

// The boards, of `count`, that the rows leave unsolved.
export const openBoards = (count, rows) =>
  [...Array(count).keys()].filter((board) => !rows.some((row) => isWin(patternsOf(row)[board])));

// `position` and `hint` are still about one board's rows; `stage` and `advice` take the whole game's.
export class BoardsPlan extends Plan {
  constructor(single, count) {
    const { packed, roster, adviser, base } = single;
    super({ ...packed, limit: count + SPARE_TURNS }, roster, adviser, base);
    this.lastResort = NEWER;
    this.count = count;
    this.advised = new Map();
  }

  stuckBoard(rows) {
    return [...Array(this.count).keys()].find(
      (board) => this.position(rowsOn(board, rows)).stage === "stuck",
    );
  }

  stage(rows) {
    if (this.stuckBoard(rows) !== undefined) return "stuck";
    if (!openBoards(this.count, rows).length) return "won";
    return rows.length < this.limit ? "playing" : "lost";
  }

  openingWord(boards) {
    if (this.prefix.length) return this.prefixLeft(boards)[0];
    if (!this.followsOpening(boards[0])) return undefined;
    const word = this.opening[boards[0].length];
    if (this.roster.marks[this.places.get(word)] & NEWER) return undefined;
    const nodes = boards.map((rows) => this.position(rows).node);
    return nodes.some((node) => node === undefined || this.guessAt(node) === word)
      ? word
      : undefined;
  }

  advice(rows) {
    if (this.stage(rows) !== "playing") return null;
    const boards = openBoards(this.count, rows).map((board) => rowsOn(board, rows));
    const spare = this.limit - rows.length - boards.length;
    const word = this.openingWord(boards);
    if (word) return { guess: word, warning: warningForBoards(spare, false) };
    const key = JSON.stringify(boards);
    if (this.advised.has(key)) return this.advised.get(key);
    this.adviser.ask(this, { boards }, ({ guess, is_safe: isSafe }) => {
      this.advised.set(key, { guess, warning: warningForBoards(spare, isSafe) });
    });
    return null;
  }
}
