"""Streams are buffers of letters. Python fills and drains those that have a file behind them."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, Words, cast, locked, native, total, width
from ...terms.store import payload
from ..atoms import known_roles
from ..conversion import add_string
from ..generated import atom, functor, inlined, string_from
from ..heap import argument, header_of, is_atom, is_small, small, unary
from ..host import ask_host
from ..libc import memmove, rarely
from ..machine import Machine
from ..piles import Text, add_letter, add_letters, obtain_zeros
from ..program import Program, Stream
from ..throwing import domain_error, existence_error, permission_error

READABLE: Final = 1
WRITABLE: Final = 2
BINARY: Final = 4
BACKED: Final = 8
LINE_BUFFERED: Final = 16
EXHAUSTED: Final = 32  # its file has no more
PAST_END: Final = 64
EOF_ERROR: Final = 128
EOF_RESET: Final = 256

STANDARD_STREAMS: Final = 3
END_OF_FILE: Final = -1
BUFFERED_LETTERS: Final = 1 << 14


@native
def open_stream(m: Machine, mode: Cell) -> Stream:
    program = m.program
    stream = cast(Stream, obtain_zeros(program.pool, width(Stream) + width(Text)))
    stream.buffer = cast(Text, cast(Ptr, stream) + width(Stream))
    stream.buffer.budget = program.pool.region.budget
    stream.mode, stream.line = mode, 1
    stream.number = program.stream_count
    program.stream_count += 1
    stream.next = program.streams
    program.streams = stream
    return stream


@native
def stream_term(m: Machine, stream: Stream) -> Cell:
    return unary(m, atom("$stream"), small(stream.number))


@total
def numbered_stream(program: Program, number: Cell) -> Stream:
    stream = program.streams
    while stream and stream.number != number:
        stream = stream.next
    return stream


@total
def is_stream_term(m: Machine, term: Cell) -> Flag:
    return header_of(m, term) == functor("$stream", 1) and is_small(argument(m, term, 0))


@total
def find_stream(m: Machine, term: Cell) -> Stream:
    if term == atom("current_output") or term == atom("current_input"):
        return m.program.output if term == atom("current_output") else m.program.input
    if is_atom(term):
        roles = known_roles(m.program, term)
        return numbered_stream(m.program, roles.stream - 1) if roles else NULL
    return numbered_stream(m.program, payload(argument(m, term, 0))) if is_stream_term(m, term) else NULL


@native
def require_stream(m: Machine, term: Cell, direction: Cell) -> Stream:
    """`direction` may be 0 for either."""
    if term == atom("user"):
        term = atom("user_input") if direction & READABLE else atom("user_output")
    stream = find_stream(m, term)
    if not stream:
        if not is_atom(term) and not is_stream_term(m, term):
            domain_error(m, atom("stream_or_alias"), term)
        existence_error(m, atom("stream"), term)
    action = atom("input") if direction & READABLE else atom("output")
    if direction & ~stream.mode & (READABLE | WRITABLE):
        permission_error(m, action, atom("stream"), term)
    if direction and (direction ^ stream.mode) & BINARY:
        permission_error(m, action, atom("binary_stream") if stream.mode & BINARY else atom("text_stream"), term)
    return stream


@locked
def drain(m: Machine, stream: Stream) -> None:
    text = string_from(stream.buffer.letters, stream.buffer.size)
    stream.buffer.size = 0
    ask_host(m, "drain", (stream.number, text))


@native
def flush_stream(m: Machine, stream: Stream) -> None:
    if stream.mode & BACKED and stream.mode & WRITABLE and stream.buffer.size:
        drain(m, stream)


@native
def flush_standard_output(m: Machine) -> None:
    """So that it keeps its place among messages, prompts and what Python prints."""
    flush_stream(m, m.program.standard_output)
    flush_stream(m, m.program.standard_error)


@native
def flush_streams(m: Machine) -> None:
    stream = m.program.streams
    while stream:
        flush_stream(m, stream)
        stream = stream.next


@locked
def fill(m: Machine, stream: Stream) -> None:
    flush_standard_output(m)
    text = ask_host(m, "fill", (stream.number,))
    buffer = stream.buffer
    if stream.position:
        buffer.size -= stream.position
        memmove(cast(Ptr, buffer.letters), cast(Ptr, buffer.letters + stream.position), 4 * buffer.size)
        stream.position = 0
    add_string(buffer, text)
    if not text:
        stream.mode |= EXHAUSTED


@native
def peek_further(m: Machine, stream: Stream, ahead: Cell) -> Cell:
    while stream.position + ahead >= stream.buffer.size:
        if not stream.mode & BACKED or stream.mode & EXHAUSTED:
            return END_OF_FILE
        fill(m, stream)
    return stream.buffer.letters[stream.position + ahead]


@inlined
@native
def peek(m: Machine, stream: Stream, ahead: Cell) -> Cell:
    if rarely(stream.position + ahead >= stream.buffer.size):
        return peek_further(m, stream, ahead)
    return stream.buffer.letters[stream.position + ahead]


@inlined
@total
def count_letter(stream: Stream, letter: Cell) -> None:
    stream.count += 1
    stream.column = (stream.column | 7) + 1 if letter == ord("\t") else stream.column + 1
    if letter == ord("\n"):
        stream.line += 1
        stream.column = 0


@inlined
@total
def advance(stream: Stream) -> Cell:
    """Take a letter that has been peeked at."""
    letter: Cell = stream.buffer.letters[stream.position]
    stream.position += 1
    count_letter(stream, letter)
    return letter


@native
def input_stream(m: Machine, term: Cell, kind: Cell) -> Stream:
    stream = require_stream(m, term, READABLE | kind)
    if stream.mode & PAST_END and stream.mode & EOF_ERROR:
        permission_error(m, atom("input"), atom("past_end_of_stream"), term)
    if stream.mode & PAST_END and stream.mode & EOF_RESET:
        stream.mode &= ~(PAST_END | EXHAUSTED)
    return stream


@native
def put_letters(m: Machine, stream: Stream, letters: Words, size: Cell) -> None:
    if stream == m.program.standard_error:
        flush_stream(m, m.program.standard_output)
    elif stream == m.program.standard_output:
        flush_stream(m, m.program.standard_error)
    line = stream.line
    add_letters(stream.buffer, letters, size)
    for index in range(size):
        count_letter(stream, letters[index])
    if stream.buffer.size > BUFFERED_LETTERS or (stream.mode & LINE_BUFFERED and stream.line != line):
        flush_stream(m, stream)


@native
def put_letter(m: Machine, stream: Stream, letter: Cell) -> None:
    m.text.size = 0
    add_letter(m.text, letter)
    put_letters(m, stream, m.text.letters, 1)
