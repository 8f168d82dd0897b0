"""Finding the features that can be left until a reading is unpacked.

Readings that differ only in such features share their nodes. A meaning differs in nearly every reading,
so without this a forest with semantics would be as large as its list of trees.

A feature is deferred only where that provably changes no count. Every daughter must take its value
into variables that no other daughter's feature has, and those must reach only deferred features.
"""

from collections import Counter, defaultdict
from typing import TypeGuard

from rheme.features.values import NAME, SLASH, Features, Value, Variable, format_value, shared_parts, variables_in

from .source import Production

Path = tuple[str, ...]


def deferrable_features(rules: list[Production], twins: list[list[int]]) -> set[str]:
    analysis = _Analysis()
    origins = [analysis.read_daughters(rule) for rule in rules]
    for rule, origin in zip(rules, origins, strict=True):
        analysis.read_mother(rule.categories[-1], origin)
    for group in twins:
        analysis.read_twins([rules[number] for number in group])
    return analysis.deferrable()


class _Analysis:
    def __init__(self) -> None:
        self.features: set[str] = set()
        self.needed = {NAME, SLASH}
        self.needs: dict[str, set[str]] = defaultdict(set)  # a needed feature makes these needed
        self.opened: set[Path] = set()  # where some daughter takes a structure apart

    def read_daughters(self, rule: Production) -> dict[str, Path]:
        """Returns the path from which each variable gets its value without a test."""
        daughters = rule.categories[:-1]
        uses = Counter(name for daughter in daughters for name in variables_in(daughter))
        origins = {}
        for daughter in daughters:
            shared = shared_parts(daughter)
            pending = _members((), daughter)
            for path, value in pending:
                if path[0] in self.needed:
                    continue
                if isinstance(value, Variable) and uses[value.name] == 1:
                    origins[value.name] = path
                elif _is_plain_record(value, shared):
                    self.opened.add(path)
                    pending += _members(path, value)
                else:
                    self.needed.add(path[0])
        return origins

    def read_mother(self, mother: Features, origins: dict[str, Path]) -> None:
        self.features.update(mother.slots)
        if not (origins or self.opened):
            return
        shared = shared_parts(mother)
        if id(mother) in shared:
            self.needed.update(mother.slots)
        for feature, value in mother.slots.items():
            self.needs[feature].update(origins[name][0] for name in variables_in(value) if name in origins)
        # Taking a structure apart cannot fail as long as nothing but plain structures are ever put there.
        pending = _members((), mother)
        for path, value in pending:
            if path not in self.opened or (isinstance(value, Variable) and origins.get(value.name) == path):
                continue
            if _is_plain_record(value, shared):
                pending += _members(path, value)
            else:
                self.needed.add(path[0])

    def read_twins(self, twins: list[Production]) -> None:
        """Whether twins end up alike must not depend on a deferred feature."""
        for categories in zip(*(twin.categories for twin in twins), strict=True):
            for feature in categories[0].slots:
                texts = {format_value(category.slots[feature]) for category in categories}
                if len(texts) > 1 or any(map(shared_parts, categories)):
                    self.needed.add(feature)
        for twin in twins:
            homes = defaultdict(set)
            for category in twin.categories:
                for feature, value in category.slots.items():
                    for name in variables_in(value):
                        homes[name].add(feature)
            for features in homes.values():
                for feature in features:
                    self.needs[feature] |= features

    def deferrable(self) -> set[str]:
        pending = list(self.needed)
        while pending:
            new = self.needs[pending.pop()] - self.needed
            self.needed |= new
            pending += new
        return self.features - self.needed


def _members(path: Path, record: Features) -> list[tuple[Path, Value]]:
    return [((*path, feature), value) for feature, value in record.slots.items()]


def _is_plain_record(value: Value, shared: set[int]) -> TypeGuard[Features]:
    return isinstance(value, Features) and id(value) not in shared and len(value) == len(value.slots)
