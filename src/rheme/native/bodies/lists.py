"""Lists. One that is missing is empty."""

from ..containers import pop, push
from ..prims import Cell, native
from ..terms.cells import ABSENT, EMPTY_LIST, FIRST_FEATURE, INTEGER, RECORD, REST_FEATURE
from ..terms.store import cells_at, new_structure, payload, tag_of, tagged
from .action import Action, body_step, body_value, refusal, truth
from .records import body_equal, body_get


@native
def body_prepend(action: Action, first: Cell, rest: Cell) -> Cell:
    """What is missing is left out."""
    if first == ABSENT:
        return rest
    link = new_structure(action.store, RECORD, 4)
    cells = cells_at(action.store, link)
    cells[1], cells[2], cells[3], cells[4] = (
        FIRST_FEATURE,
        first,
        REST_FEATURE,
        rest if rest != ABSENT else EMPTY_LIST,
    )
    return link


@native
def push_members(action: Action, members: Cell) -> Cell:
    """Put them in `action.work`, and return the size that it had."""
    start = action.work.size
    first = body_get(action, members, FIRST_FEATURE)
    while first != ABSENT:
        body_step(action)
        push(action.work, first)
        members = body_get(action, members, REST_FEATURE)
        first = body_get(action, members, FIRST_FEATURE)
    return start


@native
def body_length(action: Action, members: Cell) -> Cell:
    start = push_members(action, members)
    length = action.work.size - start
    action.work.size = start
    return tagged(INTEGER, length)


@native
def body_join(action: Action, front: Cell, back: Cell) -> Cell:
    start = push_members(action, front)
    back = back if back != ABSENT else EMPTY_LIST
    while action.work.size > start:
        back = body_prepend(action, pop(action.work), back)
    return back


@native
def body_reverse(action: Action, members: Cell) -> Cell:
    start = push_members(action, members)
    members = EMPTY_LIST
    for index in range(start, action.work.size):
        members = body_prepend(action, action.work.cells[index], members)
    action.work.size = start
    return members


@native
def body_item(action: Action, members: Cell, index: Cell) -> Cell:
    """A negative index counts from the end. Beyond either end is ABSENT."""
    index = body_value(action, index)
    if tag_of(index) != INTEGER:
        return refusal()
    start = push_members(action, members)
    offset = payload(index) + (start if index >= 0 else action.work.size)
    member: Cell = action.work.cells[offset] if start <= offset < action.work.size else ABSENT
    action.work.size = start
    return member


@native
def body_contains(action: Action, members: Cell, value: Cell) -> Cell:
    start = push_members(action, members)
    found = truth(False)
    for index in range(start, action.work.size):
        found = body_equal(action, action.work.cells[index], value)
        if found == truth(True):
            break
    action.work.size = start
    return found
