"""Running Graphviz, which comes inside pygraphviz's wheels, so no `dot` program is needed."""

import subprocess
import sys

from treegen.errors import InputError

_DOT_TO_SVG = (
    "import sys, pygraphviz;"
    "graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode());"
    "sys.stdout.buffer.write(graph.draw(format='svg', prog='dot'))"
)


def to_svg(dot: str) -> bytes:
    """Lay out in a process of its own, which Ctrl-C can stop and whose font warnings go unseen."""
    command = [sys.executable, "-P", "-c", _DOT_TO_SVG]
    result = subprocess.run(command, input=dot.encode(), capture_output=True, check=False)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(
            f"The diagram renderer could not run ({reason}). Run `pip install pygraphviz`; on "
            "Debian or Ubuntu it also needs `apt install libglib2.0-0 libx11-6 libxext6 "
            "libxrender1`. Output to a .dot file works without it."
        )
    return result.stdout
