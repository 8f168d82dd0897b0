"""The tokens of one clause. After an error they are still read to the full stop, so that reading can go on."""

from typing import Final

from ...budget import tick
from ...prims import Cell, Flag, cast, native, struct, total, width
from ...terms.cells import EMPTY_LIST, PAIR
from ..atoms import intern_atom, letter_atom
from ..boxes import new_string
from ..generated import atom
from ..heap import cell_at, new_list, small
from ..machine import Machine
from ..piles import Text, add_letter, heap_up
from ..program import Stream
from .letters import CAPITAL, DIGIT, LAST_LETTER, LAYOUT, LOWER, SYMBOL, class_of, digit_value, escaped_letter, is_digit
from .numerals import float_from_digits, integer_from_digits
from .streams import END_OF_FILE, advance, peek

NAME: Final = 0
QUOTED_NAME: Final = 1
VARIABLE_NAME: Final = 2
NUMERAL: Final = 3
LITERAL: Final = 4
PUNCTUATION: Final = 5
FULL_STOP: Final = 6
NO_MORE: Final = 7
FAULT: Final = 8  # its value says what is wrong

NO_LETTER: Final = -2
BAD_ESCAPE: Final = -3
QUOTED_LINES: Final = 5  # a quotation that has more is taken to lack its end


@struct
class Token:
    kind: Cell
    value: Cell
    spaced: Cell  # whether layout comes before it
    line: Cell
    column: Cell
    count: Cell


@total
def token_at(m: Machine, index: Cell) -> Token:
    return cast(Token, m.tokens.cells + index * width(Token))


@native
def text_as(m: Machine, text: Text, kind: Cell) -> Cell:
    """An atom, a string, codes or chars. The text must not be on the heap."""
    if kind == atom("atom"):
        return intern_atom(m, text.letters, text.size)
    if kind == atom("string"):
        return new_string(m, text.letters, text.size)
    made = new_list(m, text.size, EMPTY_LIST)
    for index in range(text.size):
        letter: Cell = text.letters[index]
        element = small(letter) if kind == atom("codes") else letter_atom(m, letter)
        cell_at(m.heap, made - PAIR)[2 * index] = element
    return made


@native
def skip_layout(m: Machine, stream: Stream, token: Token) -> Flag:
    """Note where the token begins. False if a comment has no end."""
    while True:
        token.line, token.column, token.count = stream.line, stream.column, stream.count
        letter = peek(m, stream, 0)
        if letter == ord("%"):
            while peek(m, stream, 0) not in (ord("\n"), END_OF_FILE):
                advance(stream)
        elif letter == ord("/") and peek(m, stream, 1) == ord("*"):
            advance(stream)
            advance(stream)
            while peek(m, stream, 0) != ord("*") or peek(m, stream, 1) != ord("/"):
                if peek(m, stream, 0) == END_OF_FILE:
                    return False
                advance(stream)
            advance(stream)
            advance(stream)
        elif class_of(letter) == LAYOUT:
            advance(stream)
        else:
            return True
        token.spaced = True


@native
def read_escape(m: Machine, stream: Stream) -> Cell:
    """After the backslash."""
    letter = peek(m, stream, 0)
    if letter == END_OF_FILE:
        return BAD_ESCAPE
    if not is_digit(letter):
        advance(stream)
    if letter in (ord("\n"), ord("c")):
        while letter == ord("c") and class_of(peek(m, stream, 0)) == LAYOUT:
            advance(stream)
        return NO_LETTER
    if not is_digit(letter) and letter not in (ord("x"), ord("u"), ord("U")):
        return escaped_letter(letter) if escaped_letter(letter) >= 0 else BAD_ESCAPE
    base = 8 if is_digit(letter) else 16
    exactly = 4 if letter == ord("u") else 8 if letter == ord("U") else -1
    code = digits = 0
    while digits != exactly and digit_value(peek(m, stream, 0)) < base:
        code = min(code * base + digit_value(advance(stream)), LAST_LETTER + 1)
        digits += 1
    if exactly < 0 and peek(m, stream, 0) == ord("\\"):
        advance(stream)
    return code if digits >= max(exactly, 1) and code <= LAST_LETTER else BAD_ESCAPE


@native
def has_closing_quote(m: Machine, stream: Stream, quote: Cell) -> Flag:
    ahead = lines = 0
    letter = peek(m, stream, 0)
    while letter != quote and letter != END_OF_FILE and lines <= QUOTED_LINES:
        lines += 1 if letter == ord("\n") else 0
        ahead += 1
        if letter == ord("\\"):
            letter = peek(m, stream, ahead)
            lines -= 1 if letter == ord("c") else 0
            ahead += 1
            if letter == ord("x") or is_digit(letter):
                while digit_value(peek(m, stream, ahead)) < (16 if letter == ord("x") else 8):
                    ahead += 1
                ahead += 1 if peek(m, stream, ahead) == ord("\\") else 0
        letter = peek(m, stream, ahead)
    return letter == quote


@total
def is_stray_byte(letter: Cell) -> Flag:
    """Python decodes a byte that is not UTF-8 as one of these surrogates."""
    return 0xDC80 <= letter <= 0xDCFF


@native
def read_quoted(m: Machine, stream: Stream) -> Cell:
    """Into `m.text`. Returns a fault, or 0."""
    quote = advance(stream)
    fault = 0
    while True:
        if not has_closing_quote(m, stream, quote):
            return atom("end_of_file_in_quoted")
        while peek(m, stream, 0) != quote:
            if peek(m, stream, 0) == END_OF_FILE:
                return atom("end_of_file_in_quoted")
            letter = advance(stream)
            fault = atom("illegal_encoding") if is_stray_byte(letter) else fault
            letter = read_escape(m, stream) if letter == ord("\\") else letter
            if letter >= 0:
                add_letter(m.text, letter)
            elif letter == BAD_ESCAPE:
                fault = atom("undefined_char_escape")
        advance(stream)
        if peek(m, stream, 0) != quote:
            return fault
        add_letter(m.text, advance(stream))


