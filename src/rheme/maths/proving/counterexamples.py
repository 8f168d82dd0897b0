"""Small values under which some facts hold and a claim does not, by evaluation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import repeat
from typing import Any

from ..signature import FUN, INT, NUMERIC, REL, SET, THING
from ..terms import Term, conjuncts, free_variables, negated, written_name
from .models import (
    ALLOWANCE,
    Function,
    Relation,
    UndecidedError,
    evaluated,
    functions,
    relations,
    small_values,
    solution,
)
from .theory import is_element

MOST_TRIES = 6_000
MOST_WORK = 250_000  # cases of quantifiers and connectives
ORDER = {SET: 0, FUN: 1, REL: 1}


class _Search:
    def __init__(self, conditions: list[Term], variables: list[Term]) -> None:
        self.conditions, self.variables, self.tries = conditions, variables, 0
        self.names = [free_variables(condition).keys() for condition in conditions]

    def values_for(self, variable: Term, values: dict[str, Any]) -> list[Any]:
        for condition in self.conditions:
            if variable.sort in NUMERIC and (root := solution(condition, variable, values)) is not None:
                return [root] if variable.sort != INT else [int(root)] * (root.denominator == 1)
            with suppress(KeyError, UndecidedError):
                if condition.symbol == "maps" and condition.parts[0] == variable:
                    return [*functions(*(evaluated(end, values) for end in condition.parts[1:]))]
                if condition.symbol == "=" and condition.parts[0] == Term("carrier", (variable,), "", SET):
                    return [*relations(evaluated(condition.parts[1], values))]
        return small_values(variable)

    def extensions(self, values: dict[str, Any], width: int) -> Iterator[dict[str, Any]]:
        if not (missing := [one for one in self.variables if one.text not in values]):
            yield values
            return
        choices = [(one, self.values_for(one, values)) for one in missing if one is missing[0] or one.sort in NUMERIC]
        variable, options = next((choice for choice in choices if len(choice[1]) <= 1), choices[0])
        due = [
            c for c, names in zip(self.conditions, self.names, strict=True) if names - values.keys() == {variable.text}
        ]
        passed = 0
        for value in options:
            self.tries += 1
            if self.tries > MOST_TRIES or passed == width:
                return
            if all(_holds(condition, extended := values | {variable.text: value}) for condition in due):
                passed += 1
                yield from self.extensions(extended if due else values | {variable.text: value}, width)


def _holds(formula: Term, values: dict[str, Any]) -> bool:
    try:
        return bool(evaluated(formula, values))
    except UndecidedError:
        return False


def counterexample(facts: Sequence[Term], claim: Term) -> dict[str, str] | None:
    """By the name of each variable that the text names, its value as text."""
    token = ALLOWANCE.set(repeat(True, MOST_WORK))
    try:
        return _search(facts, claim)
    finally:
        ALLOWANCE.reset(token)


def _search(facts: Sequence[Term], claim: Term) -> dict[str, str] | None:
    conditions = [*(part for fact in facts for part in conjuncts(fact)), negated(claim)]
    variables = [*free_variables(Term("list", tuple(conditions))).values()]
    variables.sort(
        key=lambda one: 2 if one.sort in NUMERIC or (is_element(one) and one.sort == SET) else ORDER.get(one.sort, 0)
    )
    if any(one.sort == THING for one in variables):
        return None
    if not all(_holds(condition, {}) for condition in conditions if not free_variables(condition)):
        return None
    search = _Search(conditions, variables)
    for width in (2, 4, 8, 600):
        for values in search.extensions({}, width):
            shown = sorted(variables, key=lambda one: one.text != written_name(one))
            return {written_name(one): _written(values[one.text]) for one in shown[::-1] if written_name(one)}
    return None


def _written(value: Any) -> str:
    if isinstance(value, Function):
        return "{" + ", ".join(f"{x} ↦ {y}" for x, y in sorted(value.pairs)) + "}"
    if isinstance(value, Relation | frozenset):
        members = value.pairs if isinstance(value, Relation) else value
        return "{" + ", ".join(sorted(map(str, members))) + "}" if members else "∅"
    return str(Fraction(value))
