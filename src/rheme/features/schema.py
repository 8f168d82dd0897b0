"""The types of a grammar, and checking data against them.

A type is written as its name, `[T]` for a list, or `{T}` for the many values of a feature of a meaning.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

from rheme.errors import ValueTypeError
from rheme.native.terms.cells import INTEGER_BITS, MOST_VALUES
from rheme.spelling import Speller, did_you_mean, either

from .typed import Alternatives, Concept, Implied, Structure, Symbol, TypedList, ValueSet, format_typed
from .values import NAME, Value, Variable

INTEGER, TEXT, CONCEPT, BOOLEAN = BUILT_IN = "Integer", "Text", "Concept", "Boolean"
REMEMBERED = 20_000
RECORDS = ("type", "category", "meaning")


class Not(NamedTuple):
    """In data: anything but this."""

    data: Any


class Types(NamedTuple):
    kinds: dict[str, str]  # `values`, or one of RECORDS
    values: dict[str, tuple[str, ...]]
    features: dict[str, dict[str, str]]  # inherited ones too
    ancestors: dict[str, tuple[str, ...]]  # a type is the first of its own
    places: dict[str, str]  # where each was declared


def element_of(kind: str) -> str | None:
    return kind[1:-1] if kind[0] in "[{" else None


def describe(kind: str) -> str:
    return f"a list of {describe(element)}" if (element := element_of(kind)) else kind


class Schema:
    def __init__(self, types: Types) -> None:
        self.types = types
        self.meet = cache(self._meet)
        self.feature = cache(self._feature)
        self._single = lru_cache(REMEMBERED, typed=True)(partial(coerce, self))
        self.subtypes: dict[str, list[str]] = {kind: [] for kind in types.ancestors}
        for kind, ancestors in types.ancestors.items():
            for ancestor in ancestors:
                self.subtypes[ancestor].append(kind)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The order in which features are shown. Those of meanings come first, so that they keep their own."""
        kinds = sorted(self.types.features, key=lambda kind: self.types.kinds[kind] != "meaning")
        features = dict.fromkeys(feature for kind in kinds for feature in self.types.features[kind])
        return defaultdict(int, {feature: rank for rank, feature in enumerate(features)})

    def value(self, data: Any, kind: str) -> Value:
        """Like `coerce`, but it remembers single values."""
        return self._single(data, kind) if isinstance(data, (str, int)) else coerce(self, data, kind)

    def kind(self, name: str) -> str | None:
        return self.types.kinds.get(name)

    def values(self, name: str) -> tuple[str, ...]:
        return ("false", "true") if name == BOOLEAN else self.types.values.get(name, ())

    def features(self, name: str) -> dict[str, str]:
        return self.types.features.get(name, {})

    def is_implied(self, kind: str) -> bool:
        return len(self.types.ancestors[kind]) == 1 and self.kind(kind) != "category"

    def place(self, name: str) -> str:
        return self.types.places[name]

    def most_general(self, *kinds: str) -> list[str]:
        among = set(kinds)
        return [kind for kind in kinds if among.isdisjoint(self.types.ancestors[kind][1:])]

    def common_subtypes(self, first: str, second: str) -> list[str]:
        """The most general ones."""
        ancestors = self.types.ancestors
        return self.most_general(*(kind for kind in self.subtypes.get(first, ()) if second in ancestors[kind]))

    def _meet(self, first: str, second: str) -> str | None:
        """The type of what is both, or None."""
        if first == second:
            return first
        if (one := element_of(first)) and (other := element_of(second)):
            return (both := self.meet(one, other)) and f"[{both}]"
        return next(iter(self.common_subtypes(first, second)), None)

    def _feature(self, kind: str, feature: str) -> tuple[str, str] | None:
        """What a structure of a type must be in order to have a feature, and the feature's type."""
        owners = self.most_general(*(sub for sub in self.subtypes.get(kind, ()) if feature in self.features(sub)))
        return (owners[0], self.features(owners[0])[feature]) if len(owners) == 1 else None


def feature_of(schema: Schema, kind: str, feature: str) -> tuple[str, str]:
    if found := schema.feature(kind, feature):
        return found
    if schema.kind(kind) not in RECORDS:
        raise ValueTypeError(
            "unknown-feature", feature, f"{describe(kind)} has no features, so not `{feature}` either", ""
        )
    features = list(schema.features(kind))
    remedy = f"{kind} is declared at {schema.place(kind)} with {either(features, 'and') if features else 'none'}."
    if owners := [sub for sub in schema.subtypes[kind] if feature in schema.features(sub)]:
        remedy = f"Say which of {either(schema.most_general(*owners))} it is, with `is`."
    guess = did_you_mean(Speller(features).near(feature))
    raise ValueTypeError(
        "unknown-feature", feature, f"{kind} has no feature `{feature}`", f"{remedy}\n  {guess}".strip()
    )


