"""Asking the lingware: dictionaries, the semantic hierarchy, and globals."""

from typing import Final

from ..containers import Table, clear_table, lookup, push, slot_for
from ..prims import Cell, Ptr, cast, native
from ..terms.cells import ABSENT, EMPTY_LIST, INTEGER, ROOT
from ..terms.freeze import thaw
from ..terms.store import payload, tagged
from .action import Action, body_step, body_value, truth
from .facts import add_ancestors, fact_cells, fact_key, facts_about, is_concept, shape_of
from .kinds import ENTRIES, GLOBALS, PARENTS
from .lists import body_prepend
from .records import freeze_expanded

UNRELATED: Final = 1 << 20


@native
def body_look_up(action: Action, dictionary: Cell, key: Cell) -> Cell:
    """A list of copies of the entries."""
    entries: Cell = EMPTY_LIST
    link = facts_about(action.facts, ENTRIES, dictionary, body_value(action, key))
    while link:
        body_step(action)
        entries = body_prepend(action, thaw(action.store, fact_cells(link)), entries)
        link = link.rest
    return entries


@native
def global_slot(action: Action, variable: Cell) -> Ptr:
    used = action.variables
    for index in range(0, used.size, 2):
        if used.cells[index] == variable:
            return used.cells + index + 1
    push(used, variable)
    push(used, thaw(action.store, fact_cells(facts_about(action.facts, GLOBALS, variable, 0))))
    return used.cells + (used.size - 1)


@native
def body_global(action: Action, variable: Cell) -> Cell:
    return global_slot(action, variable)[0]


@native
def body_set_global(action: Action, variable: Cell, value: Cell) -> Cell:
    global_slot(action, variable)[0] = value
    return ABSENT


@native
def distance_to(action: Action, concept: Cell, side: Cell) -> Cell:
    """The shortest way from the concept noted for `side`, up to a common ancestor and down to this one.

    The compiler has seen to it that the hierarchy has no cycle and is not deep.
    """
    known = lookup(action.distances, fact_key(side, concept, 1))
    if not known:
        known = lookup(action.distances, fact_key(side, concept, 0))
        known = known if known else UNRELATED
        link = facts_about(action.facts, PARENTS, concept, 0)
        while link:
            for index in range(cast(Ptr, link.value)[0]):
                known = min(known, distance_to(action, fact_cells(link)[index], side) + 2)
            link = link.rest
        slot_for(action.distances, fact_key(side, concept, 1))[0] = known
    return known - 1


@native
def body_is_a(action: Action, concept: Cell, ancestor: Cell) -> Cell:
    concept, ancestor = body_value(action, concept), body_value(action, ancestor)
    clear_table(action.ancestry)
    action.work.size = note_ancestors(action, action.ancestry, concept, 0)
    return truth(concept != ABSENT and lookup(action.ancestry, fact_key(0, ancestor, 0)) != 0)


@native
def note_ancestors(action: Action, heights: Table, concept: Cell, side: Cell) -> Cell:
    """Leave a concept and its ancestors in `action.work`, and return the size that it had."""
    start = action.work.size
    push(action.work, concept)
    add_ancestors(action.facts, heights, side, action.work, start)
    action.steps += action.work.size - start
    body_step(action)
    return start


@native
def push_concepts(action: Action, value: Cell) -> Cell:
    """Put the concepts of a value in `action.work`, and return its shape."""
    term = freeze_expanded(action, value)
    for offset in range(ROOT, payload(term[0])):
        if is_concept(term[offset]):
            push(action.work, term[offset])
    return shape_of(term)


@native
def note_query(action: Action, start: Cell, width: Cell) -> None:
    """Get ready to measure from some concepts in `action.work`. The side of each is its number."""
    clear_table(action.distances)
    action.queries += 1
    for side in range(width):
        action.work.size = note_ancestors(action, action.distances, action.work.cells[start + side], side)


@native
def distance_from_query(action: Action, concepts: Ptr, width: Cell) -> Cell:
    summed: Cell = 0
    for side in range(width):
        summed += distance_to(action, concepts[side], side)
    return summed


@native
def body_distance(action: Action, first: Cell, second: Cell) -> Cell:
    """Of two values that differ only in related concepts, the sum of their distances; otherwise ABSENT."""
    start = action.work.size
    shape = push_concepts(action, first)
    width = action.work.size - start
    summed: Cell = UNRELATED
    if push_concepts(action, second) == shape:
        note_query(action, start, width)
        summed = distance_from_query(action, action.work.cells + start + width, width)
    action.work.size = start
    return tagged(INTEGER, summed) if summed < UNRELATED - 1 else ABSENT
