"""Or-parallelism: giving the alternative of a choice point to another worker, and joining it again.

When the owner backtracks to that choice point, a branch that has ended hands over its solutions for findall/3. One
that has not is stopped, and the owner goes on from there. Where alternatives are many and small, the owner keeps the
first few solutions of the alternative, and the branch skips them.
"""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, memcpy, native, place_of, total
from ..generated import microseconds
from ..heap import untrail
from ..machine import (
    COUNTED,
    REGISTER_COUNT,
    Machine,
    choice_at,
    frame_of,
    level_of,
    older_choice,
    older_frame,
    push_choice,
    push_frame,
    registers_of,
    saved_register,
    trip,
)
from ..piles import heap_up, stack_two
from ..slices import begin_slice
from .accounting import (
    BRANCHES_TAKEN,
    OFFERS,
    begin_effort,
    close_node,
    count,
    is_current,
    path_of,
    settle_debt,
    take_effort,
)
from .atomics import announce
from .copying import copy_machine, take_over
from .crew import BRANCH, ENDED, GIVEN_UP, ON_WORKER, WANTED, Plan, Task
from .hiring import fresh_state, return_machine, spare_machine
from .tasks import cancel_branch, close_plan, lock_crew, new_task, next_serial, remove_task, unlock_crew
from .watching import begin_stepping, cut_branches, set_watches, wait_while, watched_level, yield_worker

SHORT_PIECE: Final = 400  # microseconds
LONG_PIECE: Final = 3000
MOST_STRIDE: Final = 1 << 20


@native
def count_solutions(m: Machine, serial: Cell) -> None:
    """Make the alternative of the last choice point return through `pass_solution`."""
    choice = m.choice
    m.frame, m.continuation = frame_of(choice), choice.continuation
    if m.continuation != m.program.routines + COUNTED:
        saved, top, trailed = choice.count & REGISTER_COUNT, choice.top, choice.trailed
        alternative = choice.alternative
        for index in range(saved):
            registers_of(m)[index] = saved_register(choice, index)
        m.choice = older_choice(choice)
        m.frame = push_frame(m, m.frame, 1)
        m.continuation = m.program.routines + COUNTED
        m.frame = push_choice(m, m.frame, saved, alternative, top, trailed)
    cast(Ptr, m.frame)[-1] = serial


@native
def offer_branch(m: Machine, level: Cell, in_loop: Flag, now: Cell) -> Flag:
    crew = m.program.crew
    stride = m.stride if in_loop else 0
    choice = choice_at(m, level)
    thief = cast(Machine, spare_machine(m.program, m.lineage, max(choice.top, m.floor) * 2 + level))
    if not thief:
        return False
    fresh_state(thief, BRANCH)
    copy_machine(m, thief, level)
    thief.base = thief.guarded = level_of(m, older_choice(choice))
    thief.skipping = stride + 1 if stride else 0
    thief.serial = next_serial(crew)
    if stride:
        count_solutions(thief, thief.serial)
    begin_effort(thief, path_of(m), close_node(m))
    thief.reads, thief.generation = m.reads, m.generation
    lock_crew(crew)
    task = thief.task = new_task(crew, BRANCH, thief)
    if task:
        task.serial, task.started, task.in_loop = thief.serial, True, in_loop
        task.level, task.base, task.stride, task.kept = level, thief.base, stride, -1
        task.offered_at, task.cost = now, microseconds() - now + 4
        link = place_of(m.branches)
        while link[0] and cast(Task, link[0]).base > task.base:
            link = place_of(cast(Task, link[0]).older)
        task.older, link[0] = cast(Task, link[0]), cast(Cell, task)
    else:
        return_machine(crew, thief)
    unlock_crew(crew)
    count(crew, OFFERS, 1)
    m.guarded = max(m.guarded, level)
    set_watches(m)
    return True


@native
def take_solutions(m: Machine, bags: Ptr, size: Cell) -> None:
    if size:
        memcpy(heap_up(m.bags, size), bags, 8 * size)


