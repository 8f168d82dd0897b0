"""Timing, and tables of results."""

import gc
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter


class Table:
    def __init__(self, title: str, *columns: str) -> None:
        self.title = title
        self.rows = [columns, ("---",) * len(columns)]

    def add(self, *cells: str) -> None:
        self.rows.append(cells)

    def __str__(self) -> str:
        return "\n".join([self.title, "", *(f"| {' | '.join(row)} |" for row in self.rows)])


def seconds(job: Callable[[], object], runs: int = 1) -> float:
    """The median of some runs."""
    times = []
    for _ in range(runs):
        gc.collect()
        started = perf_counter()
        job()
        times.append(perf_counter() - started)
    return median(times)


def duration(time: float) -> str:
    value, unit = (time, "s") if time >= 1 else (time * 1e3, "ms") if time >= 1e-3 else (time * 1e6, "µs")
    return f"{value:.3g} {unit}"


def ratio(slow: float, fast: float) -> str:
    return f"{slow / fast:,.0f}x" if slow / fast >= 10 else f"{slow / fast:.2f}x"


def rheme_command(*arguments: str | Path) -> None:
    """Run it, and throw its output away. Items may fail, but the command may not."""
    program = Path(sys.executable).with_name("rheme")
    done = subprocess.run([program, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert done.returncode in (0, 1), arguments


def python_output(source: str, *arguments: str | Path) -> str:
    """What a program prints in a process of its own."""
    return subprocess.run([sys.executable, "-c", source, *arguments], capture_output=True, text=True, check=True).stdout
