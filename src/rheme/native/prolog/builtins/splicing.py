"""Joining, cutting and searching text, and the classes of characters."""

from ...budget import tick
from ...prims import Cell, Flag, Words, address, native, total
from ...terms.cells import EMPTY_LIST
from ..boxes import new_string
from ..generated import atom, builtin
from ..heap import argument, binary, defer, is_pair, is_variable, list_from, skip_list, small, ternary
from ..libc import is_capital, is_printable, is_small_letter, is_space, to_capital, to_small_letter
from ..machine import Machine
from ..piles import Text, add_letter, add_letters, same_letters, stack
from ..syntax.letters import DIGIT, class_of
from ..syntax.tokens import text_as
from ..throwing import domain_error, instantiation_error, require_count, require_integer, require_list
from ..unification import unify, unify_output
from .texts import add_atomic, require_code, text_of, unify_text, view_of


@native
def piece_of(m: Machine, text: Text, start: Cell, size: Cell) -> Text:
    m.text.size = 0
    add_letters(m.text, text.letters + start, size)
    return m.text


@native
def concatenate(m: Machine, first: Cell, second: Cell, whole: Cell, kind: Cell) -> Flag:
    if not is_variable(first) and not is_variable(second):
        left, right = text_of(m, first, kind, m.first_text), text_of(m, second, kind, m.second_text)
        add_letters(piece_of(m, left, 0, left.size), right.letters, right.size)
        if not is_variable(whole):
            text_of(m, whole, kind, m.first_text)
        return unify_text(m, whole, m.text, kind)
    text = text_of(m, whole, kind, m.first_text)
    if is_variable(first) and is_variable(second):
        return defer(m, ternary(m, atom("$each_split"), kind, whole, binary(m, atom("-"), first, second)))
    part = text_of(m, first if is_variable(second) else second, kind, m.second_text)
    rest = text.size - part.size
    if rest < 0 or not same_letters(text.letters + (0 if is_variable(second) else rest), part.letters, part.size):
        return False
    if is_variable(second):
        return unify_text(m, second, piece_of(m, text, part.size, rest), kind)
    return unify_text(m, first, piece_of(m, text, 0, rest), kind)


@builtin("atom_concat")
def atom_concat(m: Machine, first: Cell, second: Cell, whole: Cell) -> Flag:
    return concatenate(m, first, second, whole, atom("atom"))


@builtin("string_concat")
def string_concat(m: Machine, first: Cell, second: Cell, whole: Cell) -> Flag:
    return concatenate(m, first, second, whole, atom("string"))


@builtin("$piece")
def piece(m: Machine, whole: Cell, kind: Cell, start: Cell, size: Cell, part: Cell) -> Flag:
    text = view_of(m, whole, kind)
    before, length = require_integer(m, start), require_integer(m, size)
    if before < 0 or length < 0 or before + length > text.size:
        return False
    return unify_text(m, part, piece_of(m, text, before, length), kind)


@native
def find_letters(m: Machine, text: Text, part: Text, start: Cell) -> Cell:
    """Or -1."""
    for place in range(start, text.size - part.size + 1):
        if not part.size or text.letters[place] == part.letters[0]:
            tick(m.budget, 1 + (part.size >> 3))
            if same_letters(text.letters + place, part.letters, part.size):
                return place
    return -1


@builtin("$find")
def find_text(m: Machine, whole: Cell, kind: Cell, part: Cell, start: Cell, place: Cell) -> Flag:
    found = find_letters(m, view_of(m, whole, kind), text_of(m, part, kind, m.second_text), require_count(m, start))
    return found >= 0 and unify_output(m, place, small(found))


@builtin("string_code")
def string_code(m: Machine, number: Cell, whole: Cell, code: Cell) -> Flag:
    text = view_of(m, whole, atom("string"))
    index = require_count(m, number) - 1
    return 0 <= index < text.size and unify_output(m, code, small(text.letters[index]))


