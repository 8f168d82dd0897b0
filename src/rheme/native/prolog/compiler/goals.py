"""Code for the goals that do not branch: unification, arithmetic, tests, built-ins and calls."""

from ...memory import allocate_zeros
from ...prims import NULL, Cell, Flag, Ptr, cast, native, total, width
from ...terms.store import arity_of, payload
from ..atoms import is_library
from ..generated import atom, functor, op
from ..heap import argument, count_arguments, header_of, is_compound, is_pair, is_small, name_of, small, unary
from ..machine import Machine
from ..numbers import EQUAL, GREATER, INCOMPARABLE, LESS
from ..parallel.crew import ROOT_TASK, RUNNER, Layout, Site
from ..piles import bit, heap_up
from ..program import DYNAMIC, INSPECTS, LOCAL, PURE, SCOUTING, Predicate
from .allocation import (
    NOWHERE,
    Compiler,
    busy_registers,
    count_occurrences,
    failure_label,
    is_numbered,
    is_saved,
    is_unseen,
    live_slots,
    lose_registers,
    may_bind,
    register_for,
    save_live_variables,
    settle,
    temporary,
)
from .assembler import data_label, emit, emit_wide
from .normalising import kinds_of, needs_frame, outcomes_of
from .patterns import match_term, operand, put_term_in


@total
def occurs_in(m: Machine, variable: Cell, term: Cell) -> Flag:
    if is_compound(term):
        for index in range(count_arguments(m, term)):
            if occurs_in(m, variable, argument(m, term, index)):
                return True
    return term == variable


@native
def compile_unification(c: Compiler, left: Cell, right: Cell) -> None:
    if not is_numbered(left) or (is_unseen(c, right) and not is_unseen(c, left)):
        left, right = right, left
    if is_unseen(c, left) and not occurs_in(c.m, left, right):
        match_term(c, left, put_term_in(c, right, NOWHERE if is_numbered(right) else register_for(c, left)))
    else:
        settle(c)
        match_term(c, right, put_term_in(c, left, NOWHERE))


@total
def is_operation(m: Machine, term: Cell) -> Flag:
    return is_compound(term) and not is_pair(term) and count_arguments(m, term) <= 2


@total
def is_power_of_two(term: Cell) -> Flag:
    return is_small(term) and term > small(0) and payload(term) & payload(term) - 1 == 0


@native
def value_operand(c: Compiler, term: Cell) -> Cell:
    """The instruction that uses it evaluates what is not yet a number."""
    if not is_operation(c.m, term):
        return operand(c, term)
    register = compile_value(c, term, 0)
    c.pinned |= bit(register)
    return register


@native
def compile_value(c: Compiler, term: Cell, wanted_by: Cell) -> Cell:
    """Returns the register of the result."""
    m = c.m
    pinned = c.pinned
    header = header_of(m, term)
    if not is_operation(m, term):
        header, term = functor("eval", 1), unary(m, atom("eval"), term)
    first, second = argument(m, term, 0), argument(m, term, arity_of(header) - 1)
    if header == functor("+", 2) and is_small(first):
        first, second = second, first
    left = right = value_operand(c, first)
    operation = op("apply")
    if header == functor("+", 2) and is_small(second):
        operation, right = op("add_constant"), second
    elif header == functor("-", 2) and is_small(second) and payload(second) > 0:
        operation, right = op("add_constant"), small(-payload(second))
    elif header in (functor("mod", 2), functor("//", 2)) and is_power_of_two(second):
        operation, right = op("low_bits") if header == functor("mod", 2) else op("high_bits"), second
    elif arity_of(header) == 2:
        right = value_operand(c, second)
        name = name_of(header)
        if name == atom("+"):
            operation = op("add")
        elif name == atom("-"):
            operation = op("subtract")
        elif name == atom("*"):
            operation = op("multiply")
        elif name == atom("//"):
            operation = op("divide")
        elif name == atom("mod"):
            operation = op("modulo")
        elif name == atom("min"):
            operation = op("minimum")
        elif name == atom("max"):
            operation = op("maximum")
    c.pinned = pinned
    target = register_for(c, wanted_by) if is_unseen(c, wanted_by) else temporary(c)
    emit_wide(m, operation, left, right, target, header)
    return target


@total
def mirrored(outcomes: Cell) -> Cell:
    return outcomes & (EQUAL | INCOMPARABLE) | (GREATER if outcomes & LESS else 0) | (LESS if outcomes & GREATER else 0)


@native
def compile_comparison(c: Compiler, outcomes: Cell, first: Cell, second: Cell) -> None:
    if is_small(first):
        outcomes, first, second = mirrored(outcomes), second, first
    left = value_operand(c, first)
    if is_small(second):
        emit_wide(c.m, op("test_constant"), left, second, outcomes, failure_label(c))
    else:
        right = value_operand(c, second)
        emit_wide(c.m, op("test_order"), left, right, outcomes, failure_label(c))


