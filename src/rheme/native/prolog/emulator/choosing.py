"""Instructions that select clauses, make choice points, backtrack and cut."""

from ...prims import Cell, Flag, Ptr, address, cast, native, total
from ..compiler.selection import Node, expand_node, switch_entry
from ..control import cut_guarded
from ..database.buckets import inner_term, key_of
from ..generated import Label, atom, inlined, instruction
from ..heap import is_pair, is_variable, untrail
from ..libc import rarely, usually
from ..machine import (
    DISCARDED,
    REGISTER_COUNT,
    Machine,
    begin_try,
    choice_at,
    end_try,
    frame_of,
    is_trying,
    level_of,
    older_choice,
    push_choice,
    saved_register,
)
from ..parallel.atomics import observe
from ..parallel.branching import backtrack_watched, pass_solution
from ..parallel.locking import lock_program, unlock_program
from ..parallel.retreating import leave_to_owner
from ..parallel.watching import cut_branches
from .registers import Registers, park, refuse, unpark, value_in, x_of


@inlined
@total
def select(r: Registers, term: Cell, table: Ptr, mask: Cell) -> Flag:
    if is_variable(term):
        r.pc = cast(Ptr, observe(table))
    else:
        entry = switch_entry(table, mask, key_of(r.heap, term))
        r.pc = cast(Ptr, observe(entry + 1 if entry[0] else table + 1))
    return False


@instruction
def switch_key(r: Registers, register: Cell, table: Ptr, mask: Cell) -> Flag:
    term = x_of(r)[register] = value_in(r, register)
    return select(r, term, table, mask)


@instruction
def switch_pair(r: Registers, register: Cell, table: Ptr, mask: Cell) -> Flag:
    if usually(is_pair(x_of(r)[register])):
        return True
    term = x_of(r)[register] = value_in(r, register)
    return is_pair(term) or select(r, term, table, mask)


@instruction
def switch_unbound(r: Registers, register: Cell, table: Ptr, mask: Cell) -> Flag:
    term = x_of(r)[register] = value_in(r, register)
    return usually(is_variable(term)) or select(r, term, table, mask)


@instruction
def switch_inside(r: Registers, register: Cell, table: Ptr, mask: Cell) -> Flag:
    return select(r, inner_term(r.heap, value_in(r, register)), table, mask)


@instruction
def expand(r: Registers, node: Node) -> Flag:
    park(r)
    m = r.machine
    lock_program(m)
    m.pc = expand_node(m, node) if node.site[0] == cast(Cell, node) else cast(Ptr, node.site[0])
    unlock_program(m)
    return unpark(r)


@instruction
def try_else(r: Registers, alternative: Label) -> Flag:
    begin_try(r.machine, alternative, r.top)
    return True


@instruction
def undo_try(r: Registers) -> Flag:
    untrail(r.machine, r.heap, r.machine.tried_trailed)
    r.top = r.machine.tried_top
    end_try(r.machine)
    return True


@instruction
def neck(r: Registers, count: Cell) -> Flag:
    """The guard has passed, and the alternative becomes a choice point."""
    m = r.machine
    if is_trying(m):
        r.frame = push_choice(m, r.frame, count, m.alternative, m.tried_top, m.tried_trailed)
        end_try(m)
    return True


@native
def cut_if_allowed(m: Machine, level: Cell, size: Cell) -> Flag:
    if level < m.base:
        m.has_answer = True
        return leave_to_owner(m, m.pc - size, atom("stuck"))
    cut_guarded(m, level)
    return True


@inlined
@native
def cut_to(r: Registers, level: Cell, size: Cell) -> Flag:
    """For an instruction of that size."""
    if rarely(level < r.machine.guarded):
        park(r)
        done: Flag = cut_if_allowed(r.machine, level, size)
        unpark(r)
        return done
    r.machine.choice = choice_at(r.machine, level)
    return True


@instruction
def commit(r: Registers) -> Flag:
    if rarely(r.machine.alternative == address(r.machine.woken_retreat)) and not cut_to(r, r.machine.woken_level, 1):
        return False
    end_try(r.machine)
    return True


@instruction
def choose(r: Registers, alternative: Label) -> Flag:
    """For a disjunction. What it needs is in the frame, whose live slots come before the alternative."""
    m = r.machine
    m.continuation = alternative
    m.boundary = r.top
    r.frame = push_choice(m, r.frame, 0, alternative, r.top, m.trailed)
    return True


@instruction
def backtrack(r: Registers) -> Flag:
    m = r.machine
    if rarely(cast(Ptr, m.choice) < m.watched_choice):
        end_try(m)
        park(r)
        usual: Flag = backtrack_watched(m)
        unpark(r)
        if not usual:
            return False
    choice = m.choice
    x = x_of(r)
    x[0], x[1] = saved_register(choice, 0), saved_register(choice, 1)
    x[2], x[3] = saved_register(choice, 2), saved_register(choice, 3)
    for index in range(4, choice.count & REGISTER_COUNT):
        x[index] = saved_register(choice, index)
    untrail(m, r.heap, choice.trailed)
    r.top = m.boundary = max(choice.top, m.floor)
    r.frame = frame_of(choice)
    r.pc = choice.alternative + 1
    m.continuation = choice.continuation
    m.choice = older_choice(choice)
    end_try(m)
    return False


@instruction
def fail_to(r: Registers, otherwise: Label) -> Flag:
    return refuse(r, otherwise)


@instruction
def get_level(r: Registers, target: Cell) -> Flag:
    x_of(r)[target] = level_of(r.machine, r.machine.choice)
    return True


@instruction
def cut(r: Registers, source: Cell) -> Flag:
    return cut_to(r, value_in(r, source), 2)


@instruction
def soft_cut(r: Registers, source: Cell) -> Flag:
    level = value_in(r, source)
    if level <= r.machine.base:
        park(r)
        leave_to_owner(r.machine, r.pc - 2, atom("stuck"))
        return unpark(r)
    choice = choice_at(r.machine, level)
    cut_branches(r.machine, level_of(r.machine, older_choice(choice)))
    if choice == r.machine.choice:
        r.machine.choice = older_choice(choice)
    else:
        choice.alternative = r.machine.program.routines + DISCARDED
    return True


@instruction
def counted(r: Registers) -> Flag:
    park(r)
    pass_solution(r.machine)
    return unpark(r)
