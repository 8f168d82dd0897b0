"""Text in its forms: atoms, strings, numbers, codes and chars."""

from ...prims import Cell, Flag, Words, address, cast, native, total
from ...terms.cells import EMPTY_LIST
from ...terms.store import payload
from ..atoms import letter_atom, spelling_of
from ..boxes import STRING, box_at, is_integer, is_number, kind_of
from ..evaluation import apply_unary
from ..generated import atom, builtin
from ..heap import argument, is_atom, is_compound, is_pair, is_small, is_variable, skip_list, small, unary
from ..machine import Machine
from ..piles import Text, add_letter, add_letters, same_letters
from ..program import Stream
from ..syntax.letters import LAST_LETTER, is_digit
from ..syntax.numerals import add_number
from ..syntax.streams import END_OF_FILE, READABLE, advance, peek
from ..syntax.tokens import Token, read_number, skip_layout, text_as
from ..throwing import representation_error, require_count, require_list, throw_error, type_error
from ..unification import unify, unify_output
from ..walking import ANY_VARIABLE, find_variables


@total
def is_character(m: Machine, term: Cell) -> Flag:
    return is_atom(term) and spelling_of(m.program, term).size == 1


@native
def require_code(m: Machine, term: Cell) -> Cell:
    if not is_integer(m, term):
        type_error(m, atom("integer"), term)
    if not is_small(term) or not 0 <= payload(term) <= LAST_LETTER:
        representation_error(m, atom("character_code"))
    return payload(term)


@native
def require_character(m: Machine, term: Cell) -> Cell:
    """Its code."""
    return spelling_of(m.program, term).letters[0] if is_character(m, term) else type_error(m, atom("character"), term)


@native
def add_atomic(m: Machine, text: Text, term: Cell, kind: Cell) -> None:
    """`kind` is the type to ask for, if the term is not atomic."""
    if is_atom(term):
        add_letters(text, spelling_of(m.program, term).letters, spelling_of(m.program, term).size)
    elif is_variable(term) or is_compound(term) or (m.program.iso and kind == atom("atom")):
        type_error(m, kind, term)
    elif is_number(m, term):
        add_number(m, text, term, False)
    else:
        add_letters(text, cast(Words, box_at(m.heap, term) + 2), box_at(m.heap, term)[1])


@native
def add_listed(m: Machine, text: Text, term: Cell, kind: Cell) -> None:
    """A list of codes or chars, or a string. `kind` says which an error should speak of."""
    if kind_of(m, term) == STRING:
        add_atomic(m, text, term, atom("list"))
        return
    codes: Flag = require_list(m, term) > 0 and is_integer(m, argument(m, term, 0))
    while is_pair(term):
        element = argument(m, term, 0)
        if kind == atom("codes") and not (is_integer(m, element) if codes else is_character(m, element)):
            if is_variable(element) or not m.program.iso:
                type_error(m, atom("character_code"), element)
            representation_error(m, atom("character_code"))
        add_letter(text, require_code(m, element) if codes else require_character(m, element))
        term = argument(m, term, 1)


@native
def text_of(m: Machine, term: Cell, kind: Cell, buffer: Text) -> Text:
    """A term that is meant to be of a kind. Any text serves as a string, and [] is then empty."""
    listed: Flag = kind in (atom("codes"), atom("chars"))
    listed = listed or (kind == atom("string") and (is_pair(term) or term == EMPTY_LIST))
    if is_atom(term) and not listed:
        return spelling_of(m.program, term)
    buffer.size = 0
    if listed:
        add_listed(m, buffer, term, kind)
    else:
        add_atomic(m, buffer, term, kind)
    return buffer


@native
def view_of(m: Machine, term: Cell, kind: Cell) -> Text:
    """Like `text_of`, but a string is not copied, so the text is good only until the heap is next used."""
    if kind_of(m, term) != STRING:
        return text_of(m, term, kind, m.first_text)
    m.view.letters, m.view.size = cast(Words, box_at(m.heap, term) + 2), box_at(m.heap, term)[1]
    return m.view


@native
def stream_on(m: Machine, text: Text) -> Stream:
    stream = m.source
    stream.buffer = text
    stream.mode, stream.line = READABLE, 1
    stream.position = stream.column = stream.count = 0
    return stream


@native
def number_in_text(m: Machine, text: Text, layout: Flag) -> Cell:
    """Or 0."""
    stream = stream_on(m, text)
    if layout:
        skip_layout(m, stream, cast(Token, m.locals))
    sign = advance(stream) if peek(m, stream, 0) in (ord("-"), ord("+")) else 0
    number = read_number(m, stream) if is_digit(peek(m, stream, 0)) else 0
    if not number or peek(m, stream, 0) != END_OF_FILE:
        return 0
    return apply_unary(m, atom("-"), number) if sign == ord("-") else number


@native
def convert(m: Machine, first: Cell, first_kind: Cell, second: Cell, second_kind: Cell) -> Flag:
    """Relate two forms of one text."""
    if is_variable(first):
        first, first_kind, second, second_kind = second, second_kind, first, first_kind
    text = text_of(m, first, first_kind, m.first_text)
    return unify_text(m, second, text, second_kind)