def coerce(schema: Schema, data: Any, kind: str) -> Value:
    """Data as a value of a type: a mapping, list, string, integer, a tuple of alternatives, or `Not`."""
    if isinstance(data, Variable):
        return data
    if values := schema.values(kind):
        return _enumerated(schema, data, kind, values)
    if isinstance(data, Not):
        return _negation(schema, data.data, kind)
    if isinstance(data, tuple) and data:
        members = [coerce(schema, member, kind) for member in data]
        return Alternatives(members) if len(members) > 1 else members[0]
    if isinstance(data, list) and (element := element_of(kind)):
        members = [coerce(schema, member, element) for member in data]
        return TypedList(sorted(members, key=format_typed) if kind[0] == "{" else members)
    if schema.kind(kind) in RECORDS and (isinstance(data, Mapping) or data == []):
        return _record(schema, getattr(data, "slots", data) or {}, kind)
    if kind in (TEXT, CONCEPT) and isinstance(data, str):
        return Concept(data) if kind == CONCEPT else str(data)
    if kind == INTEGER and isinstance(data, int) and not isinstance(data, bool):
        if abs(data) >> INTEGER_BITS:
            raise ValueTypeError(
                "impossible-value", data, "this integer is too large", f"The limit is 2**{INTEGER_BITS}."
            )
        return int(data)
    raise ValueTypeError("impossible-value", data, f"expected {describe(kind)}, not {_shown(data)}", "")


def _shown(data: Any) -> str:
    return "a structure" if isinstance(data, Mapping) else "a list" if isinstance(data, list) else f"`{data}`"


def _record(schema: Schema, slots: Mapping[str, Any], kind: str) -> Structure:
    if NAME in slots:
        if not (narrowed := schema.meet(kind, str(slots[NAME]))):
            raise ValueTypeError("impossible-value", slots[NAME], f"nothing is both {kind} and `{slots[NAME]}`", "")
        kind = narrowed
    features = [feature for feature in slots if feature != NAME and slots[feature] is not None]
    for feature in features:
        kind, _ = feature_of(schema, kind, feature)
    kinds = schema.features(kind)
    features.sort(key=schema.ranks.__getitem__)
    name = Implied(kind) if schema.is_implied(kind) else kind
    return Structure({NAME: name, **{str(f): coerce(schema, slots[f], kinds[f]) for f in features}})


def _enumerated(schema: Schema, data: Any, kind: str, values: tuple[str, ...]) -> Value:
    numbers = sorted(_members(schema, data, kind, values))
    if not numbers:
        raise ValueTypeError("impossible-value", data, f"this leaves no value of {kind}", "")
    if len(numbers) > 1 and len(values) > MOST_VALUES:
        remedy = "Split it into two features, or make it Text."
        raise ValueTypeError(
            "impossible-value", data, f"{kind} has over {MOST_VALUES} values, so it has no sets", remedy
        )
    members = [bool(n) if kind == BOOLEAN else Symbol.of(values[n], kind, n) for n in numbers]
    return ValueSet(members) if len(members) > 1 else members[0]


def _members(schema: Schema, data: Any, kind: str, values: tuple[str, ...]) -> set[int]:
    if isinstance(data, Not):
        return set(range(len(values))) - _members(schema, data.data, kind, values)
    if isinstance(data, tuple):
        return {number for member in data for number in _members(schema, member, kind, values)}
    name = str(data).lower() if kind == BOOLEAN else data
    if isinstance(name, str) and name in values:
        return {values.index(name)}
    guess = did_you_mean(Speller(values).near(name)) if isinstance(name, str) else ""
    declared = "" if kind == BOOLEAN else f", declared at {schema.place(kind)},"
    remedy = f"{kind}{declared} is {either(values[:20])}{' or more' * (len(values) > 20)}.\n  {guess}".strip()
    raise ValueTypeError("impossible-value", data, f"{_shown(data)} is not a value of {kind}", remedy)


def _negation(schema: Schema, data: Any, kind: str) -> Value:
    """A structure is not this one if it differs in some feature."""
    if not isinstance(data, Mapping) or NAME in data or not data or schema.kind(kind) not in RECORDS:
        remedy = "Only values of enumerations, and structures of them, can be. Use a `test:` body for the rest."
        raise ValueTypeError("impossible-value", data, f"{_shown(data)} cannot be negated here", remedy)
    return coerce(schema, tuple({feature: Not(member)} for feature, member in data.items()), kind)
