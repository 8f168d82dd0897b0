"""Transfer: trying rules on a structure in turn, and keeping track of which rules and examples served."""

from ..containers import extend, pop, push
from ..prims import Cell, Ptr, cast, memcpy, native
from ..terms.cells import ABSENT, EMPTY_LIST, FIRST_FEATURE, INTEGER, NAME_FEATURE
from ..terms.freeze import freeze, thaw
from ..terms.store import tagged, undo
from .action import Action, body_call, body_value, note_served, refusal, truth
from .facts import fact_cells, facts_about
from .kinds import TRANSFERS
from .lists import body_prepend, body_reverse, push_members
from .records import body_copy, body_get


@native
def body_transfer(action: Action, source: Cell, target_type: Cell) -> Cell:
    """The first target that a rule returns. A list goes member by member, and what is missing stays so."""
    source = body_value(action, source)
    if source in (ABSENT, EMPTY_LIST):
        return source
    if body_get(action, source, FIRST_FEATURE) != ABSENT:
        return transfer_members(action, source, target_type)
    work = action.work
    start, stuck = work.size, action.stuck.size
    source = body_copy(action, source)
    link = facts_about(action.facts, TRANSFERS, body_get(action, source, NAME_FEATURE), target_type)
    while link:
        push(work, cast(Cell, fact_cells(link)))
        link = link.rest
    target: Cell = ABSENT
    action.transfers += 1
    while target == ABSENT and work.size > start:
        target = try_transfer(action, cast(Ptr, pop(work)), source)
    action.transfers -= 1
    work.size = start
    if target != ABSENT:
        action.stuck.size = stuck
        return target
    if not action.stuck.size:
        frozen = freeze(action.store, source)
        memcpy(extend(action.stuck, frozen.size), frozen.cells, 8 * frozen.size)
    return refusal()


@native
def transfer_members(action: Action, members: Cell, target_type: Cell) -> Cell:
    start = push_members(action, members)
    targets: Cell = EMPTY_LIST
    for index in range(start, action.work.size):
        target = body_transfer(action, action.work.cells[index], target_type)
        if target == refusal():
            action.work.size = start
            return target
        targets = body_prepend(action, target, targets)
    action.work.size = start
    return body_reverse(action, targets)


@native
def try_transfer(action: Action, rule: Ptr, source: Cell) -> Cell:
    """A rule that fails or returns nothing leaves no trace, in the source, in globals or in memory."""
    store, work, variables = action.store, action.work, action.variables
    trail, arena, pending, served = store.trail.size, store.arena.size, store.pending.size, action.served.size
    start, saved = work.size, variables.size
    memcpy(extend(work, saved), variables.cells, 8 * saved)
    push(work, source)
    note_served(action, rule[1], -1)
    target = body_call(action, rule[0], work.cells + start + saved)  # a body reads its arguments before all else
    target = ABSENT if target == refusal() else body_value(action, target)
    if target == ABSENT:
        undo(store, trail)
        store.arena.size, store.pending.size, action.served.size, variables.size = arena, pending, served, saved
        memcpy(variables.cells, work.cells + start, 8 * saved)
    work.size = start
    return target


@native
def body_report(action: Action, source: Cell) -> Cell:
    """For the engine: false and the part that no rule took; or true, the target, and a list for each that served."""
    target = body_transfer(action, source, 0)
    if target == refusal():
        part = thaw(action.store, action.stuck.cells)
        return body_prepend(action, truth(False), body_prepend(action, part, EMPTY_LIST))
    report: Cell = EMPTY_LIST
    while action.served.size:
        distance = pop(action.served)
        what = pop(action.served)
        step = body_prepend(action, tagged(INTEGER, distance), EMPTY_LIST)
        step = body_prepend(action, what if distance < 0 else thaw(action.store, cast(Ptr, what)), step)
        report = body_prepend(action, body_prepend(action, tagged(INTEGER, pop(action.served)), step), report)
    return body_prepend(action, truth(True), body_prepend(action, target, report))
