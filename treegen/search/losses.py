"""Running past the limit for as few words as a narrow search can find."""

import numpy as np

from treegen.lists.wordlists import OBSCURE
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, Array
from treegen.search.lexicon import Position
from treegen.search.onestep import EvenSplit, OneStep, most_familiar
from treegen.search.plan import Plan, Solver, join

#: Lost answers are counted in this unit and lost obscure words in ones, so answers come first.
_ANSWER = 1 << 20


class FewestLosses:
    """Uses `solver` where that wins every game. Elsewhere, `narrow` plans the parts that can."""

    def __init__(self, engine: Engine, solver: Solver, narrow: Solver, width: int) -> None:
        self._engine = engine
        self._lexicon = engine.lexicon
        self._solver = solver
        self._narrow = narrow
        self._width = width
        self._past_the_limit = OneStep(engine.lexicon, EvenSplit(engine), allow_losses=True)
        lexicon = engine.lexicon
        #: The words numbered below this are answers or preferred, and so worse to lose.
        self._valued = lexicon.answer_count
        if lexicon.lists.prefer:
            familiar = lexicon.tiers[lexicon.answer_count : lexicon.target_count] < OBSCURE
            self._valued += int(np.count_nonzero(familiar))
        self._choices: dict[object, tuple[int, int]] = {}

    def is_exhaustive(self, position: Position) -> bool:
        return False

    def solve(self, position: Position) -> Plan:
        return self._solver.solve(position) or self._losing_plan(position)

    def _losing_plan(self, position: Position) -> Plan:
        if position.turns <= 1:
            return self._past_the_limit.grow(position)
        guess = self._choose(self._wide_enough(position))[1]
        children = {
            pattern: self._narrow.solve(child) or self._losing_plan(child)
            for pattern, child in self._lexicon.play(position, guess).items()
        }
        return join(self._lexicon, position, guess, children)

    def losses(self, position: Position) -> int:
        """The fewest losses found, with each word counted by how bad it is to lose."""
        if len(position.words) <= position.turns:
            return 0
        if position.turns <= 1:
            return self._weight(position.words[position.turns :])
        return self._choose(position)[0]

    def _weight(self, words: Array) -> int:
        answers = int(np.count_nonzero(words < self._lexicon.answer_count))
        preferred = int(np.count_nonzero(words < self._valued)) - answers
        others = len(words) - answers - preferred
        return answers * _ANSWER + preferred * self._engine.tuning.preferred_loss + others

    def _wide_enough(self, position: Position) -> Position:
        """The position in the first vocabulary that saves its answers, which matter most."""
        answers, count = self._lexicon.answers_only(position), len(self._lexicon.vocabularies)
        for number in range(count if count > 1 and len(answers.words) else 0):
            wider = answers._replace(vocabulary=number)
            if self._engine.best_guess(wider, EXHAUSTIVE):
                return position._replace(vocabulary=number)
        return position

    def _choose(self, position: Position) -> tuple[int, int]:
        """The fewest losses found, and the guess that gives them."""
        if (key := position.key) not in self._choices:
            finishing = self._engine.finishing_guess(position, self._width)
            self._choices[key] = self._search(position) if finishing is None else (0, finishing)
        return self._choices[key]

    def _search(self, position: Position) -> tuple[int, int]:
        fewest, best = self._weight(position.words) + 1, int(position.words[0])
        for guess in self._candidates(position):
            losses = 0
            buckets = self._lexicon.play(position, guess).values()
            for child in sorted(buckets, key=lambda child: -len(child.words)):
                if (losses := losses + self.losses(child)) >= fewest:
                    break
            else:
                fewest, best = losses, guess
            if fewest == 0:
                break
        return fewest, best

    def _candidates(self, position: Position) -> list[int]:
        """The guesses that make the most buckets of the answers, and then of all the words."""
        lexicon, engine = self._lexicon, self._engine
        answers = lexicon.answers(position)
        has_cover = 0 < len(answers) < len(position.words)
        counts = engine.bucket_counts(position.words) * lexicon.allowed_mask(position)
        guesses = np.flatnonzero(counts > 1)
        scores = counts + (engine.bucket_counts(answers) * _ANSWER if has_cover else 0)
        valued = position.words[position.words < self._valued]
        if len(answers) < len(valued) < len(position.words):
            scores += engine.bucket_counts(valued) * (engine.tuning.preferred_loss - 1)
        if position.turns == 2:  # Each bucket saves one word, so the most buckets is exactly best.
            best = guesses[scores[guesses] == scores[guesses].max()]
            return [most_familiar(lexicon, position, best)]
        count = max(2, self._width >> 2 * (position.turns - 2))
        count = len(guesses) if len(counts) <= engine.tuning.losing_exhaustive_guesses else count
        chosen = guesses[np.argsort(-scores[guesses], kind="stable")[:count]].tolist()
        if not has_cover:
            return list(chosen)
        # The answers' own best guess saves them all, if anything does.
        saviour = engine.best_guess(lexicon.answers_only(position), EXHAUSTIVE)
        for_cover = guesses[np.argsort(-counts[guesses], kind="stable")[:count]].tolist()
        return list(dict.fromkeys([*(saviour[1:] if saviour else ()), *chosen, *for_cover]))
