"""A derivation as a bracketed tree."""

from typing import Any

from ..prims import Cell
from .flags import FIRST_ARC


def bracketed_word(word: str) -> str:
    """Brackets are written as in the Penn Treebank, so that the tree can be read back."""
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def bracketed(labels: list[int], node: Cell, shapes: list[tuple[str, int]], arcs: list[tuple[Any, ...]]) -> str:
    """The tree that begins at `labels[node]`. `shapes` has each rule's name and number of daughters.

    A rule without a name leaves no brackets.
    """
    parts = []
    missing: Cell = 1  # daughters of the innermost open node
    outer: list[int] = []
    closings = []
    while True:
        label: Cell = labels[node]
        node += 1
        if label >= 0:
            name = shapes[label][0]
            if name:
                parts.append(" (" if outer else "(")
                parts.append(name)
            closings.append(")" if name else "")
            outer.append(missing - 1)
            missing = shapes[label][1]
        else:
            missing -= 1
            word: str = arcs[FIRST_ARC - label][4]
            parts.append(" ")
            parts.append(word if word.isalnum() else bracketed_word(word))
        while not missing:
            if not outer:
                return "".join(parts)
            parts.append(closings.pop())
            missing = outer.pop()
