"""Print the seconds that doddle's entropy solver takes for a game. It runs in doddle's own Python.

The arguments are the first word and a JSON list of games, each a list of hidden words.
"""

import json
import sys
import time

from doddle import Doddle

if __name__ == "__main__":
    first, games = sys.argv[1], json.loads(sys.argv[2])
    solver = Doddle(solver_type="entropy", lazy_eval=False)
    solver(answer=games[0], guess=first)  # Its scoring and compiling are not timed.
    start = time.perf_counter()
    for words in games:
        solver(answer=words, guess=first)
    print((time.perf_counter() - start) / len(games))
