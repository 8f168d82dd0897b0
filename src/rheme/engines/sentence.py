"""One input to the parser: its words, and how they follow each other."""

from collections.abc import Sequence
from typing import TypeAlias

from rheme.errors import LimitError
from rheme.grammar.image import reals

from .lattice import Lattice
from .runtime import Runtime

Input: TypeAlias = str | Sequence[str] | Lattice
Spans: TypeAlias = list[tuple[int, int]] | None


class Sentence:
    """A plain sentence is the lattice whose arc n runs from column n to column n + 1."""

    __slots__ = ("arcs", "given", "words")

    def __init__(self, given: Input, runtime: Runtime) -> None:
        self.given = given
        self.words = _words_of(given, runtime.limits.words)
        self.arcs = arcs_of(given, runtime)

    def span(self, arc: int) -> tuple[int, int]:
        spans = self.arcs[1]
        return spans[arc] if spans else (arc, arc + 1)

    @property
    def last_column(self) -> int:
        return len(self.given.points[1:]) if isinstance(self.given, Lattice) else len(self.words)

    @property
    def costs(self) -> bytes:
        return reals(self.given.costs()) if isinstance(self.given, Lattice) else b""


def text_of(given: Input) -> str:
    if isinstance(given, Lattice):
        return " ".join(arc.word for arc in given.arcs)
    return given if isinstance(given, str) else " ".join(given)


def arcs_of(given: Input, runtime: Runtime) -> tuple[list[int], Spans]:
    """The input as a machine takes it."""
    symbols = runtime.look_up(_words_of(given, runtime.limits.words))
    return symbols, given.spans() if isinstance(given, Lattice) else None


def _words_of(given: Input, most: int) -> list[str]:
    if isinstance(given, str):
        words = given.split(None, most)
    else:
        words = [arc.word for arc in given.arcs] if isinstance(given, Lattice) else list(given)
        if not all(isinstance(word, str) for word in words):
            raise TypeError(f"expected a string, a list of words or a Lattice, not {given!r:.60}")
    if len(words) > most:
        raise LimitError("words", most)
    return words
