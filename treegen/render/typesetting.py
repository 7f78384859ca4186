"""Running typst, with its own fonts alone, so that every machine prints the same."""

import re
from pathlib import Path

import orjson
import typst

from treegen.errors import InputError, quoted

_GLYPHS = Path(__file__).with_name("glyphs.typ")


def typeset(template: Path, data: object, remedy: str, png_ppi: float | None = None) -> bytes:
    """Compile a template to a PDF, or its one page to a PNG. `remedy` is for a missing letter.

    The data goes in as JSON, not code, and its named tuples as dictionaries.
    """
    _check_printable(_as_json(data), remedy)
    compiler = _compiler(template, data)
    result = compiler.compile(format="png", ppi=png_ppi) if png_ppi else compiler.compile()
    assert isinstance(result, bytes), "a PNG is asked only of one page"
    return result


def _check_printable(text: str, remedy: str) -> None:
    """Refuse letters that would print as boxes. typst reports them only for archival PDFs."""
    if text.isascii():
        return
    try:
        _compiler(_GLYPHS, sorted(set(text))).compile(pdf_standards=["a-2b"])
    except typst.TypstError as error:
        letter = re.search(r'"(.+?)"', str(error))
        what = quoted(letter[1]) if letter else "some of these letters"
        raise InputError(f"The built-in fonts cannot print {what}. {remedy}") from None


def _as_json(data: object) -> str:
    return orjson.dumps(data, default=lambda named: named._asdict()).decode()


def _compiler(template: Path, data: object) -> typst.Compiler:
    inputs = {"data": _as_json(data)}
    return typst.Compiler(str(template), ignore_system_fonts=True, sys_inputs=inputs)
