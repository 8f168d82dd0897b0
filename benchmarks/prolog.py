"""Prolog, beside `swipl -O`."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean

from .measure import Table, duration, python_output, ratio, seconds

HERE = Path(__file__).resolve().parent
CLASSIC_PROGRAMS = 29  # from boyer to sieve; the later ones need tabling or constraints
SIDES = ("SWI-Prolog", "rheme", "Ratio")

Command = Callable[..., list[str | Path]]


def rheme_line(goal: str, *files: Path, jobs: int = 1) -> list[str | Path]:
    return [Path(sys.executable).with_name("rheme"), "prolog", f"--jobs={jobs}", *files, "-g", goal]


def swipl_line(goal: str, *files: Path) -> list[str | Path]:
    return ["swipl", "-O", "-g", goal, "-t", "halt", *files]


SYSTEMS: tuple[Command, Command] = (swipl_line, rheme_line)


def output_of(line: list[str | Path], folder: Path | None = None) -> str:
    done = subprocess.run(line, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, f"{line}\n{done.stderr[-500:]}"
    return done.stdout


def reported(label: str, line: list[str | Path], folder: Path | None = None) -> list[float]:
    """The numbers on the line of output that begins with the label."""
    return [float(number) for number in re.findall(rf"^{label} (.*)", output_of(line, folder), re.MULTILINE)[0].split()]


def _whole_commands(goal: str, *files: Path, runs: int = 3) -> list[float]:
    return [seconds(partial(output_of, system(goal, *files)), runs) for system in SYSTEMS]


def _compared(theirs: float, ours: float) -> list[str]:
    return [duration(theirs), duration(ours), ratio(theirs, ours)]


def _with_mean(title: str, times: dict[str, list[float]]) -> Table:
    table = Table(title, "Program", *SIDES)
    for name, pair in times.items():
        table.add(f"`{name}`", *_compared(*pair))
    table.add("Geometric mean", *_compared(*map(geometric_mean, zip(*times.values(), strict=True))))
    return table


def can_run(*folders: Path) -> bool:
    missing = [str(folder) for folder in folders if not folder.is_dir()] + ([] if shutil.which("swipl") else ["swipl"])
    if missing:
        print(f"\nA Prolog table is skipped: there is no {' and no '.join(missing)}.")
    return not missing


def classic_programs(folder: Path) -> dict[str, tuple[str, Path, Path]]:
    """For each, a goal that times it, and the files to load."""
    listed = re.findall(r"^program\((\w+),\s*(\d+)", (folder / "programs.pl").read_text("utf-8"), re.MULTILINE)
    return {
        name: (f"time_top({repeats})", folder / "programs" / f"{name}.pl", HERE / "repeat.pl")
        for name, repeats in listed[:CLASSIC_PROGRAMS]
    }


def bench(_data: Path, outside: Path) -> Iterator[Table]:
    if not can_run(folder := outside / "bench"):
        return
    jobs = classic_programs(folder)
    times = {name: [reported("SECONDS", system(*job))[0] for system in SYSTEMS] for name, job in jobs.items()}
    yield _with_mean("SWI-Prolog's benchmarks, repeated as often as their list says, without loading", times)


def programs(data: Path, outside: Path) -> Iterator[Table]:
    if can_run(folder := data / "prolog"):
        times = {}
        for file in sorted(folder.glob("*.pl")):
            assert output_of(rheme_line("main", file)) == file.with_suffix(".expected").read_text("utf-8"), file
            times[file.stem] = _whole_commands("main", file)
        yield _with_mean("Whole commands, start-up included", times)
    if can_run(folder := outside / "chat80"):
        table = Table("CHAT-80, start-up and loading included", "Goal", *SIDES)
        table.add("`test_chat`", *_compared(*_whole_commands("test_chat", folder / "prolog" / "chat80.pl")))
        yield table


def conformance(_data: Path, outside: Path) -> Iterator[Table]:
    if not can_run(suite := outside / "proscript2" / "tests" / "inriasuite"):
        return
    table = Table("The ISO cases of the INRIA suite", "System", "Passed", "Cases")
    for name, system in zip(SIDES[:2], SYSTEMS, strict=True):
        counts = reported("PASSED", system("conformance", Path("inriasuite.pl"), HERE / "inria.pl"), suite)
        table.add(name, *(f"{count:.0f}" for count in counts))
    yield table


RULE = """\
walk_{0}([], Total, Total).
walk_{0}([item(Key, Weight)|Items], Before, Total) :-
    (   Key == key_{0}
    ->  After is Before + Weight * {0}
    ;   After = Before
    ),
    walk_{0}(Items, After, Total).
"""


def long_program(folder: Path) -> Path:
    file = folder / "program.pl"
    file.write_text("".join(map(RULE.format, range(35_000 // RULE.count("\n")))), encoding="utf-8")
    return file


def loading(_data: Path, _outside: Path) -> Iterator[Table]:
    if not can_run():
        return
    table = Table("Starting and loading, as whole commands", "Job", *SIDES)
    table.add("Start-up", *_compared(*_whole_commands("true", runs=21)))
    with tempfile.TemporaryDirectory() as folder:
        file = long_program(Path(folder))
        table.add("Loading 35,000 lines", *_compared(*_whole_commands("true", file)))
        for size in (250_000, 1_000_000):
            file.write_text("".join(f"word(w{n}, {n}, class{n % 50}).\n" for n in range(size)), encoding="utf-8")
            goal = f"forall(between(1, {size - 1}, N), (word(Word, N, _), word(Word, _, _)))"
            table.add(f"Loading {size:,} facts", *_compared(*_whole_commands("true", file, runs=1)))
            table.add("... and finding each by two arguments", *_compared(*_whole_commands(goal, file, runs=1)))
    yield table


CALLS = """
import time
{setup}
started = time.perf_counter()
for number in range(500_000):
    {call}
print(500_000 / (time.perf_counter() - started))
"""


def calls(_data: Path, _outside: Path) -> Iterator[Table]:
    table = Table("Queries from Python: `Y is X + 1`", "Call", "Calls a second")
    ways = {"`Engine.once`": ("from rheme.prolog import Engine; once = Engine().once", "once('Y is X + 1', X=number)")}
    if find_spec("janus_swi"):
        ways["janus's `query_once`"] = "from janus_swi import query_once", "query_once('Y is X + 1', {'X': number})"
    for name, (setup, call) in ways.items():
        try:
            table.add(name, f"{float(python_output(CALLS.format(setup=setup, call=call))):,.0f}")
        except subprocess.CalledProcessError:  # janus may be installed without the library that it needs
            table.add(name, "does not run")
    yield table
