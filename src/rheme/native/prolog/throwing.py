"""ISO's errors. Each function here stores a ball and raises; its result is only for the type checker."""

from ..prims import Cell, Flag, address, locked, native
from ..terms.cells import EMPTY_LIST
from ..terms.store import payload
from .atoms import is_internal
from .boxes import SMALL_BITS, box_at, is_integer, long_is_negative
from .generated import atom, inlined
from .heap import (
    binary,
    indicator,
    is_atom,
    is_callable,
    is_small,
    is_variable,
    name_of,
    new_variable,
    skip_list,
    ternary,
    unary,
)
from .machine import Machine
from .piles import bit
from .records import WITH_ATTRIBUTES, record_term
from .walking import unmark_variables


class Thrown(Exception):
    """Leaves the emulator, which is started again to unwind."""


@locked
def leave_emulator() -> Flag:
    raise Thrown


@native
def store_ball(m: Machine, ball: Cell) -> None:
    unmark_variables(m)
    m.ball.size = 0
    record_term(m, m.ball, ball, WITH_ATTRIBUTES)


@native
def throw_ball(m: Machine, ball: Cell) -> Flag:
    store_ball(m, ball)
    return leave_emulator()


@native
def throw_error(m: Machine, formal: Cell) -> Flag:
    context = new_variable(m)
    if m.culprit and not is_internal(m.program, name_of(m.culprit)):
        context = binary(m, atom("context"), indicator(m, m.culprit), context)
    return throw_ball(m, binary(m, atom("error"), formal, context))


@native
def instantiation_error(m: Machine) -> Flag:
    return throw_error(m, atom("instantiation_error"))


@native
def type_error(m: Machine, kind: Cell, culprit: Cell) -> Flag:
    """Or an instantiation error, if the culprit is a variable."""
    if is_variable(culprit):
        return instantiation_error(m)
    return throw_error(m, binary(m, atom("type_error"), kind, culprit))


@native
def domain_error(m: Machine, domain: Cell, culprit: Cell) -> Flag:
    if is_variable(culprit):
        return instantiation_error(m)
    return throw_error(m, binary(m, atom("domain_error"), domain, culprit))


@native
def existence_error(m: Machine, kind: Cell, culprit: Cell) -> Flag:
    return throw_error(m, binary(m, atom("existence_error"), kind, culprit))


@native
def permission_error(m: Machine, action: Cell, kind: Cell, culprit: Cell) -> Flag:
    return throw_error(m, ternary(m, atom("permission_error"), action, kind, culprit))


@native
def representation_error(m: Machine, limit: Cell) -> Flag:
    return throw_error(m, unary(m, atom("representation_error"), limit))


@native
def evaluation_error(m: Machine, problem: Cell) -> Flag:
    return throw_error(m, unary(m, atom("evaluation_error"), problem))


@native
def require_atom(m: Machine, term: Cell) -> Cell:
    return term if is_atom(term) else type_error(m, atom("atom"), term)


@native
def require_callable(m: Machine, term: Cell) -> Cell:
    return term if is_callable(term) else type_error(m, atom("callable"), term)


@inlined
@native
def require_integer(m: Machine, term: Cell) -> Cell:
    """Its value. A long one is taken as just too large for a cell, which no count or position reaches."""
    if is_small(term):
        return payload(term)
    if not is_integer(m, term):
        return type_error(m, atom("integer"), term)
    return -bit(SMALL_BITS) if long_is_negative(box_at(m.heap, term)) else bit(SMALL_BITS) - 1


@inlined
@native
def require_count(m: Machine, term: Cell) -> Cell:
    count = require_integer(m, term)
    return count if count >= 0 else domain_error(m, atom("not_less_than_zero"), term)


@native
def require_list(m: Machine, term: Cell) -> Cell:
    """Its length."""
    length: Cell = 0
    end = skip_list(m, term, address(length))
    return length if end == EMPTY_LIST else type_error(m, atom("list"), end if is_variable(end) else term)


@native
def require_partial_list(m: Machine, term: Cell) -> None:
    length: Cell = 0
    end = skip_list(m, term, address(length))
    if end != EMPTY_LIST and not is_variable(end):
        type_error(m, atom("list"), term)
