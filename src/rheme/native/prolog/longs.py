"""The commonest operations on integers of a few words, for which taking the GIL would cost more than the work.

A long integer is read here as 32-bit digits in two's complement, lowest first.
"""

from typing import Final

from ..prims import Cell, Ptr, Words, cast, memcpy, memset, native, total
from ..terms.store import arity_of, payload
from .boxes import LONG, box_at, fits_small, new_box
from .generated import atom
from .heap import is_small, small
from .machine import Machine
from .piles import bit, more_letters

FEW_DIGITS: Final = 48
DIGIT_BITS: Final = 32


@total
def digits_in(m: Machine, integer: Cell) -> Cell:
    return 2 if is_small(integer) else 2 * arity_of(box_at(m.heap, integer)[0])


@total
def spread_digits(m: Machine, integer: Cell, digits: Words, count: Cell) -> Cell:
    """Sign-extended to `count`. Returns how many there are before any zeros at the top."""
    own = digits_in(m, integer)
    if is_small(integer):
        cast(Ptr, digits)[0] = payload(integer)
    else:
        memcpy(cast(Ptr, digits), box_at(m.heap, integer) + 1, 4 * own)
    sign = cast(Ptr, digits)[own // 2 - 1] >> 63
    for index in range(own // 2, count // 2):
        cast(Ptr, digits)[index] = sign
    return count if sign else own


@native
def integer_from_words(m: Machine, words: Ptr, count: Cell) -> Cell:
    while count > 1 and words[count - 1] == words[count - 2] >> 63:
        count -= 1
    if count == 1 and fits_small(words[0]):
        return small(words[0])
    box = new_box(m, LONG, count)
    memcpy(box_at(m.heap, box) + 1, words, 8 * count)
    return box


@total
def multiply_digits(
    first: Words, first_count: Cell, second: Words, second_count: Cell, out: Words, count: Cell
) -> None:
    memset(cast(Ptr, out), 0, 4 * count)
    for shift in range(second_count):
        factor: Cell = second[shift]
        carry = 0
        index = 0
        while factor and index + shift < count and (index < first_count or carry):
            carry += factor * first[index] + out[index + shift]
            out[index + shift] = carry
            carry = carry >> DIGIT_BITS & bit(DIGIT_BITS) - 1
            index += 1


@native
def short_operation(m: Machine, name: Cell, left: Cell, right: Cell) -> Cell:
    """0 for what is left to Python."""
    count = digits_in(m, left) + digits_in(m, right)
    if count > FEW_DIGITS:
        return 0
    m.words.size = 0
    first = more_letters(m.words, 3 * count)
    second, out = first + count, first + 2 * count
    first_count, second_count = spread_digits(m, left, first, count), spread_digits(m, right, second, count)
    carry = 0
    if name in (atom("+"), atom("-")):
        sign = 1 if name == atom("+") else -1
        for index in range(count):
            carry += first[index] + sign * cast(Cell, second[index])
            out[index] = carry
            carry >>= DIGIT_BITS
    elif name == atom("*"):
        multiply_digits(first, first_count, second, second_count, out, count)
    elif name == atom("/\\"):
        for index in range(count):
            out[index] = first[index] & second[index]
    elif (
        name in (atom("mod"), atom("//")) and first_count < count and is_small(right) and 0 < payload(right) <= bit(31)
    ):
        for index in range(count - 1, -1, -1):
            carry = carry << DIGIT_BITS | first[index]
            out[index] = carry // payload(right)
            carry %= payload(right)
        if name == atom("mod"):
            return small(carry)
    else:
        return 0
    return integer_from_words(m, cast(Ptr, out), count // 2)