@native
def unify_text(m: Machine, term: Cell, text: Text, kind: Cell) -> Flag:
    """Text that is given is compared as text, whatever its form."""
    if kind in (atom("atom"), atom("string")) and not is_variable(term) and not is_compound(term):
        if term != EMPTY_LIST or kind == atom("string"):
            other = text_of(m, term, atom("string"), m.second_text)
            return other.size == text.size and same_letters(other.letters, text.letters, text.size)
    elif kind == atom("string") and is_pair(term) and not find_variables(m, term, ANY_VARIABLE):
        return unify(m, term, text_as(m, text, atom("codes") if is_small(argument(m, term, 0)) else atom("chars")))
    elif kind_of(m, term) == STRING:
        kind = atom("string")
    return unify_output(m, term, text_as(m, text, kind))


@builtin("atom_codes")
def atom_codes(m: Machine, name: Cell, codes: Cell) -> Flag:
    return convert(m, name, atom("atom"), codes, atom("codes"))


@builtin("atom_chars")
def atom_chars(m: Machine, name: Cell, chars: Cell) -> Flag:
    return convert(m, name, atom("atom"), chars, atom("chars"))


@builtin("atom_string")
def atom_string(m: Machine, name: Cell, string: Cell) -> Flag:
    return convert(m, name, atom("string") if is_pair(name) else atom("atom"), string, atom("string"))


@builtin("string_codes")
def string_codes(m: Machine, string: Cell, codes: Cell) -> Flag:
    return convert(m, string, atom("string"), codes, atom("codes"))


@builtin("string_chars")
def string_chars(m: Machine, string: Cell, chars: Cell) -> Flag:
    return convert(m, string, atom("string"), chars, atom("chars"))


@builtin("$text")
def any_text_as(m: Machine, term: Cell, kind: Cell, result: Cell) -> Flag:
    return unify_output(m, result, text_as(m, text_of(m, term, atom("string"), m.first_text), kind))


@builtin("$is_text")
def is_text(m: Machine, term: Cell) -> Flag:
    length: Cell = 0
    if not is_pair(term):
        return not is_variable(term) and not is_compound(term)
    if skip_list(m, term, address(length)) != EMPTY_LIST:
        return False
    codes: Flag = is_small(argument(m, term, 0))
    while is_pair(term):
        element = argument(m, term, 0)
        if not (is_small(element) and 0 <= payload(element) <= LAST_LETTER if codes else is_character(m, element)):
            return False
        term = argument(m, term, 1)
    return True


@builtin("char_code")
def char_code(m: Machine, character: Cell, code: Cell) -> Flag:
    if not is_variable(character):
        letter = require_character(m, character)
        return (is_variable(code) or require_code(m, code) == letter) and unify_output(m, code, small(letter))
    return unify_output(m, character, letter_atom(m, require_code(m, code)))


@native
def measure(m: Machine, term: Cell, kind: Cell, length: Cell) -> Flag:
    size = view_of(m, term, kind).size
    if not is_variable(length):
        require_count(m, length)
    return unify_output(m, length, small(size))


@builtin("atom_length")
def atom_length(m: Machine, name: Cell, length: Cell) -> Flag:
    return measure(m, name, atom("atom"), length)


@builtin("string_length")
def string_length(m: Machine, string: Cell, length: Cell) -> Flag:
    return measure(m, string, atom("string"), length)


@native
def convert_number(m: Machine, number: Cell, listed: Cell, kind: Cell) -> Flag:
    if not is_variable(number) and not is_number(m, number):
        type_error(m, atom("number"), number)
    if not is_variable(number) and find_variables(m, listed, ANY_VARIABLE):
        return unify_text(m, listed, text_of(m, number, atom("number"), m.first_text), kind)
    if kind == atom("chars") and is_pair(listed) and not is_variable(argument(m, listed, 0)) and m.program.iso:
        require_character(m, argument(m, listed, 0))
    value = number_in_text(m, text_of(m, listed, kind, m.first_text), True)
    return unify(m, number, value) if value else throw_error(m, unary(m, atom("syntax_error"), atom("illegal_number")))


@builtin("number_codes")
def number_codes(m: Machine, number: Cell, codes: Cell) -> Flag:
    return convert_number(m, number, codes, atom("codes"))


@builtin("number_chars")
def number_chars(m: Machine, number: Cell, chars: Cell) -> Flag:
    return convert_number(m, number, chars, atom("chars"))


@builtin("atom_number")
def atom_number(m: Machine, name: Cell, number: Cell) -> Flag:
    if is_variable(name):
        if not is_number(m, number):
            type_error(m, atom("number"), number)
        return convert(m, name, atom("atom"), number, atom("number"))
    if is_number(m, name):
        type_error(m, atom("atom"), name)
    value = number_in_text(m, text_of(m, name, atom("string") if is_pair(name) else atom("atom"), m.first_text), False)
    return value != 0 and unify(m, number, value)


@builtin("name")
def name_codes(m: Machine, term: Cell, codes: Cell) -> Flag:
    if not is_variable(term):
        return convert(m, term, atom("atomic"), codes, atom("codes"))
    text = text_of(m, codes, atom("codes"), m.first_text)
    value = number_in_text(m, text, False)
    return unify_output(m, term, value if value else text_as(m, text, atom("atom")))
