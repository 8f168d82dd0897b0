"""Selectional preferences, and the order that they give to readings."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import log
from typing import TYPE_CHECKING

from rheme.errors import SemanticsError
from rheme.features.typed import Structure
from rheme.features.values import Features, Value
from rheme.grammar.image import SENSE

from .hierarchy import REMEMBERED, Hierarchy, concept_key

if TYPE_CHECKING:
    from .readings import Reading

VIOLATION = log(0.1)
CONJUNCTS = frozenset(("first", "second"))
MOST_WAITING = 50
ROUNDING = 1e-9


class Preferences:
    def __init__(self, declared: dict[str, dict[str, tuple[str, ...]]], hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        self._declared = {
            role: {concept_key(head): wanted for head, wanted in by_head.items()} for role, by_head in declared.items()
        }
        self._violates = lru_cache(REMEMBERED)(self._is_violation)

    def violations(self, structures: list[Features]) -> list[tuple[str, str, str]]:
        """Each as a sense, its role, and the sense in that role."""
        found = []
        for node in reversed(structures):
            for role in self._declared.keys() & node.slots:
                for filler in _fillers(node.slots[role]):
                    if (sense := _sense_of(filler)) and self._violates(head := _sense_of(node), role, sense):
                        found.append((head, role, sense))
        return sorted(found)

    def _is_violation(self, head: str, role: str, sense: str) -> bool:
        """The preference of the nearest concept holds. A sense that is too general or unplaced may well fit."""
        ancestors, by_head = self._hierarchy.ancestors, self._declared[role]
        wanted = next((by_head[key] for key in [*ancestors(head), concept_key("")] if key in by_head), None)
        if wanted is None or len(ancestors(sense)) == 1:
            return False
        return not any(concept_key(one) in ancestors(sense) or concept_key(sense) in ancestors(one) for one in wanted)


def _fillers(held: Value) -> Iterator[Value]:
    """With its conjuncts in place of a coordination, which may be shared or contain itself."""
    pending, seen = list(held) if isinstance(held, list) else [held], set()
    for filler in pending:
        if not (isinstance(filler, Structure) and filler.slots.keys() >= CONJUNCTS):
            yield filler
        elif id(filler) not in seen:
            seen.add(id(filler))
            pending += [filler.slots[name] for name in CONJUNCTS]


def _sense_of(meaning: Value) -> str:
    sense = meaning.slots.get(SENSE) if isinstance(meaning, Structure) else None
    return str(sense) if isinstance(sense, str) else ""


def _penalty(reading: "Reading") -> float:
    try:
        return -VIOLATION * len(reading.violations)
    except SemanticsError:  # it is raised for whoever asks for this meaning, and must not hide the others
        return 0


def rescored(readings: Iterator["Reading"]) -> Iterator["Reading"]:
    """From the order of their weights to that of their scores.

    A preference can only lower a score, so a reading is due once it scores as well as the last one weighs.
    """
    waiting: list[tuple[float, int, Reading]] = []
    for number, reading in enumerate(readings):
        excess = reading._derivation.excess
        while waiting and waiting[0][0] <= excess + ROUNDING:
            yield heappop(waiting)[2]
        heappush(waiting, (round(excess + _penalty(reading), 9), number, reading))
        while waiting and (waiting[0][0] <= excess + ROUNDING or len(waiting) >= MOST_WAITING):
            yield heappop(waiting)[2]
    while waiting:
        yield heappop(waiting)[2]
