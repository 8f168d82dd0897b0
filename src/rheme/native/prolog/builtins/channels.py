"""Opening and choosing streams, and reading and writing their characters."""

from ...prims import Cell, Flag, Ptr, cast, native, total, width
from ...terms.cells import EMPTY_LIST
from ...terms.store import payload
from ..atoms import letter_atom, roles_of
from ..generated import atom, builtin
from ..heap import argument, binary, is_pair, is_small, is_variable, small
from ..machine import Machine
from ..piles import Pile, Text, add_letter, add_letters, free_pile, give_back
from ..program import Stream
from ..syntax.letters import LAST_LETTER
from ..syntax.streams import (
    BACKED,
    BINARY,
    END_OF_FILE,
    EOF_ERROR,
    EOF_RESET,
    EXHAUSTED,
    LINE_BUFFERED,
    PAST_END,
    READABLE,
    STANDARD_STREAMS,
    WRITABLE,
    advance,
    find_stream,
    flush_stream,
    input_stream,
    numbered_stream,
    open_stream,
    peek,
    put_letter,
    put_letters,
    require_stream,
    stream_term,
)
from ..syntax.tokens import text_as
from ..throwing import representation_error, require_atom, require_count, require_integer, type_error
from ..unification import unify, unify_output
from .texts import is_character, require_character, require_code, text_of


@total
def mode_named(name: Cell) -> Cell:
    if name == atom("input"):
        return READABLE
    elif name == atom("output"):
        return WRITABLE
    elif name == atom("binary"):
        return BINARY
    elif name == atom("backed"):
        return BACKED
    elif name == atom("line"):
        return LINE_BUFFERED
    elif name == atom("past"):
        return PAST_END
    return EOF_ERROR if name == atom("error") else EOF_RESET if name == atom("reset") else 0


@builtin("$new_stream")
def new_stream(m: Machine, direction: Cell, content: Cell, term: Cell) -> Flag:
    """In memory, until it is given the mode `backed`."""
    text = text_of(m, content, atom("string"), m.first_text)
    stream = open_stream(m, mode_named(direction))
    add_letters(stream.buffer, text.letters, text.size)
    return unify(m, term, stream_term(m, stream))


@builtin("$stream_mode")
def stream_mode(m: Machine, term: Cell, name: Cell, state: Cell) -> Flag:
    """Asks, or sets."""
    stream = require_stream(m, term, 0)
    if not is_variable(state):
        stream.mode = stream.mode & ~mode_named(name) | (mode_named(name) if state == atom("true") else 0)
    return unify(m, state, atom("true") if stream.mode & mode_named(name) else atom("false"))


@builtin("$stream_position")
def stream_position(m: Machine, term: Cell, count: Cell, line: Cell, column: Cell) -> Flag:
    stream = require_stream(m, term, 0)
    if not unify(m, count, small(stream.count)) or not unify(m, line, small(stream.line)):
        return False
    return unify(m, column, small(stream.column))


@builtin("$reposition")
def reposition(m: Machine, term: Cell, count: Cell, line: Cell, column: Cell) -> Flag:
    """Also discards what was read ahead from a file."""
    stream = require_stream(m, term, 0)
    stream.count, stream.line, stream.column = require_count(m, count), require_count(m, line), require_count(m, column)
    if stream.mode & READABLE:
        stream.mode &= ~(PAST_END | EXHAUSTED)
        stream.position = stream.buffer.size if stream.mode & BACKED else min(stream.count, stream.buffer.size)
    return True


@builtin("$alias")
def set_alias(m: Machine, name: Cell, term: Cell) -> Flag:
    roles_of(m.program, require_atom(m, name)).stream = require_stream(m, term, 0).number + 1
    return True


@builtin("$stream")
def canonical_stream(m: Machine, term: Cell, direction: Cell, canonical: Cell) -> Flag:
    return unify_output(m, canonical, stream_term(m, require_stream(m, term, mode_named(direction))))


@builtin("is_stream")
def is_stream(m: Machine, term: Cell) -> Flag:
    return cast(Cell, find_stream(m, term)) != 0


@builtin("$streams")
def list_streams(m: Machine, terms: Cell) -> Flag:
    made = EMPTY_LIST
    stream = m.program.streams
    while stream:
        made = binary(m, atom("."), stream_term(m, stream), made)
        stream = stream.next
    return unify(m, terms, made)


