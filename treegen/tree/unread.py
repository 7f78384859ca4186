"""Opening a bundled tree without parsing its nodes, since a game needs one branch of them.

These files are just as `save` wrote them: the nodes come last, and indentation shows the depth.
"""

from functools import cached_property
from typing import Any

import orjson

from treegen.files import FilePath
from treegen.tree.model import Node, NodeData

_NODES, _FIRST_GUESS, _BRANCH = b'\n  "tree": ', b'\n    "guess": ', b'\n      "'


def open_unread(path: FilePath) -> tuple[dict[str, Any], Node]:
    """The file's document without its nodes, and the root of those."""
    with open(path, "rb") as file:
        text = file.read()
    return orjson.loads(text[: text.index(_NODES)].rstrip(b",") + b"}"), _UnreadRoot(text)


class _UnreadRoot(Node):
    def __init__(self, text: bytes) -> None:
        self._text = text

    @cached_property
    def _data(self) -> NodeData:  # type: ignore[override]
        data: NodeData = orjson.loads(self._text)["tree"]
        return data

    @cached_property
    def guess(self) -> str:
        return str(self._value(_FIRST_GUESS, b"\n"))

    def _child(self, pattern: str) -> Node | None:
        data = self._value(_BRANCH + pattern.encode() + b'": ', _BRANCH)
        return super()._child(pattern) if data is None else Node(data)

    def _value(self, before: bytes, after: bytes) -> Any:
        """The JSON between two marks, or None if either is missing."""
        start = self._text.find(before)
        end = self._text.find(after, start + len(before))
        if min(start, end) < 0:
            return None
        return orjson.loads(self._text[start + len(before) : end].rstrip(b","))
