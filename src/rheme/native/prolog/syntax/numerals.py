"""Numbers as text. Floats and long integers are converted by Python."""

from typing import Any

from ...prims import Cell, Flag, Real, locked, native
from ...terms.store import payload
from ..boxes import FLOAT, SMALL_BITS, float_in, integer_from_python, integer_to_python, kind_of, new_float
from ..conversion import add_string
from ..generated import string_from
from ..heap import is_small, small
from ..libm import is_finite
from ..machine import Machine
from ..piles import Text, add_letter, bit, more_letters
from .letters import digit_value


def digits_to_integer(digits: str, base: int) -> int:
    """`int` alone refuses thousands of digits."""
    if len(digits) <= 600:
        return int(digits, base)
    half: Any = len(digits) // 2
    scale: Any = base
    return digits_to_integer(digits[:-half], base) * scale**half + digits_to_integer(digits[-half:], base)  # type: ignore[no-any-return]


def integer_to_digits(value: int) -> str:
    if value.bit_length() <= 1900:
        return str(value)
    half: Any = value.bit_length() * 3 // 20
    ten: Any = 10
    high, low = divmod(abs(value), ten**half)
    return "-" * (value < 0) + integer_to_digits(high) + integer_to_digits(low).zfill(half)


@locked
def long_from_digits(m: Machine, digits: Text, base: Cell) -> Cell:
    return integer_from_python(m, digits_to_integer(string_from(digits.letters, digits.size), base))


@native
def integer_from_digits(m: Machine, digits: Text, base: Cell) -> Cell:
    value = 0
    for index in range(digits.size):
        if value >= bit(SMALL_BITS) // base - 1:
            return long_from_digits(m, digits, base)
        value = value * base + digit_value(digits.letters[index])
    return small(value)


@locked
def float_from_digits(m: Machine, digits: Text) -> Cell:
    """0 if it is too large."""
    text = string_from(digits.letters, digits.size)
    value: Real = float(text[-3:] if text.endswith(("Inf", "NaN")) else text)
    return new_float(m, value) if is_finite(value) or text.endswith(("Inf", "NaN")) else 0


@locked
def add_boxed_number(m: Machine, text: Text, number: Cell, quoted: Flag) -> None:
    if kind_of(m, number) != FLOAT:
        add_string(text, integer_to_digits(integer_to_python(m, number)))
        return
    value: Any = float_in(m, number)
    shown = repr(value)
    if not is_finite(value):
        add_string(text, shown.replace("inf", "1.0Inf").replace("nan", "1.5NaN") if quoted else shown)
        return
    if 1e15 <= abs(value) < 1e16:
        shown = format(value, f".{len(shown.replace('.', '').strip('-0')) - 1}e")
    digits, _, exponent = shown.partition("e")
    add_string(text, digits + ("" if "." in digits else ".0") + (f"e{int(exponent):+}" if exponent else ""))


@native
def add_digits(text: Text, value: Cell) -> None:
    if value < 0:
        add_letter(text, ord("-"))
        value = -value
    size, rest = 1, value // 10
    while rest:
        size, rest = size + 1, rest // 10
    letters = more_letters(text, size)
    for index in range(size - 1, -1, -1):
        letters[index] = ord("0") + value % 10
        value //= 10


@native
def add_number(m: Machine, text: Text, number: Cell, quoted: Flag) -> None:
    if is_small(number):
        add_digits(text, payload(number))
    else:
        add_boxed_number(m, text, number, quoted)
