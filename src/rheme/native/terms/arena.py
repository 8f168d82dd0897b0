"""The term store as Python sees it."""

from typing import Any

import cython

from ..containers import new_table, slot_for
from ..memory import Workspace
from ..prims import Cell, Flag, extension
from .choices import begin_search, end_search, keep_result, next_attempt
from .disjunctions import unify_packed
from .freeze import export_term, freeze, import_term
from .store import Store, new_store, undo
from .unify import meet_key, unify


@extension
class Arena:
    """Terms that can be unified and taken back. A term is known by its root cell.

    Nothing is checked: a root is good until the arena is released to a mark from before it was added.
    """

    workspace: Workspace
    store: Store

    def __init__(self, limits: Any) -> None:
        self.workspace = Workspace(limits)
        self.store = new_store(self.workspace.home)
        self.store.meets = new_table(self.workspace.home)

    def add_meet(self, first: Cell, second: Cell, subtype: Cell) -> None:
        slot_for(self.store.meets, meet_key(first, second))[0] = subtype

    def solve(self, terms: list[list[int]]) -> list[int] | None:
        """The unification of some frozen terms, with their disjunctions kept packed; None if they clash."""
        store = self.store
        begin_search(store)
        while True:
            root = import_term(store, terms[0])
            unified: Flag = True
            for term in terms[1:]:
                unified = unified and unify_packed(store, root, import_term(store, term), root)
            if unified:
                keep_result(store, root, 0)
            if not next_attempt(store):
                break
        return export_term(store.frozen.cells) if end_search(store) >= 0 else None

    def add(self, frozen: list[int]) -> int:
        return import_term(self.store, frozen)

    def unify(self, first: Cell, second: Cell) -> bool:
        with cython.nogil:
            unified = unify(self.store, first, second)
        return unified

    def freeze(self, root: Cell) -> list[int]:
        return export_term(freeze(self.store, root).cells)

    def mark(self) -> tuple[int, int]:
        return self.store.arena.size, self.store.trail.size

    def release(self, mark: tuple[int, int]) -> None:
        undo(self.store, mark[1])
        self.store.arena.size = mark[0]
