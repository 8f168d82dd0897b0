"""How much one item may use."""

import os
from typing import NamedTuple


class Limits(NamedTuple):
    """The defaults count work, not time, so that a result does not depend on the machine's load."""

    words: int = 10_000
    nodes: int = 5_000_000
    steps: int = 300_000_000
    memory: int = 1_024  # MB
    seconds: float | None = None
    cycles: int = 2_000_000  # nodes, when a forest with cycles is unfolded to count its trees
    readings: int = 100_000  # in one report

    def checked(self) -> "Limits":
        for limit, value in self._asdict().items():
            if not (limit == "seconds" and value is None) and not 0 < value < 1 << 42:
                raise ValueError(f"the limit `{limit}` must be above 0 and below 2**42, not {value}")
        return self


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
