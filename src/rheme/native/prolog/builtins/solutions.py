"""The bags that findall/3 fills, and the state of exceptions, cleanups and time limits."""

from typing import Final

from ...prims import Cell, Flag
from ...terms.cells import EMPTY_LIST, PAIR
from ..generated import builtin, microseconds
from ..heap import cell_at, deref, is_constant, new_list, small
from ..machine import Machine, level_of
from ..parallel.locking import give_up
from ..piles import shrink_pile, stack, stack_two
from ..records import WITH_ATTRIBUTES, build_term, record_term, recorded_size
from ..throwing import require_count, require_partial_list
from ..unification import unify, unify_output

FULL_BAG: Final = 4096  # cells


@builtin("$open_bag")
def open_bag(m: Machine, result: Cell) -> Flag:
    require_partial_list(m, result)
    stack_two(m.openings, m.bags.size, level_of(m, m.choice))
    return True


@builtin("$add_solution")
def add_solution(m: Machine, term: Cell) -> Flag:
    """A constant stands for itself; a record begins with a multiple of eight."""
    if is_constant(term):
        stack(m.bags, term)
    else:
        record_term(m, m.bags, term, WITH_ATTRIBUTES)
    return True


@builtin("$close_bag")
def close_bag(m: Machine, result: Cell, tail: Cell) -> Flag:
    if not m.openings.size:
        give_up()  # the bag is the owner's
    start = m.openings.cells[m.openings.size - 2]
    count, place = 0, start
    while place < m.bags.size:
        place += 1 if is_constant(m.bags.cells[place]) else recorded_size(m.bags.cells + place)
        count += 1
    made = new_list(m, count, tail)
    place = start
    for index in range(count):
        solution = m.bags.cells[place]
        if is_constant(solution):
            place += 1
        else:
            solution = build_term(m, m.bags.cells + place)
            place += recorded_size(m.bags.cells + place)
        cell_at(m.heap, made - PAIR)[2 * index] = solution
    m.bags.size = start
    m.openings.size -= 2
    return unify_output(m, result, made)


@builtin("$bag_is_full")
def bag_is_full(m: Machine) -> Flag:
    """Never the owner's, in a branch."""
    return m.openings.size > 0 and m.bags.size - m.openings.cells[m.openings.size - 2] > FULL_BAG


@builtin("$empty_bag")
def empty_bag(m: Machine, result: Cell) -> Flag:
    """It stays open."""
    closed: Flag = close_bag(m, result, EMPTY_LIST)
    m.openings.size += 2
    return closed


@builtin("$caught")
def caught(m: Machine, ball: Cell) -> Flag:
    """Fails unless an exception is unwinding. Drops the bags that it has left open."""
    if not m.throwing:
        return False
    m.throwing = False
    while m.openings.size and m.openings.cells[m.openings.size - 1] > level_of(m, m.choice):
        m.openings.size -= 2
        m.bags.size = m.openings.cells[m.openings.size]
    shrink_pile(m.bags)
    return unify(m, ball, build_term(m, m.ball.cells))


@builtin("$guard")
def guard_choice(m: Machine) -> Flag:
    m.guarded = level_of(m, m.choice)
    return True


@builtin("$deadline")
def swap_deadline(m: Machine, old: Cell, deadline: Cell) -> Flag:
    if not unify(m, old, small(m.deadline)):
        return False
    m.deadline = require_count(m, deref(m, deadline))
    return True


@builtin("$clock")
def read_clock(m: Machine, now: Cell) -> Flag:
    return unify(m, now, small(microseconds()))
