"""Code for a list of goals, with its conditionals and disjunctions."""

from ...memory import allocate_copy, allocate_zeros
from ...prims import Cell, Flag, Ptr, native, total
from ...terms.cells import EMPTY_LIST, NUMBERED
from ...terms.store import tagged
from ..generated import atom, functor, op
from ..heap import argument, header_of, is_pair, name_of
from ..machine import CONDITIONAL, Machine
from ..piles import bit
from .allocation import (
    NOWHERE,
    UNSEEN,
    Compiler,
    close_guard,
    count_occurrences,
    fill_slot,
    live_registers,
    live_slots,
    lose_registers,
    open_guard,
    register_for,
    remember_path,
    return_to,
    save_live_variables,
    settle,
    temporary,
)
from .assembler import alternative_label, begin_alternative, emit, new_label, place_label
from .goals import compile_builtin, compile_call, compile_primitive
from .normalising import before, callee_of, is_call, needs_frame
from .patterns import put_variable_in


@native
def results_of(c: Compiler, construct: Cell) -> Ptr:
    """Not 0 for each variable that begins in a construct and is needed after it."""
    inside = allocate_zeros(c.m.workshop, c.variables)
    count_occurrences(c.m, construct, inside, 1)
    for variable in range(c.variables):
        if c.place[variable] != UNSEEN or c.remaining[variable] == inside[variable]:
            inside[variable] = 0
    return inside


@native
def deliver(c: Compiler, results: Ptr, in_frame: Flag) -> None:
    """End a branch with the results where every branch leaves them: in their slots, or in their homes."""
    for variable in range(c.variables):
        if results[variable] and not in_frame:
            put_variable_in(c, tagged(NUMBERED, variable), c.home[variable])
        elif results[variable] and c.place[variable] == UNSEEN:
            c.place[variable] = NOWHERE
            emit(c.m, op("put_new_saved"), fill_slot(c, variable), temporary(c))
    if in_frame:
        save_live_variables(c)


@total
def is_conditional(m: Machine, goals: Cell) -> Flag:
    """Whether the first branch of a disjunction cuts the second, or collects solutions for it."""
    while is_pair(goals):
        goal = argument(m, goals, 0)
        if header_of(m, goal) == functor("$goal", 2):
            goal = argument(m, goal, 1)
        if name_of(header_of(m, goal)) in (atom("$cut"), atom("$soft_cut"), atom("$add_solution")):
            return True
        goals = argument(m, goals, 1)
    return False


@native
def compile_branches(c: Compiler, construct: Cell, last: Flag) -> None:
    m = c.m
    conditional: Flag = header_of(m, construct) == functor("$if", 3)
    first, second = argument(m, construct, 1 if conditional else 0), argument(m, construct, 2 if conditional else 1)
    in_frame: Flag = needs_frame(m, before(m, construct, EMPTY_LIST))
    settle(c)
    if not conditional or (in_frame and not last):
        save_live_variables(c)
    results = results_of(c, construct)
    pinned = c.pinned
    homes = allocate_copy(m.workshop, c.home, c.variables)
    for variable in range(c.variables):
        if results[variable] and not in_frame:
            c.home[variable] = register_for(c, tagged(NUMBERED, variable))
            c.pinned |= bit(c.home[variable])

    followed: Flag = c.followed
    c.followed = followed or needs_frame(m, argument(m, c.upcoming, 1))
    entry = remember_path(c)
    otherwise, end = alternative_label(m), new_label(m)
    tried: Flag = True
    if conditional:
        open_guard(c, otherwise, live_registers(c), True)
        compile_goals(c, argument(m, construct, 0), False)
        close_guard(c)
        tried = c.tried
    else:
        emit(m, op("choose"), otherwise, 0)
    count_occurrences(m, second, c.remaining, -1)
    compile_goals(c, first, last)
    if not last:
        deliver(c, results, in_frame)
        emit(m, op("jump"), end, 0)
    unsettled: Flag = c.unsettled

    count_occurrences(m, second, c.remaining, 1)
    return_to(c, entry)
    if not conditional:
        lose_registers(c)
        emit(m, op("liveness"), CONDITIONAL if is_conditional(m, first) else 0, live_slots(c))
    begin_alternative(m, otherwise, tried)
    compile_goals(c, second, last)
    if not last:
        deliver(c, results, in_frame)
        place_label(m, end)
        unsettled |= c.unsettled
        return_to(c, entry)
        c.unsettled = unsettled
        if in_frame:
            lose_registers(c)
        for variable in range(c.variables):
            if results[variable]:
                c.place[variable] = NOWHERE if in_frame else c.home[variable]
                if in_frame:
                    fill_slot(c, variable)
    c.pinned, c.home, c.followed = pinned, homes, followed


@native
def compile_inline(c: Compiler, goal: Cell) -> None:
    if header_of(c.m, goal) == functor("$goal", 2):
        compile_builtin(c, callee_of(c.m, goal), argument(c.m, goal, 1))
    elif goal != atom("$commit"):
        compile_primitive(c, goal)


@native
def compile_goals(c: Compiler, goals: Cell, last: Flag) -> None:
    """`last` says that the clause ends with them."""
    m = c.m
    while is_pair(goals):
        c.upcoming = goals
        goal, goals = argument(m, goals, 0), argument(m, goals, 1)
        header = header_of(m, goal)
        final: Flag = last and goals == EMPTY_LIST
        if is_call(m, goal):
            compile_call(c, callee_of(m, goal), argument(m, goal, 1), final)
        elif header == functor("$if", 3) or header == functor("$or", 2):
            compile_branches(c, goal, final)
        else:
            compile_inline(c, goal)
            continue
        if final:
            return
    if last:
        if c.framed:
            emit(m, op("deallocate_frame"), 0, 0)
        emit(m, op("proceed"), 0, 0)
