"""Copying a machine as it was at a choice point, and taking over the stacks of another."""

from ...prims import Cell, Ptr, address, cast, memcpy, native, place_of, total
from ...terms.cells import EMPTY_LIST, STRUCTURE
from ..heap import cell_at, is_constant, resize_heap, untrail
from ..machine import (
    CHOICE_CELLS,
    HEAP_MARGIN,
    MACHINE_CELLS,
    NURSERY,
    REGISTERS,
    SLICE,
    STACK_MARGIN,
    STAMP_SHIFT,
    Choice,
    Machine,
    choice_at,
    frame_of,
    level_of,
    older_choice,
    registers_of,
    resize_stack,
)
from ..piles import heap_up
from .accounting import CELLS_COPIED, count
from .tasks import next_serial


@total
def common_choice(owner: Machine, thief: Machine, level: Cell) -> Cell:
    """The level of the youngest choice point that the thief still has from an earlier copy, or 0."""
    if owner.lineage != thief.lineage:
        return 0
    own, other = choice_at(owner, level), thief.choice
    while own.previous and other.previous:
        difference = level_of(owner, own) - level_of(thief, other)
        if not difference and own.count == other.count and own.count >> STAMP_SHIFT:
            return level_of(owner, own)
        if difference >= 0:
            own = older_choice(own)
        if difference <= 0:
            other = older_choice(other)
    return 0


@total
def copy_heap(owner: Machine, thief: Machine, choice: Choice, start: Cell, shared_trail: Cell) -> None:
    """The thief has the heap below `start` as it was when the trail was so long."""
    top = thief.top = max(choice.top, owner.floor)
    memcpy(cell_at(thief.heap, start), cell_at(owner.heap, start), top - start)
    for index in range(shared_trail, choice.trailed if start else 0):
        entry: Cell = owner.trail[index]
        place = cell_at(owner.heap, entry - STRUCTURE)[1] if entry & STRUCTURE else entry
        if place < start:
            cell_at(thief.heap, place)[0] = cell_at(owner.heap, place)[0]
    for index in range(owner.trailed - 1, choice.trailed - 1, -1):
        entry = owner.trail[index]
        place = cell_at(owner.heap, entry - STRUCTURE)[1] if entry & STRUCTURE else entry
        if place < top:
            cell_at(thief.heap, place)[0] = cell_at(owner.heap, entry - STRUCTURE)[2] if entry & STRUCTURE else entry
    size = choice.trailed - shared_trail
    memcpy(cast(Ptr, thief.trail + shared_trail), cast(Ptr, owner.trail + shared_trail), 4 * size)
    thief.trailed = choice.trailed


@total
def stack_bytes(level: Cell) -> Cell:
    return (level & ~7) + 8 * CHOICE_CELLS


@native
def copy_machine(owner: Machine, thief: Machine, level: Cell) -> None:
    """The thief is left about to backtrack into the choice point."""
    choice = choice_at(owner, level)
    if not owner.lineage:
        owner.lineage = next_serial(owner.program.crew)
    common = common_choice(owner, thief, level)
    thief.lineage = thief.prefix_plan = 0
    start = shared_trail = 0
    if common:
        start, shared_trail = choice_at(thief, common).top, choice_at(thief, common).trailed
        untrail(thief, thief.heap, shared_trail)
    needed = max(choice.top, owner.floor) + 2 * (SLICE + HEAP_MARGIN)
    if thief.heap_size < needed:
        resize_heap(thief, needed + (needed >> 2) & ~15)
    if thief.stack_size < stack_bytes(level) + 32 * STACK_MARGIN:
        resize_stack(thief, stack_bytes(level + (level >> 2)) + 32 * STACK_MARGIN)
    thief.holders.size = 0
    if owner.holders.size:
        memcpy(heap_up(thief.holders, owner.holders.size), owner.holders.cells, 8 * owner.holders.size)
    copy_heap(owner, thief, choice, start, shared_trail)
    memcpy(thief.stack, owner.stack, stack_bytes(level))  # old frames are written to as their clauses go on
    count(owner.program.crew, CELLS_COPIED, (thief.top - start + stack_bytes(level)) // 8)
    thief.choice = choice_at(thief, level)
    thief.frame, thief.continuation = frame_of(thief.choice), choice.continuation
    thief.floor, thief.boundary, thief.prefix = owner.floor, thief.top, owner.prefix
    thief.answer, thief.notes, thief.lineage = owner.answer, owner.notes, owner.lineage
    thief.collect_at = max(owner.collect_at, min(thief.top, owner.collect_at) + NURSERY)
    thief.probe, thief.opaque, thief.stride = owner.probe, owner.opaque, owner.stride
    thief.inherited, thief.pc = thief.top, address(thief.retreat)


@total
def swap(first: Ptr, second: Ptr, cells: Cell) -> None:
    for index in range(cells):
        first[index], second[index] = second[index], first[index]


@total
def own_code(owner: Machine, thief: Machine, code: Ptr) -> Ptr:
    """Some instructions are kept in the machine itself."""
    offset = cast(Cell, code) - cast(Cell, thief)
    return cast(Ptr, cast(Cell, owner) + offset) if 0 <= offset < 8 * MACHINE_CELLS else code


@total
def keep_global_constants(owner: Machine, thief: Machine) -> None:
    """A branch never touches a global variable, and is cancelled if its owner gives one anything but a constant."""
    for number in range(owner.holders.size):
        if owner.holders.cells[number] != EMPTY_LIST:
            values = cell_at(owner.heap, owner.holders.cells[number] + 7)
            for index in range(3):
                copies = cell_at(thief.heap, thief.holders.cells[number] + 7)
                if is_constant(values[index]) and copies[index] != values[index]:
                    copies[index] = values[index]
                    thief.lineage = 0


@total
def take_over(owner: Machine, thief: Machine) -> None:
    """The owner goes on from where the thief stopped, and the thief is left with the owner's old stacks."""
    if thief.collections:
        owner.collect_at = thief.collect_at
    owner.inherited = thief.inherited if owner.base else 0
    keep_global_constants(owner, thief)
    gained = (
        thief.heap_size + thief.trail_size + thief.stack_size - owner.heap_size - owner.trail_size - owner.stack_size
    )
    owner.budget.bytes_held += gained
    thief.budget.bytes_held -= gained
    swap(
        place_of(owner.continuation),
        place_of(thief.continuation),
        (cast(Cell, address(owner.guarded)) - cast(Cell, place_of(owner.continuation))) // 8,
    )
    swap(owner.holders.cells, thief.holders.cells, owner.holders.size)
    memcpy(registers_of(owner), registers_of(thief), 8 * REGISTERS)
    owner.pc = own_code(owner, thief, thief.resumption)
    owner.alternative = own_code(owner, thief, thief.alternative)
    owner.guarded = max(owner.guarded, thief.guarded)
    plan = owner.plans
    while plan:
        plan.tap, plan.tapped = EMPTY_LIST, 0
        plan = plan.outer
