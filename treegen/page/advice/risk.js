// What to tell a player of the chance of losing, in the words of play/game/risk.py.

import { LARGE_RISKS, LEAST_LARGE_RISK, LEAST_RISK_TOLD } from "treegen.play.game.risk";

export function describeRisk(risk, isExact, forLikelyWords = false) {
  if (risk < LEAST_RISK_TOLD) return "";
  const figure =
    risk < LEAST_LARGE_RISK
      ? oneIn(risk, isExact)
      : LARGE_RISKS.find(([below]) => risk < below)?.[1];
  const chance = figure ? `${isExact ? "about" : "at most"} ${figure}` : "very high";
  return `A win is no longer certain: ${forLikelyWords ? "for a likely word, " : ""}the chance of losing is ${chance}.`;
}

function oneIn(risk, isExact) {
  const odds = Math.floor(1 / risk + 0.5);
  const step = odds > 20 ? 10 ** (`${odds}`.length - 1) : 1;
  return `1 in ${((isExact ? Math.round : Math.floor)(odds / step) * step).toLocaleString("en")}`;
}

// While more than one turn is spare, doubt is usual.
export function warningForBoards(spare, isSafe) {
  if (spare > 1 || isSafe) return "";
  return spare < 0
    ? "More boards are open than guesses are left."
    : "A win is no longer certain: it will take some luck from here.";
}
