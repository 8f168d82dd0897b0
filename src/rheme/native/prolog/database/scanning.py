"""Trying the clauses of a dynamic or large predicate one by one, under the logical update view.

Facts are unified straight from their records. The state of a scan is in the registers after the arguments.
"""

from typing import Final

from ...prims import Cell, Flag, Ptr, address, cast, native, place_of, total
from ...terms.cells import INTEGER
from ...terms.store import arity_of, payload
from ..atoms import is_library
from ..compiler.selection import compile_scanned
from ..generated import atom, functor, inlined
from ..heap import argument, arguments_of, deref, header_of, indicator, is_callable, is_variable, small, untrail
from ..machine import PROCEED, Machine, begin_try, end_try, push_choice, registers_of
from ..parallel.atomics import observe
from ..parallel.locking import give_up, is_ahead, lock_program, unlock_program
from ..parallel.sharing import before_changing, may_read
from ..program import DYNAMIC, RESCAN, SCAN_STATE, Clause, Predicate
from ..records import clear_bindings, unify_record
from ..throwing import permission_error, type_error
from ..unification import unify
from .buckets import ALIVE, candidates_for, clauses_in, key_of, record_of
from .clauses import erase_clause, reference_to
from .predicates import refuse_change, resolve, strip_goal, strip_module

# What a scan is for. The last three also have the body in a register, and the last the reference.
RUNNING: Final = 0
RETRACTING: Final = 1
READING: Final = 2
REFERRING: Final = 3

KEYED_ARGUMENTS: Final = 8
LOOKAHEAD: Final = 32  # clauses


@inlined
@total
def next_candidate(m: Machine, cursor: Ptr, end: Ptr, generation: Cell, keyed: Cell) -> Ptr:
    keys = m.locals
    while cursor < end:
        clause = cast(Clause, cursor[0])
        if clause.died == ALIVE or clause.died > generation:
            record = record_of(clause)
            index = 0
            while index < keyed:
                key = key_of(cast(Cell, record), record[3 + keys[2 * index]])
                if key and key != keys[2 * index + 1]:
                    break
                index += 1
            if index == keyed:
                break
        cursor += 1
    return cursor


@native
def match_head(m: Machine, record: Ptr, variables: Cell, arity: Cell) -> Flag:
    clear_bindings(m, variables)
    x = registers_of(m)
    index = 0
    while index < arity and (record[3 + index] == x[index] or unify_record(m, record, record[3 + index], x[index])):
        index += 1
    return index == arity


@native
def accept(m: Machine, clause: Clause, arity: Cell, purpose: Cell) -> Flag:
    record = record_of(clause)
    extras = registers_of(m) + arity + SCAN_STATE
    if not match_head(m, record, clause.variables, arity):
        return False
    if purpose != RUNNING and not unify_record(m, record, record[1], extras[0]):
        return False
    if purpose in (RUNNING, READING):
        return True
    lock_program(m)
    reference = reference_to(m, clause) if purpose == REFERRING else 0
    if purpose == RETRACTING and clause.died == ALIVE:
        before_changing(m, clause.predicate)
        erase_clause(m.program, clause)
    unlock_program(m)
    return not reference or unify(m, extras[1], reference)


