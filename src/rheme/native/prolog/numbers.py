"""Comparing numbers, and the operations on small integers that the emulator inlines.

Each `small_` function takes two cells, and gives 0 unless both they and the result are small integers.
"""

from typing import Any, Final

from ..prims import Cell, Flag, Real, address, cast, locked, native, private, total
from ..terms.cells import INTEGER, TAG_MASK
from ..terms.store import payload
from .boxes import FLOAT, LONG, float_in, integer_to_python, kind_of
from .generated import inlined
from .heap import is_small, small
from .libc import difference_overflows, product_overflows, sum_overflows
from .machine import Machine
from .piles import bit

UNORDERED: Final = 2

# A comparison holds for a set of outcomes. Each is the bit that is one above what `compare_numbers` gives.
LESS: Final = 1
EQUAL: Final = 2
GREATER: Final = 4
INCOMPARABLE: Final = 8


@inlined
@total
def both_small(left: Cell, right: Cell) -> Flag:
    return (left - INTEGER | right - INTEGER) & TAG_MASK == 0


@inlined
@total
def small_sum(left: Cell, right: Cell) -> Cell:
    result: Cell = 0
    return result if both_small(left, right) and not sum_overflows(left, right - INTEGER, address(result)) else 0


@inlined
@total
def small_difference(left: Cell, right: Cell) -> Cell:
    result: Cell = 0
    if both_small(left, right) and not difference_overflows(left, right - INTEGER, address(result)):
        return result
    return 0


@inlined
@total
def small_product(left: Cell, right: Cell) -> Cell:
    result: Cell = 0
    if both_small(left, right) and not product_overflows(left - INTEGER, payload(right), address(result)):
        return result | INTEGER
    return 0


@inlined
@total
def small_quotient(left: Cell, right: Cell) -> Cell:
    """Only by a positive divisor."""
    return small(payload(left) // payload(right)) if both_small(left, right) and right > INTEGER else 0  # C's: to zero


@inlined
@total
def small_modulus(left: Cell, right: Cell) -> Cell:
    if not both_small(left, right) or right <= INTEGER:
        return 0
    remainder = payload(left) % payload(right)
    return small(remainder + (payload(right) & remainder >> 63))


@total
def is_nan(m: Machine, number: Cell) -> Flag:
    return kind_of(m, number) == FLOAT and float_in(m, number) != float_in(m, number)


@private
def number_to_python(m: Machine, number: Cell) -> Any:
    if kind_of(m, number) == FLOAT:
        return float_in(m, number)
    return integer_to_python(m, number)


@locked
def compare_exactly(m: Machine, left: Cell, right: Cell) -> Cell:
    first, second = number_to_python(m, left), number_to_python(m, right)
    return -1 if first < second else 1 if first > second else 0 if first == second else UNORDERED


@total
def is_exact_as_float(m: Machine, number: Cell) -> Flag:
    return -bit(53) <= payload(number) <= bit(53) if is_small(number) else kind_of(m, number) != LONG


@inlined
@total
def short_as_float(m: Machine, number: Cell) -> Real:
    return cast(Real, payload(number)) if is_small(number) else float_in(m, number)


@native
def compare_numbers(m: Machine, left: Cell, right: Cell) -> Cell:
    """-1, 0, 1 or UNORDERED."""
    if both_small(left, right):
        return -1 if left < right else 1 if left > right else 0
    if not is_exact_as_float(m, left) or not is_exact_as_float(m, right):
        return compare_exactly(m, left, right)
    first, second = short_as_float(m, left), short_as_float(m, right)
    return -1 if first < second else 1 if first > second else 0 if first == second else UNORDERED
