"""The slow paths of control: calling terms, interrupting with woken goals, cleaning up, and exceptions."""

from typing import Final

from ..prims import Cell, Flag, Ptr, address, cast, native, total
from ..terms.cells import ARITY_SHIFT, STRUCTURE
from ..terms.store import arity_of
from .database.clauses import checked_body, is_control
from .database.predicates import entry_of, predicate_for, qualified, strip_goal
from .generated import atom, functor
from .heap import (
    arguments_of,
    binary,
    cell_at,
    defer,
    deref,
    header_of,
    is_attributed,
    is_pair,
    is_variable,
    make_header,
    term_from,
    unary,
)
from .libc import lowest_bit, memmove
from .machine import (
    REGISTER_COUNT,
    RESUME,
    Choice,
    Machine,
    end_try,
    level_of,
    older_choice,
    push_frame,
    registers_of,
    saved_register,
)
from .parallel.locking import is_ahead
from .parallel.retreating import abandon_goal
from .parallel.watching import cut_branches
from .program import MAX_ARITY, Predicate
from .throwing import representation_error
from .walking import unmark_variables

HANDLER_REGISTERS: Final = 3


@native
def prepare_call(m: Machine, extra: Cell, module: Cell) -> Predicate:
    """The first register has a goal, and the next ones further arguments for it. Load them all."""
    x = registers_of(m)
    m.culprit = 0
    goal = strip_goal(m, x[0], address(module))
    goal = unary(m, atom("consult"), goal) if is_pair(goal) else goal
    given = arity_of(header_of(m, goal))
    header = header_of(m, goal) + (extra << ARITY_SHIFT)
    if given + extra > MAX_ARITY:
        representation_error(m, atom("max_procedure_arity"))
    if given != 1 and extra:
        memmove(x + given, x + 1, 8 * extra)
    for index in range(given):
        x[index] = arguments_of(m, goal)[index]
    if is_control(header):
        x[0] = checked_body(m, term_from(m, header, x) if extra else goal)
        x[1] = module
        x[2] = level_of(m, m.choice)
        return predicate_for(m, atom("system"), functor("$call", 3))
    predicate = predicate_for(m, module, header)
    places = predicate.meta
    while places:
        x[lowest_bit(places)] = qualified(m, module, x[lowest_bit(places)])
        places &= places - 1
    return predicate


@native
def divert_call(m: Machine, predicate: Predicate, handler: Cell) -> Predicate:
    """Give the goal that is being called to a predicate of the system instead."""
    x = registers_of(m)
    x[0] = binary(m, atom(":"), predicate.module, term_from(m, predicate.header, x))
    return predicate_for(m, atom("system"), make_header(handler, 1))


@native
def pending_goal(m: Machine) -> Cell:
    """The hooks of the attributed variables that were bound, and then what was deferred; or 0."""
    goal = m.deferred
    if m.woken >= 0:
        for index in range(m.trailed - 1, m.woken - 1, -1):
            variable: Cell = m.trail[index]
            if not variable & STRUCTURE and is_attributed(m, variable):
                wake = binary(m, atom("$wake"), cell_at(m.heap, variable)[2], variable)
                goal = binary(m, atom(","), wake, goal) if goal else wake
    m.deferred = 0
    m.woken = -1
    return goal


@native
def interrupt(m: Machine, goal: Cell, registers: Cell, resumption: Ptr, level: Cell) -> None:
    """Call a goal, and then go on at `resumption` with the registers as they are. See `resume`."""
    saved = term_from(m, make_header(atom("$saved"), registers), registers_of(m))
    m.frame = push_frame(m, m.frame, 3)
    slots = cast(Ptr, m.frame)
    slots[-1] = saved
    slots[-2] = cast(Cell, resumption)
    slots[-3] = level
    m.continuation = m.program.routines + RESUME
    registers_of(m)[0] = goal
    m.pc = entry_of(prepare_call(m, 0, atom("system")))


@total
def is_handler(choice: Choice, kind: Cell) -> Flag:
    """catch/3 and setup_call_cleanup/3 mark their choice points by the first argument."""
    return choice.count & REGISTER_COUNT >= HANDLER_REGISTERS and saved_register(choice, 0) == kind


@native
def cut_guarded(m: Machine, level: Cell) -> None:
    cut_branches(m, level)
    while level_of(m, m.choice) > level:
        if is_handler(m.choice, atom("$cleaning")):
            defer(m, unary(m, atom("$clean_up"), saved_register(m.choice, 1)))
        m.choice = older_choice(m.choice)
    m.guarded = level


@total
def unwind(m: Machine) -> None:
    """Backtrack to the nearest handler, which finds the ball; a catch/3 whose goal has exited is none."""
    unmark_variables(m)
    m.work.size = m.found.size = m.deferred = 0
    m.woken = -1
    choice = m.choice
    while choice.previous and not is_handler(choice, atom("$cleaning")):
        catching: Flag = is_handler(choice, atom("$catching")) and not m.aborting
        if catching and is_variable(deref(m, saved_register(choice, 1))):
            break
        choice = older_choice(choice)
    if is_ahead(m) and (m.opaque or not choice.previous or level_of(m, choice) <= max(m.base, m.probe)):
        abandon_goal(m, atom("looked") if m.opaque else atom("stuck"))
        return
    cut_branches(m, level_of(m, choice))
    m.choice = choice
    if m.replay.size and level_of(m, choice) <= m.replay.cells[0]:
        m.replay.size = 0
    m.throwing = True
    end_try(m)
    m.pc = m.alternative
