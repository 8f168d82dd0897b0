"""The heap's garbage collector: mark, and slide down.

Sliding keeps the order of cells, on which choice points and the order of variables rely. A cell's new place is the
number of marks below it.
"""

from typing import Final

from ..budget import exceed_memory, tick
from ..containers import has_bit, set_bit, slot_for
from ..prims import NULL, Cell, Flag, Ptr, cast, free, memset, native, total
from ..terms.cells import BOXED, STRUCTURE, TAG_MASK
from ..terms.store import arity_of, payload
from .generated import inlined
from .heap import has_tag, is_attributed, is_box, is_constant, is_pair, is_variable
from .libc import calloc, count_ones, lowest_bit
from .machine import (
    REGISTER_COUNT,
    Choice,
    Frame,
    Machine,
    frame_of,
    older_choice,
    older_frame,
    registers_of,
    stack_top,
)
from .piles import bit, stack, unstack
from .records import HEADER_BITS
from .walking import clear_memo

DROPPED: Final = 0  # on the trail
CAREFUL_PASSES: Final = 4


@inlined
@native
def mark_cell(m: Machine, marks: Ptr, index: Cell) -> None:
    if not has_bit(marks, index):
        set_bit(marks, index)
        value = cast(Ptr, m.heap)[index]
        if not is_constant(value) and value != 8 * index:
            stack(m.work, value)


@native
def mark_from(m: Machine, marks: Ptr, root: Cell) -> None:
    heap = cast(Ptr, m.heap)
    stack(m.work, root)
    while m.work.size:
        cell = unstack(m.work)
        index = payload(cell)
        if is_pair(cell):
            mark_cell(m, marks, index + 1)
            mark_cell(m, marks, index)
        elif is_variable(cell):
            mark_cell(m, marks, index)
            if is_attributed(m, cell):
                set_bit(marks, index + 1)
                mark_cell(m, marks, index + 2)
        elif has_tag(cell, STRUCTURE) and not has_bit(marks, index):
            set_bit(marks, index)
            for place in range(index + arity_of(heap[index]), index, -1):
                mark_cell(m, marks, place)
        elif is_box(cell) and not has_bit(marks, index):
            for place in range(index, index + 1 + arity_of(heap[index])):
                set_bit(marks, place)


@total
def place_on_stack(m: Machine, cell: Ptr) -> Cell:
    return (cast(Cell, cell) - cast(Cell, m.stack)) // 8


@native
def mark_slot(m: Machine, marks: Ptr, slots: Ptr, place: Cell) -> None:
    if not has_bit(slots, place):
        set_bit(slots, place)
        if not is_constant(m.stack[place]):
            mark_from(m, marks, m.stack[place])


@native
def mark_frames(m: Machine, marks: Ptr, slots: Ptr, visited: Ptr, frame: Frame, continuation: Ptr) -> None:
    while frame.previous:
        place = place_on_stack(m, cast(Ptr, frame))
        live = continuation[-1]
        while live:
            mark_slot(m, marks, slots, place - 1 - lowest_bit(live))
            live &= live - 1
        if has_bit(visited, place):
            break
        set_bit(visited, place)
        continuation = frame.continuation
        frame = older_frame(frame)


@total
def trailed_place(m: Machine, entry: Cell) -> Cell:
    return cast(Ptr, m.heap)[payload(entry) + 1] if entry & STRUCTURE else entry


@native
def drop_needless_entries(m: Machine) -> None:
    """Backtracking need not reset a cell that it frees, nor any cell twice. `m.found` has the choice points."""
    clear_memo(m)
    end = m.trailed
    for number in range(m.found.size):
        choice = cast(Choice, m.found.cells[number])
        for index in range(choice.trailed, end):
            entry: Cell = m.trail[index]
            if trailed_place(m, entry) >= max(choice.top, m.floor):
                m.trail[index] = DROPPED
            elif entry & STRUCTURE:
                last_choice = slot_for(m.memo, trailed_place(m, entry))
                if last_choice[0] == number + 1:
                    m.trail[index] = DROPPED
                last_choice[0] = number + 1
        end = choice.trailed


@native
def mark_old_values(m: Machine, marks: Ptr) -> None:
    """Of the assigned cells that are live. An old value can bring more of them to life."""
    passes = 0
    changed: Flag = True
    while changed:
        changed = False
        passes += 1
        for index in range(m.trailed):
            entry: Cell = m.trail[index]
            waiting: Flag = entry & STRUCTURE != 0 and not has_bit(marks, payload(entry))
            if waiting and (passes > CAREFUL_PASSES or has_bit(marks, payload(trailed_place(m, entry)))):
                mark_from(m, marks, entry)
                changed = True


