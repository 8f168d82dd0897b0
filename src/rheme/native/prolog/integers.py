"""The evaluable functors on integers. What does not fit in a cell is left to Python's integers."""

import math
import operator
import random
from typing import Any, Final

from ..prims import Cell, locked, native, total
from ..terms.store import payload
from .boxes import SMALL_BITS, fits_small, integer_from_python, integer_to_python, is_integer, new_float
from .generated import atom
from .heap import small, unary
from .longs import short_operation
from .machine import Machine
from .numbers import both_small, small_difference, small_modulus, small_product, small_quotient, small_sum
from .parallel.locking import give_up, is_ahead
from .throwing import evaluation_error, throw_error, type_error

MOST_BITS: Final = 1 << 26
MOST_BITS_AHEAD: Final = 1 << 16  # an operation holds the GIL, and cannot be cancelled


def _quotient(left: int, right: int) -> int:
    return left // right if (left < 0) == (right < 0) else -(-left // right)


def _shifted(value: int, places: int) -> int:
    return value << places if places >= 0 else value >> min(-places, MOST_BITS)


_OPERATIONS: Any = {
    atom("+"): operator.add,
    atom("-"): operator.sub,
    atom("*"): operator.mul,
    atom("//"): _quotient,
    atom("div"): operator.floordiv,
    atom("mod"): operator.mod,
    atom("rem"): lambda left, right: left - right * _quotient(left, right),
    atom("/\\"): operator.and_,
    atom("\\/"): operator.or_,
    atom("xor"): operator.xor,
    atom("<<"): _shifted,
    atom("^"): operator.pow,
    atom("gcd"): math.gcd,
    atom("lcm"): math.lcm,
    atom("msb"): lambda value, _: value.bit_length() - 1,
    atom("random"): lambda limit, seed: random.Random(seed).randrange(limit),
}


@locked
def long_operation(m: Machine, name: Cell, left: Cell, right: Cell) -> Cell:
    first, second = integer_to_python(m, left), integer_to_python(m, right)
    bits: Any = 0
    if name == atom("*"):
        bits = first.bit_length() + second.bit_length()
    elif name == atom("<<") and first:
        bits = first.bit_length() + second
    elif name == atom("^"):
        bits = (first.bit_length() - 1) * second
    if is_ahead(m) and max(bits, first.bit_length(), second.bit_length()) > MOST_BITS_AHEAD:
        give_up()
    if bits > MOST_BITS:
        throw_error(m, unary(m, atom("resource_error"), atom("integer_size")))
    return integer_from_python(m, _OPERATIONS[name](first, second))


@locked
def long_ratio(m: Machine, left: Cell, right: Cell) -> Cell:
    first, second = integer_to_python(m, left), integer_to_python(m, right)
    try:
        return new_float(m, first / second)
    except OverflowError:
        return evaluation_error(m, atom("float_overflow"))


@total
def small_power(base: Cell, exponent: Cell) -> Cell:
    result = small(1)
    while exponent > 0 and result:
        if exponent & 1:
            result = small_product(result, base)
        base = small_product(base, base)
        exponent >>= 1
    return result


@total
def small_operation(name: Cell, left: Cell, right: Cell) -> Cell:
    """0 where the operands or the result need more than a cell."""
    if not both_small(left, right):
        return 0
    first, second = payload(left), payload(right)
    if name == atom("+"):
        return small_sum(left, right)
    elif name == atom("-"):
        return small_difference(left, right)
    elif name == atom("*"):
        return small_product(left, right)
    elif name == atom("//"):
        return small_quotient(left, right)
    elif name == atom("mod"):
        return small_modulus(left, right)
    elif name == atom("rem"):
        return small(first % second)
    elif name == atom("div"):
        return small((first - payload(small_modulus(left, right))) // second) if second > 0 else 0
    elif name == atom("/\\"):
        return left & right
    elif name == atom("\\/"):
        return left | right
    elif name == atom("xor"):
        return small(first ^ second)
    elif name == atom("^"):
        return small_power(left, second)
    elif name == atom("<<"):
        if second <= 0:
            return small(first >> min(-second, 63))
        if second < SMALL_BITS and first << second >> second == first and fits_small(first << second):
            return small(first << second)
    elif name == atom("gcd"):
        while second:
            first, second = second, first % second
        return small(max(first, -first)) if fits_small(-first) else 0
    return 0


@native
def integer_operation(m: Machine, name: Cell, left: Cell, right: Cell) -> Cell:
    if not is_integer(m, left) or not is_integer(m, right):
        return type_error(m, atom("integer"), right if is_integer(m, left) else left)
    if right == small(0) and name in (atom("//"), atom("div"), atom("mod"), atom("rem")):
        return evaluation_error(m, atom("zero_divisor"))
    result = small_operation(name, left, right)
    result = result if result else short_operation(m, name, left, right)
    return result if result else long_operation(m, name, left, right)
