"""What one item may use, and the regular check for Ctrl-C."""

import time
from typing import Any, Final

import cython

from rheme.errors import CancelledError, LimitError

from .prims import Cell, Ptr, Real, cast, locked, native, private, run_signal_handlers, struct

POLL_INTERVAL: Final = 1 << 22  # ticks: some tens of milliseconds


@struct
class Budget:
    """Steps are counted alike whatever the tables already hold, so a limit trips for every worker or none."""

    steps: Cell
    max_steps: Cell
    max_bytes: Cell
    bytes_held: Cell
    ticks: Cell
    seconds: Real  # how long the item may take; 0 for no limit
    deadline: Real  # 0 until the item's first poll
    cancelled: Ptr  # a `threading.Event` or None, kept alive by the caller


@private
def configure_budget(budget: Budget, limits: Any) -> None:
    budget.max_steps = limits.steps
    budget.max_bytes = limits.memory << 20
    budget.seconds = limits.seconds or 0
    budget.cancelled = cast(Ptr, cast(cython.p_void, None))


@native
def begin_item(budget: Budget) -> None:
    budget.steps = 0
    budget.deadline = 0
    if budget.seconds:
        poll(budget)


@native
def spend(budget: Budget, steps: Cell) -> None:
    budget.steps += steps
    if budget.steps > budget.max_steps:
        exceed_steps(budget)
    tick(budget, steps)


@native
def tick(budget: Budget, work: Cell) -> None:
    """Note work that does not count towards the step limit, but still must not delay Ctrl-C."""
    budget.ticks += work
    if budget.ticks > POLL_INTERVAL:
        poll(budget)


@locked
def poll(budget: Budget) -> None:
    budget.ticks = 0
    run_signal_handlers()
    cancelled: Any = cast(object, cast(cython.p_void, budget.cancelled))
    if cancelled is not None and cancelled.is_set():
        raise CancelledError
    if budget.seconds:
        now: Real = time.monotonic()
        if not budget.deadline:
            budget.deadline = now + budget.seconds
        elif now > budget.deadline:
            raise LimitError("seconds", budget.seconds)


@locked
def exceed_steps(budget: Budget) -> None:
    raise LimitError("steps", budget.max_steps)


@locked
def exceed_memory(budget: Budget, size: Cell) -> None:
    """Also serves when the system refuses: the memory that it gave is then the limit."""
    raise LimitError("memory", min(budget.max_bytes, budget.bytes_held + size) >> 20)
