"""When a build must stop."""

import math
import time

from treegen.search.kernels.jit import is_compiling

#: How long past the time limit to wait for a first tree, if the greedy stage found none.
_GRACE_SECONDS = 1.5


class Clock:
    """`patience` is in seconds of processor time, so that a busy machine gives the same tree."""

    def __init__(self, deadline: float = math.inf, patience: float = math.inf) -> None:
        self._deadline, self._patience = deadline, patience
        self._patient_since = time.process_time()
        self.is_limited = min(deadline, patience) < math.inf

    def is_out_of_patience(self) -> bool:
        if is_compiling():
            self._patient_since = time.process_time()
        return time.process_time() - self._patient_since > self._patience

    def is_out_of_time(self, has_tree: bool, held_up_since: float) -> bool:
        """The greedy stage is always waited for, and a moment more for a branch that it fails."""
        if self.is_out_of_patience() and (has_tree or held_up_since < math.inf):
            return True
        last_chance = max(self._deadline, held_up_since) + _GRACE_SECONDS
        return time.monotonic() > (self._deadline if has_tree else last_chance)