@native
def compile_primitive(c: Compiler, goal: Cell) -> None:
    m = c.m
    header = header_of(m, goal)
    first = argument(m, goal, 0) if arity_of(header) else 0
    second = argument(m, goal, 1) if arity_of(header) > 1 else 0
    pinned = c.pinned
    if header == functor("=", 2):
        compile_unification(c, first, second)
        return
    settle(c)
    if header == functor("is", 2):
        match_term(c, first, compile_value(c, second, first))
    elif outcomes_of(header):
        compile_comparison(c, outcomes_of(header), first, second)
    elif kinds_of(header):
        left = operand(c, first)
        emit_wide(m, op("test_kind"), left, kinds_of(header), failure_label(c), 0)
    elif header == functor("==", 2) or header == functor("\\==", 2):
        left = operand(c, first)
        right = operand(c, second)
        emit_wide(m, op("test_identity"), left, right, header == functor("==", 2), failure_label(c))
    elif header == functor("$mark", 1):
        left = register_for(c, first) if is_unseen(c, first) else temporary(c)
        emit(m, op("get_level"), left, 0)
        match_term(c, first, left)
    elif header == functor("$cut", 1):
        emit(m, op("cut"), operand(c, first), 0)
        c.unsettled = True
    elif header == functor("$soft_cut", 1):
        emit(m, op("soft_cut"), operand(c, first), 0)
    else:
        emit(m, op("fail_to"), failure_label(c), 0)
    c.pinned = pinned


@native
def emit_builtin(m: Machine, predicate: Predicate, places: Cell, otherwise: Cell) -> None:
    if predicate.flags & (PURE | LOCAL):
        emit_wide(m, op("run_builtin"), predicate.function, places, predicate.header, otherwise)
    else:
        rank = RUNNER if predicate.flags & SCOUTING else ROOT_TASK
        emit_wide(m, op("run_effect"), predicate.function, places, predicate.header, rank)


@native
def compile_builtin(c: Compiler, predicate: Predicate, term: Cell) -> None:
    c.ordinal += 1
    settle(c)
    pinned = c.pinned
    places = 0
    for index in range(arity_of(predicate.header)):
        places |= operand(c, argument(c.m, term, index)) << 8 * index
    if not predicate.flags & INSPECTS:
        may_bind(c)
    emit_builtin(c.m, predicate, places, failure_label(c))
    c.pinned = pinned


@native
def vacate(c: Compiler, register: Cell) -> None:
    spare = NOWHERE
    for variable in range(c.variables):
        if c.place[variable] == register and c.remaining[variable]:
            if spare == NOWHERE and not is_saved(c, variable):
                spare = temporary(c)
                emit(c.m, op("move"), register, spare)
            c.place[variable] = spare


@total
def easiest_argument(c: Compiler, term: Cell, placed: Cell) -> Cell:
    """One that is in its register already, or whose register is free, or else the first."""
    chosen = NOWHERE
    taken = busy_registers(c)
    for index in range(count_arguments(c.m, term) - 1, -1, -1):
        part = argument(c.m, term, index)
        if not placed & bit(index):
            if is_numbered(part) and c.place[payload(part)] == index:
                return index
            if chosen == NOWHERE or not taken & bit(index) or taken & bit(chosen):
                chosen = index
    return chosen


@total
def may_offer(m: Machine, predicate: Predicate) -> Flag:
    """Of the system's own clauses, only those that run the user's goals one after another have work to share."""
    if is_library(m.program, predicate.module):
        return predicate.module == atom("$apply") or predicate.header == functor("$call", 3)
    return not predicate.flags & DYNAMIC


@native
def site_label(c: Compiler) -> Cell:
    """0 unless a scout could find something to do after this call."""
    m = c.m
    if not may_offer(m, c.clause.predicate) or not (c.followed or needs_frame(m, argument(m, c.upcoming, 1))):
        return 0
    if not c.layout:
        c.layout = m.data.size + 1
        layout = cast(Layout, heap_up(m.data, width(Layout) + c.variables))
        layout.predicate, layout.version = c.clause.predicate, c.clause.predicate.version
        layout.clause, layout.variables, layout.tails = cast(Ptr, c.clause), c.variables, 0
    label, distance = data_label(m), m.data.size + 1 - c.layout
    site = cast(Site, heap_up(m.data, width(Site)))
    site.retry_at, site.delay, site.ordinal, site.layout = 0, 0, c.ordinal, distance
    return label


@native
def compile_call(c: Compiler, predicate: Predicate, term: Cell, last: Flag) -> None:
    m = c.m
    c.ordinal += 1
    count_occurrences(m, term, c.remaining, -1)
    if not last:
        save_live_variables(c)
    # From here on only this goal's occurrences keep a register busy.
    c.later = c.remaining
    c.remaining = allocate_zeros(m.workshop, c.variables)
    count_occurrences(m, term, c.remaining, 1)
    pinned = c.pinned
    placed = 0
    for _ in range(arity_of(predicate.header)):
        index = easiest_argument(c, term, placed)
        part = argument(m, term, index)
        if not is_numbered(part) or c.place[payload(part)] != index:
            vacate(c, index)
        put_term_in(c, part, index)
        placed |= bit(index)
        c.pinned |= bit(index)
    c.pinned = pinned
    c.remaining, c.later = c.later, NULL
    lose_registers(c)
    c.unsettled = False
    if not last:
        emit_wide(m, op("call"), cast(Cell, predicate), site_label(c), live_slots(c), 0)
        return
    if c.framed:
        emit(m, op("deallocate_frame"), 0, 0)
    emit(m, op("execute"), cast(Cell, predicate), 0)
