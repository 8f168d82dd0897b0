"""Translation: quality on the third of each set that is never used for fixes, and CPU time beside Apertium's."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from .english import is_held_out
from .measure import Table, duration, ratio

DIRECTIONS = ("en", "es"), ("es", "en"), ("en", "de"), ("de", "en")
APERTIUM = {("en", "es"): "eng-spa", ("es", "en"): "spa-eng"}
RUNS = 3

Row = dict[str, list[str]]


class Run(NamedTuple):
    lines: list[str]
    cpu: float  # with that of its children
    seconds: float
    megabytes: float


def run(command: list[str], lines: list[str]) -> Run:
    started = perf_counter()
    with subprocess.Popen(["printf", r"%s\n", *lines], stdout=subprocess.PIPE) as source:
        process = subprocess.Popen(command, stdin=source.stdout, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert process.stdout
        output = process.stdout.read().decode()
        _, process.returncode, used = os.wait4(process.pid, 0)
    assert process.returncode == 0, command
    return Run(output.splitlines(), used.ru_utime + used.ru_stime, perf_counter() - started, used.ru_maxrss / 1024)


def ours(source: str, target: str, *options: str) -> list[str]:
    program = str(Path(sys.executable).with_name("rheme"))
    return [program, "translate", "--from", source, "--to", target, "--jobs", "1", *options]


def theirs(source: str, target: str) -> list[str] | None:
    mode = APERTIUM.get((source, target))
    return ["apertium", "-u", mode] if mode and shutil.which("apertium") else None


def rows_of(data: Path, pattern: str) -> list[Row]:
    paths = sorted(data.glob(f"translate/{pattern}.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


def translation(data: Path) -> Iterator[Table]:
    yield _quality(data)
    yield _cpu(data)
    table = Table("A whole command for one sentence", "Direction", "Time", "Memory")
    for source, target, text in ("en", "es", "Where is the station?"), ("es", "de", "¿Dónde está la estación?"):
        runs = [run(ours(source, target), [text]) for _ in range(2 * RUNS + 1)]
        table.add(
            f"{source} to {target}", duration(median(one.seconds for one in runs)), f"{runs[-1].megabytes:.0f} MB"
        )
    yield table


def _quality(data: Path) -> Table:
    score = runpy.run_path(str(data.parent / "score" / "translate.py"))["score"]
    table = Table("Translation, on unseen sentences", "Direction", "Set", "Sentences", "chrF", "Apertium", "Whole")
    for kind in ("everyday", "travel"):
        for source, target in DIRECTIONS:
            rows = rows_of(data, f"{kind}.en-{target if source == 'en' else source}")
            rows = [row for row in rows if is_held_out(row["en"][0])]
            texts, references = [row[source][0] for row in rows], [row[target] for row in rows]
            results = list(map(json.loads, run(ours(source, target, "--json"), texts).lines))
            peer = theirs(source, target)
            table.add(
                f"{source} to {target}",
                kind,
                str(len(rows)),
                f"{score(references, [result['translation'] for result in results])['chrf']:.1f}",
                f"{score(references, run(peer, texts).lines)['chrf']:.1f}" if peer else "",
                f"{sum(result['method'] == 'interlingua' for result in results) / len(rows):.0%}",
            )
    return table


def _cpu(data: Path) -> Table:
    """No sentence comes twice."""
    table = Table(
        "CPU time for a sentence, start-up included", "Direction", "Sentences", "rheme", "Apertium", "Speed-up"
    )
    for source, target in DIRECTIONS:
        texts = list(dict.fromkeys(text for row in rows_of(data, "*") for text in row.get(source, ())))
        for some in (texts[:500], texts) if source == "en" else (texts,):
            peer, times = theirs(source, target), []
            for _ in range(RUNS):
                times.append((run(ours(source, target), some).cpu, run(peer, some).cpu if peer else 0))
            own, other = (median(side) / len(some) for side in zip(*times, strict=True))
            compared = (duration(other), ratio(other, own)) if peer else ("", "")
            table.add(f"{source} to {target}", f"{len(some):,}", duration(own), *compared)
    return table
