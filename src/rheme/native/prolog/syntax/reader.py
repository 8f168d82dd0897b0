"""From tokens to a term, by operator precedence, with a stack of its own."""

from typing import Final

from ...containers import slot_for
from ...prims import Cell, Flag, cast, native, struct, total, width
from ...terms.cells import ARITY_MASK, EMPTY_LIST
from ..evaluation import apply_unary
from ..generated import atom
from ..heap import binary, list_from, make_header, new_variable, small, term_from, ternary, unary
from ..machine import Machine
from ..piles import heap_up, stack, unstack
from ..program import Stream
from ..throwing import representation_error, throw_ball
from ..walking import clear_memo
from .operators import CLAUSE_PRIORITY, INFIX, POSTFIX, PREFIX, find_operator
from .streams import PAST_END
from .tokens import (
    FAULT,
    FULL_STOP,
    LITERAL,
    NAME,
    NO_MORE,
    NUMERAL,
    PUNCTUATION,
    QUOTED_NAME,
    VARIABLE_NAME,
    Token,
    read_tokens,
    token_at,
)

# What is waiting for a term.
WHOLE_CLAUSE: Final = 0
PREFIX_OPERAND: Final = 1
RIGHT_OPERAND: Final = 2
IN_PARENTHESES: Final = 3
IN_BRACES: Final = 4
NEXT_ARGUMENT: Final = 5
NEXT_ELEMENT: Final = 6
LIST_TAIL: Final = 7


@struct
class Waiting:
    kind: Cell
    name: Cell
    priority: Cell  # of the term that it will make
    most: Cell  # that the term it waits for may have
    separated: Cell  # whether a comma ends that term
    start: Cell  # of its finished parts


@struct
class Reader:
    m: Machine
    module: Cell
    next: Cell  # token
    term: Cell  # the last that was finished
    priority: Cell


@native
def syntax_error(m: Machine, problem: Cell, token: Token) -> Flag:
    place = ternary(m, atom("position"), small(token.line), small(token.column + 1), small(token.count))
    return throw_ball(m, binary(m, atom("error"), unary(m, atom("syntax_error"), problem), place))


@total
def innermost(m: Machine) -> Waiting:
    return cast(Waiting, m.work.cells + m.work.size - width(Waiting))


@native
def wait_for(m: Machine, kind: Cell, name: Cell, priority: Cell, most: Cell) -> Flag:
    separated: Flag = innermost(m).separated != 0 if kind in (PREFIX_OPERAND, RIGHT_OPERAND) else kind >= NEXT_ARGUMENT
    waiting = cast(Waiting, heap_up(m.work, width(Waiting)))
    waiting.kind, waiting.name, waiting.priority, waiting.most = kind, name, priority, most
    waiting.separated, waiting.start = separated, m.copy.size
    return False


@total
def is_mark(token: Token, letter: Cell) -> Flag:
    return token.kind == PUNCTUATION and token.value == letter


@total
def opens_arguments(token: Token) -> Flag:
    return is_mark(token, ord("(")) and not token.spaced


@total
def begins_term(reader: Reader, index: Cell) -> Flag:
    """An operator that can only follow a term does not."""
    token = token_at(reader.m, index)
    if token.kind == PUNCTUATION:
        return token.value in (ord("("), ord("["), ord("{"))
    if token.kind != NAME or opens_arguments(token_at(reader.m, index + 1)):
        return token.kind <= LITERAL
    program = reader.m.program
    if find_operator(program, reader.module, token.value, PREFIX):
        return True
    if not find_operator(program, reader.module, token.value, INFIX):
        return True
    following = token_at(reader.m, index + 1)
    return following.kind > LITERAL and not (following.kind == PUNCTUATION and begins_term(reader, index + 1))


@native
def named_variable(m: Machine, name: Cell) -> Cell:
    """`m.found` has the name, the variable and the number of occurrences of each."""
    if name == atom("_"):
        return new_variable(m)
    if not m.found.size:
        clear_memo(m)
    known = slot_for(m.memo, name)
    if not known[0]:
        variable = new_variable(m)
        entry = heap_up(m.found, 3)
        entry[0], entry[1], entry[2] = name, variable, 0
        known[0] = m.found.size
    m.found.cells[known[0] - 1] += 1
    return m.found.cells[known[0] - 2]


@native
def read_primary(reader: Reader) -> Flag:
    """True if that finishes a term; else something now waits for one."""
    m = reader.m
    token = token_at(m, reader.next)
    if token.kind >= FULL_STOP:
        syntax_error(m, atom("end_of_clause"), token)
    following = token_at(m, reader.next + 1)
    reader.next += 1
    reader.term, reader.priority = token.value, 0
    if token.kind in (NUMERAL, LITERAL):
        return True
    if token.kind == VARIABLE_NAME:
        reader.term = named_variable(m, token.value)
        return True
    if is_mark(token, ord("(")):
        return wait_for(m, IN_PARENTHESES, 0, 0, CLAUSE_PRIORITY)
    if is_mark(token, ord("[")) or is_mark(token, ord("{")):
        square: Flag = token.value == ord("[")
        if not is_mark(following, ord("]") if square else ord("}")):
            return wait_for(m, NEXT_ELEMENT if square else IN_BRACES, 0, 0, CLAUSE_PRIORITY)
        reader.term = EMPTY_LIST if square else atom("{}")
        reader.next += 1
        following = token_at(m, reader.next)
    elif token.kind == PUNCTUATION:
        syntax_error(m, atom("cannot_start_term"), token)
    if opens_arguments(following):
        reader.next += 1
        return wait_for(m, NEXT_ARGUMENT, reader.term, 0, CLAUSE_PRIORITY)
    if token.kind == NAME and token.value == atom("-") and following.kind == NUMERAL and not following.spaced:
        reader.next += 1
        reader.term = apply_unary(m, atom("-"), following.value)
        return True
    prefix = find_operator(m.program, reader.module, reader.term, PREFIX)
    if prefix and token.kind == NAME and begins_term(reader, reader.next):
        most = innermost(m).most
        return wait_for(m, PREFIX_OPERAND, reader.term, min(prefix.priority, most), min(prefix.right, most))
    return True


