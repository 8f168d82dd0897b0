"""Code that builds terms, and code that matches them."""

from typing import Final

from ...memory import allocate
from ...prims import Cell, Flag, native, total
from ...terms.store import payload
from ..generated import op
from ..heap import argument, count_arguments, header_of, is_box, is_compound, is_constant, is_pair
from ..machine import Machine
from ..piles import bit
from ..records import AS_TREE, record_term
from .allocation import NOWHERE, UNSEEN, Compiler, fill_slot, is_numbered, is_unseen, may_bind, register_for, temporary
from .assembler import data_label, emit

LEAST_PACKED: Final = 7  # cells of a ground term that is quicker to copy than to build


@total
def ground_size(m: Machine, term: Cell) -> Cell:
    """-1 if it has a variable."""
    if not is_compound(term):
        return -1 if is_numbered(term) else 0
    size = count_arguments(m, term) + 1
    for index in range(count_arguments(m, term)):
        part = ground_size(m, argument(m, term, index))
        if part < 0:
            return -1
        size += part
    return size


@total
def is_packed(m: Machine, term: Cell) -> Flag:
    return is_box(term) or ground_size(m, term) >= LEAST_PACKED


@native
def pack(m: Machine, term: Cell) -> Cell:
    label = data_label(m)
    record_term(m, m.data, term, AS_TREE)
    return label


@total
def is_nested(term: Cell) -> Flag:
    return is_compound(term) or is_box(term)


@native
def unify_argument(c: Compiler, term: Cell, reading: Flag) -> None:
    """A variable or a constant, as the next argument of a compound."""
    m = c.m
    variable = payload(term)
    if is_unseen(c, term):
        c.remaining[variable] -= 1
        c.place[variable] = NOWHERE
        if c.later and c.later[variable]:
            emit(m, op("set_new_saved"), fill_slot(c, variable), 0)
        elif c.remaining[variable]:
            c.place[variable] = register_for(c, term)
            emit(m, op("unify_variable"), c.place[variable], 0)
        else:
            emit(m, op("unify_void"), 0, 0)
        return
    if reading:
        may_bind(c)
    if is_constant(term):
        emit(m, op("unify_constant"), term, 0)
        return
    c.remaining[variable] -= 1
    if c.place[variable] == NOWHERE:
        emit(m, op("unify_saved") if reading else op("set_saved"), -c.slot[variable], 0)
    else:
        emit(m, op("unify_value") if reading else op("set_value"), c.place[variable], 0)


@native
def put_variable_in(c: Compiler, term: Cell, target: Cell) -> None:
    variable = payload(term)
    if c.place[variable] == UNSEEN and c.later and c.later[variable]:
        emit(c.m, op("put_new_saved"), fill_slot(c, variable), target)
    elif c.place[variable] == UNSEEN:
        emit(c.m, op("put_variable"), target, 0)
    elif c.place[variable] == NOWHERE:
        emit(c.m, op("load"), -c.slot[variable], target)
    elif c.place[variable] != target:
        emit(c.m, op("move"), c.place[variable], target)
    c.place[variable] = target


@native
def put_term_in(c: Compiler, term: Cell, target: Cell) -> Cell:
    """Into a given register, or for NOWHERE into any. Returns which."""
    m = c.m
    if is_numbered(term):
        if target == NOWHERE:
            target = c.place[payload(term)] if c.place[payload(term)] >= 0 else register_for(c, term)
        put_variable_in(c, term, target)
        c.remaining[payload(term)] -= 1
        return target
    if is_constant(term) or is_packed(m, term):
        target = temporary(c) if target == NOWHERE else target
        if is_constant(term):
            emit(m, op("put_constant"), term, target)
        else:
            emit(m, op("put_packed"), pack(m, term), target)
        return target
    pinned = c.pinned
    c.pinned |= 0 if target == NOWHERE else bit(target)
    arity = count_arguments(m, term)
    parts = allocate(m.workshop, arity)
    for index in range(arity - 1, -1, -1):
        if is_nested(argument(m, term, index)):
            parts[index] = operand(c, argument(m, term, index))
    target = temporary(c) if target == NOWHERE else target
    c.pinned |= bit(target)
    if is_pair(term):
        emit(m, op("put_pair"), target, 0)
    else:
        emit(m, op("put_structure"), header_of(m, term), target)
    for index in range(arity):
        if is_nested(argument(m, term, index)):
            emit(m, op("set_value"), parts[index], 0)
        else:
            unify_argument(c, argument(m, term, index), False)
    c.pinned = pinned
    return target


@native
def operand(c: Compiler, term: Cell) -> Cell:
    """A register that has the term, and stays pinned until the caller says otherwise."""
    register = put_term_in(c, term, NOWHERE)
    c.pinned |= bit(register)
    return register


@native
def match_arguments(c: Compiler, term: Cell) -> None:
    m = c.m
    arity = count_arguments(m, term)
    parts = allocate(m.workshop, arity)
    for index in range(arity):
        if is_nested(argument(m, term, index)):
            parts[index] = temporary(c)
            c.pinned |= bit(parts[index])
            emit(m, op("unify_variable"), parts[index], 0)
        else:
            unify_argument(c, argument(m, term, index), True)
    for index in range(arity):
        if is_nested(argument(m, term, index)):
            c.pinned &= ~bit(parts[index])
            match_term(c, argument(m, term, index), parts[index])


@native
def match_term(c: Compiler, term: Cell, source: Cell) -> None:
    """Unify with what a register has. The register need not be pinned."""
    m = c.m
    if is_unseen(c, term):
        c.place[payload(term)] = source
        c.remaining[payload(term)] -= 1
        return
    may_bind(c)
    if is_numbered(term):
        pinned = c.pinned
        c.pinned |= bit(source)
        emit(m, op("get_value"), operand(c, term), source)
        c.pinned = pinned
    elif is_constant(term):
        emit(m, op("get_constant"), term, source)
    elif is_packed(m, term):
        emit(m, op("get_packed"), pack(m, term), source)
    else:
        if is_pair(term):
            emit(m, op("get_pair"), source, 0)
        else:
            emit(m, op("get_structure"), header_of(m, term), source)
        match_arguments(c, term)
