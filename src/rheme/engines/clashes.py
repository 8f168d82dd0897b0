"""Explaining a sentence that only its features rule out.

The best evidence is a parse that succeeds once a single clash is forgiven.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from rheme.errors import RhemeError
from rheme.features.values import FeatureList, Features, Value, members_of
from rheme.native import Forest
from rheme.native.terms.cells import ABSENT, ROOT

from .culprits import Culprit, forgiven, unbuilt
from .derivation import Derivation
from .failure import Failure
from .readings import Tree
from .runtime import Runtime
from .sentence import Sentence
from .workers import Worker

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
    return failure or Failure("no-parse", "there is no parse, though there would be one without features.", {})


def _likeliest(culprits: Iterable[Culprit], worker: Worker) -> Failure | None:
    """Daughters that disagree are a likelier slip than a clash with the rule, which may be the wrong rule."""
    distinct = {(c.rule, c.derivation.spans[c.node], repr(c.clashes)): c for c in culprits}.values()
    fewest = min((len(culprit.clashes) for culprit in distinct), default=0)
    failures = [_describe(culprit, worker) for culprit in distinct if len(culprit.clashes) == fewest]

    def remoteness(failure: Failure) -> tuple[bool, int]:
        start, end = failure.details["span"]
        return all(clash["wanted_by"] is None for clash in failure.details["clashes"]), start - end

    return min(failures, key=remoteness, default=None)


def _describe(culprit: Culprit, worker: Worker) -> Failure:
    derivation, runtime = culprit.derivation, culprit.derivation.runtime
    rule, file, line = (runtime.rule_name(culprit.rule), runtime.rule_file(culprit.rule), runtime.lines[culprit.rule])
    replayer = runtime.replayers.take()
    patterns = replayer.codec.decode(replayer.machine.patterns(culprit.rule), reduce=False)
    runtime.replayers.give_back(replayer)
    assert isinstance(patterns, Sequence) and not isinstance(patterns, str)

    phrases = [_phrase(derivation, child) for child in derivation.phrases(culprit.node)]
    lines = [f"the rule `{rule}` ({file}:{line}) does not accept `{_words(derivation, culprit.node)}`."]
    clashes: list[dict[str, Any]] = []
    for clash in culprit.clashes:
        if isinstance(clash, int):
            lines.append(f"Its body refuses at {runtime.place_text(clash)}.")
            continue
        daughter, steps, *terms = clash
        path = [worker.codec.feature_name(step) if step >= 0 else -1 - step for step in steps]
        wanted, found = (
            "absent" if term[ROOT] == ABSENT else runtime.value_text(worker.codec.decode(term, reduce=False), path[-1])
            for term in terms
        )
        donor = _donor(patterns, daughter, path)
        source = "the rule" if donor is None else phrases[donor]
        shown = ".".join(map(str, path))
        if len(clashes) < MOST_SHOWN:
            lines.append(f"{shown} is {found} in {phrases[daughter]}, but {wanted} in {source}.")
        clashes.append({"path": shown, "daughter": daughter, "found": found, "wanted": wanted, "wanted_by": donor})
    details = {"rule": rule, "file": file, "line": line, "span": derivation.spans[culprit.node]}
    return Failure("feature-clash", "\n  ".join(lines), {**details, "clashes": clashes})


def _words(derivation: Derivation, node: int) -> str:
    return " ".join(Tree(derivation, node).leaves())


def _phrase(derivation: Derivation, node: int) -> str:
    name = Tree(derivation, node).label if derivation.is_shown(node) else ""
    return f"{name} `{words}`".lstrip() if (words := _words(derivation, node)) else f"the empty {name}"


def _donor(patterns: Sequence[Value], daughter: int, path: list[str | int]) -> int | None:
    """The earlier daughter that shares the value at this path, unless the rule itself fixes it."""
    value, passed = patterns[daughter], []
    for step in path:
        if isinstance(value, Features):
            value = value.slots.get(str(step))
        elif isinstance(value, FeatureList):
            value = value[step] if isinstance(step, int) else None
        if isinstance(value, str | int):
            return None
        passed += [] if value is None else [id(value)]
    for index, pattern in enumerate(patterns[:daughter]):
        pending, seen = [pattern], set()
        for part in pending:
            if id(part) in passed:
                return index
            pending += members_of(part) if id(part) not in seen else ()
            seen.add(id(part))
    return None
