"""Word lattices: input with alternatives."""

from collections.abc import Iterable
from typing import NamedTuple


class Arc(NamedTuple):
    start: int
    end: int
    word: str
    probability: float = 1.0


class Lattice:
    """Words between numbered points. Every path from the lowest point to the highest is a sentence.

    An arc that is given twice counts once, with its higher probability.
    """

    def __init__(self, arcs: Iterable[Arc | tuple[int, int, str] | tuple[int, int, str, float]]) -> None:
        best: dict[tuple[int, int, str], Arc] = {}
        for given in arcs:
            arc = Arc(*given)
            if not arc.start < arc.end:
                raise ValueError(f"{arc} must end after it starts")
            if not 0 < arc.probability <= 1:
                raise ValueError(f"{arc} must have a probability above 0 and at most 1")
            best[arc[:3]] = max(arc, best.get(arc[:3], arc))
        self.arcs = tuple(sorted(best.values()))
        self.points = sorted({point for arc in self.arcs for point in arc[:2]})

    def __repr__(self) -> str:
        return f"Lattice({list(self.arcs)})"

    def spans(self) -> list[tuple[int, int]]:
        """Of each arc, with the points renumbered from 0."""
        column = {point: number for number, point in enumerate(self.points)}
        return [(column[arc.start], column[arc.end]) for arc in self.arcs]
