// What the explorer says, in whole sentences.

import { figure, say, sayCount } from "../say.js";
import { data, lostOf, root, tallyFor } from "./branches.js";

const paragraph = (...sentences) => sentences.filter(Boolean).join(" ");

const rarerOf = ({ answers, words }) => ({
  rarer: words.games - answers.games,
  rarerLost: lostOf(words) - lostOf(answers),
});

export function about() {
  const [{ rarer, rarerLost }, lost] = [rarerOf(root), lostOf(root.answers)];
  return paragraph(
    sayCount(
      "This is a plan for {count} answer, in {mode} mode.",
      "This is a plan for {count} answers, in {mode} mode.",
      root.answers.games,
      { mode: data.mode },
    ),
    lost && sayCount("It loses {count} answer.", "It loses {count} answers.", lost),
    rarerLost &&
      sayCount(
        "It loses {lost} of {count} rarer word.",
        "It loses {lost} of {count} rarer words.",
        rarer,
        { lost: rarerLost },
      ),
    say("Tap a slice or a row to follow it."),
  );
}

export const wordsLeft = ({ answers, words }) =>
  answers.games
    ? sayCount(
        "{count} of the plan’s answers fits.",
        "{count} of the plan’s answers fit.",
        answers.games,
      )
    : sayCount(
        "No answer fits, but {count} rarer word does.",
        "No answer fits, but {count} rarer words do.",
        words.games,
      );

// How long games take, and then, if the answers have weights, what each mean stands for.
function guessesTaken(position) {
  const { games, guesses, weight, weightedGuesses, turns } = position[tallyFor(position)];
  const values = {
    mean: figure(guesses / games, 2),
    weighted: figure(weightedGuesses / weight, 2),
    worst: turns.length - 1,
  };
  if (position.turn > data.limit) return [say("It is too late: the game is lost.")];
  // No win is promised, since a real game may hide a word that the plan does not expect.
  if (values.worst === position.turn) return [];
  const taken = say("The plan takes {mean} guesses on average, and at most {worst}.", values);
  if (!data.isWeighted || !position.answers.weight) return [taken];
  const odds = data.knowsPast
    ? say(
        "That counts each answer once. By the real game’s odds, in which past answers seldom return, the average is {weighted}. Slices and shares follow those odds.",
        values,
      )
    : say(
        "That counts each answer once. If likelier answers come up more often, the average is {weighted}. Slices and shares follow those odds.",
        values,
      );
  return [taken, odds];
}

function rarerWords(position) {
  const { rarer, rarerLost } = rarerOf(position);
  return paragraph(
    rarer &&
      tallyFor(position) === "answers" &&
      sayCount(
        "{count} rarer word fits too, and the figures leave it out.",
        "{count} rarer words fit too, and the figures leave them out.",
        rarer,
      ),
    rarerLost &&
      position.turn <= data.limit &&
      sayCount(
        "The plan loses {count} rarer word.",
        "The plan loses {count} rarer words.",
        rarerLost,
      ),
  );
}

// As paragraphs.
export function figures(position) {
  const [taken, odds] = guessesTaken(position);
  return [paragraph(wordsLeft(position), taken), odds, rarerWords(position)].filter(Boolean);
}
