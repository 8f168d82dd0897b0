"""Records: terms stored off the heap, for clauses, solutions, exceptions and global variables.

A record is laid out like the heap, with offsets from its own start and its variables numbered. It begins with its
roots. In a tree, each subterm lies in one piece, so a part can be built without the rest.
"""

from typing import Final

from ..budget import tick
from ..containers import slot_for
from ..prims import Cell, Flag, Ptr, cast, memcpy, memset, native, total
from ..terms.cells import ATOM, BOX, BOXED, HEADER, INTEGER, LABEL, NUMBERED, STRUCTURE, TAG_MASK
from ..terms.store import arity_of, payload, tagged
from .boxes import box_at, same_box
from .generated import inlined
from .heap import (
    bind,
    cell_at,
    claim,
    deref,
    first_argument,
    follow,
    has_tag,
    is_attributed,
    is_box,
    is_compound,
    is_constant,
    is_pair,
    is_variable,
)
from .machine import Machine
from .piles import Pile, bit, heap_up, stack, stack_two, unstack
from .unification import unify
from .walking import clear_memo, fuel_for, unmark_variables

AS_TREE: Final = 1  # however much the term shares; it must not be cyclic
WITH_ATTRIBUTES: Final = 2
WITH_SHARING: Final = 4
KEEPING_PREFIX: Final = 8  # what is below `Machine.prefix` is pointed at, by a negative cell, and not copied
PREFIX_BIT: Final = 40
GAVE_UP: Final = -1

HEADER_BITS: Final = 63
NEEDS_RECORDING: Final = ~(1 << INTEGER | 1 << ATOM | 1 << HEADER)  # a bit for each tag


@native
def record_roots(m: Machine, pile: Pile, start: Cell, manner: Cell) -> Cell:
    """Turn the heap cells that the pile has from `start` on into a record. Returns its number of variables."""
    base = m.work.size
    fuel = fuel_for(m)
    heap, prefix = m.heap, m.prefix if manner & KEEPING_PREFIX else 0
    variables = 0
    for place in range(pile.size - 1, start - 1, -1):
        stack(m.work, place)
    while m.work.size > base:
        place = unstack(m.work)
        term = follow(heap, pile.cells[place])
        offset = 8 * (pile.size - start)
        if term < prefix and (is_compound(term) or is_box(term)):
            term -= bit(PREFIX_BIT)
        elif is_compound(term):
            fuel -= 1
            if manner & WITH_SHARING:
                known = slot_for(m.memo, term)
                if known[0]:
                    pile.cells[place] = known[0]
                    continue
                known[0] = offset + (term & TAG_MASK)
            elif fuel < 0:
                tick(m.budget, 4)
                if not manner & AS_TREE:
                    variables = GAVE_UP
                    break
            source = cell_at(m.heap, term & ~TAG_MASK)
            size = 2 if is_pair(term) else 1 + arity_of(source[0])
            first = pile.size
            cells, waiting = heap_up(pile, size), heap_up(m.work, size)
            count = 0
            for index in range(size - 1, -1, -1):
                cell = cells[index] = follow(heap, source[index])
                waiting[count] = first + index
                count += NEEDS_RECORDING >> (cell & TAG_MASK) & 1
            m.work.size += count - size
            term = offset + (term & TAG_MASK)
        elif is_variable(term):
            stack(m.marked, term)
            source = cell_at(m.heap, term)
            if manner & WITH_ATTRIBUTES and is_attributed(m, term):
                cells = heap_up(pile, 3)
                cells[0], cells[1], cells[2] = offset, LABEL, source[2]
                stack(m.work, pile.size - 1)
                source[0] = -offset + NUMBERED
                term = offset
            else:
                term = source[0] = tagged(NUMBERED, variables)
                variables += 1
        elif is_box(term):
            size = 1 + arity_of(box_at(m.heap, term)[0])
            memcpy(heap_up(pile, size), box_at(m.heap, term), 8 * size)
            term = offset + BOX
        elif has_tag(term, NUMBERED) and term < 0:
            term = NUMBERED - term
        pile.cells[place] = term
    m.work.size = base
    unmark_variables(m)
    return variables


@native
def record_term(m: Machine, pile: Pile, term: Cell, manner: Cell) -> None:
    """Add its size, its number of variables and its record to a pile. It may be cyclic."""
    start = pile.size + 2
    heap_up(pile, 3)[2] = term
    variables = record_roots(m, pile, start, manner)
    if variables == GAVE_UP:
        clear_memo(m)
        pile.size = start + 1
        pile.cells[start] = term
        variables = record_roots(m, pile, start, manner | WITH_SHARING)
    pile.cells[start - 2] = 8 * (pile.size - start)
    pile.cells[start - 1] = variables