@native
def adopt(m: Machine, task: Task) -> None:
    """The branch has stopped, and is no longer in the owner's list."""
    crew = m.program.crew
    thief = task.machine
    shift = m.bags.size
    take_solutions(m, thief.bags.cells, thief.bags.size)
    for index in range(0, thief.openings.size, 2):
        stack_two(m.openings, thief.openings.cells[index] + shift, thief.openings.cells[index + 1])
    if task.kept < 0:
        untrail(m, m.heap, m.choice.trailed)
    m.choice = choice_at(m, task.base)
    lock_crew(crew)
    while m.plans and m.plans.scope > task.base:
        close_plan(crew, m)
    take_over(m, thief)
    m.branches = task.older
    last = place_of(thief.branches)
    while last[0]:
        last = place_of(cast(Task, last[0]).older)
    last[0] = cast(Cell, m.branches)
    m.branches, thief.branches = thief.branches, NULL
    if thief.plans:
        last = place_of(thief.plans)
        while last[0]:
            last = place_of(cast(Plan, last[0]).outer)
        last[0] = cast(Cell, m.plans)
        m.plans, m.stepping, thief.plans = thief.plans, thief.stepping, NULL
    elif m.stepping:
        close_plan(crew, m)  # the branch has been through goals of the plan unseen
    remove_task(crew, task)
    unlock_crew(crew)
    begin_slice(m)
    trip(m)


@total
def adapt_stride(m: Machine, task: Task, paid: Flag) -> None:
    piece = microseconds() - task.offered_at
    if not paid and task.state == ENDED:
        m.prefers_loop = not m.prefers_loop
    if task.in_loop:
        m.stride = task.stride
        if piece < SHORT_PIECE:
            m.stride = min(task.stride * (4 if piece < SHORT_PIECE // 8 else 2) + 1, MOST_STRIDE)
        elif piece > LONG_PIECE:
            m.stride = task.stride // 2


@native
def join_branch(m: Machine, resumption: Ptr) -> Flag:
    """The youngest. True if nothing has come of it, so that the owner must do the work itself."""
    crew = m.program.crew
    task = m.branches
    lock_crew(crew)
    announce(address(task.signal), WANTED)
    running: Flag = task.state == ON_WORKER
    unlock_crew(crew)
    if running:
        return wait_while(m, address(task.state), ON_WORKER, resumption)
    effort = task.effort
    usable: Flag = task.state != GIVEN_UP and effort.work > 0 and is_current(crew, effort.reads, effort.generation)
    usable = usable and (task.state == ENDED or (not task.machine.skipping and fits(m, task.machine)))
    adapt_stride(m, task, settle_debt(crew, task.cost, effort.work if usable else 0))
    task.cost = 0
    if usable:
        take_effort(m, effort)
        m.summed |= effort.summed
        count(crew, BRANCHES_TAKEN, 1)
    if usable and task.state != ENDED:
        adopt(m, task)
    else:
        if usable:
            take_solutions(m, task.bags, task.bag_size)
            m.choice, m.pc = choice_at(m, task.base), address(m.retreat)
        lock_crew(crew)
        cancel_branch(crew, m)
        unlock_crew(crew)
    set_watches(m)
    return not usable


@total
def fits(m: Machine, thief: Machine) -> Flag:
    return thief.budget.bytes_held + m.budget.bytes_held < m.budget.max_bytes


@native
def backtrack_watched(m: Machine) -> Flag:
    """True if backtracking is to go on as usual."""
    level = level_of(m, m.choice)
    if m.plans and not m.stepping and level <= m.plans.choice:
        begin_stepping(m)
    cut_branches(m, level)
    if level <= m.base:
        return yield_worker(m, NULL, ENDED)
    task = m.branches
    if not task or level > watched_level(task):
        return True
    if task.kept < 0 and not task.stride:
        return join_branch(m, address(m.retreat))
    if task.kept < 0:
        count_solutions(m, task.serial)
        m.guarded = max(m.guarded, level_of(m, m.choice))
        task.kept = 0
    task.ceiling = 0
    set_watches(m)
    return True


@native
def pass_solution(m: Machine) -> None:
    """The alternative of a shared choice point has succeeded."""
    serial = cast(Ptr, m.frame)[-1]
    task = m.branches
    if m.skipping and serial == m.serial:
        m.skipping -= 1
        if m.skipping:
            m.pc = address(m.retreat)
            return
    if task and task.serial == serial:
        if task.kept == task.stride:
            if not join_branch(m, m.program.routines + COUNTED):
                return
        else:
            task.kept += 1
            task.ceiling = level_of(m, m.choice)
            set_watches(m)
    m.pc = m.continuation = m.frame.continuation
    m.frame = older_frame(m.frame)
