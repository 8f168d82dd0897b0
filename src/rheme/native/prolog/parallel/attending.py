"""What a machine does for the crew at each pause."""

from typing import Final

from ...prims import Cell, Flag, address, native, total
from ..generated import microseconds
from ..machine import Machine
from .atomics import announce, free_lock, increase, observe
from .crew import BRANCH, READY, ROOT_TASK, Crew
from .hiring import ask_staff
from .offering import chance, make_offer, stamp_choices
from .planning import feed_scout
from .tasks import lock_crew
from .watching import wait_while, yield_worker

WARM_UP: Final = 1000  # microseconds that a query runs alone
TURN: Final = 150  # that a task keeps its worker though something more urgent waits
PULSE: Final = 4000  # between looks for work that is surer than the branches being run


@native
def start_threads(crew: Crew) -> None:
    """As many as there is work for."""
    while True:
        lock_crew(crew)
        wanted = crew.task_count
        plan = crew.plans
        while plan:
            wanted, plan = wanted + plan.unclaimed, plan.next
        number = crew.threads + 1 if crew.threads + 1 < min(crew.workers, wanted + 1) and not crew.stopping else 0
        if number:
            announce(address(crew.threads), number)
            increase(address(crew.alive), 1)
        free_lock(address(crew.lock))
        if not number:
            return
        if not ask_staff(crew, number):
            increase(address(crew.alive), -1)


@total
def should_yield(m: Machine, now: Cell) -> Flag:
    crew = m.program.crew
    if crew.seed and chance(m, 4) == 0:
        return True
    if m.rank == ROOT_TASK:
        return False
    if observe(address(m.task.signal)) or observe(address(crew.holding)):
        return True
    if m.hand.number == 0 and now > m.hand.wake_at:
        return True  # the root may have a time limit, or need this worker for another task
    urgent = observe(address(crew.urgent))
    if urgent == ROOT_TASK:
        return m.hand.number == 0 and (now > m.hand.resumed_at + TURN or observe(address(crew.hungry)) != 0)
    return m.rank == BRANCH and urgent > BRANCH and now > m.hand.resumed_at + TURN


@native
def attend_to_crew(m: Machine) -> Flag:
    """False if the machine gives up its worker."""
    crew = m.program.crew
    if crew.workers == 1:
        return True  # it is only being measured
    now = microseconds()
    if m.awaited:
        return wait_while(m, m.awaited, m.unwanted, address(m.pausing))
    if should_yield(m, now):
        return yield_worker(m, address(m.pausing), READY)
    if now < crew.began + WARM_UP and not crew.seed:
        return True
    stamp_choices(m, now - crew.born)
    plan = m.plans
    while plan:
        hunger = observe(address(plan.hunger))
        if hunger:
            feed_scout(m, plan, hunger)
        plan = plan.outer
    hungry: Flag = observe(address(crew.hungry)) != 0 or crew.seed != 0
    if now >= m.next_offer and (hungry or (m.branches and now > m.pulse)):
        m.pulse = now + PULSE
        make_offer(m, now, hungry)
    if observe(address(crew.threads)) + 1 < crew.workers and (m.branches or m.plans):
        start_threads(crew)
    return True
