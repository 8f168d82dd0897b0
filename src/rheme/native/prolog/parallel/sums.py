"""Counting on from a number that is not yet known, so that a goal can be run before the counter that it is given.

An unknown value is a variable with the attribute `wild(Number)`. Adding an integer to it gives another, with the
attribute `sum(Wild, Amount)`. The owner does the addition when it uses the memo, if the value is then an integer.
"""

from ...prims import Cell, native, total
from ...terms.cells import EMPTY_LIST
from ...terms.store import payload
from ..generated import atom, functor
from ..heap import (
    argument,
    binary,
    cell_at,
    header_of,
    is_attributed,
    is_small,
    is_variable,
    new_attributed,
    small,
    ternary,
)
from ..machine import Machine
from ..numbers import small_difference, small_sum
from ..piles import bit


@total
def mark_of(m: Machine, term: Cell) -> Cell:
    """The scout's attribute of a variable, or 0."""
    if not is_variable(term) or not is_attributed(m, term):
        return 0
    link = cell_at(m.heap, term)[2]
    return argument(m, link, 1) if link != EMPTY_LIST and argument(m, link, 0) == atom("$scout") else 0


@native
def unknown_sum(m: Machine, header: Cell, left: Cell, right: Cell) -> Cell:
    """0 unless the operation adds a small integer to an unknown value, or takes one from it."""
    if header == functor("+", 2) and is_small(left):
        left, right = right, left
    mark = mark_of(m, left)
    if not mark or header not in (functor("+", 2), functor("-", 2)):
        return 0
    amount = small(0)
    if header_of(m, mark) == functor("sum", 2):
        left, amount = argument(m, mark, 0), argument(m, mark, 1)
    elif header_of(m, mark) == functor("wild", 1):
        m.summed |= bit(payload(argument(m, mark, 0)))
    amount = small_sum(amount, right) if header == functor("+", 2) else small_difference(amount, right)
    if not amount:
        return 0
    attributes = ternary(m, atom("att"), atom("$scout"), binary(m, atom("sum"), left, amount), EMPTY_LIST)
    variable = new_attributed(m)
    cell_at(m.heap, variable)[2] = attributes
    return variable
