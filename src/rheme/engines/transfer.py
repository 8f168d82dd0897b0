"""Transfer: from one feature structure to another, by rules and examples (Duan et al., section 3.3)."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from rheme.errors import LimitError, RhemeError, TransferError, ValueTypeError
from rheme.features.codec import MAX_NESTING
from rheme.features.from_json import from_json
from rheme.features.schema import coerce
from rheme.features.typed import Alternatives, Structure, factored, format_typed
from rheme.features.values import Features, Value
from rheme.grammar.language.code import REPORT

from .transformations import rules_of
from .typed_runtime import TypedRuntime


class Match(NamedTuple):
    example: Features
    distance: int


class Step(NamedTuple):
    """A rule that served. `depth` is 0 for the whole source, 1 for a part that its rule transferred, and so on."""

    rule: str
    depth: int
    examples: list[Match]  # what its `nearest` found


class Transfer(NamedTuple):
    features: Features
    steps: list[Step]  # each rule, and then those for its parts

    def as_data(self) -> dict[str, Any]:
        """As `rheme transfer --json` writes it."""

        def match(found: Match) -> dict[str, Any]:
            return {"example": json.loads(found.example.to_json()), "distance": found.distance}

        steps = [{**step._asdict(), "examples": list(map(match, step.examples))} for step in self.steps]
        return {"features": json.loads(self.features.to_json()), "steps": steps}


def transfer(runtime: TypedRuntime, source: Mapping[str, Any]) -> Transfer:
    """If no rule takes the whole source, but it has a `meaning`, the target is a structure with that transferred."""
    kinds = runtime.schema.most_general(*dict.fromkeys(rule.takes for rule in rules_of(runtime, "transfer")))
    data = from_json(source)
    values, misfits = _as_each(runtime, data, kinds)
    meaning = None if values else _meaning_in(data, runtime.sem_feature)
    if meaning is not None:
        values, misfits = _as_each(runtime, meaning, kinds)
    if not values:
        raise misfits[0]
    stuck = []
    for value in values:
        outcome = runtime.run(REPORT, [value])
        reports: list[Any] = list(outcome) if isinstance(outcome, Alternatives) else [outcome]
        if served := [report for report in reports if report[0]]:
            targets = list(dict.fromkeys(report[1] for report in served))
            target = targets[0] if len(targets) == 1 else factored(Alternatives(targets))
            features = target if meaning is None else Structure({runtime.sem_feature: target})
            return Transfer(features, _steps(served[0][2:]))
        stuck.append(reports[0][1])
    raise TransferError(f"no rule transfers {format_typed(stuck[0])}.")


def transfer_line(runtime: TypedRuntime, line: str) -> tuple[str, Transfer | RhemeError]:
    """The text, and the outcome, of a structure in JSON or of a line from `parse --json`.

    Of several readings, the first that can be transferred is.
    """
    try:
        item = json.loads(line)
    except (ValueError, RecursionError):
        item = None
    if not isinstance(item, dict):
        return line, _failure("bad-input", "this line is not a JSON object.")
    text = line
    sources: list[Any] = [item]
    if isinstance(item.get("text"), str) and isinstance(readings := item.get("readings"), list):
        text, sources = item["text"], [reading.get("features") for reading in readings if isinstance(reading, dict)]
        if not sources and isinstance(error := item.get("error"), dict):
            return text, _failure(str(error.get("code")), str(error.get("message")))
    failures: list[RhemeError] = []
    for source in sources:
        try:
            return text, transfer(runtime, source)
        except (TransferError, ValueTypeError) as failure:
            failures.append(failure)
        except RhemeError as failure:
            return text, failure
    return text, failures[0] if failures else _failure("bad-input", "this item has no readings.")


def _failure(code: str, message: str) -> RhemeError:
    error = RhemeError(message)
    error.code = code
    return error


def _meaning_in(data: Any, feature: str) -> Any:
    if isinstance(data, tuple) and data:  # alternatives of a reading differ in other features
        return _meaning_in(data[0], feature)
    return data.get(feature) if isinstance(data, Mapping) else None


def _as_each(runtime: TypedRuntime, data: Any, kinds: list[str]) -> tuple[list[Value], list[ValueTypeError]]:
    """The data as each type that it fits, and why it does not fit the others."""
    values, misfits = [], []
    for kind in kinds:
        try:
            values.append(coerce(runtime.schema, data, kind))
        except ValueTypeError as error:
            misfits.append(error)
        except RecursionError:
            raise LimitError("depth", MAX_NESTING) from None
    return values, misfits


def _steps(served: list[Any]) -> list[Step]:
    steps, at_depth = [], {}
    for depth, what, distance in served:
        if distance < 0:
            at_depth[depth] = Step(what, depth, [])
            steps.append(at_depth[depth])
        else:
            example = factored(what) if isinstance(what, Alternatives) else what
            at_depth[depth].examples.append(Match(example, distance))
    return steps
