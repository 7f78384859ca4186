"""The kept history: the past answers that commands use when nobody names any."""

import datetime
import os
import re

import platformdirs

from treegen.files import read_text

_FRESH_FOR = datetime.timedelta(days=7)


def kept_path() -> str:
    return os.path.join(platformdirs.user_data_dir("treegen", appauthor=False), "history.csv")


def staleness(path: str) -> str:
    """A reminder if the history is old. Hints show it too, so it has no word of five letters."""
    latest = max(re.findall(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", read_text(path)), default=None)
    if latest is None or latest >= (datetime.date.today() - _FRESH_FOR).isoformat():
        return ""
    return f"The kept history ends on {latest}, over a week ago. To update it: treegen history"