@builtin("$take")
def take_written(m: Machine, term: Cell, kind: Cell, text: Cell) -> Flag:
    """Empty a stream in memory."""
    stream = require_stream(m, term, WRITABLE)
    written = text_as(m, stream.buffer, kind)
    stream.buffer.size = 0
    return unify(m, text, written)


@builtin("$drop_stream")
def drop_stream(m: Machine, term: Cell) -> Flag:
    program = m.program
    stream = require_stream(m, term, 0)
    if stream.number < STANDARD_STREAMS:
        return True
    program.input = numbered_stream(program, 0) if program.input == stream else program.input
    program.output = program.standard_output if program.output == stream else program.output
    if program.streams == stream:
        program.streams = stream.next
    else:
        newer = program.streams
        while newer.next != stream:
            newer = newer.next
        newer.next = stream.next
    free_pile(cast(Pile, stream.buffer))
    give_back(program.pool, cast(Ptr, stream), width(Stream) + width(Text))
    return True


@native
def directed_stream(m: Machine, term: Cell, direction: Cell) -> Stream:
    """Of text or of bytes."""
    stream = find_stream(m, term)
    return require_stream(m, term, direction | (stream.mode & BINARY if stream else 0))


@builtin("set_input")
def set_input(m: Machine, term: Cell) -> Flag:
    m.program.input = directed_stream(m, term, READABLE)
    return True


@builtin("set_output")
def set_output(m: Machine, term: Cell) -> Flag:
    m.program.output = directed_stream(m, term, WRITABLE)
    return True


@builtin("flush_output")
def flush_output(m: Machine, term: Cell) -> Flag:
    flush_stream(m, directed_stream(m, term, WRITABLE))
    return True


@builtin("at_end_of_stream")
def at_end_of_stream(m: Machine, term: Cell) -> Flag:
    return peek(m, directed_stream(m, term, READABLE), 0) == END_OF_FILE


@builtin("$get")
def get_unit(m: Machine, term: Cell, kind: Cell, taking: Cell, result: Cell) -> Flag:
    """A char, a code or a byte."""
    if is_variable(result):
        pass
    elif kind == atom("char") and not is_character(m, result) and result != atom("end_of_file"):
        type_error(m, atom("in_character"), result)
    elif kind == atom("byte") and not (is_small(result) and -1 <= payload(result) <= 255):
        type_error(m, atom("in_byte"), result)
    elif kind == atom("code") and not -1 <= require_integer(m, result) <= LAST_LETTER:
        representation_error(m, atom("in_character_code"))
    stream = input_stream(m, term, BINARY if kind == atom("byte") else 0)
    letter = peek(m, stream, 0)
    if taking == atom("take") and letter == END_OF_FILE:
        stream.mode |= PAST_END
    elif taking == atom("take"):
        advance(stream)
    if kind != atom("char"):
        return unify_output(m, result, small(letter))
    return unify_output(m, result, atom("end_of_file") if letter == END_OF_FILE else letter_atom(m, letter))


@builtin("put_char")
def put_char(m: Machine, term: Cell, character: Cell) -> Flag:
    stream = require_stream(m, term, WRITABLE)
    put_letter(m, stream, require_character(m, character))
    return True


@builtin("put_code")
def put_code(m: Machine, term: Cell, code: Cell) -> Flag:
    stream = require_stream(m, term, WRITABLE)
    put_letter(m, stream, require_code(m, code))
    return True


@builtin("put_byte")
def put_byte(m: Machine, term: Cell, byte: Cell) -> Flag:
    stream = require_stream(m, term, WRITABLE | BINARY)
    if not is_small(byte) or not 0 <= payload(byte) <= 255:
        type_error(m, atom("byte"), byte)
    put_letter(m, stream, payload(byte))
    return True


@builtin("$put_text")
def put_text(m: Machine, term: Cell, content: Cell) -> Flag:
    text = text_of(m, content, atom("string"), m.first_text)
    put_letters(m, require_stream(m, term, WRITABLE), text.letters, text.size)
    return True


@builtin("$put_literal")
def put_literal(m: Machine, term: Cell, codes: Cell, rest: Cell) -> Flag:
    """For format/2: write codes up to a tilde."""
    m.text.size = 0
    while is_pair(codes) and argument(m, codes, 0) != small(ord("~")):
        add_letter(m.text, payload(argument(m, codes, 0)))
        codes = argument(m, codes, 1)
    put_letters(m, require_stream(m, term, WRITABLE), m.text.letters, m.text.size)
    return unify_output(m, rest, codes)
