"""The arena and its trail. Undoing to a mark is all the garbage collection that a rule attempt needs."""

from ..containers import Vector, extend, new_vector
from ..memory import Region
from ..prims import Cell, Flag, native, new, struct, total
from .cells import ARITY_MASK, ARITY_SHIFT, REFERENCE, STRUCTURE, TAG_BITS, TAG_MASK


@struct
class Store:
    arena: Vector
    trail: Vector  # offset, the cell that was there, ...
    pairs: Vector  # the unifier's work list
    clashes: Vector  # of the last unification
    frozen: Vector  # the term frozen last
    frozen_open: Flag  # whether that term holds an open formula
    tolerant: Flag  # whether unification goes on after a clash


@native
def new_store(region: Region) -> Store:
    store = new(Store, region)
    store.arena = new_vector(region)
    store.trail = new_vector(region)
    store.pairs = new_vector(region)
    store.clashes = new_vector(region)
    store.frozen = new_vector(region)
    return store


@total
def tag_of(cell: Cell) -> Cell:
    return cell & TAG_MASK


@total
def payload(cell: Cell) -> Cell:
    return cell >> TAG_BITS


@total
def tagged(tag: Cell, value: Cell) -> Cell:
    return value << TAG_BITS | tag


@total
def arity_of(header: Cell) -> Cell:
    return header >> ARITY_SHIFT & ARITY_MASK


@total
def dereference(store: Store, cell: Cell) -> Cell:
    """Follow bound variables, then the forwarding pointers of structures that were unified."""
    arena = store.arena.cells
    while tag_of(cell) == REFERENCE:
        value = arena[payload(cell)]
        if value == cell:
            return cell
        cell = value
    while tag_of(cell) == STRUCTURE and tag_of(arena[payload(cell)]) == STRUCTURE:
        cell = arena[payload(cell)]
    return cell


@native
def overwrite(store: Store, target: Cell, cell: Cell) -> None:
    """Bind the variable, or forward the structure, that `target` points at."""
    entry = extend(store.trail, 2)
    entry[0] = payload(target)
    entry[1] = store.arena.cells[payload(target)]
    store.arena.cells[payload(target)] = cell


@total
def undo(store: Store, mark: Cell) -> None:
    """Restore every cell that was overwritten since the trail had size `mark`."""
    trail = store.trail.cells
    arena = store.arena.cells
    size = store.trail.size
    while size > mark:
        size -= 2
        arena[trail[size]] = trail[size + 1]
    store.trail.size = mark
