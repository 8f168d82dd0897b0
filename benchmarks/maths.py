"""Formalizing statements and checking proofs."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from rheme.maths import check, formalize

from .measure import Table, duration, rheme_command, seconds


def maths(data: Path) -> Iterator[Table]:
    table = Table("Mathematics", "Job", "Items", "Median", "Slowest")
    lines = [line for name in ("textbook", "phenomena") for line in (data / f"math/{name}.jsonl").open("rb")]
    texts, proofs = [json.loads(line)["text"] for line in lines], sorted((data / "math/proofs").glob("*.txt"))
    formalize("1 < 2")
    jobs: dict[str, list[Callable[[], object]]] = {
        "`formalize`, a first pass": [partial(formalize, text) for text in texts],
        "`rheme formalize`, a whole command": [partial(rheme_command, "formalize", "--json", t) for t in texts[::4]],
        "`check`, a first pass": [partial(check, proof) for proof in proofs],
        "`rheme check`, a whole command": [partial(rheme_command, "check", proof) for proof in proofs],
    }
    for name, items in jobs.items():
        times = [*map(seconds, items)]
        table.add(name, str(len(times)), duration(median(times)), duration(max(times)))
    yield table