@inlined
@total
def moved(marks: Ptr, below: Ptr, cell: Cell) -> Cell:
    if is_constant(cell):
        return cell
    index = payload(cell)
    return 8 * (below[index >> 6] + count_ones(marks[index >> 6] & bit(index & 63) - 1)) + (cell & TAG_MASK)


@total
def slide_trail(m: Machine, marks: Ptr, below: Ptr) -> None:
    kept = 0
    for number in range(m.found.size - 1, -1, -1):
        choice = cast(Choice, m.found.cells[number])
        start = choice.trailed
        choice.trailed = kept
        choice.top = moved(marks, below, choice.top)
        for index in range(start, cast(Choice, m.found.cells[number - 1]).trailed if number else m.trailed):
            entry: Cell = m.trail[index]
            if entry != DROPPED and has_bit(marks, payload(entry)):
                m.trail[kept] = moved(marks, below, entry)
                kept += 1
    m.trailed = kept


@total
def slide_heap(m: Machine, marks: Ptr, below: Ptr) -> None:
    heap = cast(Ptr, m.heap)
    kept = raw = 0
    for word in range((m.top >> 9) + 1):
        bits = marks[word]
        while bits:
            cell = heap[64 * word + lowest_bit(bits)]
            bits &= bits - 1
            if raw:
                raw -= 1
            elif cell & TAG_MASK != 4:
                cell = moved(marks, below, cell)
            elif cell & HEADER_BITS == BOXED:
                raw = arity_of(cell)
            heap[kept] = cell
            kept += 1
    m.boundary = m.top = 8 * kept


@native
def collect_with(m: Machine, registers: Cell, marks: Ptr, below: Ptr, slots: Ptr, stack_words: Cell) -> None:
    x = registers_of(m)
    m.found.size = 0
    choice = m.choice
    while True:
        stack(m.found, cast(Cell, choice))
        if not choice.previous:
            break
        choice = older_choice(choice)
    memset(marks, -1, 8 * (m.prefix >> 9))  # the prefix stays where it is, and so no variable has the offset 0
    marks[m.prefix >> 9] = bit(m.prefix >> 3 & 63) - 1
    mark_from(m, marks, m.answer)
    mark_from(m, marks, m.notes)
    plan = m.plans
    while plan:
        mark_from(m, marks, plan.tap)
        plan = plan.outer
    for index in range(registers):
        mark_from(m, marks, x[index])
    for index in range(m.holders.size):
        mark_from(m, marks, m.holders.cells[index])
    mark_frames(m, marks, slots, slots + stack_words, m.frame, m.continuation)
    for number in range(m.found.size):
        choice = cast(Choice, m.found.cells[number])
        for index in range(choice.count & REGISTER_COUNT):
            mark_slot(m, marks, slots, place_on_stack(m, cast(Ptr, choice)) - 1 - index)
        mark_frames(m, marks, slots, slots + stack_words, frame_of(choice), choice.continuation)
    drop_needless_entries(m)
    mark_old_values(m, marks)

    for word in range(m.top >> 9):
        below[word + 1] = below[word] + count_ones(marks[word])
    m.answer, m.notes = moved(marks, below, m.answer), moved(marks, below, m.notes)
    plan = m.plans
    while plan:
        plan.tap = moved(marks, below, plan.tap)
        plan = plan.outer
    m.floor, m.inherited = moved(marks, below, m.floor), moved(marks, below, m.inherited)
    for index in range(registers):
        x[index] = moved(marks, below, x[index])
    for index in range(m.holders.size):
        m.holders.cells[index] = moved(marks, below, m.holders.cells[index])
    for word in range(stack_words):
        bits = slots[word]
        while bits:
            slot = m.stack + 64 * word + lowest_bit(bits)
            slot[0] = moved(marks, below, slot[0])
            bits &= bits - 1
    slide_trail(m, marks, below)
    slide_heap(m, marks, below)


@native
def collect_garbage(m: Machine, registers: Cell) -> None:
    """At a call or a return, with so many registers live."""
    heap_words = (m.top >> 9) + 1
    stack_words = place_on_stack(m, stack_top(m, m.frame)) // 64 + 1
    free(m.bitmaps)  # left if the last collection ran out of memory
    bitmaps = m.bitmaps = calloc(2 * (heap_words + stack_words), 8)
    if not bitmaps:
        exceed_memory(m.budget, 0)
    m.work.size = 0
    collect_with(m, registers, bitmaps, bitmaps + heap_words, bitmaps + 2 * heap_words, stack_words)
    free(bitmaps)
    m.bitmaps = NULL
    m.collections += 1
    m.lineage = 0
    tick(m.budget, 64 * heap_words)