@native
def continue_scan(m: Machine, predicate: Predicate) -> None:
    x = registers_of(m)
    arity = arity_of(predicate.header)
    state = x + arity
    cursor, end = cast(Ptr, state[0] - INTEGER), cast(Ptr, state[1] - INTEGER)
    generation, purpose = payload(state[2]), payload(state[3])
    keyed = 0
    for index in range(arity):
        key = key_of(m.heap, deref(m, x[index]))
        if key and keyed < KEYED_ARGUMENTS:
            m.locals[2 * keyed], m.locals[2 * keyed + 1] = index, key
            keyed += 1
    m.pc = address(m.retreat)
    while True:
        cursor = next_candidate(m, cursor, end, generation, keyed)
        if cursor == end:
            return
        clause = cast(Clause, cursor[0])
        cursor += 1
        cursor = next_candidate(m, cursor, cursor + LOOKAHEAD if cursor + LOOKAHEAD < end else end, generation, keyed)
        if cursor < end:
            state[0] = cast(Cell, cursor) + INTEGER
            begin_try(m, predicate.stubs + RESCAN, m.top)
        if purpose == RUNNING and record_of(clause)[1] != atom("true"):
            m.pc = cast(Ptr, observe(place_of(clause.code)))
            m.pc = m.pc if m.pc else compile_scanned(m, clause)
            return
        if accept(m, clause, arity, purpose):
            break
        if cursor == end:
            return
        untrail(m, m.heap, m.tried_trailed)
        m.top = m.tried_top
        end_try(m)
    if cursor < end:
        count = arity + SCAN_STATE + (0 if purpose == RUNNING else 2)
        m.frame = push_choice(m, m.frame, count, m.alternative, m.tried_top, m.tried_trailed)
        end_try(m)
    m.pc = m.program.routines + PROCEED


@total
def view_as_replayed(m: Machine, predicate: Predicate, state: Ptr) -> None:
    """See `push_recomputation`."""
    replay = m.replay.cells
    for index in range(2, m.replay.size, 3):
        if replay[index] == cast(Cell, predicate) + INTEGER and predicate.changed_in > payload(replay[1]):
            state[0], state[1], state[2] = replay[index + 1], replay[index + 2], replay[1]


@total
def may_scan(m: Machine, predicate: Predicate, purpose: Cell) -> Flag:
    if not is_ahead(m):
        return True
    return purpose in (RUNNING, READING) and (not predicate.flags & DYNAMIC or may_read(m, predicate))


@native
def begin_scan(m: Machine, predicate: Predicate, purpose: Cell) -> None:
    bucket = candidates_for(m, predicate)
    state = registers_of(m) + arity_of(predicate.header)
    state[0] = cast(Cell, clauses_in(bucket) + bucket.first) + INTEGER
    state[1] = cast(Cell, clauses_in(bucket) + bucket.last) + INTEGER
    state[2] = small(observe(address(m.program.generation)))
    state[3] = small(purpose)
    if m.replay.size:
        view_as_replayed(m, predicate, state)
    continue_scan(m, predicate)


@native
def begin_inspection(m: Machine, purpose: Cell) -> None:
    """The registers have the arguments of retract/1, clause/2 or clause/3."""
    x = registers_of(m)
    module: Cell = atom("user")
    m.culprit = 0
    if purpose == RETRACTING:
        x[0], x[1] = strip_module(m, x[0], address(module)), atom("true")
        if header_of(m, x[0]) == functor(":-", 2):
            x[0], x[1] = argument(m, x[0], 0), argument(m, x[0], 1)
    head, body = strip_goal(m, x[0], address(module)), deref(m, x[1])
    reference = x[2] if purpose == REFERRING else small(0)
    header = header_of(m, head)
    if not is_variable(body) and not is_callable(body) and purpose != RETRACTING:
        type_error(m, atom("callable"), body)
    predicate = resolve(m.program, module, header)
    m.pc = address(m.retreat)
    if not predicate:
        return
    if not may_scan(m, predicate, purpose):
        give_up()
    if not predicate.flags & DYNAMIC:
        if purpose == RETRACTING:
            refuse_change(m, header)
        if is_library(m.program, predicate.module) or m.program.iso:
            permission_error(m, atom("access"), atom("private_procedure"), indicator(m, header))
    for index in range(arity_of(header)):
        x[index] = arguments_of(m, head)[index]
    x[arity_of(header) + SCAN_STATE] = body
    x[arity_of(header) + SCAN_STATE + 1] = reference
    begin_scan(m, predicate, purpose)
