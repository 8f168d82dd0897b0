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
        spans = None
        if isinstance(given, str):
            self.words = given.split(None, runtime.limits.words)
        elif isinstance(given, Lattice):
            self.words, spans = [arc.word for arc in given.arcs], given.spans()
        else:
            self.words = list(given)
            if not all(isinstance(word, str) for word in self.words):
                raise TypeError(f"expected a string, a list of words or a Lattice, not {given!r:.60}")
        if len(self.words) > runtime.limits.words:
            raise LimitError("words", runtime.limits.words)
        self.arcs: tuple[list[int], Spans] = runtime.look_up(self.words), spans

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
