"""Changing the program while other machines read it.

Static code is read freely, so changing it cancels all work ahead. A dynamic predicate is read only once it is marked
as shared; changing one that is holds the workers for a moment, and outdates whatever was found from it.
"""

from typing import Final

from ...prims import Cell, Flag, address, total
from ..generated import inlined, microseconds
from ..libc import rarely
from ..machine import Machine
from ..piles import bit
from ..program import Predicate
from .atomics import announce, await_zero, increase, observe
from .locking import has_work_ahead, let_go, lock_program, take_again, unlock_program
from .tasks import cancel_offers, lock_crew, unlock_crew
from .watching import set_watches

QUIET_TIME: Final = 2000  # microseconds for which a predicate that was changed under its readers is not shared again


@inlined
@total
def reading_bit(predicate: Predicate) -> Cell:
    return predicate.number & 63


@total
def hold_workers(m: Machine) -> None:
    crew = m.program.crew
    locks = let_go(m)
    lock_crew(crew)
    announce(address(crew.holding), True)
    unlock_crew(crew)
    await_zero(address(crew.running))
    take_again(m, locks)


@total
def release_workers(m: Machine) -> None:
    crew = m.program.crew
    lock_crew(crew)
    announce(address(crew.holding), False)
    unlock_crew(crew)


@total
def stop_work_ahead(m: Machine) -> None:
    """When this returns, no other machine is running, and none will until the root offers work again."""
    crew = m.program.crew
    root = crew.root.machine
    if root and has_work_ahead(crew):
        locks = let_go(m)
        lock_crew(crew)
        cancel_offers(crew, root)
        unlock_crew(crew)
        set_watches(root)
        await_zero(address(crew.task_count))
        take_again(m, locks)


@total
def before_restructuring(m: Machine) -> None:
    stop_work_ahead(m)
    m.program.epoch += 1


@total
def unshare(m: Machine, predicate: Predicate) -> None:
    crew = m.program.crew
    hold_workers(m)
    announce(crew.changed_at + reading_bit(predicate), increase(address(crew.outdatings), 1))
    announce(address(predicate.shared), False)
    predicate.quiet_time = 0 if crew.seed else 2 * predicate.quiet_time + QUIET_TIME
    predicate.unshared_at = microseconds()
    release_workers(m)


@inlined
@total
def before_changing(m: Machine, predicate: Predicate) -> None:
    """The caller has locked the program, and the predicate is dynamic."""
    if rarely(observe(address(predicate.shared)) != 0):
        unshare(m, predicate)


@total
def may_read(m: Machine, predicate: Predicate) -> Flag:
    """For a machine that runs ahead."""
    if not observe(address(predicate.shared)):
        lock_program(m)
        if microseconds() >= predicate.unshared_at + predicate.quiet_time:
            announce(address(predicate.shared), True)
        unlock_program(m)
        if not observe(address(predicate.shared)):
            return False
    if not m.reads:
        m.generation = observe(address(m.program.crew.outdatings))
    m.reads |= bit(reading_bit(predicate))
    m.has_read = True
    return True