@native
def take_operator(reader: Reader) -> Flag:
    """Extend the term with postfix operators. True if then an infix operator waits for its right operand."""
    m = reader.m
    while True:
        token = token_at(m, reader.next)
        waiting = innermost(m)
        name = token.value
        if token.kind == PUNCTUATION and name in (ord(","), ord("|")) and not waiting.separated:
            name = atom(",") if name == ord(",") else atom("|")
        elif token.kind != NAME and (token.kind != QUOTED_NAME or name == atom(",")):
            return False
        infix = find_operator(m.program, reader.module, name, INFIX)
        postfix = find_operator(m.program, reader.module, name, POSTFIX)
        entry = postfix if postfix and not (infix and begins_term(reader, reader.next + 1)) else infix
        if not entry or entry.priority > waiting.most or entry.left < reader.priority:
            return False
        reader.next += 1
        if entry == infix:
            stack(m.copy, reader.term)
            return not wait_for(m, RIGHT_OPERAND, name, entry.priority, entry.right)
        reader.term, reader.priority = unary(m, name, reader.term), entry.priority


@native
def expect(reader: Reader, found: Flag) -> None:
    token = token_at(reader.m, reader.next)
    if not found:
        problem = atom("operator_expected")
        if token.kind >= FULL_STOP or (token.kind == PUNCTUATION and not begins_term(reader, reader.next)):
            problem = atom("unbalanced_brackets")
        elif token.kind == NAME and find_operator(reader.m.program, reader.module, token.value, INFIX):
            problem = atom("operator_clash")
        syntax_error(reader.m, problem, token)
    reader.next += 1


@native
def deliver_term(reader: Reader) -> Flag:
    """To what waits for it. True if that finishes a term in turn."""
    m = reader.m
    waiting = innermost(m)
    token = token_at(m, reader.next)
    kind = waiting.kind
    if kind == PREFIX_OPERAND:
        reader.term = unary(m, waiting.name, reader.term)
    elif kind == RIGHT_OPERAND:
        reader.term = binary(m, waiting.name, unstack(m.copy), reader.term)
    elif kind in (IN_PARENTHESES, IN_BRACES):
        expect(reader, is_mark(token, ord(")") if kind == IN_PARENTHESES else ord("}")))
        reader.term = reader.term if kind == IN_PARENTHESES else unary(m, atom("{}"), reader.term)
    elif kind == LIST_TAIL:
        expect(reader, is_mark(token, ord("]")))
        reader.term = list_from(m, m.copy, waiting.start, reader.term)
    else:
        stack(m.copy, reader.term)
        if is_mark(token, ord(",")) or (kind == NEXT_ELEMENT and is_mark(token, ord("|"))):
            waiting.kind = kind if token.value == ord(",") else LIST_TAIL
            reader.next += 1
            return False
        count = m.copy.size - waiting.start
        expect(reader, is_mark(token, ord(")") if kind == NEXT_ARGUMENT else ord("]")))
        if kind == NEXT_ELEMENT:
            reader.term = list_from(m, m.copy, waiting.start, EMPTY_LIST)
        elif count > ARITY_MASK:
            representation_error(m, atom("max_arity"))
        else:
            reader.term = term_from(m, make_header(waiting.name, count), m.copy.cells + waiting.start)
            m.copy.size = waiting.start
    reader.priority = waiting.priority
    m.work.size -= width(Waiting)
    return True


@native
def read_clause(m: Machine, stream: Stream, module: Cell, double_quotes: Cell, needs_stop: Flag) -> Cell:
    """Leaves its named variables in `m.found`, and its first token in `m.tokens`."""
    count = read_tokens(m, stream, double_quotes)
    m.found.size = m.copy.size = 0
    for index in range(count):
        if token_at(m, index).kind == FAULT:
            syntax_error(m, token_at(m, index).value, token_at(m, index))
    if token_at(m, 0).kind == NO_MORE:
        stream.mode |= PAST_END
        return atom("end_of_file")
    if token_at(m, count - 1).kind == NO_MORE and needs_stop:
        syntax_error(m, atom("end_of_file"), token_at(m, count - 2))
    base = m.work.size
    reader = cast(Reader, m.locals)
    reader.m, reader.module, reader.next = m, module, 0
    wait_for(m, WHOLE_CLAUSE, 0, 0, CLAUSE_PRIORITY)
    finished: Flag = False
    while True:
        if not finished:
            finished = read_primary(reader)
        elif take_operator(reader):
            finished = False
        elif innermost(m).kind != WHOLE_CLAUSE:
            finished = deliver_term(reader)
        else:
            expect(reader, reader.next == count - 1)
            m.work.size = base
            return reader.term
