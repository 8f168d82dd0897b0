"""Asking the lingware: dictionaries, the semantic hierarchy, examples, and globals."""

from typing import Final

from ..containers import Chain, clear_table, lookup, push, slot_for
from ..prims import Cell, Ptr, Test, cast, native
from ..terms.cells import ABSENT, EMPTY_LIST, INTEGER, ROOT
from ..terms.freeze import thaw
from ..terms.store import payload, tagged
from .action import Action, body_step, body_value, truth
from .kinds import ENTRIES, EXAMPLES, GLOBALS, PARENTS
from .lingware import fact_cells, fact_key, facts_about, is_concept, shape_of
from .lists import body_prepend
from .records import freeze_expanded, passes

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
def note_ancestors(action: Action, concept: Cell, side: Cell) -> None:
    """Note in `action.distances` how far up each ancestor is, plus 1. `side` keeps several concepts apart."""
    work = action.work
    start = scan = work.size
    slot_for(action.distances, fact_key(side, concept, 0))[0] = 1
    push(work, concept)
    while scan < work.size:
        body_step(action)
        concept = work.cells[scan]
        scan += 1
        further = lookup(action.distances, fact_key(side, concept, 0)) + 1
        link = facts_about(action.facts, PARENTS, concept, 0)
        while link:
            for index in range(cast(Ptr, link.value)[0]):
                slot = slot_for(action.distances, fact_key(side, fact_cells(link)[index], 0))
                if not slot[0]:
                    slot[0] = further
                    push(work, fact_cells(link)[index])
            link = link.rest
    work.size = start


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
    clear_table(action.distances)
    note_ancestors(action, concept, 0)
    return truth(concept != ABSENT and lookup(action.distances, fact_key(0, ancestor, 0)) != 0)


@native
def note_query(action: Action, query: Cell) -> Cell:
    """Put the offsets of the query's concepts in `action.work`, and return its shape."""
    term = freeze_expanded(action, query)
    clear_table(action.distances)
    for offset in range(ROOT, payload(term[0])):
        if is_concept(term[offset]):
            note_ancestors(action, term[offset], offset)
            push(action.work, offset)
    return shape_of(term)


@native
def distance_from_query(action: Action, term: Ptr, start: Cell, end: Cell) -> Cell:
    summed: Cell = 0
    for index in range(start, end):
        offset = action.work.cells[index]
        summed += distance_to(action, term[offset], offset)
    return summed


@native
def body_distance(action: Action, first: Cell, second: Cell) -> Cell:
    """Of two values that differ only in related concepts, the sum of their distances; otherwise ABSENT."""
    start = action.work.size
    shape = note_query(action, first)
    end = action.work.size
    term = freeze_expanded(action, second)
    summed = distance_from_query(action, term, start, end) if shape_of(term) == shape else UNRELATED
    action.work.size = start
    return tagged(INTEGER, summed) if summed < UNRELATED - 1 else ABSENT


@native
def body_nearest(action: Action, base: Cell, query: Cell, test: Test, frame: Ptr) -> Cell:
    """A copy of the nearest example that passes the test, or ABSENT. Of equals, the one written last."""
    work = action.work
    start = work.size
    link = facts_about(action.facts, EXAMPLES, base, note_query(action, query))
    candidates = work.size
    nearest: Cell = UNRELATED
    while link:
        distance = distance_from_query(action, fact_cells(link), start, candidates)
        push(work, distance)
        push(work, cast(Cell, link))
        nearest = min(nearest, distance)
        link = link.rest
    end = work.size
    found: Cell = ABSENT
    while found == ABSENT and nearest < UNRELATED - 1:
        action.steps += (end - candidates) // 8
        following: Cell = UNRELATED
        for index in range(candidates, end, 2):
            if work.cells[index] > nearest:
                following = min(following, work.cells[index])
            elif work.cells[index] == nearest:
                body_step(action)
                matched = fact_cells(cast(Chain, work.cells[index + 1]))
                example = thaw(action.store, matched + payload(matched[0]))
                if passes(action, test, frame, example):
                    found = example
                    break
        nearest = following
    work.size = start
    return found
