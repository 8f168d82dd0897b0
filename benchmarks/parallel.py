"""Parallel Prolog: two workers against one, and the prediction for more."""

import io
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter

from rheme.prolog import Engine

from .measure import Table, duration, ratio, seconds
from .prolog import HERE, can_run, classic_programs, long_program, output_of, reported, rheme_line

RUNS = 7
MANY = (4, 18, 64)
QUESTIONS = "findall(_S, (between(1, 200, _), chat_example(_, _S, _)), _All), maplist(chat_process, _All, _)"


def _times(file: Path, goal: str = "main") -> list[float]:
    """Medians for one worker and for two, taken in turn, each on a new engine."""
    times: dict[int, list[float]] = {1: [], 2: []}
    outputs = set()
    for jobs in [*times] * RUNS:
        engine = Engine(file, jobs=jobs, stdout=(output := io.StringIO()), stderr=io.StringIO())
        started = perf_counter()
        assert engine.holds(goal), file
        times[jobs].append(perf_counter() - started)
        outputs.add(output.getvalue())
    assert len(outputs) == 1, file
    return [median(runs) for runs in times.values()]


def _predictions(file: Path, goal: str, one: float, two: float) -> list[str]:
    """All the time that two workers lose against a perfect half is taken as the cost of their hand-overs."""
    cells, cost = [], 0.0
    for jobs in (2, *MANY):
        engine = Engine(file, jobs=jobs, stdout=io.StringIO(), stderr=io.StringIO())
        with engine.measure() as measurement:
            engine.holds(goal)
        if jobs == 2:
            hand_overs = sum(bool(stretch.source) for stretch in measurement.needed().values())
            lost = max(2 * two - one, 0) / max(hand_overs, 1)
            cost = lost / one * measurement.inferences
            cells.append(duration(lost))
        else:
            cells.append(ratio(measurement.inferences, measurement.replayed(jobs, cost)))
    return cells


def _speed_ups(title: str, jobs: dict[str, tuple[Path, str]], predicted: bool = False) -> Table:
    more = ["A hand-over", *(f"Predicted on {count}" for count in MANY)] if predicted else []
    table = Table(title, "Program", "One worker", "Two", "Speed-up", *more)
    times = {name: _times(*job) for name, job in jobs.items()}
    for name, (one, two) in times.items():
        cells = _predictions(*jobs[name], one, two) if predicted else []
        table.add(f"`{name}`", duration(one), duration(two), ratio(one, two), *cells)
    if len(times) > 1:
        one, two = map(geometric_mean, zip(*times.values(), strict=True))
        table.add("Geometric mean", duration(one), duration(two), ratio(one, two), *[""] * len(more))
    return table


def _programs_in(folder: Path) -> dict[str, tuple[Path, str]]:
    return {file.stem: (file, "main") for file in sorted(folder.glob("*.pl"))}


def speed_up(data: Path, outside: Path) -> Iterator[Table]:
    if can_run(folder := data / "prolog"):
        yield _speed_ups("Language programs and searches", _programs_in(folder), predicted=True)
    yield _speed_ups("Programs in other styles", _programs_in(HERE / "programs"))
    if can_run(folder := outside / "chat80"):
        yield _speed_ups("CHAT-80, 4,600 questions", {"chat80": (folder / "prolog" / "chat80.pl", QUESTIONS)})


def overhead(_data: Path, outside: Path) -> Iterator[Table]:
    if can_run(folder := outside / "bench"):
        table = Table("SWI-Prolog's benchmarks: the least of five runs", "Program", "One worker", "Two", "Speed-up")
        for name, job in classic_programs(folder).items():
            lines = [rheme_line(*job, jobs=jobs) for jobs in (1, 2)]
            one, two = map(min, zip(*([reported("SECONDS", line)[0] for line in lines] for _ in range(5)), strict=True))
            table.add(f"`{name}`", duration(one), duration(two), ratio(one, two))
        yield table
    with tempfile.TemporaryDirectory() as scratch:
        file = long_program(Path(scratch))
        table = Table("35,000 lines, as whole commands", "Job", "Time")
        for name, line in {
            "Loading, one worker": rheme_line("true", file),
            "Loading, two workers": rheme_line("true", file, jobs=2),
            "`--annotate`": [*rheme_line("true", file)[:-2], "--annotate"],
        }.items():
            table.add(name, duration(seconds(partial(output_of, line), RUNS)))
        yield table
