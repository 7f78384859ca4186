"""The kept history: the past answers that commands use when nobody names any."""

import datetime
import re
from pathlib import Path

import platformdirs

from treegen.files import read_text

_FRESH_FOR = datetime.timedelta(days=7)


def data_folder() -> Path:
    return Path(platformdirs.user_data_dir("treegen", appauthor=False))


def kept_path() -> str:
    return str(data_folder() / "history.csv")


def staleness(path: str) -> str:
    """A reminder if the history is old. Hints show it too, so it has no word of five letters."""
    latest = max(re.findall(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", read_text(path)), default=None)
    if latest is None or latest >= (datetime.date.today() - _FRESH_FOR).isoformat():
        return ""
    return f"The kept history ends on {latest}, over a week ago. To update it: treegen history"
