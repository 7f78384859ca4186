"""Filling templates. HTML templates escape everything that they are given."""

import re
from pathlib import Path

import jinja2


def fill(template: Path, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template.parent),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["markdown"] = _markdown_text
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.get_template(template.name).render(values)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$#!@]", r"\\\g<0>", text)
