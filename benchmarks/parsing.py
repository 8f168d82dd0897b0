"""One worker: counting, readings, and loading."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import rheme

from .grammars import LARGE, cases, nltk_grammar, path_of, variations
from .measure import Table, duration, python_output, ratio, rheme_command, seconds
from .peers import marpa, nltk_count, nltk_parser

EXAMPLES = Path(__file__).parents[1] / "examples"
ALVEY_STRIDE = 10  # NLTK needs seconds for a sentence, so it gets a sample


def _counts(grammar: rheme.Grammar, texts: list[str]) -> list[int]:
    return [grammar.parse(text).count for text in texts]


def _nltk_counts(parser: Any, expected: list[tuple[str, int]]) -> None:
    assert [(text, nltk_count(parser, text)) for text, _ in expected] == expected


def count(data: Path) -> Iterator[Table]:
    columns = "Sentences", "rheme, first pass", "rheme, warm", "NLTK", "NLTK / first", "NLTK / warm", "Marpa"
    table = Table("Counting all parses: time a sentence", "Grammar", *columns, "Marpa / first")
    fresh = Table("Counting, on 2,000 new sentences each parsed once", "Grammar", "With a parse", "Time a sentence")
    for name in LARGE:
        path = path_of(name, data)
        expected = cases(path)[:: ALVEY_STRIDE if name == "Alvey" else 1]
        texts = [text for text, _ in expected]
        first = median(seconds(partial(_counts, rheme.load(path, warn=False), texts)) for _ in range(5))
        grammar = rheme.load(path, warn=False)
        assert _counts(grammar, texts) == [parses for _, parses in expected]
        warm = seconds(partial(_counts, grammar, texts), runs=5)
        theirs = seconds(partial(_nltk_counts, nltk_parser(path, nltk_grammar(path)), expected))
        peer = ["no features", ""] if path.suffix == ".fcfg" else ["not installed", ""]
        if path.suffix == ".cfg" and (measured := marpa(nltk_grammar(path), texts)):
            assert measured[1] == sum(parses > 0 for _, parses in expected)
            peer = [duration(measured[0] / len(texts)), ratio(measured[0], first)]
        times = [duration(time / len(texts)) for time in (first, warm, theirs)]
        table.add(name, str(len(texts)), *times, ratio(theirs, first), ratio(theirs, warm), *peer)

        texts = variations(path, 2000)
        time = seconds(partial(_counts, rheme.load(path, warn=False), texts))
        fresh.add(name, f"{sum(map(bool, _counts(grammar, texts))) / len(texts):.0%}", duration(time / len(texts)))
    yield table
    yield fresh


def readings(data: Path) -> Iterator[Table]:
    table = Table("Readings, from a newly loaded grammar", "Job", "rheme", "NLTK", "NLTK / rheme")
    atis = path_of("ATIS", data)
    jobs = [
        ("ATIS, the first 10 trees of each sentence", atis, [text for text, parses in cases(atis) if parses], 10),
        ("A short sentence with its meaning", EXAMPLES / "english.fcfg", ["every dog sees a cat"], 1),
        ("All 132 meanings of 19 words", EXAMPLES / "english.fcfg", ["Kim sees a dog" + " in a park" * 5], 132),
        (
            "The likeliest tree of 43 words",
            EXAMPLES / "attachment.pcfg",
            ["we eat noodles" + " with chopsticks" * 20],
            1,
        ),
    ]
    for job, path, texts, best in jobs:
        ours = median(seconds(partial(_readings, rheme.load(path, warn=False), texts, best)) for _ in range(5))
        parser = nltk_parser(path, nltk_grammar(path))
        theirs = seconds(partial(_nltk_readings, parser, texts, best), runs=1 if path == atis else 5)
        table.add(job, duration(ours / len(texts)), duration(theirs / len(texts)), ratio(theirs, ours))
    yield table


def _readings(grammar: rheme.Grammar, texts: list[str], best: int) -> None:
    for text in texts:
        assert [(str(reading.tree), str(reading.sem)) for reading in grammar.parse(text).best(best)]


def _nltk_readings(parser: Any, texts: list[str], best: int) -> None:
    for text in texts:
        assert list(islice(parser.parse(text.split()), best))


RHEME_LOAD = """
import sys, time, rheme
started = time.perf_counter()
rheme.load(sys.argv[1], warn=False)
print(time.perf_counter() - started)
"""
NLTK_LOAD = """
import sys, time, nltk
started = time.perf_counter()
kind = nltk.grammar.FeatureGrammar if sys.argv[1].endswith(".fcfg") else nltk.CFG
kind.fromstring(open(sys.argv[1], encoding="latin-1").read())
print(time.perf_counter() - started)
"""
NLTK_COMMAND = """
import sys, nltk
grammar = nltk.grammar.FeatureGrammar.fromstring(open(sys.argv[1]).read())
print(*nltk.FeatureChartParser(grammar).parse(sys.argv[2].split()))
"""


def load(data: Path) -> Iterator[Table]:
    columns = "rheme, first", "rheme, cached", "NLTK", "NLTK / first", "NLTK / cached"
    table = Table("Loading, in a new process that has imported the package", "Grammar", *columns)
    for name in LARGE:
        path, runs = path_of(name, data), []
        for _ in range(5):
            shutil.rmtree(os.environ["RHEME_CACHE_DIR"], ignore_errors=True)
            runs.append([float(python_output(program, path)) for program in (RHEME_LOAD, RHEME_LOAD, NLTK_LOAD)])
        first, cached, theirs = map(median, zip(*runs, strict=True))
        table.add(name, *map(duration, (first, cached, theirs)), ratio(theirs, first), ratio(theirs, cached))
    yield table

    table = Table("A whole command for one sentence", "Sentence", "`rheme parse`", "A script with NLTK", "Ratio")
    path = EXAMPLES / "english.fcfg"
    for text in ("every dog sees a cat", "every dogs bark", "every dgo barks"):
        ours = seconds(partial(rheme_command, "parse", "-g", path, text), runs=15)
        theirs = seconds(partial(python_output, NLTK_COMMAND, path, "every dog sees a cat"), runs=5)
        table.add(text, duration(ours), duration(theirs), ratio(theirs, ours))
    yield table
