"""The arena and its trail. Undoing to a mark is all the garbage collection that a rule attempt needs."""

from ..containers import Table, Vector, extend, new_table, new_vector
from ..memory import Region
from ..prims import Cell, Flag, Ptr, native, new, struct, total
from .cells import (
    ARITY_MASK,
    ARITY_SHIFT,
    COMPOUND,
    DISJUNCTION,
    FUNCTOR_SHIFT,
    HEADER,
    KIND_MASK,
    MOVED,
    RECORD,
    STRUCTURE,
    TAG_BITS,
    TAG_MASK,
)


@struct
class Search:
    """The choices among alternatives that one attempt makes. See `choices.py`."""

    script: Vector  # choice, number of alternatives, ...
    cursor: Cell
    results: Vector
    faults: Cell  # of the results
    serial: Cell
    trail_mark: Cell
    arena_mark: Cell
    pending_mark: Cell
    outer: "Search"
    inner: "Search"


@struct
class Store:
    region: Region
    arena: Vector
    trail: Vector  # offset, the cell that was there, ...
    pairs: Vector  # the unifier's work list
    clashes: Vector  # of the last unification
    frozen: Vector  # the term frozen last
    frozen_open: Flag  # whether that term holds an open formula
    tolerant: Flag  # whether unification goes on after a clash
    eager: Flag  # whether it chooses in a disjunction at once, rather than leave the pair in `pending`
    pending: Vector
    meets: Table  # from two types to their common subtype; NULL without types
    search: Search
    results: Table
    visited: Table
    searches: Cell
    attempts: Cell
    attempts_before: Cell  # the outermost search began
    depth: Cell  # of searches
    collecting: Flag  # whether an attempt returns its memory; off only to measure what that saves
    peak: Cell  # of the arena, in cells


@native
def new_store(region: Region) -> Store:
    store = new(Store, region)
    store.region = region
    store.pending = new_vector(region)
    store.search = new(Search, region)
    store.results = new_table(region)
    store.visited = new_table(region)
    store.collecting = True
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
    """Follow bound variables, and the forwarding pointers of structures that were unified."""
    arena = store.arena.cells
    while tag_of(cell) <= STRUCTURE:
        value = arena[payload(cell)]
        if value == cell or (tag_of(cell) == STRUCTURE and (tag_of(value) == HEADER or tag_of(value) == MOVED)):
            return cell
        cell = value
    return cell


@total
def cells_at(store: Store, structure: Cell) -> Ptr:
    """Its header and arguments, until the arena grows."""
    return store.arena.cells + payload(structure)


@total
def is_record(store: Store, cell: Cell) -> Flag:
    return tag_of(cell) == STRUCTURE and cells_at(store, cell)[0] & KIND_MASK == RECORD


@total
def is_disjunction(store: Store, cell: Cell) -> Flag:
    return tag_of(cell) == STRUCTURE and heads_disjunction(cells_at(store, cell)[0])


@total
def heads_disjunction(header: Cell) -> Flag:
    return header & KIND_MASK == COMPOUND and header >> FUNCTOR_SHIFT == DISJUNCTION


@native
def new_structure(store: Store, kind: Cell, arity: Cell) -> Cell:
    """The caller fills in the arguments."""
    extend(store.arena, 1 + arity)[0] = arity << ARITY_SHIFT | kind
    return tagged(STRUCTURE, store.arena.size - 1 - arity)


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
