"""Cells that threads share, and locks made of them."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, Small, extern, total
from ..generated import inlined, regain_gil, release_gil

ACQUIRE: Final = 2  # C's memory orders
RELEASE: Final = 3
BRIEF_SPINS: Final = 200


@extern
def load_atomically(place: Ptr, order: Small) -> Cell:
    """<stdlib.h> __atomic_load_n"""
    raise NotImplementedError


@extern
def store_atomically(place: Ptr, value: Cell, order: Small) -> None:
    """<stdlib.h> __atomic_store_n"""


@extern
def exchange_atomically(place: Ptr, value: Cell, order: Small) -> Cell:
    """<stdlib.h> __atomic_exchange_n"""
    raise NotImplementedError


@extern
def add_atomically(place: Ptr, value: Cell, order: Small) -> Cell:
    """<stdlib.h> __atomic_add_fetch"""
    raise NotImplementedError


@extern
def yield_processor() -> Small:
    """<sched.h> sched_yield"""
    raise NotImplementedError


@extern
def holds_gil() -> Flag:
    """<Python.h> PyGILState_Check"""
    raise NotImplementedError


@inlined
@total
def observe(place: Ptr) -> Cell:
    return load_atomically(place, ACQUIRE)


@inlined
@total
def announce(place: Ptr, value: Cell) -> None:
    store_atomically(place, value, RELEASE)


@total
def increase(place: Ptr, amount: Cell) -> Cell:
    return add_atomically(place, amount, RELEASE)


@total
def await_zero(place: Ptr) -> None:
    """Whoever is waited for may need the GIL."""
    spins = 0
    while spins < BRIEF_SPINS and observe(place):
        spins += 1
    if spins == BRIEF_SPINS:
        state: Ptr = release_gil() if holds_gil() else NULL
        while observe(place):
            yield_processor()
        if state:
            regain_gil(state)


@inlined
@total
def take_lock(lock: Ptr) -> None:
    while exchange_atomically(lock, 1, ACQUIRE):
        await_zero(lock)


@inlined
@total
def free_lock(lock: Ptr) -> None:
    announce(lock, 0)
