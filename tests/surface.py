"""What programs can rely on in the treegen that is on the path, one subject to a line.

To pin a release, run this with that release first on the path:

    PYTHONPATH=RELEASE python tests/surface.py > tests/fixtures/surface-VERSION.txt
"""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

import treegen
import treegen.cli

JSON_COMMANDS = {
    "lookup": "BBBBB",
    "stats": "safe",
    "openers score": "crane --answers WORDS",
    "openers search": "--words 1 --seconds 0.1 --answers WORDS",
    "openers disjoint": "--words 1 --letters crane --answers WORDS",
    "openers rank": "crane --answers WORDS",
}


def spell_default(value):
    """A record is spelled by what differs from its own defaults, since it may gain fields."""
    if dataclasses.is_dataclass(value):
        defaults = {field.name: field.default for field in dataclasses.fields(value)}
    elif hasattr(value, "_field_defaults"):
        defaults = {name: value._field_defaults.get(name) for name in value._fields}
    else:
        return value.__name__ if callable(value) else repr(value).replace(" ", "")
    changed = [name for name, default in defaults.items() if getattr(value, name) != default]
    given = ",".join(f"{name}={spell_default(getattr(value, name))}" for name in changed)
    return f"{type(value).__name__}({given})"


def parameters(function):
    """As in a `def`, with no annotations: ["tree", "rows=()", "*", "jobs=None"]."""
    spelled = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in spelled:
            spelled.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        slash = "/" * (each.kind is each.POSITIONAL_ONLY)
        default = "" if each.default is each.empty else f"={spell_default(each.default)}"
        spelled.append(stars + each.name + slash + default)
    return spelled


def class_surface(name, kind):
    if issubclass(kind, BaseException):
        yield f"bases {name}", [base.__name__ for base in kind.__mro__[1:-1]]
        if inspect.isfunction(kind.__init__):
            yield f"call {name}", parameters(kind)
            yield f"attributes {name}", list(vars(kind("")))
        return
    if issubclass(kind, tuple):
        yield f"tuple {name}", list(kind._fields)
    yield f"call {name}", parameters(kind)
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    public = [each for each in dir(kind) if not each.startswith("_") and not hasattr(tuple, each)]
    methods = [each for each in public if callable(getattr(kind, each))]
    yield f"attributes {name}", sorted({*fields, *public} - {*methods})
    for method in methods:
        yield f"call {name}.{method}", parameters(getattr(kind, method))


def python_surface():
    yield "names treegen", list(treegen.__all__)
    yield "names of bundled trees", treegen.bundled_trees()
    tree = treegen.load("tears")
    # A tree hands these out, though their classes have no public name.
    handed_out = {
        "Tree.exceptions[0]": type(tree.exceptions[0]),
        "Lists.answers": type(tree.lists.answers),
    }
    for name, value in ({n: getattr(treegen, n) for n in treegen.__all__} | handed_out).items():
        if inspect.isclass(value):
            yield from class_surface(name, value)
        else:
            yield f"call {name}", parameters(value)


def command_surface(command=treegen.cli.treegen, path="treegen"):
    """Arguments go by position, as #1. `=` takes a value, and `...` may be repeated."""
    accepted, required, position = [], [], 0
    for each in command.params:
        if isinstance(each, click.Argument):
            position += 1
            names = [f"#{position}"]
        else:
            names = [flag + "=" * (not each.is_flag) for flag in each.opts + each.secondary_opts]
        accepted += names
        accepted += [names[-1] + choice for choice in getattr(each.type, "choices", ())]
        accepted += [names[-1] + "..."] * (each.multiple or each.nargs == -1)
        required += names[-1:] * each.required
    yield f"accepts {path}", accepted
    yield f"requires {path}", required
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from command_surface(command.get_command(None, name), f"{path} {name}")


def keys(value, path=""):
    """The path of every key, as in `cover.worst`, or `[].word` for a list of objects."""
    if isinstance(value, list) and value:
        yield from keys(value[0], f"{path}[].")
    elif isinstance(value, dict):
        for key in filter(str.isidentifier, value):  # A histogram's keys are data.
            yield path + key
            yield from keys(value[key], path + key + "." * isinstance(value[key], dict))


def json_surface():
    with tempfile.TemporaryDirectory() as folder:
        words, saved = Path(folder, "words.txt"), Path(folder, "tree.json")
        words.write_text("crane\nslate\nplate\nmoist\n")
        for command, given in JSON_COMMANDS.items():
            arguments = [str(words) if each == "WORDS" else each for each in given.split()]
            arguments = [*command.split(), *arguments, "--json"]
            result = CliRunner().invoke(treegen.cli.treegen, arguments, catch_exceptions=False)
            yield f"json treegen {command}", list(keys(json.loads(result.stdout)))
        treegen.save(treegen.load(Path(__file__).parent / "fixtures" / "version-1.json"), saved)
        document = json.loads(saved.read_bytes())
    document["tree"]["next"] = {}  # Its keys are patterns.
    yield "json tree file", list(keys(document))


def surface():
    return dict([*python_surface(), *command_surface(), *json_surface()])


if __name__ == "__main__":
    for subject, items in surface().items():
        print(f"{subject}:", *items)
