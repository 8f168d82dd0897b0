"""More workers, and more sentences."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import rheme
from rheme.engines.nltk_runtime import NltkRuntime
from rheme.grammar.loading import load_image
from rheme.native import Machine

from .grammars import LARGE, cases, path_of, variations
from .measure import Table, duration, python_output, ratio, rheme_command, seconds

# Sentences for `parse_many`, `--count` and `--best=10`: some seconds of work each.
BATCH = {"ATIS": (100_000, 80_000, 50_000), "CommandTalk": (200_000, 150_000, 100_000), "Alvey": (10_000, 800, 600)}


def _speed_up(job: Callable[[int], object]) -> list[str]:
    one, two = map(median, zip(*[[seconds(partial(job, jobs)) for jobs in (1, 2)] for _ in range(3)], strict=True))
    return [duration(one), duration(two), ratio(one, two)]


COUNT_MANY = """
import sys, rheme
grammar = rheme.load(sys.argv[1], warn=False)
print(sum(parse.count for parse in grammar.parse_many(open(sys.argv[2]), int(sys.argv[3]))))
"""


def _count_many(path: Path, file: Path, jobs: int) -> None:
    python_output(COUNT_MANY, path, file, str(jobs))


def _command(arguments: list[str | Path], jobs: int) -> None:
    rheme_command("parse", "--json", *arguments, "--jobs", str(jobs))


def workers(data: Path) -> Iterator[Table]:
    table = Table("Two workers against one, start-up included", "Grammar", "Job", "Sentences", "One", "Two", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sentences.txt")
        for name, (size, *sizes) in BATCH.items():
            path = path_of(name, data)
            texts = variations(path, size)
            file.write_text("\n".join(texts), encoding="utf-8")
            table.add(name, "`parse_many`", f"{size:,}", *_speed_up(partial(_count_many, path, file)))
            for option, lines in zip(("--count", "--best=10"), sizes, strict=True):
                file.write_text("\n".join(texts[:lines]), encoding="utf-8")
                times = _speed_up(partial(_command, ["-g", path, "-i", file, option]))
                table.add(name, f"`rheme parse --json {option}`", f"{lines:,}", *times)
    yield table


PEAKS = """
import json, sys, rheme
grammar, peaks = rheme.load(sys.argv[1], warn=False), []
for number, parse in enumerate(grammar.parse_many(open(sys.argv[2]), jobs=1), 1):
    for reading in parse.best(number % 10 == 0):
        reading.to_json()
    if number in (10_000, 50_000, 100_000):
        peaks.append(next(int(line.split()[1]) for line in open("/proc/self/status") if "VmHWM" in line))
print(json.dumps(peaks))
"""


def memory(data: Path) -> Iterator[Table]:
    title = "Peak memory for one Alvey sentence on a new machine"
    table = Table(title, "Memory", "Collected after each rule", "Not collected", "Ratio")
    path = path_of("Alvey", data)
    runtime = NltkRuntime(load_image(path), rheme.Limits(), path.name)
    assert runtime.image.features
    settings = runtime.image.backbone, runtime.image.features.for_parsing, None, runtime.limits
    peaks = []
    for collecting in (True, False):
        sizes = []
        for text, _ in cases(path):
            machine = Machine(*settings, collecting=collecting)
            machine.parse([runtime.scan(text).arcs])
            sizes.append(machine.memory)
        peaks.append([max(size) for size in zip(*sizes, strict=True)])
    for kind, collected, kept in zip(["The arena", "All that the machine holds"], *peaks, strict=True):
        table.add(kind, f"{collected / 1024:,.0f} KB", f"{kept / 1024:,.0f} KB", ratio(kept, collected))
    yield table

    table = Table("Peak resident memory of a process, by sentences parsed", "Grammar", "10,000", "50,000", "100,000")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sentences.txt")
        for name in LARGE:
            file.write_text("\n".join(variations(path_of(name, data), 100_000)), encoding="utf-8")
            table.add(
                name, *(f"{peak / 1024:.0f} MB" for peak in json.loads(python_output(PEAKS, path_of(name, data), file)))
            )
    yield table
