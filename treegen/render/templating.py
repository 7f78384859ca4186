"""Filling templates. HTML templates escape everything that they are given."""

import re
from pathlib import Path

import jinja2

from treegen.wording import wording_for


def fill(template: Path, language: str = "", /, **values: object) -> str:
    """A template has `say`, `say_count` and `wording`, in the language of the game."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template.parent),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    wording = wording_for(language)
    environment.globals.update(
        markdown=_markdown_text, wording=wording, say=wording.say, say_count=wording.say_count
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.get_template(template.name).render(values)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$#!@]", r"\\\g<0>", text)
