"""Starting a build from another tree's lists and options."""

from dataclasses import fields, replace
from typing import Any

from treegen.errors import InputError, flag
from treegen.lists.sources import load_lists
from treegen.lists.wordlists import Lists
from treegen.tree.model import Tree
from treegen.tree.options import STRATEGIES, Options


def settings_like(tree: Tree | None, **changes: Any) -> tuple[Lists, Options]:
    """What to give `build` for a tree like this one, or like the defaults if it is None.

    Each change is named for an argument of `load_lists` or a field of `Options`.
    """
    chosen = {each.name: changes.pop(each.name) for each in fields(Options) if each.name in changes}
    lists = load_lists(**changes, like=tree.lists if tree else None)
    base = tree.options if tree else Options()
    if base.strategy not in STRATEGIES:
        base = replace(base, strategy="optimal")
    options = replace(base, **chosen)
    try:
        return lists, replace(options, prefix=tuple(map(lists.known_word, options.prefix)))
    except InputError as error:
        if "prefix" in chosen:
            raise
        raise InputError(
            f"The opening {lists.casing.upper(' '.join(options.prefix))} of the tree copied does "
            f"not suit these lists. Give another with {flag('--prefix')}, or none with "
            f"{flag('--prefix')} ''."
        ) from error