@total
def has_no_gaps(m: Machine, parts: Cell) -> Flag:
    length: Cell = 0
    if is_variable(skip_list(m, parts, address(length))):
        return False
    while length and not is_variable(argument(m, parts, 0)):
        parts, length = argument(m, parts, 1), length - 1
    return length == 0


@builtin("atomic_list_concat")
def join_atomics(m: Machine, parts: Cell, separator: Cell, whole: Cell) -> Flag:
    between = text_of(m, separator, atom("string") if is_pair(separator) else atom("atomic"), m.second_text)
    if has_no_gaps(m, parts):
        m.text.size = 0
        for index in range(require_list(m, parts)):
            add_letters(m.text, between.letters, between.size if index else 0)
            add_atomic(m, m.text, argument(m, parts, 0), atom("atomic"))
            parts = argument(m, parts, 1)
        return unify_text(m, whole, m.text, atom("atom"))
    text = text_of(m, whole, atom("string") if is_pair(whole) else atom("atomic"), m.first_text)
    if not between.size:
        domain_error(m, atom("non_empty_atom"), separator)
    m.found.size = start = 0
    while start <= text.size:
        end = find_letters(m, text, between, start)
        end = text.size if end < 0 else end
        stack(m.found, text_as(m, piece_of(m, text, start, end - start), atom("atom")))
        start = end + between.size
    return unify(m, parts, list_from(m, m.found, 0, EMPTY_LIST))


@builtin("atomic_list_concat")
def join_closely(m: Machine, parts: Cell, whole: Cell) -> Flag:
    return join_atomics(m, parts, atom(""), whole) if has_no_gaps(m, parts) else instantiation_error(m)


@total
def has_letter(letters: Words, size: Cell, letter: Cell) -> Flag:
    while size and letters[size - 1] != letter:
        size -= 1
    return size > 0


@builtin("split_string")
def split_string(m: Machine, whole: Cell, separators: Cell, padding: Cell, parts: Cell) -> Flag:
    text = text_of(m, whole, atom("string"), m.first_text)
    pad = text_of(m, padding, atom("string"), m.second_text)
    between = text_of(m, separators, atom("string"), m.text)
    start, limit = 0, text.size
    while start < limit and has_letter(pad.letters, pad.size, text.letters[start]):
        start += 1
    while limit > start and has_letter(pad.letters, pad.size, text.letters[limit - 1]):
        limit -= 1
    m.found.size = 0
    while start <= limit:
        while start < limit and has_letter(pad.letters, pad.size, text.letters[start]):
            start += 1
        end = start
        while end < limit and not has_letter(between.letters, between.size, text.letters[end]):
            end += 1
        last = end
        while last > start and has_letter(pad.letters, pad.size, text.letters[last - 1]):
            last -= 1
        stack(m.found, new_string(m, text.letters + start, last - start))
        start = end + 1
    return unify(m, parts, list_from(m, m.found, 0, EMPTY_LIST))


@builtin("$recased")
def recased(m: Machine, whole: Cell, kind: Cell, case: Cell, result: Cell) -> Flag:
    text = text_of(m, whole, kind, m.first_text)
    m.text.size = 0
    for index in range(text.size):
        letter: Cell = text.letters[index]
        add_letter(m.text, to_capital(letter) if case == atom("upper") else to_small_letter(letter))
    return unify_output(m, result, text_as(m, m.text, kind))


@builtin("$in_class")
def in_class(m: Machine, name: Cell, code: Cell) -> Flag:
    letter = require_code(m, code)
    if name == atom("alnum"):
        return class_of(letter) >= DIGIT and letter != ord("_")
    elif name == atom("space"):
        return is_space(letter) and not 28 <= letter <= 31
    elif name == atom("upper"):
        return is_capital(letter)
    elif name == atom("lower"):
        return is_small_letter(letter)
    return is_printable(letter)


@builtin("$cases")
def cases_of(m: Machine, code: Cell, lower: Cell, upper: Cell) -> Flag:
    letter = require_code(m, code)
    return unify(m, lower, small(to_small_letter(letter))) and unify(m, upper, small(to_capital(letter)))
