"""From a derivation, its rules and arcs in preorder, to the categories of its nodes."""

from typing import Any

from ..prims import Cell
from .flags import FIRST_ARC
from .machine import Machine


def children_of(labels: list[int], shapes: list[tuple[str, int]]) -> list[list[int]]:
    children: list[list[int]] = [[]] * len(labels)
    finished: list[int] = []
    for node in range(len(labels) - 1, -1, -1):
        label: Cell = labels[node]
        if label >= 0:
            count: Cell = shapes[label][1]
            children[node] = [finished.pop() for _ in range(count)]
        finished.append(node)
    return children


def replay_upwards(
    machine: Machine, labels: list[int], children: list[list[int]], arcs: list[tuple[Any, ...]], top: Cell = 0
) -> list[int]:
    """By node, what its own rule makes of its daughters; -1 for a word without features, and before `top`."""
    categories = [-1] * len(labels)
    for node in range(len(labels) - 1, top - 1, -1):
        label: Cell = labels[node]
        if label >= 0:
            mother = machine.apply(
                label, tuple([categories[child] for child in children[node] if categories[child] >= 0])
            )
            assert mother is not None
            categories[node] = mother
        elif arcs[FIRST_ARC - label][3]:
            categories[node] = machine.word(arcs[FIRST_ARC - label][2], arcs[FIRST_ARC - label][3])
    return categories


def replay_downwards(
    machine: Machine, labels: list[int], children: list[list[int]], categories: list[int], memo: dict[Any, Any]
) -> None:
    """Add to the category of each node what the rest of the tree says about it."""
    for node in range(1, len(labels)):
        phrases = [child for child in children[node] if categories[child] >= 0]
        if phrases and (len(phrases) > 1 or labels[phrases[0]] >= 0):
            key = labels[node], categories[node], tuple([categories[child] for child in phrases])
            daughters: list[int] | None = memo.get(key)
            if daughters is None:
                daughters = memo[key] = machine.resolve(key[0], key[1], key[2])
            for index in range(len(phrases)):
                categories[phrases[index]] = daughters[index]
