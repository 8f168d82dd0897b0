"""The semantic hierarchy of a typed grammar, as ranking sees it."""

from functools import lru_cache

from rheme.features.typed import Concept
from rheme.features.typed_codec import text_atom
from rheme.grammar.image import view
from rheme.native import Lingware
from rheme.native.bodies.kinds import PARENTS

REMEMBERED = 20_000


def concept_key(name: str) -> int:
    return text_atom(Concept(name))


class Hierarchy:
    def __init__(self, lingware: Lingware) -> None:
        self._lingware = lingware
        self.added: dict[int, list[int]] = {}  # concepts that the grammar lacks, with their parents
        self.ancestors = lru_cache(REMEMBERED)(self._ancestors)

    def _ancestors(self, concept: str) -> dict[int, int]:
        """The key of the concept and of each above it, with the number of links to it; the nearest first."""
        pending = [concept_key(concept)]
        links = {pending[0]: 0}
        for key in pending:
            for parent in self.added.get(key) or (p for fact in self._lingware.find(PARENTS, key) for p in view(fact)):
                if parent not in links:
                    links[parent] = links[key] + 1
                    pending.append(parent)
        return links
