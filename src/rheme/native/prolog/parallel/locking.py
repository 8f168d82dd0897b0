"""The program's lock. It is needed only while there are tasks or plans, and only the root can make the first."""

from ...prims import NULL, Cell, Flag, address, locked, total
from ..generated import inlined
from ..machine import Machine
from .atomics import free_lock, observe, take_lock
from .crew import ROOT_TASK, Crew


class GaveUp(Exception):
    """A machine that runs ahead has come, within a built-in, to something that it must not do."""


@locked
def give_up() -> Flag:
    raise GaveUp


@inlined
@total
def is_ahead(m: Machine) -> Flag:
    return m.rank != ROOT_TASK


@inlined
@total
def has_work_ahead(crew: Crew) -> Flag:
    """A plan counts even after its scout has ended, since a worker may claim one of its jobs at any moment."""
    if observe(address(crew.task_count)):
        return True
    root = crew.root.machine
    planning: Flag = root != NULL and root.plans != NULL
    return planning


@inlined
@total
def lock_program(m: Machine) -> None:
    if m.locks:
        m.locks += 1
    elif has_work_ahead(m.program.crew):
        take_lock(address(m.program.lock))
        m.locks = 1


@inlined
@total
def unlock_program(m: Machine) -> None:
    if m.locks:
        m.locks -= 1
        if not m.locks:
            free_lock(address(m.program.lock))


@total
def let_go(m: Machine) -> Cell:
    """Before waiting, or after an exception. Returns what `take_again` needs."""
    locks = m.locks
    m.locks = min(locks, 1)
    unlock_program(m)
    return locks


@total
def take_again(m: Machine, locks: Cell) -> None:
    for _ in range(locks):
        lock_program(m)
