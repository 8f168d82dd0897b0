"""Explaining a sentence that only its features rule out.

The best evidence is a parse that succeeds once a single clash is forgiven.
"""

from collections.abc import Iterable
from typing import Any

from rheme.errors import RhemeError
from rheme.features.values import FeatureList, Features, Value, Variable, format_value, variables_in
from rheme.native import Forest
from rheme.native.parsing.flags import ROOT_RULE
from rheme.native.terms.cells import ABSENT, ROOT, TAG_BITS

from .culprits import Culprit, forgiven, unbuilt
from .derivation import Derivation
from .failure import Failure
from .readings import Tree
from .runtime import Runtime, Worker
from .sentence import Sentence

MOST_SHOWN = 3


def explain_clash(sentence: Sentence, runtime: Runtime) -> Failure | None:
    """None if the sentence has no parse even without features."""
    [backbone] = runtime.backbone_parsers.parse([sentence.arcs])
    if isinstance(backbone, RhemeError):
        raise backbone
    if not backbone:
        return None
    worker = runtime.relaxed_parsers.take()
    [forest] = worker.machine.parse([sentence.arcs])
    if isinstance(forest, Forest):
        failure = _likeliest(forgiven(sentence, runtime, worker, forest), worker)
        runtime.relaxed_parsers.give_back(worker)
        if failure:
            return failure
    worker = runtime.parsers.take()
    failure = _likeliest(unbuilt(sentence, runtime, worker, backbone), worker)
    runtime.parsers.give_back(worker)
    return failure or Failure(
        "no-parse", "a rule whose mother is a variable does not make the category needed.", {}
    )


def _likeliest(culprits: Iterable[Culprit], worker: Worker) -> Failure | None:
    """Daughters that disagree are a likelier slip than a clash with the rule, which may be the wrong rule."""
    distinct = {(c.rule, c.derivation.spans[c.node], repr(c.clashes)): c for c in culprits}.values()
    fewest = min((len(culprit.clashes) for culprit in distinct), default=0)
    failures = [_describe(culprit, worker) for culprit in distinct if len(culprit.clashes) == fewest]

    def remoteness(failure: Failure) -> tuple[bool, int]:
        start, end = failure.details["span"]
        return failure.details["clashes"][0]["wanted_by"] is None, start - end

    return min(failures, key=remoteness, default=None)


def _describe(culprit: Culprit, worker: Worker) -> Failure:
    derivation, runtime = culprit.derivation, culprit.derivation.runtime
    names = runtime.image.symbols
    symbols = runtime.daughters(culprit.rule)
    body = " ".join(
        names[symbol] if symbol < runtime.nonterminals else repr(names[symbol]) for symbol in symbols
    )
    rule = (
        f"%start {body}" if culprit.rule == ROOT_RULE else f"{names[runtime.mothers[culprit.rule]]} -> {body}"
    )
    line = runtime.lines[culprit.rule]
    replayer = runtime.replayers.take()
    patterns = [replayer.codec.decode(term, reduce=False) for term in replayer.machine.patterns(culprit.rule)]
    runtime.replayers.give_back(replayer)

    phrases = [_phrase(derivation, child) for child in derivation.phrases[culprit.node]]
    lines = [
        f"the rule `{rule}` ({runtime.name}:{line}) does not accept `{_words(derivation, culprit.node)}`."
    ]
    clashes: list[dict[str, Any]] = []
    for daughter, steps, *terms in culprit.clashes:
        path = [
            worker.codec.vocabulary.features[step >> TAG_BITS] if step >= 0 else -1 - step for step in steps
        ]
        wanted, found = (_value_text(term, path, worker, runtime) for term in terms)
        donor = _donor(patterns, daughter, path)
        source = "the rule" if donor is None else phrases[donor]
        shown = ".".join(map(str, path))
        if len(clashes) < MOST_SHOWN:
            lines.append(f"{shown} is {found} in {phrases[daughter]}, but {wanted} in {source}.")
        clashes.append(
            {"path": shown, "daughter": daughter, "found": found, "wanted": wanted, "wanted_by": donor}
        )
    details = {"rule": rule, "file": runtime.name, "line": line, "span": derivation.spans[culprit.node]}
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
