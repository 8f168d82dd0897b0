"""What a grammar's `omit` and `assume` let loose generation do, and what that costs."""

from functools import lru_cache
from math import log
from typing import Any

from rheme.grammar.image import reals
from rheme.native.generation.sorts import FINES

from ..hierarchy import REMEMBERED, concept_key
from ..typed_runtime import TypedRuntime

OMISSION = 0
FINE_COSTS = reals(-log(weight) for weight in (0.001, 0.1, 0.03, 0.01))
FINE_ARCS: list[tuple[Any, ...]] = [()] * FINES


class Latitude:
    def __init__(self, runtime: TypedRuntime) -> None:
        assert runtime.hierarchy
        self.omitted = frozenset(runtime.typed.omitted)
        self._assumed, self._ancestors = runtime.typed.assumed, runtime.hierarchy.ancestors
        self.assumable = lru_cache(REMEMBERED)(self._assumable)

    def _assumable(self, sense: str) -> list[tuple[str, Any, int]]:
        """Each feature and value with its fine. For a feature, the line with the nearest concept holds."""
        links, nearest = self._ancestors(sense), dict[str, tuple[int, tuple[Any, ...]]]()
        for feature, values, concepts in self._assumed:
            for distance in (links[key] for key in map(concept_key, concepts) if key in links):
                if feature not in nearest or distance < nearest[feature][0]:
                    nearest[feature] = distance, values
        return [
            (feature, value, min(rank, FINES - 1))
            for feature, (_, values) in nearest.items()
            for rank, value in enumerate(values, 1)
        ]
