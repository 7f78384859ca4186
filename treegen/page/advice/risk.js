// What to tell a player of the chance of losing, in the words of play/game/risk.py.

import { LARGE_RISKS, LEAST_LARGE_RISK, LEAST_RISK_TOLD } from "treegen.play.game.risk";
import { say } from "../say.js";

export function describeRisk(risk, isExact, forLikelyWords = false) {
  if (risk < LEAST_RISK_TOLD) return "";
  const chance = chanceText(risk, isExact);
  return forLikelyWords
    ? say("A win is no longer certain: for a likely word, the chance of losing is {chance}.", {
        chance,
      })
    : say("A win is no longer certain: the chance of losing is {chance}.", { chance });
}

function chanceText(risk, isExact) {
  const [, losses, games] =
    risk < LEAST_LARGE_RISK
      ? [risk, 1, gamesPerLoss(risk, isExact)]
      : (LARGE_RISKS.find(([below]) => risk < below) ?? []);
  if (!games) return say("very high");
  return isExact
    ? say("about {losses} in {games}", { losses, games })
    : say("at most {losses} in {games}", { losses, games });
}

function gamesPerLoss(risk, isExact) {
  const odds = Math.floor(1 / risk + 0.5);
  const step = odds > 20 ? 10 ** (`${odds}`.length - 1) : 1;
  return (isExact ? Math.round : Math.floor)(odds / step) * step;
}

// While more than one turn is spare, doubt is usual.
export function warningForBoards(spare, isSafe) {
  if (spare > 1 || isSafe) return "";
  return spare < 0
    ? say("More boards are open than guesses are left.")
    : say("A win is no longer certain: it will take some luck from here.");
}
