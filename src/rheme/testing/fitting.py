"""Fitting the weights of rules, so that the sentences of a corpus get the meanings that it gives them.

The model is conditional and log-linear: among the readings of a sentence, each is as likely as its score.
"""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from rheme.api import Grammar
from rheme.engines.readings import Reading
from rheme.errors import GrammarError, SemanticsError
from rheme.files import write_atomically

from .corpus import read_corpus
from .expectations import problem_with

HEADER = "# Written by `rheme fit`, which replaces this file.\n"
READINGS_COMPARED = 100
ROUNDS = 60
RATE = 0.3
INERTIA = 0.05  # how strongly a weight is drawn back to the one that it had
LOWEST = 0.0001


class Fit(NamedTuple):
    weights: dict[str, float]  # of the rules that tell readings apart, and of those that were fitted before
    sentences: int  # under a `means` heading
    right_before: int  # whose best reading has that meaning
    right_after: int
    unreachable: list[str]  # the sentences that have it in none of the readings compared

    def module(self) -> str:
        lines = [f"    {name} {weight:.4f}\n" for name, weight in sorted(self.weights.items())]
        return "".join([HEADER, *["weights:\n"] * bool(lines), *lines])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces only an empty file, or one that it wrote."""
        if (file := Path(path)).exists() and not HEADER.encode().startswith(file.read_bytes()[: len(HEADER)]):
            raise GrammarError(f"{file} was not written by `rheme fit`, so it is not overwritten.")
        write_atomically(file, self.module().encode())


class _Candidate(NamedTuple):
    is_right: bool
    log_score: float
    rules: Counter[str]

    def rescore(self, shifts: dict[str, float]) -> float:
        return self.log_score + sum(shifts.get(name, 0) * count for name, count in self.rules.items())


def fit(grammar: Grammar, *corpora: str | os.PathLike[str]) -> Fit:
    """Only the sentences under a `means` heading count."""
    runtime = grammar._runtime
    if not runtime.image.typed:
        raise GrammarError(f"{grammar.name} cannot import weights: only a .rheme grammar can.")
    sentences = list(_sentences(grammar, corpora))
    if not sentences:
        raise GrammarError("there is nothing to fit to: no sentence is under a `means` heading.")
    current: dict[str, float] = {}
    for rule in range(1, len(runtime.rule_shapes)):
        if runtime.rule_shapes[rule][0]:
            name, weight = runtime.rule_name(rule), runtime.probabilities[rule] if runtime.probabilities else 1.0
            current[name] = max(weight, current.get(name, 0))
    contests = [found for _, found in sentences if len({candidate.is_right for candidate in found}) == 2]
    shifts = _ascend(contests, current)
    weights = {
        name: max(LOWEST, round(current[name] * exp(shifts.get(name, 0)), 4))
        for name in [*runtime.image.typed.fitted, *shifts]
    }

    def right(shifts: dict[str, float]) -> int:
        return sum(max(found, key=lambda c: round(c.rescore(shifts), 9)).is_right for _, found in sentences if found)

    unreachable = [text for text, found in sentences if not any(candidate.is_right for candidate in found)]
    return Fit(weights, len(sentences), right({}), right(shifts), unreachable)


def _sentences(grammar: Grammar, corpora: tuple[str | os.PathLike[str], ...]) -> Iterator[tuple[str, list[_Candidate]]]:
    for source, cases in (read_corpus(Path(corpus)) for corpus in corpora):
        for case in (case for case in cases if case.heading == "means"):
            parse = grammar.parse(case.text)
            found = []
            for reading in islice(parse, READINGS_COMPARED):
                with suppress(SemanticsError):  # a reading without a meaning is neither right nor a rival
                    is_right = not problem_with(grammar, source, case, parse, reading)
                    found.append(_Candidate(is_right, reading.log_score, _uses(reading)))
            yield case.text, found


def _uses(reading: Reading) -> Counter[str]:
    return Counter(tree.rule for tree in reading.tree.subtrees())


def _ascend(contests: list[list[_Candidate]], current: dict[str, float]) -> dict[str, float]:
    """By rule, what to add to the logarithm of its weight."""
    contests = list(map(_differences, contests))
    seen = Counter(name for found in contests for name in dict.fromkeys(n for c in found for n in c.rules))
    shifts = dict.fromkeys(seen, 0.0)
    for found in (found for _ in range(ROUNDS) for found in contests):
        scores = [candidate.rescore(shifts) for candidate in found]
        right = _shares([score if c.is_right else float("-inf") for c, score in zip(found, scores, strict=True)])
        slopes: dict[str, float] = {}
        for candidate, wanted, given in zip(found, right, _shares(scores), strict=True):
            for name, count in candidate.rules.items():
                slopes[name] = slopes.get(name, 0) + (wanted - given) * count
        for name, slope in slopes.items():
            shift = shifts[name] + RATE * (slope - INERTIA * shifts[name] / seen[name])
            shifts[name] = min(max(shift, log(LOWEST / current[name])), -log(current[name]))
    return shifts


def _differences(found: list[_Candidate]) -> list[_Candidate]:
    """Without the uses of rules that all have in common."""
    common = found[0].rules.copy()
    for candidate in found:
        common &= candidate.rules
    return [candidate._replace(rules=candidate.rules - common) for candidate in found]


def _shares(log_scores: list[float]) -> list[float]:
    highest = max(log_scores)
    total = sum(scores := [exp(score - highest) for score in log_scores])
    return [score / total for score in scores]
