"""One input to the parser: its words, and how they follow each other."""

from collections.abc import Sequence
from math import log
from typing import Any, TypeAlias

from rheme.grammar.image import reals

from .lattice import Lattice

Input: TypeAlias = str | Sequence[str] | Lattice
Token: TypeAlias = tuple[int, int, str]  # the columns that it lies between, and its text

UNKNOWN = -1  # the symbol of a word that the grammar lacks


class Sentence:
    """The arcs of a lattice, in order of their starts. A word has an arc for each of its analyses."""

    __slots__ = ("entries", "points", "spans", "symbols", "terms", "tokens", "weights", "words")

    def __init__(self, tokens: list[Token], points: Sequence[int] | None) -> None:
        self.tokens = tokens
        self.points = points  # by column, its number in the lattice that was given; None for text
        self.words: list[str] = []
        self.symbols: list[int] = []
        self.spans: list[tuple[int, int]] = []
        self.terms: list[bytes] = []  # this and the rest may stay empty
        self.weights: list[float] = []
        self.entries: list[Any] = []

    @property
    def arcs(self) -> tuple[Any, ...]:
        """As a machine takes them."""
        return self.symbols, self.spans, self.terms

    @property
    def last_column(self) -> int:
        return max((end for _, end, _ in self.tokens), default=0)

    @property
    def costs(self) -> bytes:
        return reals([abs(log(weight)) for weight in self.weights])


def text_of(given: Input) -> str:
    if isinstance(given, Lattice):
        return " ".join(arc.word for arc in given.arcs)
    return given if isinstance(given, str) else " ".join(listed_words(given))


def listed_words(given: Sequence[str]) -> list[str]:
    words = list(given)
    if not all(isinstance(word, str) for word in words):
        raise TypeError(f"expected a string, a list of words or a Lattice, not {given!r:.60}")
    return words
