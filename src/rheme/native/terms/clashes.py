"""Where the last unification clashed, for Python."""

from ..prims import Cell, private, total
from .cells import FORMULA, KIND_MASK, RECORD
from .freeze import export_term, freeze
from .store import Store, cells_at, dereference
from .unify import NO_PAIR, PAIR_SIZE, pair_at


@private
def export_clashes(store: Store) -> list[tuple[tuple[int, ...], list[int], list[int]]]:
    """For each clash, its path and its two frozen values. Call it before the bindings are undone.

    A step of a path is a feature's cell, or -1 - n for argument n.
    """
    found = {}
    offset: Cell
    for offset in range(0, store.clashes.size, PAIR_SIZE):
        pair = pair_at(store.clashes, offset)
        while pair.parent != NO_PAIR and (
            pair_at(store.pairs, pair.parent).rigid or kind_of_pair(store, pair.parent) == FORMULA
        ):
            pair = pair_at(store.pairs, pair.parent)  # a formula clashes as a whole
        first = export_term(freeze(store, pair.first).cells)
        second = export_term(freeze(store, pair.second).cells)
        path = []
        while pair.parent != NO_PAIR:
            path.append(pair.step if kind_of_pair(store, pair.parent) == RECORD else -1 - pair.step)
            pair = pair_at(store.pairs, pair.parent)
        found[tuple(path[::-1])] = first, second
    return [(steps, values[0], values[1]) for steps, values in found.items()]


@total
def kind_of_pair(store: Store, offset: Cell) -> Cell:
    return cells_at(store, dereference(store, pair_at(store.pairs, offset).first))[0] & KIND_MASK
