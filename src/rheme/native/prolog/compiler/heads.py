"""Code for one clause, given what is known of the arguments and what comes if it fails."""

from typing import Final

from ...memory import allocate, allocate_zeros
from ...prims import Cell, Flag, Ptr, cast, memcpy, native, new, total, width
from ...terms.cells import EMPTY_LIST, HEADER, NUMBERED, PAIR
from ...terms.store import arity_of, payload, tagged
from ..database.buckets import record_of
from ..database.predicates import predicate_for
from ..generated import atom, functor, op
from ..heap import (
    argument,
    arguments_of,
    binary,
    cell_at,
    count_arguments,
    deref,
    has_tag,
    header_of,
    is_compound,
    is_constant,
    is_pair,
    is_small,
    new_variable,
)
from ..machine import Machine
from ..parallel.crew import Layout
from ..piles import bit, heap_up
from ..program import SCAN_STATE, Clause
from ..records import build_cells, clear_bindings
from ..walking import ALL_VARIABLES, find_variables
from .allocation import (
    NOWHERE,
    UNSEEN,
    Compiler,
    close_guard,
    count_occurrences,
    failure_label,
    is_numbered,
    is_unseen,
    open_guard,
    temporary,
)
from .assembler import data_label, emit, emit_wide
from .branches import compile_goals, compile_inline
from .normalising import after_guard, is_call, normalise, outcomes_of
from .patterns import is_packed, match_arguments, match_term, operand

# A clause beyond these is interpreted. They bound the compiler's recursion, and the heap used between two checks.
MOST_CELLS: Final = 1400
MOST_VARIABLES: Final = 200
MOST_ARGUMENTS: Final = 48

SCANNED: Final = -1  # in place of a label: the scan has set up the alternative, if there is one


@total
def widest_call(m: Machine, term: Cell) -> Cell:
    if is_call(m, term):
        return count_arguments(m, argument(m, term, 1))
    widest = 0
    if is_pair(term) or header_of(m, term) == functor("$if", 3) or header_of(m, term) == functor("$or", 2):
        for index in range(count_arguments(m, term)):
            widest = max(widest, widest_call(m, argument(m, term, index)))
    return widest


@native
def new_compiler(m: Machine, clause: Cell) -> Compiler:
    """Numbers the variables."""
    c = new(Compiler, m.workshop)
    c.m = m
    find_variables(m, clause, ALL_VARIABLES)
    c.variables = m.found.size
    c.place, c.home = allocate(m.workshop, c.variables), allocate(m.workshop, c.variables)
    c.remaining, c.slot = allocate_zeros(m.workshop, c.variables), allocate_zeros(m.workshop, c.variables)
    for variable in range(c.variables):
        cell_at(m.heap, m.found.cells[variable])[0] = tagged(NUMBERED, variable)
        c.place[variable], c.home[variable] = UNSEEN, NOWHERE
    count_occurrences(m, clause, c.remaining, 1)
    return c


@native
def anticipate(c: Compiler, goal: Cell, exclusive: Flag) -> None:
    """A comparison of small integers cannot depend on the rest of the head, so it may come before that.

    Then a clause that it rules out binds nothing, and one that rules out all others needs no choice point.
    """
    m = c.m
    outcomes = outcomes_of(header_of(m, goal))
    if not outcomes or c.tried or not c.otherwise or not (c.pinned or exclusive):
        return
    registers = allocate(m.workshop, 2)
    pinned = c.pinned
    for index in range(2):
        term = argument(m, goal, index)
        if not is_small(term) and (not is_numbered(term) or is_unseen(c, term)):
            return
    for index in range(2):
        count_occurrences(m, argument(m, goal, index), c.remaining, 1)
        registers[index] = operand(c, argument(m, goal, index))
    c.pinned = pinned
    if exclusive:
        c.tried = c.jumps = True
        emit_wide(m, op("decide"), registers[0], registers[1], outcomes, c.otherwise)
    else:
        emit_wide(m, op("refute"), registers[0], registers[1], outcomes, failure_label(c))


@native
def compile_head(c: Compiler, head: Cell, known: Ptr, exclusive: Flag) -> None:
    """An argument's register is pinned until it has been matched."""
    m = c.m
    arity = count_arguments(m, head)
    for index in range(arity):
        term = argument(m, head, index)
        if is_unseen(c, term):
            match_term(c, term, index)
        elif not is_constant(term) or term != known[index]:
            c.pinned |= bit(index)
    for index in range(arity):
        term = argument(m, head, index)
        if is_compound(term) and (known[index] == PAIR or has_tag(known[index], HEADER)) and not is_packed(m, term):
            c.pinned &= ~bit(index)
            emit(m, op("enter_pair") if is_pair(term) else op("enter_structure"), index, 0)
            match_arguments(c, term)
    if is_pair(c.upcoming):
        anticipate(c, argument(m, c.upcoming, 0), exclusive)
    for index in range(arity):
        if c.pinned & bit(index):
            c.pinned &= ~bit(index)
            match_term(c, argument(m, head, index), index)


