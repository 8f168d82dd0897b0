"""Twins: rules that may become the same rule once their variables have values.

NLTK counts `S -> A[F=?x]` and `S -> A[F=1]` over `A[F=1]` as one parse. To agree, the parser compares
instantiated rules, but only those that cannot be told apart beforehand.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable

from rheme.features.values import FeatureList, Features, Group, Value, Variable, format_value
from rheme.native import Expression

from .source import Production

Traits = dict[tuple[int | str, ...], Hashable]


def find_twins(rules: list[Production]) -> list[list[int]]:
    """Groups of rule numbers. A group may be too large, which costs time and changes no result."""
    twins = []
    for alike in _split(list(range(len(rules))), lambda number: _skeleton(rules[number])):
        traits = {number: _traits(rules[number]) for number in alike}
        pending = [alike]
        while pending:
            group = pending.pop()
            common = list(set(traits[group[0]]).intersection(*(traits[number] for number in group)))
            keys = {number: tuple(map(traits[number].get, common)) for number in group}
            parts = _split(group, keys.__getitem__)
            if parts == [group]:
                twins.append(group)
            else:
                pending += parts
    return twins


def _split(numbers: list[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for number in numbers:
        groups[key(number)].append(number)
    return [group for group in groups.values() if len(group) > 1]


def _skeleton(rule: Production) -> Hashable:
    return rule.mother, rule.daughters, tuple(frozenset(category.slots) for category in rule.categories)


def _traits(rule: Production) -> Traits:
    """What no instantiation of the rule can change, by where it is."""
    traits: Traits = {}
    lexical = len(rule.categories) == 1
    pending: list[tuple[tuple[int | str, ...], Value]] = [((n,), c) for n, c in enumerate(rule.categories)]
    seen = set()
    for path, value in pending:
        if isinstance(value, str | int | None):
            traits[path] = value
        elif isinstance(value, Features | FeatureList):
            members = value.slots if isinstance(value, Features) else dict(enumerate(value))
            traits[path] = frozenset(members)
            if id(value) not in seen:
                seen.add(id(value))
                pending += [((*path, step), member) for step, member in members.items()]
        else:
            if lexical or _is_settled(value):
                traits[*path, -1] = format_value(value)
            if isinstance(value, Expression) and (head := _head(value)):
                traits[*path, -2] = head
    return traits


def _is_settled(value: Variable | Group | Expression) -> bool:
    if isinstance(value, Expression):
        return value.reduced and not value.free
    return isinstance(value, Group) and all(isinstance(member, str) for member in value)


def _head(formula: Expression) -> tuple[str, ...] | None:
    """The outermost operator or constant, if reduction is sure to leave it there."""
    if formula.operator not in ("apply", "name", "+"):
        return (formula.operator,)
    while formula.operator == "apply":
        formula = formula.parts[0]
    return ("name", *formula.names) if formula.operator == "name" and not formula.free else None
