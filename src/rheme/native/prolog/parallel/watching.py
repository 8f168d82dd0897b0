"""What a machine must notice for the sake of its offers: returns, backtracking, cuts, and changes that outlast them."""

from ...prims import NULL, Cell, Flag, Ptr, cast, total
from ..machine import YIELD, Frame, Machine, choice_at, trip
from .crew import WAITING, Task
from .tasks import cancel_branch, lock_crew, unlock_crew


@total
def offset_of(m: Machine, frame: Frame) -> Cell:
    return cast(Cell, frame) - cast(Cell, m.stack)


@total
def watched_level(task: Task) -> Cell:
    return task.level if task.kept < 0 else task.ceiling if task.ceiling else task.base


@total
def set_watches(m: Machine) -> None:
    level = m.base
    m.watched_frame = NULL
    if m.branches:
        level = max(level, watched_level(m.branches))
    if m.plans and not m.stepping:
        level = max(level, m.plans.choice)
        m.watched_frame = cast(Ptr, cast(Cell, m.stack) + m.plans.frame + 8)
    m.watched_choice = cast(Ptr, choice_at(m, level)) + 1 if level else m.stack


@total
def begin_stepping(m: Machine) -> None:
    """The machine is back among the goals that its plan is about, so it pauses at each call."""
    m.stepping = m.plans.begun = True
    set_watches(m)
    trip(m)


@total
def cut_branches(m: Machine, level: Cell) -> None:
    """Cancel those that a cut to a level prunes."""
    if m.branches and m.branches.base >= level:
        crew = m.program.crew
        lock_crew(crew)
        while m.branches and m.branches.base >= level:
            cancel_branch(crew, m)
        unlock_crew(crew)
        set_watches(m)


@total
def note_lasting_change(m: Machine, place: Cell) -> None:
    """A cell was overwritten for good, so copies of the heap that have it are out of date."""
    m.lineage = 0
    oldest: Task = NULL
    task = m.branches
    while task:
        if place < max(choice_at(m, task.level if task.kept < 0 else task.base).top, m.floor) or task.kept >= 0:
            oldest = task
        task = task.older
    if oldest:
        cut_branches(m, oldest.base)


@total
def yield_worker(m: Machine, resumption: Ptr, state: Cell) -> Flag:
    """Leave the emulator, to go on from `resumption` later."""
    m.resumption, m.next_state = resumption, state
    m.pc = m.program.routines + YIELD
    return False


@total
def wait_while(m: Machine, awaited: Ptr, unwanted: Cell, resumption: Ptr) -> Flag:
    m.awaited, m.unwanted = awaited, unwanted
    return yield_worker(m, resumption, WAITING)