@native
def take_digits(m: Machine, stream: Stream, base: Cell) -> None:
    while digit_value(peek(m, stream, 0)) < base:
        add_letter(m.text, advance(stream))
        if peek(m, stream, 0) == ord("_") and digit_value(peek(m, stream, 1)) < base:
            advance(stream)


@native
def read_character_code(m: Machine, stream: Stream) -> Cell:
    """After `0'`."""
    letter = advance(stream)
    if letter == ord("\\"):
        letter = read_escape(m, stream)
    elif letter == ord("'") and peek(m, stream, 0) == ord("'"):
        advance(stream)
    return small(letter) if letter >= 0 else 0


@native
def read_number(m: Machine, stream: Stream) -> Cell:
    """0 if it is malformed."""
    m.text.size = 0
    take_digits(m, stream, 10)
    value = integer_from_digits(m, m.text, 10)
    letter = peek(m, stream, 0)
    base = 0
    if letter == ord("'") and value == small(0) and peek(m, stream, 1) != END_OF_FILE:
        advance(stream)
        return read_character_code(m, stream)
    if letter == ord("'") and m.text.size <= 2 and small(2) <= value <= small(36):
        base = value >> 3
    elif value == small(0) and m.text.size == 1:
        base = 16 if letter == ord("x") else 8 if letter == ord("o") else 2 if letter == ord("b") else 0
    if base and digit_value(peek(m, stream, 1)) < base:
        advance(stream)
        m.text.size = 0
        take_digits(m, stream, base)
        return integer_from_digits(m, m.text, base)
    whole = m.text.size
    if letter == ord(".") and is_digit(peek(m, stream, 1)):
        add_letter(m.text, advance(stream))
        take_digits(m, stream, 10)
        letter = peek(m, stream, 0)
        if letter in (ord("I"), ord("N")):
            second, third = peek(m, stream, 1), peek(m, stream, 2)
            infinite: Flag = letter == ord("I") and second == ord("n") and third == ord("f")
            if infinite or (letter == ord("N") and second == ord("a") and third == ord("N")):
                for _ in range(3):
                    add_letter(m.text, advance(stream))
    if letter in (ord("e"), ord("E")):
        signed: Flag = peek(m, stream, 1) in (ord("+"), ord("-"))
        if is_digit(peek(m, stream, 2 if signed else 1)):
            for _ in range(2 if signed else 1):
                add_letter(m.text, advance(stream))
            take_digits(m, stream, 10)
    return value if m.text.size == whole else float_from_digits(m, m.text)


@total
def set_token(token: Token, kind: Cell, value: Cell) -> None:
    token.kind, token.value = kind, value


@native
def read_token(m: Machine, stream: Stream, token: Token, double_quotes: Cell) -> None:
    token.spaced = False
    if not skip_layout(m, stream, token):
        set_token(token, FAULT, atom("end_of_file_in_block_comment"))
        return
    letter = peek(m, stream, 0)
    kind = class_of(letter)
    m.text.size = 0
    if letter == END_OF_FILE:
        set_token(token, NO_MORE, 0)
    elif kind == DIGIT:
        number = read_number(m, stream)
        set_token(token, NUMERAL if number else FAULT, number if number else atom("illegal_number"))
    elif kind in (LOWER, CAPITAL):
        while class_of(peek(m, stream, 0)) >= DIGIT:
            add_letter(m.text, advance(stream))
        set_token(token, NAME if kind == LOWER else VARIABLE_NAME, text_as(m, m.text, atom("atom")))
    elif letter == ord(".") and (class_of(peek(m, stream, 1)) == LAYOUT or peek(m, stream, 1) in (-1, ord("%"))):
        advance(stream)
        if class_of(peek(m, stream, 0)) == LAYOUT:
            advance(stream)
        set_token(token, FULL_STOP, 0)
    elif kind == SYMBOL:
        while class_of(peek(m, stream, 0)) == SYMBOL:
            add_letter(m.text, advance(stream))
        set_token(token, NAME, text_as(m, m.text, atom("atom")))
    elif letter in (ord("'"), ord('"'), ord("`")):
        fault = read_quoted(m, stream)
        if fault:
            set_token(token, FAULT, fault)
        elif letter == ord("'"):
            set_token(token, QUOTED_NAME, text_as(m, m.text, atom("atom")))
        else:
            set_token(token, LITERAL, text_as(m, m.text, double_quotes if letter == ord('"') else atom("codes")))
    elif letter in (ord("("), ord(")"), ord("["), ord("]"), ord("{"), ord("}"), ord(","), ord("|")):
        set_token(token, PUNCTUATION, advance(stream))
    elif advance(stream) in (ord("!"), ord(";")):
        set_token(token, NAME, letter_atom(m, letter))
    else:
        set_token(token, FAULT, atom("illegal_encoding") if is_stray_byte(letter) else atom("illegal_character"))


@native
def read_tokens(m: Machine, stream: Stream, double_quotes: Cell) -> Cell:
    """Into `m.tokens`. Returns how many."""
    m.tokens.size = count = 0
    while True:
        token = cast(Token, heap_up(m.tokens, width(Token)))
        read_token(m, stream, token, double_quotes)
        tick(m.budget, 16)
        count += 1
        if token.kind in (FULL_STOP, NO_MORE):
            return count
