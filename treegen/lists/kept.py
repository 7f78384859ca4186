"""The kept history: the past answers that commands use when nobody names any."""

import os

from treegen.lists.wordlists import History

HISTORY_VARIABLE = "TREEGEN_HISTORY"
_FRESH_FOR_DAYS = 7


def data_folder() -> str:
    import platformdirs  # Slow to load, and a lookup in a named tree never needs it.

    return platformdirs.user_data_dir("treegen", appauthor=False)


def kept_path() -> str:
    return os.path.join(data_folder(), "history.csv")


def usual_path() -> str:
    return os.environ.get(HISTORY_VARIABLE) or kept_path()


def staleness(kept: History) -> str:
    """A reminder if the history is old. Hints show it too, so it has no word of five letters."""
    from treegen.lists.days import today  # Not loaded on lookup's quick path.

    if not kept.days or kept.days[-1][0] >= today() - _FRESH_FOR_DAYS:
        return ""
    return "The kept history is over a week old. To update it: treegen history"
