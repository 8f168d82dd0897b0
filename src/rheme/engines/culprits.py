"""Finding the rule that keeps a sentence from parsing, when only its features stand in the way."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from rheme.grammar.image import reals
from rheme.native import Derivations, Forest

from .derivation import Derivation
from .runtime import Runtime
from .sentence import ANALYSIS, SYMBOL, Sentence
from .workers import Worker

TREES_TRIED = 24
ATTEMPTS_A_NODE = 400

Place = tuple[int, int, int]  # symbol, start, end


class Culprit(NamedTuple):
    """A rule that refuses the daughters of a node."""

    rule: int
    derivation: Derivation
    node: int
    clashes: list[Any]


def forgiven(sentence: Sentence, runtime: Runtime, worker: Worker, forest: Forest) -> Iterator[Culprit]:
    """In a forest that the worker made by forgiving a clash, where it did."""
    machine = worker.machine
    for labels in islice(Derivations(forest, runtime.limits, b"", b"", b""), TREES_TRIED):
        derivation = Derivation(labels, sentence, runtime)
        categories = derivation.categories(worker)
        node = 0
        while faulty := [child for child in derivation.phrases(node) if machine.faults(categories[child])]:
            node = faulty[0]
        daughters = tuple(categories[child] for child in derivation.phrases(node))
        yield Culprit(labels[node], derivation, node, machine.clashes(labels[node], daughters))


def unbuilt(sentence: Sentence, runtime: Runtime, worker: Worker, forest: Forest) -> Iterator[Culprit]:
    """For a sentence with more than one clash, from its forest without features.

    The trees that come nearest to parsing have the fewest nodes that the real grammar cannot build. The
    lowest such node has daughters that do exist, so its rules can be tried on them.
    """
    for analysis in filter(None, (arc[ANALYSIS] for arc in sentence.arcs)):
        worker.learn(analysis.names)
    built = worker.machine.constituents(sentence.arcs)
    costs = reals([1000 if place[0] >= 0 and place not in built else 1 for place in forest.places()])
    for labels in islice(Derivations(forest, runtime.limits, b"", b"", costs), TREES_TRIED // 4):
        derivation = Derivation(labels, sentence, runtime)
        node = 0
        while missing := [child for child in derivation.phrases(node) if _place(derivation, child) not in built]:
            node = missing[0]
        symbols = runtime.daughters(labels[node])
        rules = [rule for rule in runtime.rules_of[runtime.mothers[labels[node]]] if runtime.daughters(rule) == symbols]
        choices = product(*(built[_place(derivation, child)] for child in derivation.phrases(node)))
        for daughters, rule in islice(((choice, rule) for choice in choices for rule in rules), ATTEMPTS_A_NODE):
            if clashes := worker.machine.clashes(rule, daughters):
                yield Culprit(rule, derivation, node, clashes)


def _place(derivation: Derivation, node: int) -> Place:
    start, end = derivation.spans[node]
    if start == end:  # the parser keeps empty constituents in a column after the last
        start = end = derivation.sentence.last_column + 1
    if (label := derivation.labels[node]) < 0:
        return derivation.arc(node)[SYMBOL], start, end
    return derivation.runtime.mothers[label], start, end
