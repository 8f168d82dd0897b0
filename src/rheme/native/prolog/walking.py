"""Walks over terms that end on cycles, and cost nothing extra on trees.

A tree has fewer compounds than the heap has room for. A walk that meets more has met sharing or a cycle, and only
from then on remembers where it has been.
"""

from typing import Final

from ..budget import tick
from ..containers import new_table, slot_for
from ..memory import FIRST_PAGE, clear_region
from ..prims import Cell, Flag, Ptr, native, total
from ..terms.cells import BOX, NUMBERED
from ..terms.store import arity_of
from .generated import inlined
from .heap import (
    arguments_of,
    cell_at,
    count_arguments,
    deref,
    is_attributed,
    is_box,
    is_compound,
    is_constant,
    is_variable,
)
from .machine import Machine
from .piles import stack, stack_two, unstack

ANY_VARIABLE: Final = 0  # stop at the first
ALL_VARIABLES: Final = 1
THROUGH_ATTRIBUTES: Final = 2

ENTERED: Final = 1
FINISHED: Final = 2


@inlined
@total
def fuel_for(m: Machine) -> Cell:
    return (m.top >> 4) + 16


@native
def clear_memo(m: Machine) -> None:
    clear_region(m.scratch, FIRST_PAGE)
    m.memo = new_table(m.scratch)


@native
def met_before(m: Machine, fuel: Cell, key: Cell) -> Flag:
    """To be asked at each step once the fuel has run down to 0."""
    if fuel == 0:
        clear_memo(m)
    tick(m.budget, 16)
    slot = slot_for(m.memo, key)
    slot[0] += 1
    return slot[0] > 1


@total
def unmark_variables(m: Machine) -> None:
    """A walk notes the variables that it has seen by overwriting them."""
    while m.marked.size:
        variable = unstack(m.marked)
        cell_at(m.heap, variable)[0] = variable


@native
def stack_arguments(m: Machine, compound: Cell) -> None:
    """So that they come off from left to right. Constants are left out."""
    arguments = arguments_of(m, compound)
    for index in range(count_arguments(m, compound) - 1, -1, -1):
        if not is_constant(arguments[index]):
            stack(m.work, arguments[index])


@native
def find_variables(m: Machine, term: Cell, scope: Cell) -> Flag:
    """List them in `m.found`, and say whether there are any."""
    base = m.work.size
    fuel = fuel_for(m)
    m.found.size = 0
    stack(m.work, term)
    while m.work.size > base:
        term = deref(m, unstack(m.work))
        if is_variable(term):
            stack(m.found, term)
            if scope == ANY_VARIABLE:
                break
            stack(m.marked, term)
            cell_at(m.heap, term)[0] = NUMBERED
            if scope == THROUGH_ATTRIBUTES and is_attributed(m, term):
                stack(m.work, cell_at(m.heap, term)[2])
        elif is_compound(term) and term >= m.prefix:
            fuel -= 1
            if fuel > 0 or not met_before(m, fuel, term):
                stack_arguments(m, term)
    m.work.size = base
    unmark_variables(m)
    return m.found.size > 0


@native
def measure_term(m: Machine, term: Cell, most: Cell, is_open: Ptr) -> Cell:
    """Its size as a tree, or anything above `most`. Leaves whether it has a variable."""
    base = m.work.size
    size = is_open[0] = 0
    stack(m.work, term)
    while m.work.size > base and size <= most:
        term = deref(m, unstack(m.work))
        if is_compound(term):
            size += count_arguments(m, term)
            stack_arguments(m, term)
        elif is_box(term):
            size += arity_of(cell_at(m.heap, term - BOX)[0]) + 1
        elif is_variable(term):
            is_open[0] = True
    m.work.size = base
    return size


@native
def is_cyclic(m: Machine, term: Cell) -> Flag:
    base = m.work.size
    fuel = fuel_for(m)
    stack(m.work, term)
    while m.work.size > base and fuel:
        part = deref(m, unstack(m.work))
        if is_compound(part):
            fuel -= 1
            stack_arguments(m, part)
    m.work.size = base
    if fuel:
        return False
    clear_memo(m)
    stack(m.work, term)
    while m.work.size > base:
        part = deref(m, unstack(m.work))
        if part == NUMBERED:
            slot_for(m.memo, unstack(m.work))[0] = FINISHED
        elif is_compound(part):
            state = slot_for(m.memo, part)
            if state[0] == ENTERED:
                m.work.size = base
                return True
            if state[0] != FINISHED:
                state[0] = ENTERED
                stack_two(m.work, part, NUMBERED)
                stack_arguments(m, part)
    return False
