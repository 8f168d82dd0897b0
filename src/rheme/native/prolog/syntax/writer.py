"""Terms as text, with a stack of its own. Spaces go only where reading the text back needs them."""

from typing import Final

from ...budget import tick
from ...containers import slot_for
from ...prims import Cell, Flag, Words, cast, native, struct
from ...terms.cells import EMPTY_LIST
from ...terms.store import payload
from ..atoms import spelling_of
from ..boxes import STRING, box_at, kind_of
from ..generated import atom, functor
from ..heap import (
    argument,
    assign,
    binary,
    count_arguments,
    deref,
    first_argument,
    header_of,
    is_atom,
    is_compound,
    is_pair,
    is_small,
    is_variable,
    name_of,
    small,
)
from ..libc import is_printable
from ..machine import NAMES_NOTE, Machine
from ..piles import Text, add_letter, add_letters, heap_up
from ..walking import clear_memo, is_cyclic
from .letters import CAPITAL, DIGIT, LOWER, SYMBOL, class_of, escape_name, is_digit
from .numerals import add_digits, add_number
from .operators import ARGUMENT_PRIORITY, CLAUSE_PRIORITY, INFIX, POSTFIX, PREFIX, find_operator, is_operator

QUOTED: Final = 1
IGNORE_OPS: Final = 2
NUMBERVARS: Final = 4
SPACED: Final = 8
VERBATIM: Final = 16  # '$verbatim'(Text) is written as the text
FULLSTOP: Final = 32

CYCLIC_DEPTH: Final = 10
REMEMBERED_NAMES: Final = 256

# What is left to write.
A_TERM: Final = 0
AN_OPERAND: Final = 1
A_LETTER: Final = 2
AN_INFIX: Final = 3
A_POSTFIX: Final = 4
MORE_ELEMENTS: Final = 5
MORE_ARGUMENTS: Final = 6


@struct
class Writer:
    m: Machine
    text: Text
    style: Cell
    module: Cell
    deepest: Cell  # or 0
    after_prefix: Cell  # the operator that was written last, if it is a prefix; else 0
    named: Cell  # how many variables have numbers in `m.memo`
    after_name: Flag  # whether a parenthesis would seem to open arguments


@native
def later(w: Writer, kind: Cell, cell: Cell, number: Cell, depth: Cell) -> None:
    task = heap_up(w.m.work, 4)
    task[0], task[1], task[2], task[3] = kind, cell, number, depth


@native
def separate(w: Writer, letter: Cell) -> Flag:
    """Before a token that begins with a letter. Returns whether it needed a space."""
    needed: Flag = (letter == ord("(") and w.after_name) or (w.after_prefix == atom("-") and is_digit(letter))
    needed = needed or (letter == ord("{") and w.after_prefix != 0)
    if w.text.size and not needed:
        last: Cell = w.text.letters[w.text.size - 1]
        one, other = class_of(last), class_of(letter)
        needed = min(one, other) >= DIGIT or one == other == SYMBOL
        needed = needed or (letter == ord("'") and (last == letter or one == DIGIT)) or last == letter == ord('"')
    if needed:
        add_letter(w.text, ord(" "))
    w.after_prefix, w.after_name = 0, False
    return needed


@native
def write_mark(w: Writer, letter: Cell) -> None:
    separate(w, letter)
    add_letter(w.text, letter)
    if letter == ord(",") and w.style & SPACED:
        add_letter(w.text, ord(" "))


@native
def add_quoted(text: Text, letters: Words, size: Cell, quote: Cell) -> None:
    add_letter(text, quote)
    for index in range(size):
        letter: Cell = letters[index]
        if letter == quote or letter == ord("\\") or 7 <= letter <= 13:
            add_letter(text, ord("\\"))
            add_letter(text, escape_name(letter) if letter <= 13 else letter)
        elif is_printable(letter):
            add_letter(text, letter)
        else:
            add_letter(text, ord("\\"))
            add_letter(text, ord("x"))
            for shift in range(20, -1, -4):
                digit = letter >> shift & 15
                if letter >> shift or not shift:
                    add_letter(text, digit + (ord("0") if digit < 10 else ord("A") - 10))
            add_letter(text, ord("\\"))
    add_letter(text, quote)


