"""The classes of letters in Prolog's syntax."""

import unicodedata
from typing import Final

from ...prims import Cell, Flag, locked, native, total
from ..generated import inlined
from ..libc import is_capital, is_letter_or_digit, is_space

LAYOUT: Final = 0
SOLO: Final = 1  # also punctuation, quotes, and the end of the file
SYMBOL: Final = 2
DIGIT: Final = 3  # this and the rest continue a name
CAPITAL: Final = 4
LOWER: Final = 5

LAST_LETTER: Final = 0x10FFFF


@locked
def rare_class(letter: Cell) -> Cell:
    category = unicodedata.category(chr(letter))
    if category[0] == "M" or letter in (0x200C, 0x200D):  # marks and joiners are parts of words
        return LOWER
    return LAYOUT if letter == 0xFEFF else SYMBOL if category[0] in "SP" else SOLO


@inlined
@total
def is_digit(letter: Cell) -> Flag:
    return ord("0") <= letter <= ord("9")


@inlined
@native
def class_of(letter: Cell) -> Cell:
    if ord("a") <= letter <= ord("z"):
        return LOWER
    if ord("A") <= letter <= ord("Z") or letter == ord("_"):
        return CAPITAL
    if is_digit(letter):
        return DIGIT
    if 0 <= letter <= ord(" "):
        return LAYOUT
    if letter < 128:
        return SYMBOL if is_symbol(letter) else SOLO
    if is_letter_or_digit(letter):
        return CAPITAL if is_capital(letter) else LOWER
    return LAYOUT if is_space(letter) else rare_class(letter)


@total
def is_symbol(letter: Cell) -> Flag:
    if letter in (ord("+"), ord("-"), ord("*"), ord("/"), ord("\\"), ord("^"), ord("<"), ord(">"), ord("=")):
        return True
    return letter in (ord("~"), ord(":"), ord("."), ord("?"), ord("@"), ord("#"), ord("&"), ord("$"))


@total
def digit_value(letter: Cell) -> Cell:
    """In any base up to 36; else 99."""
    if is_digit(letter):
        return letter - ord("0")
    return (letter | 32) - ord("a") + 10 if ord("a") <= letter | 32 <= ord("z") else 99


@total
def escaped_letter(name: Cell) -> Cell:
    """What a backslash makes of a letter, or -1."""
    if name in (ord("\\"), ord("'"), ord('"'), ord("`")):
        return name
    for letter in range(7, 14):
        if name == escape_name(letter):
            return letter
    return 27 if name == ord("e") else 32 if name == ord("s") else -1


@total
def escape_name(letter: Cell) -> Cell:
    """For the control characters from 7 to 13: a, b, t, n, v, f, r."""
    if letter < 11:
        return ord("a") if letter == 7 else ord("b") if letter == 8 else ord("t") if letter == 9 else ord("n")
    return ord("v") if letter == 11 else ord("f") if letter == 12 else ord("r")
