"""Choosing among alternatives, by running an attempt again for each way that it can go.

An attempt calls `expand` where it must know which alternative holds. The first run takes the first
alternative everywhere, and a script records that; each further run changes the last choice that has an
alternative left. So a disjunction that is never looked at costs nothing, and generated C needs no
backtracking of its own. What the runs yield is gathered into one disjunction:

    begin_search(store)
    while True:
        ...
        keep_result(store, root, 0)
        if not next_attempt(store):
            break
    found = end_search(store)
"""

from typing import Final

from rheme.errors import LimitError

from ..budget import tick
from ..containers import Interned, intern, new_vector, push
from ..prims import Cell, Flag, cast, locked, native, new
from .cells import COMPOUND, DISJUNCTION, FUNCTOR_SHIFT
from .freeze import freeze, thaw
from .store import Search, Store, arity_of, cells_at, dereference, is_disjunction, new_structure, overwrite, undo

MAX_ATTEMPTS: Final = 200_000
MAX_SEARCH_DEPTH: Final = 1_000
IN_PLACE: Final = 0  # among results: the only one, which is still in `store.frozen`


@native
def choose(store: Store, alternatives: Cell) -> Cell:
    search = store.search
    if search.cursor == search.script.size:
        push(search.script, 0)
        push(search.script, alternatives)
    search.cursor += 2
    return search.script.cells[search.cursor - 2]


@native
def expand(store: Store, cell: Cell) -> Cell:
    """The value of a cell; of a disjunction, this run's alternative."""
    cell = dereference(store, cell)
    while is_disjunction(store, cell):
        chosen = choose(store, arity_of(cells_at(store, cell)[0]))
        overwrite(store, cell, dereference(store, cells_at(store, cell)[1 + chosen]))
        cell = dereference(store, cell)
    return cell


@native
def begin_search(store: Store) -> None:
    if not store.search.inner:
        inner = new(Search, store.region)
        inner.script = new_vector(store.region)
        inner.results = new_vector(store.region)
        inner.outer = store.search
        store.search.inner = inner
    if not store.depth:
        store.attempts_before = store.attempts
    store.depth += 1
    if store.depth > MAX_SEARCH_DEPTH:
        exceed_alternatives(store)
    search = store.search = store.search.inner
    search.script.size = search.results.size = search.cursor = 0
    search.serial = store.searches = store.searches + 1
    search.trail_mark = store.trail.size
    search.arena_mark = store.arena.size
    search.pending_mark = store.pending.size


@native
def keep_result(store: Store, root: Cell, faults: Cell) -> None:
    """Of a search's results, only those with the fewest faults are kept."""
    search = store.search
    freeze(store, expand(store, root))
    if not search.results.size or faults < search.faults:
        search.results.size = 0
        search.faults = faults
        search.serial = store.searches = store.searches + 1
    if not search.script.size:
        push(search.results, IN_PLACE)
    elif faults == search.faults:
        entry = intern(store.results, store.frozen)
        if entry.meaning != search.serial:
            entry.meaning = search.serial
            push(search.results, cast(Cell, entry))


@native
def next_attempt(store: Store) -> Flag:
    """Take back all that this run did (Duan et al., section 3.2), and say whether there is another."""
    search = store.search
    release_attempt(store)
    store.attempts += 1
    if store.attempts - store.attempts_before > MAX_ATTEMPTS:
        exceed_alternatives(store)
    script = search.script
    while script.size and script.cells[script.size - 2] + 1 == script.cells[script.size - 1]:
        script.size -= 2
    if script.size:
        script.cells[script.size - 2] += 1
    search.cursor = 0
    return script.size != 0


@native
def release_attempt(store: Store) -> None:
    search = store.search
    if search.arena_mark:
        undo(store, search.trail_mark)
    store.trail.size = search.trail_mark  # with nothing older in the arena, there is nothing to restore
    store.pending.size = search.pending_mark
    store.peak = max(store.peak, store.arena.size)
    if store.collecting:
        tick(store.region.budget, store.arena.size - search.arena_mark)
        store.arena.size = search.arena_mark


@native
def end_search(store: Store) -> Cell:
    """The faults of the result, which is then in `store.frozen`; or -1 if there is none."""
    search = store.search
    results = search.results
    if results.size and results.cells[0] != IN_PLACE:
        root = new_structure(store, cast(Cell, DISJUNCTION) << FUNCTOR_SHIFT | COMPOUND, results.size)
        for index in range(results.size):
            alternative = thaw(store, cast(Interned, results.cells[index]).cells)
            cells_at(store, root)[1 + index] = alternative
        freeze(store, root if results.size > 1 else cells_at(store, root)[1])
        release_attempt(store)
    store.search = search.outer
    store.depth -= 1
    return search.faults if results.size else -1


@locked
def exceed_alternatives(store: Store) -> None:
    if store.depth > MAX_SEARCH_DEPTH:
        raise LimitError("depth", MAX_SEARCH_DEPTH)
    raise LimitError("alternatives", MAX_ATTEMPTS)
