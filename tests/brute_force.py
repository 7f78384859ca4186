"""The least cost by trying every guess everywhere, with no bounds and nothing from the search."""

from collections import defaultdict
from functools import cache, partial

from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, score

score = cache(score)


def least_cost(lists, options):
    """The least (total over the answers, total over the rest), or None if there is no tree."""
    return solver(lists, options)(options.prefix)


def keeps_avoid_rule(lists, words, guess):
    def likelihood(word):
        return lists.weight_of.get(word, -1)

    as_likely = {word for word in words if likelihood(word) >= likelihood(guess)}
    return guess not in lists.avoided or (guess in words and as_likely <= lists.avoided)


def keeps_both_rules(lists, words, guess):
    answers = words & lists.answer_set
    is_preferred = not lists.prefer or guess in lists.prefer.words or guess in answers
    return (is_preferred or not answers) and keeps_avoid_rule(lists, words, guess)


def solver(lists, options, rule=lambda lists, words, guess: True):
    """`least_cost` for any prefix, among the guesses that `rule` allows after it."""
    answers = lists.answer_set

    def cost_of_a_turn(words):
        return sum(lists.weight_of.get(word, 0) for word in words), len(words - answers)

    @cache
    def still_legal(legal, row):
        return frozenset(word for word in legal if is_legal(word, [row], options.mode))

    def play(words, turns, legal, guess, then):
        if turns == 0:
            return None
        buckets = defaultdict(set)
        for word in words - {guess}:
            buckets[score(guess, word)].add(word)
        total, rest = cost_of_a_turn(words)
        for pattern, bucket in buckets.items():
            cost = then(frozenset(bucket), turns - 1, still_legal(legal, Row(guess, pattern)))
            if cost is None:
                return None
            total, rest = total + cost[0], rest + cost[1]
        return total, rest

    @cache
    def free(words, turns, legal):
        if len(words) == 1 and turns:
            return cost_of_a_turn(words)
        costs = (
            play(words, turns, legal, guess, free) for guess in legal if rule(lists, words, guess)
        )
        return min(filter(None, costs), default=None)

    def follow(prefix, words, turns, legal):
        depth = options.max_guesses - turns
        left = depth and options.leave_at and len(words & answers) <= options.leave_at
        if depth >= len(prefix) or left or prefix[depth] not in legal:
            return free(words, turns, legal)
        kept = play(words, turns, legal, prefix[depth], partial(follow, prefix))
        return kept or (free(words, turns, legal) if depth and options.repair else None)

    return lambda prefix: follow(prefix, lists.targets, options.max_guesses, lists.playable)


def cheapest(lists, options, rule=lambda lists, words, guess: True):
    """The least `whole_cost` for the options' prefix, or None; it knows aims and losses too."""
    limit, aim = options.max_guesses, options.aim or options.max_guesses

    @cache
    def still_legal(legal, row):
        return frozenset(word for word in legal if is_legal(word, [row], options.mode))

    def play(words, turn, legal, guess, then):
        if turn > limit and not options.allow_losses:
            return None
        buckets = defaultdict(set)
        for word in words - {guess}:
            buckets[score(guess, word)].add(word)
        costs = [cost_of_a_win(lists, limit, aim, guess, turn)] if guess in words else []
        for pattern, bucket in buckets.items():
            costs.append(then(frozenset(bucket), turn + 1, still_legal(legal, Row(guess, pattern))))
            if costs[-1] is None:
                return None
        return tuple(map(sum, zip(*costs, strict=True)))

    @cache
    def free(words, turn, legal):
        useful = (g for g in legal if g in words or len({score(g, word) for word in words}) > 1)
        costs = (play(words, turn, legal, g, free) for g in useful if rule(lists, words, g))
        return min(filter(None, costs), default=None)

    def follow(words, turn, legal):
        prefix, is_first = options.prefix, turn == 1
        left = options.leave_at and len(words & lists.answer_set) <= options.leave_at
        if turn > len(prefix) or (left and not is_first) or prefix[turn - 1] not in legal:
            return free(words, turn, legal)
        kept = play(words, turn, legal, prefix[turn - 1], follow)
        if is_first or not options.repair or (kept and not any(kept[:3])):
            return kept
        other = free(words, turn, legal)
        return other if other and (not kept or other[0:3:2] < kept[0:3:2]) else kept

    return follow(lists.targets, 1, lists.playable)


def cost_of_a_win(lists, limit, aim, word, turn):
    """Lost answers, their weight, lost cover words, late weight, and the total."""
    weight, is_answer, is_lost = (
        lists.weight_of.get(word, 0),
        word in lists.answer_set,
        turn > limit,
    )
    losses = is_lost and is_answer, is_lost * weight, is_lost and not is_answer
    return *losses, weight * (turn > aim), weight * turn


def whole_cost(tree):
    limit, aim = tree.options.max_guesses, tree.options.aim or tree.options.max_guesses
    costs = [
        cost_of_a_win(tree.lists, limit, aim, w, len(game)) for w, game in tree.games().items()
    ]
    return tuple(map(sum, zip(*costs, strict=True)))
