"""One input to the parser: its words, and how they follow each other."""

from collections.abc import Sequence
from math import log
from typing import Any, TypeAlias

from rheme.grammar.image import reals
from rheme.native import arc_costs

from .lattice import Lattice

Input: TypeAlias = str | Sequence[str] | Lattice

# An arc is a plain tuple, because there are many. These are its fields.
START, END, SYMBOL, TERM, TEXT, WEIGHT, ANALYSIS = range(7)


class Sentence:
    """The arcs of a lattice, in order of their starts. A word has an arc for each of its analyses."""

    __slots__ = ("arcs", "biases", "points", "tokens")

    def __init__(
        self, arcs: list[tuple[Any, ...]], tokens: list[tuple[Any, ...]], points: Sequence[int] | None
    ) -> None:
        self.arcs = arcs
        self.tokens = tokens  # each is its start, its end, its text, the space before it and its weight
        self.points = points  # by column, its number in the lattice that was given; None for text
        self.biases: Sequence[float] = ()  # by arc, the logarithm of the factor that a context gives it

    @property
    def last_column(self) -> int:
        return max((token[END] for token in self.tokens), default=0)

    @property
    def is_weighted(self) -> bool:
        return any([arc[WEIGHT] != 1 for arc in self.arcs])

    @property
    def costs(self) -> bytes:
        if self.biases:
            return reals([abs(log(arc[WEIGHT]) + bias) for arc, bias in zip(self.arcs, self.biases, strict=True)])
        return arc_costs(self.arcs)


def text_of(given: Input) -> str:
    if isinstance(given, Lattice):
        return " ".join(arc.word for arc in given.arcs)
    return given if isinstance(given, str) else " ".join(listed_words(given))


def listed_words(given: Sequence[str]) -> list[str]:
    words = list(given)
    if not all(isinstance(word, str) for word in words):
        raise TypeError(f"expected a string, a list of words or a Lattice, not {given!r:.60}")
    return words
