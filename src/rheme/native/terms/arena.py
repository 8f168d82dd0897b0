"""The term store as Python sees it."""

from typing import Any

import cython

from ..memory import Workspace
from ..prims import Cell, extension
from .freeze import export_term, freeze, import_term
from .store import Store, new_store, undo
from .unify import unify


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
