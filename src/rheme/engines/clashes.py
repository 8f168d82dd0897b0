"""Explaining a sentence that only its features rule out.

The sentence is parsed without features. Of those trees, the ones that come nearest to parsing have the
fewest nodes that the real grammar cannot build. The lowest such node has daughters that do exist, so
its rule can be tried on them to see what clashes.
"""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from rheme.errors import RhemeError
from rheme.features.values import FeatureList, Features, Value, Variable, format_value, variables_in
from rheme.grammar.image import reals
from rheme.native import Derivations
from rheme.native.parsing.flags import ROOT_RULE
from rheme.native.terms.cells import ABSENT, ROOT, TAG_BITS

from .derivation import Derivation
from .failure import Failure
from .readings import Tree
from .runtime import Runtime, Worker
from .sentence import Sentence

TREES_TRIED = 8
ATTEMPTS_A_NODE = 400
MOST_SHOWN = 3

Place = tuple[int, int, int]  # symbol, start, end


class Attempt(NamedTuple):
    clashes: list[Any]
    rule: int
    derivation: Derivation
    node: int


def explain_clash(sentence: Sentence, runtime: Runtime) -> Failure | None:
    """None if the sentence has no parse even without features."""
    worker = runtime.backbone_parsers.take()
    [forest] = worker.machine.parse([sentence.arcs])
    if isinstance(forest, RhemeError):
        raise forest
    runtime.backbone_parsers.give_back(worker)
    if not forest:
        return None
    worker = runtime.parsers.take()
    built = worker.machine.constituents(sentence.arcs)
    # A missing node costs more the fewer words it covers, which favours trees whose parts go furthest.
    costs = reals(
        [
            0 if place[0] < 0 or place in built else 1 + 1 / (1 + place[2] - place[1])
            for place in forest.places()
        ]
    )
    attempts: list[Attempt] = []
    for labels in islice(Derivations(forest, runtime.limits, b"", b"", costs), TREES_TRIED):
        attempts += _attempts(Derivation(labels, sentence, runtime), built, worker)
    failure = _describe(min(attempts, key=lambda attempt: len(attempt.clashes)), worker) if attempts else None
    runtime.parsers.give_back(worker)
    return failure or Failure(
        "feature-clash", "a rule whose name is a variable makes the wrong category.", {"clashes": []}
    )


def _place(derivation: Derivation, node: int) -> Place:
    start, end = derivation.spans[node]
    if start == end:  # the parser keeps empty constituents in a column after the last
        start = end = derivation.sentence.last_column + 1
    return derivation.runtime.mothers[derivation.labels[node]], start, end


def _phrases(derivation: Derivation, node: int) -> list[int]:
    return [child for child in derivation.children[node] if derivation.labels[child] >= 0]


def _attempts(derivation: Derivation, built: dict[Place, list[int]], worker: Worker) -> Iterator[Attempt]:
    runtime = derivation.runtime
    node = 0
    while missing := [
        child for child in _phrases(derivation, node) if _place(derivation, child) not in built
    ]:
        node = missing[0]
    sample = derivation.labels[node]
    daughters = runtime.daughters(sample)
    rules = [
        rule for rule in runtime.rules_of[runtime.mothers[sample]] if runtime.daughters(rule) == daughters
    ]
    choices = product(*(built[_place(derivation, child)] for child in _phrases(derivation, node)))
    for categories, rule in islice(((choice, rule) for choice in choices for rule in rules), ATTEMPTS_A_NODE):
        if clashes := worker.machine.clashes(rule, categories):
            yield Attempt(clashes, rule, derivation, node)


def _describe(attempt: Attempt, worker: Worker) -> Failure:
    derivation, runtime = attempt.derivation, attempt.derivation.runtime
    names = runtime.image.symbols
    symbols = runtime.daughters(attempt.rule)
    body = " ".join(
        names[symbol] if symbol < runtime.nonterminals else repr(names[symbol]) for symbol in symbols
    )
    rule = (
        f"%start {body}" if attempt.rule == ROOT_RULE else f"{names[runtime.mothers[attempt.rule]]} -> {body}"
    )
    line = runtime.lines[attempt.rule]
    replayer = runtime.replayers.take()
    patterns = [replayer.codec.decode(term, reduce=False) for term in replayer.machine.patterns(attempt.rule)]
    runtime.replayers.give_back(replayer)

    phrases = [_phrase(derivation, child) for child in _phrases(derivation, attempt.node)]
    lines = [
        f"the rule `{rule}` ({runtime.name}:{line}) does not accept `{_words(derivation, attempt.node)}`."
    ]
    clashes = []
    for daughter, steps, *terms in attempt.clashes:
        path = [
            worker.codec.vocabulary.features[step >> TAG_BITS] if step >= 0 else -1 - step for step in steps
        ]
        wanted, found = (_value_text(term, path, worker, runtime) for term in terms)
        donor = _donor(patterns, daughter, path)
        source = "the rule" if donor is None else phrases[donor]
        shown = ".".join(map(str, path))
        if len(clashes) < MOST_SHOWN:
            lines.append(f"{shown} is {found} in {phrases[daughter]}, but {wanted} in {source}.")
        clashes.append({"path": shown, "daughter": daughter, "found": found, "wanted": wanted})
    details = {"rule": rule, "file": runtime.name, "line": line, "span": derivation.spans[attempt.node]}
    return Failure("feature-clash", "\n  ".join(lines), {**details, "clashes": clashes})


def _words(derivation: Derivation, node: int) -> str:
    return " ".join(Tree(derivation, node).leaves())


def _phrase(derivation: Derivation, node: int) -> str:
    name = derivation.runtime.rule_shapes[derivation.labels[node]][0]
    return f"{name} `{words}`" if (words := _words(derivation, node)) else f"the empty {name}"


def _value_text(term: list[int], path: list[str | int], worker: Worker, runtime: Runtime) -> str:
    if term[ROOT] == ABSENT:
        return "absent"
    value = worker.codec.decode(term, reduce=False)
    if runtime.image.features and path[-1] in runtime.image.features.signed and value in (0, 1):
        return "+" if value else "-"
    return format_value(value)


def _donor(patterns: list[Value], daughter: int, path: list[str | int]) -> int | None:
    """The daughter that gave the rule's variable at this path its value, if it is a variable."""
    value = patterns[daughter]
    for step in path:
        if isinstance(value, Features):
            value = value.slots.get(str(step))
        elif isinstance(value, FeatureList) and isinstance(step, int):
            value = value[step]
    if not isinstance(value, Variable):
        return None
    return next(index for index, pattern in enumerate(patterns) if value.name in variables_in(pattern))
