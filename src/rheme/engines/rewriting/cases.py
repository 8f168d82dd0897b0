"""Data with alternatives, as its cases without any, and back. A rule sees one case at a time, so none gets lost."""

from itertools import product
from math import prod
from typing import Any

from rheme.errors import ValueTypeError

MOST_CASES = 10_000


def cases_of(data: Any) -> list[Any]:
    if isinstance(data, tuple):
        return [case for member in data for case in cases_of(member)]
    if not isinstance(data, dict | list):
        return [data]
    parts = list(map(cases_of, data.values() if isinstance(data, dict) else data))
    if prod(map(len, parts)) > MOST_CASES:
        raise ValueTypeError("limit", None, f"this entry has over {MOST_CASES:,} cases", "Split it into several.")
    return [dict(zip(data, case, strict=True)) if isinstance(data, dict) else list(case) for case in product(*parts)]


def same(first: Any, second: Any) -> bool:
    return bool(first == second) or {*map(_frozen, cases_of(first))} == {*map(_frozen, cases_of(second))}


def packed(cases: list[Any]) -> Any:
    """With the alternatives as far inside as they can be."""
    cases = list({_frozen(case): case for case in cases}.values())
    if len(cases) == 1:
        return cases[0]
    if all(isinstance(case, dict) and case.keys() == cases[0].keys() for case in cases):
        merged = {feature: packed([case[feature] for case in cases]) for feature in cases[0]}
        has_one_type = not any(name[0] == "*" and isinstance(value, tuple) for name, value in merged.items())
        if has_one_type and prod(len(cases_of(value)) for value in merged.values()) == len(cases):
            return merged
    return tuple(cases)


def _frozen(case: Any) -> Any:
    if isinstance(case, dict):
        return frozenset((feature, _frozen(value)) for feature, value in case.items())
    return tuple(map(_frozen, case)) if isinstance(case, list) else case