@native
def interpret_clause(m: Machine, clause: Clause, otherwise: Cell) -> None:
    """Match the head from a copy of the record, and give the body to the interpreter."""
    saved = arity_of(clause.predicate.header) + (SCAN_STATE if otherwise == SCANNED else 0)
    label = data_label(m)
    heap_up(m.data, 1)[0] = clause.variables
    memcpy(heap_up(m.data, clause.size), record_of(clause), 8 * clause.size)
    if otherwise > 0:
        emit(m, op("try_else"), otherwise, 0)
    emit_wide(m, op("match_record"), label, arity_of(clause.predicate.header), saved + 2, 0)
    emit(m, op("get_level"), saved + 3, 0)
    emit(m, op("neck"), saved, 0)
    emit(m, op("move"), saved + 2, 0)
    emit(m, op("put_constant"), clause.predicate.module, 1)
    emit(m, op("move"), saved + 3, 2)
    emit(m, op("execute"), cast(Cell, predicate_for(m, atom("system"), functor("$call", 3))), 0)


@native
def prepared_clause(m: Machine, clause: Clause) -> Cell:
    """`Head :- Goals` on the heap. Leaves in `m.locals` the variable for the level that its cuts go to."""
    clear_bindings(m, clause.variables)
    roots = build_cells(m, record_of(clause), 0, clause.size)
    level = m.locals[0] = new_variable(m)
    m.cuts = 0
    goals = normalise(m, cell_at(m.heap, roots)[1], clause.predicate.module, level, EMPTY_LIST)
    neck = after_guard(m, goals)
    cut = argument(m, neck, 0) if is_pair(neck) else neck
    if header_of(m, cut) == functor("$cut", 1) and argument(m, cut, 0) == level:
        arguments_of(m, neck)[0] = atom("$commit")
    return binary(m, atom(":-"), cell_at(m.heap, roots)[0], goals)


@total
def passed_tails(c: Compiler, clause: Cell) -> Cell:
    """The slots of the tails of lists in the head that the body mentions once. All occurrences have been compiled."""
    head, slots = argument(c.m, clause, 0), 0
    count_occurrences(c.m, clause, c.remaining, 1)
    for index in range(count_arguments(c.m, head)):
        tail = argument(c.m, argument(c.m, head, index), 1) if is_pair(argument(c.m, head, index)) else 0
        if is_numbered(tail) and c.remaining[payload(tail)] == 2 and c.slot[payload(tail)]:
            slots |= bit(c.slot[payload(tail)] - 1)
    return slots


@native
def translate_clause(m: Machine, clause: Clause, known: Ptr, otherwise: Cell, exclusive: Flag) -> Compiler:
    term = prepared_clause(m, clause)
    head, goals, level = argument(m, term, 0), argument(m, term, 1), m.locals[0]
    neck = after_guard(m, goals)
    commits: Flag = is_pair(neck) and argument(m, neck, 0) == atom("$commit")
    c = new_compiler(m, term)
    c.clause = clause
    arguments = count_arguments(m, head) + (SCAN_STATE if otherwise == SCANNED else 0)
    c.first_temporary = max(arguments, widest_call(m, goals))
    c.overflow = c.variables > MOST_VARIABLES or c.first_temporary > MOST_ARGUMENTS
    if c.overflow:
        return c
    c.upcoming = goals
    open_guard(c, max(otherwise, 0), bit(arguments) - 1 if otherwise else 0, commits)
    c.tried = otherwise == SCANNED
    level = deref(m, level)
    if is_numbered(level):
        c.place[payload(level)] = temporary(c)
        emit(m, op("get_level"), c.place[payload(level)], 0)
    compile_head(c, head, known, exclusive and not commits)
    # Conditionals have guards of their own, so what the clause's guard did is noted when it ends.
    goals = compile_guard(c, goals, neck)
    tried: Flag = c.tried
    jumps: Flag = c.jumps
    compile_goals(c, goals, True)
    c.tried, c.jumps = tried, jumps
    if c.layout and c.variables:
        memcpy(m.data.cells + c.layout - 1 + width(Layout), c.slot, 8 * c.variables)
        cast(Layout, m.data.cells + c.layout - 1).tails = passed_tails(c, term)
    while c.last_frame:
        link = m.code.cells + c.last_frame
        c.last_frame, link[0] = link[0], c.slots
    return c


@native
def compile_guard(c: Compiler, goals: Cell, neck: Cell) -> Cell:
    while goals != neck:
        c.upcoming = goals
        compile_inline(c, argument(c.m, goals, 0))
        goals = argument(c.m, goals, 1)
    close_guard(c)
    return goals


NEVER_FAILS: Final = 0
ONLY_JUMPS: Final = 1
TRIES: Final = 2


@native
def compile_clause(m: Machine, clause: Clause, known: Ptr, otherwise: Cell, exclusive: Flag) -> Cell:
    """Returns how it gets to its alternative."""
    if clause.size <= MOST_CELLS:
        top, size = m.top, m.code.size
        c = translate_clause(m, clause, known, otherwise, exclusive)
        m.top = top
        if not c.overflow:
            return TRIES if c.tried else ONLY_JUMPS if c.jumps else NEVER_FAILS
        m.code.size = size
    interpret_clause(m, clause, otherwise)
    return TRIES
