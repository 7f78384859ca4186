"""Brings the gettext catalogues in step with the messages in the source.

python docs/catalogues.py       # every language that has a catalogue
python docs/catalogues.py nl    # start one for Dutch
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "treegen"
FOLDER = SOURCE / "locales"
_TEMPLATES = [(f"**.{kind}", "jinja2.ext:babel_extract") for kind in ("html", "txt", "md")]
_KINDS = [("cli/**", "ignore"), ("**.py", "python"), ("**.js", "javascript"), *_TEMPLATES]
_KEYWORDS = {"say": (1,), "translatable": (1,), "say_count": (1, 2), "sayCount": (1, 2)}
_OPTIONS = {"**.js": {"parse_template_string": True}, "**.html": {"silent": "false"}}


def messages() -> dict[str | tuple[str, ...], bool]:
    """Each message, and whether a script says it."""
    found: dict[str | tuple[str, ...], bool] = {}
    for path, _, message, *_ in extract_from_dir(SOURCE, _KINDS, _OPTIONS, _KEYWORDS):
        found[message] = found.get(message, False) or path.endswith(".js")
    return found


def read(language: str) -> Catalog:
    if not (path := FOLDER / f"{language}.po").exists():
        return Catalog(language)
    with path.open("rb") as file:
        return read_po(file)


def update(language: str) -> None:
    """A message that is no longer in the source is dropped."""
    old = read(language)
    new = Catalog(language, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message, is_in_script in messages().items():
        known = old.get(message)
        text = known.string if known and known.id == message else None
        new.add(message, text, auto_comments=["script"] * is_in_script)
    with (FOLDER / f"{language}.po").open("wb") as file:
        write_po(file, new, width=0, sort_output=True)


if __name__ == "__main__":
    for code in sys.argv[1:] or sorted(path.stem for path in FOLDER.glob("*.po")):
        update(code)
