"""What a machine does every few thousand inferences, or when it has been tripped."""

from typing import Final

from ..budget import exceed_memory, tick
from ..prims import Cell, address, native
from ..terms.cells import EMPTY_LIST
from ..terms.store import arity_of
from .atoms import is_library
from .collector import collect_garbage
from .control import divert_call, interrupt, pending_goal
from .database.predicates import entry_of
from .database.reclaiming import collect_atoms, reclaim, stack_cells
from .generated import atom, microseconds
from .heap import largest_heap, resize_heap
from .libc import leading_zeros
from .machine import (
    COMMITS,
    FRAMED,
    HEAP_MARGIN,
    NURSERY,
    SLICE,
    STACK_MARGIN,
    Machine,
    end_try,
    inferences_of,
    is_trying,
    level_of,
    push_choice,
    registers_of,
    resize_stack,
)
from .parallel.atomics import observe
from .parallel.attending import attend_to_crew
from .parallel.following import follow_plan
from .parallel.locking import is_ahead
from .parallel.retreating import abandon_goal
from .parallel.sharing import hold_workers, release_workers, stop_work_ahead
from .piles import bit
from .program import EXECUTE
from .slices import begin_slice
from .syntax.streams import flush_standard_output
from .throwing import throw_ball

SPARE_STACK: Final = 1 << 23
CLEANUP_TIME: Final = 1000000  # microseconds, after a timeout


@native
def attend(m: Machine) -> None:
    """To Ctrl-C, to the time limit, and to output that has waited."""
    tick(m.budget, 4096)
    if not m.budget.ticks and not is_ahead(m):
        flush_standard_output(m)
    if m.timeout and microseconds() > m.timeout:
        m.timeout = microseconds() + CLEANUP_TIME
        m.aborting = True
        throw_ball(m, atom("time_limit_exceeded"))
    if m.deadline and microseconds() > m.deadline:
        m.deadline = 0
        throw_ball(m, atom("time_limit_exceeded"))


@native
def collect_and_resize(m: Machine, registers: Cell) -> None:
    collect_garbage(m, registers)
    stack_bytes = 8 * (stack_cells(m) + 4 * STACK_MARGIN)
    if m.stack_size > 4 * stack_bytes + min(SPARE_STACK, m.budget.max_bytes >> 4):
        resize_stack(m, 2 * stack_bytes)
    # The next collection waits for work in proportion to its own, as far as memory allows.
    m.collect_at = min(2 * m.top + stack_bytes + NURSERY, largest_heap(m) - 2 * (SLICE + HEAP_MARGIN))
    if m.collect_at < m.top + (m.top >> 3):
        m.collect_at = 0
        exceed_memory(m.budget, 0)
    if m.heap_size > 4 * m.collect_at:
        resize_heap(m, 2 * m.collect_at & ~15)


@native
def tidy_program(m: Machine) -> None:
    program = m.program
    if observe(address(program.retired_cells)) > program.reclaim_at:
        hold_workers(m)
        reclaim(m)
        release_workers(m)
    if observe(address(program.atoms_until_collection)) < 0:
        stop_work_ahead(m)
        collect_atoms(m)


@native
def pause_at_call(m: Machine) -> None:
    """Or, with no callee, at a return."""
    callee = m.callee
    registers = arity_of(callee.header) if callee else 0
    m.pc = m.continuation
    attend(m)
    goal = pending_goal(m)
    if goal:
        interrupt(m, goal, registers, callee.stubs + EXECUTE if callee else m.continuation, 0)
    elif m.fuel and inferences_of(m) > m.fuel:
        abandon_goal(m, atom("heavy"))
    elif not m.task or attend_to_crew(m):
        if m.top > m.collect_at:
            collect_and_resize(m, registers)
        if not is_ahead(m):
            tidy_program(m)
        if callee and m.tracing and not is_library(m.program, callee.module):
            callee = divert_call(m, callee, atom("$trace"))
        if callee:
            m.pc = entry_of(callee)
        if m.plans:
            follow_plan(m)
    begin_slice(m)


@native
def pause_in_clause(m: Machine, live: Cell, flags: Cell) -> None:
    """Run pending goals before the clause goes on. A guard needs its choice point after all."""
    attend(m)
    goal = pending_goal(m)
    if goal:
        registers = 64 - leading_zeros(live) if live else 0
        for index in range(registers):
            if not live & bit(index):
                registers_of(m)[index] = EMPTY_LIST
        if flags & FRAMED:
            m.continuation = m.pc
        level = level_of(m, m.choice)
        if m.alternative == address(m.woken_retreat):
            level = m.woken_level
        elif is_trying(m):
            m.frame = push_choice(m, m.frame, registers, m.alternative, m.tried_top, m.tried_trailed)
        end_try(m)
        interrupt(m, goal, registers, m.pc, level if flags & COMMITS else 0)
    begin_slice(m)
