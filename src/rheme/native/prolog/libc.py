"""What C, its compiler and Python's Unicode tables supply. None needs the GIL."""

from ..prims import Cell, Flag, Ptr, extern


@extern
def realloc(block: Ptr, size: Cell) -> Ptr:
    """<stdlib.h> realloc"""
    raise NotImplementedError


@extern
def calloc(count: Cell, size: Cell) -> Ptr:
    """<stdlib.h> calloc"""
    raise NotImplementedError


@extern
def memmove(target: Ptr, source: Ptr, size: Cell) -> None:
    """<string.h> memmove"""


@extern
def rarely(condition: Flag) -> Flag:
    """<stdlib.h> unlikely"""
    raise NotImplementedError


@extern
def usually(condition: Flag) -> Flag:
    """<stdlib.h> likely"""
    raise NotImplementedError


@extern
def count_ones(bits: Cell) -> Cell:
    """<stdlib.h> __builtin_popcountll"""
    raise NotImplementedError


@extern
def lowest_bit(bits: Cell) -> Cell:
    """<stdlib.h> __builtin_ctzll"""
    raise NotImplementedError


@extern
def leading_zeros(bits: Cell) -> Cell:
    """<stdlib.h> __builtin_clzll"""
    raise NotImplementedError


@extern
def sum_overflows(left: Cell, right: Cell, result: Ptr) -> Flag:
    """<stdlib.h> __builtin_saddll_overflow"""
    raise NotImplementedError


@extern
def difference_overflows(left: Cell, right: Cell, result: Ptr) -> Flag:
    """<stdlib.h> __builtin_ssubll_overflow"""
    raise NotImplementedError


@extern
def product_overflows(left: Cell, right: Cell, result: Ptr) -> Flag:
    """<stdlib.h> __builtin_smulll_overflow"""
    raise NotImplementedError


@extern
def is_space(letter: Cell) -> Flag:
    """<Python.h> Py_UNICODE_ISSPACE"""
    raise NotImplementedError


@extern
def is_capital(letter: Cell) -> Flag:
    """<Python.h> Py_UNICODE_ISUPPER"""
    raise NotImplementedError


@extern
def is_small_letter(letter: Cell) -> Flag:
    """<Python.h> Py_UNICODE_ISLOWER"""
    raise NotImplementedError


@extern
def is_letter_or_digit(letter: Cell) -> Flag:
    """<Python.h> Py_UNICODE_ISALNUM"""
    raise NotImplementedError


@extern
def is_printable(letter: Cell) -> Flag:
    """<Python.h> Py_UNICODE_ISPRINTABLE"""
    raise NotImplementedError


@extern
def to_capital(letter: Cell) -> Cell:
    """<Python.h> Py_UNICODE_TOUPPER"""
    raise NotImplementedError


@extern
def to_small_letter(letter: Cell) -> Cell:
    """<Python.h> Py_UNICODE_TOLOWER"""
    raise NotImplementedError


@extern
def never_reached() -> None:
    """<stdlib.h> __builtin_unreachable"""
