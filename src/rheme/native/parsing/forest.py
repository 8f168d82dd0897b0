"""A packed forest and its trees, as Python sees them."""

from typing import Any

import cython

from ..budget import begin_item
from ..memory import Workspace, cells_of
from ..prims import NULL, Cell, Ptr, Readable, Real, Reals, cast, extension, free, private
from .counting import count_trees, export_count
from .cycles import unfold
from .packing import Packed, place_of
from .ranking import Ranking, new_ranking, next_tree


@extension
class Forest:
    """All the trees of one input. It does not change, and does not depend on the machine that made it."""

    packed: Packed  # NULL if there are none
    counted: object  # None until known: the parser counts at once, unless there are cycles

    def __dealloc__(self) -> None:
        free(cast(Ptr, self.packed))

    def __bool__(self) -> bool:
        return self.packed is not NULL

    @property
    def cyclic(self) -> bool:
        return self.packed is not NULL and self.packed.cyclic

    def count(self, limits: Any) -> Any:
        if self.counted is None:
            workspace = Workspace(limits)
            unfolded = Forest()
            max_copies: Cell = limits.cycles
            with cython.nogil:
                begin_item(workspace.budget)
                unfolded.packed = unfold(self.packed, workspace.home, max_copies)
                number = count_trees(unfolded.packed, workspace.home)
            self.counted = export_count(number)
        return self.counted

    def places(self) -> list[tuple[int, int, int]]:
        """The symbol, start and end of each node; the symbol is -1 for part of a rule."""
        found = []
        for node in range(self.packed.nodes if self.packed else 0):
            place = place_of(self.packed, node)
            found.append((place.symbol, place.start, place.end))
        return found


@private
def costs_of(data: bytes) -> Reals:
    return cast(Reals, cells_of(data)) if data else cast(Reals, NULL)


@extension
class Derivations:
    """Iterates over a forest's trees, cheapest first. Each is its rules and arcs in preorder.

    The costs are arrays of doubles, or empty.
    """

    workspace: Workspace
    ranking: Ranking
    kept: object
    excess: Readable[Real]  # what the last tree costs more than the first

    def __init__(self, forest: Forest, limits: Any, rules: bytes, arcs: bytes, nodes: bytes) -> None:
        self.kept = forest, rules, arcs, nodes
        if forest.packed:
            self.workspace = Workspace(limits)
            rule_costs, arc_costs, node_costs = costs_of(rules), costs_of(arcs), costs_of(nodes)
            with cython.nogil:
                begin_item(self.workspace.budget)
                self.ranking = new_ranking(forest.packed, self.workspace.home, rule_costs, arc_costs, node_costs)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> list[int]:
        ranking = self.ranking
        self.ranking = NULL  # an exception ends the iteration, as it ends a generator
        if not ranking:
            raise StopIteration
        begin_item(self.workspace.budget)
        if not next_tree(ranking):
            raise StopIteration
        self.ranking, self.excess = ranking, ranking.excess
        return [ranking.labels.cells[index] for index in range(ranking.labels.size - 1, -1, -1)]
