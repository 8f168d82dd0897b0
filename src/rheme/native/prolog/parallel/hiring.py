"""Machines for tasks, and the memory that they may have between them."""

from typing import Any

import cython

from ...prims import NULL, Cell, address, cast, locked, native, place_of, total
from ..machine import Machine, end_try
from ..program import Program
from .atomics import free_lock
from .crew import Crew
from .tasks import lock_crew


@locked
def ask_staff(crew: Crew, thread: Cell) -> Cell:
    """For a thread of that number, or for 0 a new machine. Gives 0 if the system refuses."""
    staff: Any = cast(object, cast(cython.p_void, crew.staff))
    result: Cell = staff.start_thread(thread) if thread else staff.new_machine()
    return result


@total
def spare_bytes(program: Program) -> Cell:
    """All work ahead has half as much memory as a query. The caller holds the crew's lock."""
    return program.stack_limit // 2 - program.crew.bytes


@total
def recount_bytes(crew: Crew, m: Machine) -> None:
    crew.bytes += m.budget.bytes_held - m.counted_bytes
    m.counted_bytes = m.budget.bytes_held


@total
def return_machine(crew: Crew, m: Machine) -> None:
    m.next_spare = crew.spare
    crew.spare = m


@native
def spare_machine(program: Program, origin: Cell, needed: Cell) -> Cell:
    """Or 0. It is one that last had the same lineage or plan, if there is one. The caller has not locked the crew."""
    crew = program.crew
    lock_crew(crew)
    m: Machine
    link = best = place_of(crew.spare)
    while link[0]:
        m = cast(Machine, link[0])
        if origin and origin in (m.lineage, m.prefix_plan):
            best = link
            break
        link = place_of(m.next_spare)
    m = cast(Machine, best[0])
    spare = spare_bytes(program)
    if needed > spare + (m.heap_size if m else 0):
        m = NULL
    elif m:
        best[0] = cast(Cell, m.next_spare)
    free_lock(address(crew.lock))
    if not m and needed <= spare:
        m = cast(Machine, ask_staff(crew, 0))
    if m:
        m.budget.max_bytes = m.budget.bytes_held + max(spare, 0) + needed + (1 << 20)
    return cast(Cell, m)


@total
def fresh_state(m: Machine, rank: Cell) -> None:
    """All but what is on the heap and the stack."""
    m.rank = rank
    m.guarded = m.deferred = m.deadline = m.timeout = m.culprit = 0
    m.inferences = m.slice = m.limit = m.borrowed = 0
    m.bags.size = m.openings.size = m.work.size = m.marked.size = m.replay.size = 0
    m.base = m.inherited = m.skipping = m.probe = m.fuel = m.stride = m.loop_level = m.next_offer = m.collections = 0
    m.reads = m.path_offset = m.node = m.other_node = 0
    m.woken = -1
    m.tracing = m.throwing = m.aborting = m.assigned = m.stepping = m.opaque = m.prefers_loop = False
    m.has_answer = m.has_read = False
    m.task, m.hand, m.awaited, m.watched_frame = NULL, NULL, NULL, NULL
    m.watched_choice = m.stack
    end_try(m)
