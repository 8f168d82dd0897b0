"""Scheduling dialogs: accuracy on the third of each set that is never used for fixes, and speed."""

import json
import random
import runpy
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rheme.schedule import schedule, schedule_many

from .measure import Table, duration, python_output, ratio, rheme_command, seconds

SETS = "sgd", "star", "dialogs", "recognizers-en", "recognizers-es"
SPLIT_SEED = 9
BATCH_COPIES = 10
NOW = "2027-01-04T09:00"

# Both sides load their languages before the clock starts, and then see each turn for the first time.
FIRST_PASS = """
import json, sys, time
from datetime import datetime
dialogs = [json.loads(line) for path in sys.argv[2:] for line in open(path, encoding="utf-8")]
if sys.argv[1] == "rheme":
    from rheme.schedule import schedule as read
else:
    from dateparser.search import search_dates
    def read(dialog):
        settings = {"RELATIVE_BASE": datetime.fromisoformat(dialog["now"])}
        for turn in dialog["turns"]:
            search_dates(turn["text"], languages=[dialog["lang"]], settings=settings)
for lang, text in ("en", "See the notary tomorrow at 3 pm?"), ("es", "¿Vemos al notario mañana a las 15:00?"):
    read({"lang": lang, "now": "2027-01-04T09:00", "turns": [{"speaker": "A", "text": text}]})
started = time.perf_counter()
for dialog in dialogs:
    read(dialog)
print((time.perf_counter() - started) / sum(len(dialog["turns"]) for dialog in dialogs))
"""

# Each has several readings, and each reading several times that may be morning or evening.
AMBIGUOUS = (
    "Sat 9 or Sun 10, 2 to 4 or 10 to 11, unless Monday 5 or the second one is better for you, say 7?",
    "May 3 might do, or 5-7 on the 8th, but not 20 to 9 on Fri 12, and I sat 2 exams in March at 8.",
)


def held_out(path: Path) -> list[dict[str, Any]]:
    dialogs = [json.loads(line) for line in path.read_bytes().splitlines()]
    random.Random(SPLIT_SEED).shuffle(dialogs)
    return dialogs[: len(dialogs) // 3]


def scheduling(data: Path) -> Iterator[Table]:
    paths = [data / "schedule" / f"{name}.jsonl" for name in SETS]
    yield _accuracy(paths, runpy.run_path(str(data.parent / "score" / "schedule.py"))["score"])
    yield _against_dateparser(paths)
    yield _lengths(paths[0])
    yield _workers(paths[0])


def _accuracy(paths: list[Path], score: Any) -> Table:
    table = Table("Scheduling, on unseen dialogs", "Set", "Dialogs", "Time F1", "Act F1", "Agreed")
    for path in paths:
        gold = held_out(path)
        scores = score(gold, [json.loads(outcome.to_json()) for outcome in schedule_many(gold, 1)])
        figures = (scores[name] for name in ("time_f1", "act_f1", "agreed_accuracy"))
        table.add(path.stem, f"{len(gold)}", *("" if figure is None else f"{figure:.3f}" for figure in figures))
    return table


def _against_dateparser(paths: list[Path]) -> Table:
    table = Table("Mean time for a turn, first pass on one worker", "Set", "rheme", "`search_dates`", "Speed-up")
    for name, files in [*((path.stem, [path]) for path in paths), ("all", paths)]:
        ours, theirs = (float(python_output(FIRST_PASS, side, *files)) for side in ("rheme", "dateparser"))
        table.add(name, duration(ours), duration(theirs), ratio(theirs, ours))
    return table


def _lengths(path: Path) -> Table:
    texts = [turn["text"] for line in path.read_bytes().splitlines() for turn in json.loads(line)["turns"]][:100]
    table = Table("Time against length", "Input", "Time", "Each")
    for count in (100, 1_000, 10_000):
        time = _seconds([("AB"[number % 2], texts[number % len(texts)]) for number in range(count)])
        table.add(f"A dialog of {count:,} turns", duration(time), duration(time / count))
    words = " ".join(texts).split()[:40]
    for count in (40, 400, 4_000):
        time = _seconds([("A", " ".join(words * (count // len(words))))])
        table.add(f"A turn of {count:,} words", duration(time), duration(time / count))
    return table


def _seconds(turns: list[tuple[str, str]], jobs: int = 1) -> float:
    return seconds(lambda: schedule(turns, now=NOW, jobs=jobs), 5)


def _command(file: Path, jobs: int, runs: int) -> float:
    return seconds(lambda: rheme_command("schedule", file, "--json", "--jobs", str(jobs)), runs)


def _workers(path: Path) -> Table:
    table = Table("Start-up and workers", "Job", "1 worker", "2 workers", "Speed-up")

    def add(job: str, one: float, two: float) -> None:
        table.add(job, duration(one), duration(two), ratio(one, two))

    with tempfile.TemporaryDirectory() as folder:
        short, batch = Path(folder, "short.txt"), Path(folder, "batch.jsonl")
        short.write_text("Ana: Tuesday at 2?\nBo: Fine.\n")
        batch.write_bytes(path.read_bytes() * BATCH_COPIES)
        add("The command on two turns", *(_command(short, jobs, 9) for jobs in (1, 2)))
        add(f"The command on `{path.stem}`, {BATCH_COPIES} times over", *(_command(batch, jobs, 3) for jobs in (1, 2)))
    turns = [("AB"[number % 2], AMBIGUOUS[number % 2]) for number in range(500)]
    add(f"One ambiguous dialog of {len(turns)} turns", _seconds(turns), _seconds(turns, 2))
    return table