@native
def needs_quotes(name: Cell, text: Text) -> Flag:
    if name in (EMPTY_LIST, atom("{}"), atom("!"), atom(";")):
        return False
    if not text.size or name == atom("."):
        return True
    first = class_of(text.letters[0])
    if first not in (LOWER, SYMBOL) or (text.size > 1 and text.letters[0] == ord("/") and text.letters[1] == ord("*")):
        return True
    for index in range(1, text.size):
        other = class_of(text.letters[index])
        if other < DIGIT if first == LOWER else other != SYMBOL:
            return True
    return False


@native
def write_letters(w: Writer, letters: Words, size: Cell, quote: Cell) -> Flag:
    """Returns whether a space came first."""
    spaced: Flag = (quote != 0 or size > 0) and separate(w, quote if quote else letters[0])
    if quote:
        add_quoted(w.text, letters, size, quote)
    else:
        add_letters(w.text, letters, size)
    return spaced


@native
def write_atom(w: Writer, name: Cell) -> Flag:
    text = spelling_of(w.m.program, name)
    return write_letters(w, text.letters, text.size, ord("'") if w.style & QUOTED and needs_quotes(name, text) else 0)


@native
def variable_number(w: Writer, variable: Cell) -> Cell:
    """Not its address, which depends on collections and workers. The variables written last keep their numbers."""
    m = w.m
    names = argument(m, m.notes, NAMES_NOTE)
    if not w.named:
        clear_memo(m)
        entries = names
        while is_pair(entries):
            entry = argument(m, entries, 0)
            if is_variable(argument(m, entry, 0)):
                slot_for(m.memo, argument(m, entry, 0))[0] = payload(argument(m, entry, 1))
            entries = argument(m, entries, 1)
            w.named += 1
    number = slot_for(m.memo, variable)
    if not number[0]:
        m.program.names += 1
        number[0] = m.program.names
        w.named += 1
        entry = binary(m, atom("-"), variable, small(number[0]))
        names = binary(m, atom("."), entry, names if w.named % REMEMBERED_NAMES else EMPTY_LIST)
        assign(m, first_argument(m.notes) + 8 * NAMES_NOTE, names)
    return number[0]


@native
def write_leaf(w: Writer, term: Cell, style: Cell) -> None:
    m = w.m
    if is_variable(term):
        write_mark(w, ord("_"))
        add_letter(w.text, ord("G"))
        add_digits(w.text, variable_number(w, term))
    elif kind_of(m, term) == STRING:
        box = box_at(m.heap, term)
        write_letters(w, cast(Words, box + 2), box[1], ord('"') if style & QUOTED else 0)
    elif is_atom(term):
        write_letters(w, spelling_of(m.program, term).letters, spelling_of(m.program, term).size, 0)
    else:
        m.second_text.size = 0
        add_number(m, m.second_text, term, style & QUOTED != 0)
        write_letters(w, m.second_text.letters, m.second_text.size, 0)