@total
def recorded_size(recorded: Ptr) -> Cell:
    """In cells, with the two that `record_term` puts first."""
    return 2 + recorded[0] // 8


@inlined
@native
def clear_bindings(m: Machine, variables: Cell) -> None:
    if variables:
        m.bindings.size = 0
        memset(heap_up(m.bindings, variables), 0, 8 * variables)


@native
def build_cells(m: Machine, record: Ptr, start: Cell, end: Cell) -> Cell:
    """Copy part of a record to the heap, with the variables in `m.bindings`. Returns how far its offsets moved."""
    shift = claim(m, end - start) - 8 * start
    built = cell_at(m.heap, shift)
    index = start
    while index < end:
        cell = record[index]
        if is_constant(cell):
            pass
        elif cell & 3 == STRUCTURE or cell & TAG_MASK in (0, BOX):
            cell += shift if cell >= 0 else bit(PREFIX_BIT)
        elif has_tag(cell, NUMBERED):
            binding = m.bindings.cells + payload(cell)
            if not binding[0]:
                binding[0] = shift + 8 * index
            cell = binding[0]
        elif cell & HEADER_BITS == BOXED:
            memcpy(built + index, record + index, 8 * (1 + arity_of(cell)))
            index += 1 + arity_of(cell)
            continue
        elif cell == LABEL:
            m.boundary = m.top
        built[index] = cell
        index += 1
    return shift


@native
def build_term(m: Machine, recorded: Ptr) -> Cell:
    """What `record_term` stored."""
    clear_bindings(m, recorded[1])
    shift = build_cells(m, recorded + 2, 0, recorded[0] // 8)
    return cell_at(m.heap, shift)[0]


@native
def duplicate(m: Machine, term: Cell, manner: Cell) -> Cell:
    if is_constant(term):
        return term
    m.copy.size = 0
    record_term(m, m.copy, term, manner)
    return build_term(m, m.copy.cells)


@total
def end_of_block(record: Ptr, cell: Cell) -> Cell:
    return payload(cell) + (2 if is_pair(cell) else 1 + arity_of(record[payload(cell)]))


@native
def build_part(m: Machine, record: Ptr, cell: Cell) -> Cell:
    """A subterm of a tree."""
    if is_constant(cell):
        return cell
    if has_tag(cell, NUMBERED):
        binding = m.bindings.cells + payload(cell)
        if not binding[0]:
            binding[0] = claim(m, 1)
            cell_at(m.heap, binding[0])[0] = binding[0]
        return binding[0]
    index = payload(cell)
    end = end_of_block(record, cell)
    while index < end:
        if is_compound(record[index]) or is_box(record[index]):
            end = max(end, end_of_block(record, record[index]))
        elif record[index] & HEADER_BITS == BOXED:
            index += arity_of(record[index])
        index += 1
    return cell + build_cells(m, record, payload(cell), end)


@native
def unify_record(m: Machine, record: Ptr, pattern: Cell, term: Cell) -> Flag:
    """Unify a subterm of a tree with a term, and build only what gets bound to a variable."""
    base = m.work.size
    while True:
        term = deref(m, term)
        if has_tag(pattern, NUMBERED):
            binding = m.bindings.cells + payload(pattern)
            if not binding[0]:
                binding[0] = term
            elif not unify(m, binding[0], term):
                break
        elif is_variable(term):
            bind(m, term, build_part(m, record, pattern))
        elif is_constant(pattern) or (pattern ^ term) & TAG_MASK:
            if pattern != term:
                break
        elif is_box(pattern):
            if not same_box(box_at(cast(Cell, record), pattern), box_at(m.heap, term)):
                break
        else:
            patterns = cell_at(cast(Cell, record), first_argument(pattern))
            terms = cell_at(m.heap, first_argument(term))
            if not is_pair(term) and patterns[-1] != terms[-1]:
                break
            for index in range(1 if is_pair(term) else arity_of(terms[-1]) - 1, 0, -1):
                stack_two(m.work, terms[index], patterns[index])
            pattern, term = patterns[0], terms[0]
            continue
        if m.work.size == base:
            return True
        pattern = unstack(m.work)
        term = unstack(m.work)
    m.work.size = base
    return False
