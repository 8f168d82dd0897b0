"""Transfer: finding the nearest of 100,000 examples."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

import rheme

from .measure import Table, duration, seconds

EXAMPLES = 100_000
QUERIES = 2_000
ROLES = ("sense", "agent", "theme", "recipient", "place", "time")
GRAMMAR = """\
type Event:
{roles}
type Example:
    source: Event
    target: Integer
examples base: Example by source from "examples.csv"
function any(query: Event) -> Integer:
    if nearest example in base to query:
        return example.target
function restricted(query: Event) -> Integer:
    if nearest example in base to query where example.target % 10 == 0 and is_a(example.source.sense, c0):
        return example.target
concepts:
    c0
"""
# A name, the number of words, how many roles an example may have, and whether words follow Zipf's law.
BASES = [
    ("1 to 4 concepts, 20,000 words by Zipf's law", 20_000, (1, 2, 3, 4), True),
    ("2 concepts, 2,000 words", 2_000, (2,), False),
    ("3 concepts, 20,000 words", 20_000, (3,), False),
    ("4 concepts, 20,000 words", 20_000, (4,), False),
    ("6 concepts, 20,000 words", 20_000, (6,), False),
]


def _hierarchy(random: Random, words: int) -> list[str]:
    """A random tree with a class for every 20 words. One word in ten has a second parent."""
    classes = words // 20
    lines = [f"    c{n} < c{random.randrange(n)}" for n in range(1, classes)]
    for word in range(words):
        parents = random.sample(range(classes), 1 + (random.random() < 0.1))
        lines.append(f"    w{word} < {', '.join(f'c{parent}' for parent in parents)}")
    return lines


def _events(random: Random, count: int, words: int, widths: tuple[int, ...], zipf: bool) -> list[dict[str, str]]:
    weights = [1 / rank for rank in range(1, words + 1)] if zipf else None
    drawn = iter(random.choices(range(words), weights, k=count * max(widths)))
    return [{role: f"w{next(drawn)}" for role in ROLES[: random.choice(widths)]} for _ in range(count)]


def _times(grammar: rheme.Grammar, function: str, queries: list[dict[str, str]]) -> list[str]:
    times = []
    for query in queries:
        started = perf_counter()
        found = grammar.call(function, query)
        times.append(perf_counter() - started)
        assert found is not None
    return list(map(duration, (median(times), mean(times), sorted(times)[len(times) * 99 // 100])))


def look_up(data: Path) -> Iterator[Table]:
    title = f"A look-up among {EXAMPLES:,} examples through `Grammar.call`, on {QUERIES:,} fresh random queries"
    table = Table(title, "Examples", "Restriction", "Median", "Mean", "99th percentile", "Loading from the cache")
    for seed, (name, words, widths, zipf) in enumerate(BASES, 100):
        random = Random(seed)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "base.rheme")
            head = GRAMMAR.format(roles="\n".join(f"    {role}: Concept" for role in ROLES))
            path.write_text(head + "\n".join(_hierarchy(random, words)), encoding="utf-8")
            events = _events(random, EXAMPLES, words, widths, zipf)
            rows = (f"[{', '.join(map(': '.join, event.items()))}];{n}" for n, event in enumerate(events))
            path.with_name("examples.csv").write_text("\n".join(["source;target", *rows]), encoding="utf-8")
            grammar = rheme.load(path)
            loading = duration(seconds(partial(rheme.load, path)))
        for function, restriction in (("any", "none"), ("restricted", "one in ten passes")):
            queries = _events(random, QUERIES, words, widths, zipf)
            table.add(name, restriction, *_times(grammar, function, queries), loading)
    yield table