@native
def write_special(w: Writer, term: Cell) -> Flag:
    """A numbered variable, or text that stands for a term."""
    header = header_of(w.m, term)
    inner = argument(w.m, term, 0)
    if header == functor("$VAR", 1) and w.style & NUMBERVARS and is_small(inner) and inner > 0:
        write_mark(w, ord("A") + payload(inner) % 26)
        if payload(inner) >= 26:
            add_digits(w.text, payload(inner) // 26)
        return True
    named: Flag = header == functor("$VAR", 1) and w.style & NUMBERVARS != 0 and is_atom(inner)
    if named:
        text = spelling_of(w.m.program, inner)
        named = text.size > 0 and class_of(text.letters[0]) == CAPITAL
    if named or (header == functor("$verbatim", 1) and w.style & VERBATIM and not is_compound(inner)):
        write_leaf(w, inner, 0)
        return True
    return False


@native
def write_operation(w: Writer, term: Cell, most: Cell, depth: Cell) -> Flag:
    m = w.m
    arity, name = count_arguments(m, term), name_of(header_of(m, term))
    first = argument(m, term, 0)
    if arity == 1 and name == atom("{}"):
        write_mark(w, ord("{"))
        later(w, A_LETTER, ord("}"), 0, 0)
        later(w, A_TERM, first, CLAUSE_PRIORITY, depth + 1)
        return True
    entry = find_operator(m.program, w.module, name, PREFIX if arity == 1 else INFIX)
    if not entry and arity == 1:
        entry = find_operator(m.program, w.module, name, POSTFIX)
    if not entry or arity > 2:
        return False
    if entry.priority > most:
        write_mark(w, ord("("))
        later(w, A_LETTER, ord(")"), 0, 0)
    if entry.place == PREFIX:
        write_atom(w, name)
        w.after_prefix, w.after_name = name, True
        later(w, AN_OPERAND, first, entry.right, depth + 1)
        return True
    if entry.place == INFIX:
        later(w, AN_OPERAND, argument(m, term, 1), entry.right, depth + 1)
    later(w, AN_INFIX if entry.place == INFIX else A_POSTFIX, name, 0, 0)
    later(w, AN_OPERAND, first, entry.left, depth + 1)
    return True


@native
def write_part(w: Writer, term: Cell, most: Cell, depth: Cell, is_operand: Flag) -> None:
    m = w.m
    if 0 < w.deepest < depth:
        write_atom(w, atom("..."))
    elif is_atom(term):
        if is_operand and is_operator(m.program, w.module, term):
            write_mark(w, ord("("))
            later(w, A_LETTER, ord(")"), 0, 0)
        write_atom(w, term)
    elif not is_compound(term):
        write_leaf(w, term, w.style)
    elif is_pair(term):
        write_mark(w, ord("["))
        later(w, MORE_ELEMENTS, argument(m, term, 1), 0, depth + 1)
        later(w, A_TERM, argument(m, term, 0), ARGUMENT_PRIORITY, depth + 1)
    elif not write_special(w, term) and (w.style & IGNORE_OPS or not write_operation(w, term, most, depth)):
        write_atom(w, name_of(header_of(m, term)))
        w.after_name = False
        write_mark(w, ord("("))
        later(w, MORE_ARGUMENTS, term, 1, depth + 1)
        later(w, A_TERM, argument(m, term, 0), ARGUMENT_PRIORITY, depth + 1)


@native
def write_elements(w: Writer, rest: Cell, depth: Cell) -> None:
    if rest == EMPTY_LIST:
        write_mark(w, ord("]"))
    elif is_pair(rest) and not 0 < w.deepest <= depth:
        write_mark(w, ord(","))
        later(w, MORE_ELEMENTS, argument(w.m, rest, 1), 0, depth + 1)
        later(w, A_TERM, argument(w.m, rest, 0), ARGUMENT_PRIORITY, depth + 1)
    else:
        write_mark(w, ord("|"))
        later(w, A_LETTER, ord("]"), 0, 0)
        later(w, A_TERM, atom("...") if is_pair(rest) else rest, ARGUMENT_PRIORITY, 0 if is_pair(rest) else depth)


@native
def write_infix(w: Writer, name: Cell) -> None:
    if name in (atom(","), atom("|")):
        write_mark(w, ord(",") if name == atom(",") else ord("|"))
    elif write_atom(w, name):
        add_letter(w.text, ord(" "))
    else:
        w.after_name = class_of(w.text.letters[w.text.size - 1]) >= DIGIT if w.text.size else False


@native
def write_term(m: Machine, term: Cell, style: Cell, most: Cell, deepest: Cell, module: Cell) -> Text:
    w = cast(Writer, m.locals)
    w.m, w.text, w.style, w.module, w.deepest = m, m.first_text, style, module, deepest
    w.text.size = w.after_prefix = w.named = 0
    w.after_name = False
    if not deepest and is_compound(term) and is_cyclic(m, term):
        w.deepest = CYCLIC_DEPTH
    base = m.work.size
    later(w, A_TERM if most >= ARGUMENT_PRIORITY else AN_OPERAND, deref(m, term), most, 1)
    while m.work.size > base:
        tick(m.budget, 4)
        m.work.size -= 4
        task = m.work.cells + m.work.size
        kind, cell, number, depth = task[0], task[1], task[2], task[3]
        if kind <= AN_OPERAND:
            write_part(w, cell, number, depth, kind == AN_OPERAND)
        elif kind == AN_INFIX:
            write_infix(w, cell)
        elif kind == A_POSTFIX:
            write_atom(w, cell)
        elif kind == MORE_ELEMENTS:
            write_elements(w, cell, depth)
        elif kind == A_LETTER or number == count_arguments(m, cell):
            write_mark(w, cell if kind == A_LETTER else ord(")"))
        else:
            write_mark(w, ord(","))
            later(w, MORE_ARGUMENTS, cell, number + 1, depth)
            later(w, A_TERM, argument(m, cell, number), ARGUMENT_PRIORITY, depth)
    if style & FULLSTOP:
        write_mark(w, ord("."))
    return w.text
