"""Moving terms out of the arena and back.

A frozen term is canonical: two terms that differ only in where their cells lie freeze to the same
cells. Equality of feature structures is therefore `memcmp`, and they can be interned.
"""

from ..containers import Vector, extend
from ..prims import Cell, Ptr, memcpy, native, private
from .cells import (
    FORMULA,
    HEADER,
    INTEGER,
    KIND_MASK,
    LABEL,
    MOVED,
    OPEN,
    OWN_VARIABLE,
    REFERENCE,
    ROOT,
    STRUCTURE,
    TAG_BITS,
)
from .store import Store, arity_of, dereference, overwrite, payload, tag_of, tagged, undo


@native
def freeze(store: Store, root: Cell) -> Vector:
    """Copy what `root` reaches to `store.frozen`, breadth first (Cheney's algorithm)."""
    frozen = store.frozen
    mark = store.trail.size
    store.frozen_open = False
    frozen.size = 0
    extend(frozen, ROOT + 1)[ROOT] = root
    scan: Cell = ROOT
    while scan < frozen.size:
        if tag_of(frozen.cells[scan]) <= STRUCTURE or tag_of(frozen.cells[scan]) == MOVED:
            moved = move(store, dereference(store, frozen.cells[scan]), scan)
            frozen.cells[scan] = moved
        scan += 1
    frozen.cells[0] = tagged(INTEGER, frozen.size)
    undo(store, mark)
    return frozen


@native
def move(store: Store, cell: Cell, home: Cell) -> Cell:
    """What `cell` becomes in the frozen term, where it is to stand at offset `home`."""
    frozen = store.frozen
    if tag_of(cell) == MOVED:
        return tagged(REFERENCE, payload(cell))
    if tag_of(cell) > STRUCTURE:
        return cell
    source = store.arena.cells + payload(cell)
    if tag_of(cell) == REFERENCE:
        if payload(cell) + 1 < store.arena.size and source[1] & KIND_MASK == LABEL:
            home = frozen.size
            variable = extend(frozen, 2)
            variable[0] = tagged(MOVED, home)
            variable[1] = source[1]
        overwrite(store, cell, tagged(MOVED, home))
        return tagged(REFERENCE, home)
    header = source[0]
    if tag_of(header) != HEADER:
        return tagged(STRUCTURE, payload(header))
    home = frozen.size
    memcpy(extend(frozen, 1 + arity_of(header)), source, 8 * (1 + arity_of(header)))
    if header & KIND_MASK != FORMULA:
        overwrite(store, cell, tagged(MOVED, home))
    elif header & OPEN:  # A formula is a value with no identity, so it is never marked as shared.
        store.frozen_open = True
    return tagged(STRUCTURE, home)


@native
def thaw(store: Store, term: Ptr) -> Cell:
    """Copy a frozen term into the arena, and return its root."""
    return instantiate(store, term, store.arena.size)


@native
def instantiate(store: Store, pattern: Ptr, variables: Cell) -> Cell:
    """Like `thaw`, but a pattern's REFERENCE to n stands for the cell at offset `variables + n`."""
    size = payload(pattern[0])
    base = store.arena.size << TAG_BITS
    variables <<= TAG_BITS
    copy = extend(store.arena, size)
    for index in range(size):
        cell = pattern[index]
        copy[index] = cell + (variables if tag_of(cell) == REFERENCE else 0)
        copy[index] += base if tag_of(cell) == STRUCTURE else base - OWN_VARIABLE if tag_of(cell) == OWN_VARIABLE else 0
    return copy[ROOT]


@native
def set_frozen(store: Store, term: Ptr) -> None:
    """Make a frozen term, or NULL for none, the one frozen last."""
    store.frozen.size = 0
    if term:
        memcpy(extend(store.frozen, payload(term[0])), term, 8 * payload(term[0]))


@private
def export_term(term: Ptr) -> list[int]:
    return [term[index] for index in range(payload(term[0]))]


@private
def import_term(store: Store, cells: list[int]) -> Cell:
    """Thaw a term that Python has encoded."""
    store.frozen.size = 0
    term = extend(store.frozen, len(cells))
    for index in range(len(cells)):
        term[index] = cells[index]
    return thaw(store, term)
