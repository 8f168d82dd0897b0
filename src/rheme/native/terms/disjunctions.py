"""Unifying with a disjunction while keeping it packed.

If the other term shares nothing with its surroundings, each alternative can be unified with a copy of
it, and those that survive form a new disjunction in the same place. Independent disjunctions then cost
their sum, not their product. Otherwise the attempt has to choose.
"""

from ..budget import tick
from ..containers import Vector, clear_table, lookup, pop, push, slot_for
from ..prims import Cell, Flag, native
from .cells import STRUCTURE
from .choices import begin_search, end_search, expand, keep_result, next_attempt
from .freeze import thaw
from .store import Store, arity_of, cells_at, dereference, is_disjunction, overwrite, tag_of
from .unify import unify


@native
def unify_packed(store: Store, first: Cell, second: Cell, kept: Cell) -> Flag:
    """Within a search. `kept` is the root of all that will be looked at afterwards."""
    unified: Flag = unify(store, first, second)
    pending = store.pending
    while unified and pending.size > store.search.pending_mark:
        second, first = dereference(store, pop(pending)), dereference(store, pop(pending))
        if not is_disjunction(store, first):
            first, second = second, first
        if first != second and is_disjunction(store, first) and stands_alone(store, second, first, kept):
            unified = narrow(store, first, second)
        else:
            unified = unify(store, expand(store, first) if first != second else first, second)
    return unified


@native
def narrow(store: Store, disjunction: Cell, other: Cell) -> Flag:
    begin_search(store)
    while True:
        if unify_packed(store, expand(store, disjunction), other, disjunction):
            keep_result(store, disjunction, 0)
        if not next_attempt(store):
            break
    if end_search(store) < 0:
        return False
    result = thaw(store, store.frozen.cells)
    overwrite(store, disjunction, result)
    if tag_of(other) == STRUCTURE:
        overwrite(store, other, result)
    return True


@native
def stands_alone(store: Store, term: Cell, partner: Cell, kept: Cell) -> Flag:
    """Whether all that is inside a term can be reached only through it."""
    if tag_of(term) != STRUCTURE or is_disjunction(store, term):
        return tag_of(term) >= STRUCTURE
    outside: Cell = 1
    inside: Cell = 2
    work = store.pairs
    work.size = 0
    clear_table(store.visited)
    slot_for(store.visited, term + 1)[0] = outside
    push(work, kept)
    push(work, partner)
    for index in range(store.search.pending_mark, store.pending.size):
        push(work, store.pending.cells[index])
    visit(store, work, outside)
    push_arguments(store, work, term)
    return visit(store, work, inside)


@native
def visit(store: Store, work: Vector, colour: Cell) -> Flag:
    """Colour the variables and structures that `work` reaches. False on meeting another colour."""
    while work.size:
        cell = dereference(store, pop(work))
        if tag_of(cell) > STRUCTURE:
            continue
        found = lookup(store.visited, cell + 1)
        if found and found != colour:
            return False
        if not found:
            tick(store.region.budget, 8)
            slot_for(store.visited, cell + 1)[0] = colour
            if tag_of(cell) == STRUCTURE and not is_disjunction(store, cell):
                push_arguments(store, work, cell)
    return True


@native
def push_arguments(store: Store, work: Vector, structure: Cell) -> None:
    for index in range(arity_of(cells_at(store, structure)[0])):
        push(work, cells_at(store, structure)[1 + index])
