"""The values of typed grammars, and how they are written in `.rheme` files."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from .values import NAME, FeatureList, Features, Group, Value, Variable, shared_parts, variables_in

FIRST, REST = "*first*", "*rest*"  # the features of a link in a list
EITHER = "*either*"
_BARE = re.compile(r"(?!(?:not|and|or|in|is|true|false)\Z)[^\W\d]\w*\Z").match


class Concept(str):
    """A sense: a node of the semantic hierarchy."""

    __slots__ = ()


class Implied(str):
    """The name of a type that need not be shown: it has no supertype, so its feature says what it is."""

    __slots__ = ()


class Symbol(str):
    """A value of an enumeration."""

    enumeration: str
    number: int

    @classmethod
    def of(cls, name: str, enumeration: str, number: int) -> "Symbol":
        symbol = cls(name)
        symbol.enumeration, symbol.number = enumeration, number
        return symbol


class Alternatives(Group):
    """A disjunction that is still packed: `a | b`."""

    json_key = "*or*"

    def __str__(self) -> str:
        return format_typed(self)


class ValueSet(Alternatives):
    """The values of an enumeration that are still possible."""


class TypedList(FeatureList):
    def __repr__(self) -> str:
        return format_typed(self)

    __str__ = __repr__


class Structure(Features):
    """A typed feature structure. Its name is its type, and is left out where the feature's type implies it."""

    __slots__ = ()

    def __iter__(self) -> Iterator[str]:
        """Its makers put the features in the order of their declarations."""
        return (feature for feature in self.slots if feature != NAME)

    def __repr__(self) -> str:
        if self._text is None:
            self._text = format_typed(self)
        return self._text


def format_typed(value: Value) -> str:
    return _format(value, shared_parts(value), {})


def _format(value: Value, shared: set[int], tags: dict[int, int]) -> str:
    if isinstance(value, str):
        return value if type(value) is not str and _BARE(value) else json.dumps(value, ensure_ascii=False)
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, Features | FeatureList | Alternatives):
        return str(value)
    if id(value) in tags:
        return f"({tags[id(value)]})"
    tag = f"({tags.setdefault(id(value), len(tags) + 1)})" if id(value) in shared else ""
    parts = []
    if isinstance(value, Features):
        for feature in value:
            parts.append(f"{feature}: {_format(value.slots[feature], shared, tags)}")
        return f"{tag}{'' if isinstance(value.name, Implied) else value.name or ''}[{', '.join(parts)}]"
    for member in value:
        parts.append(_format(member, shared, tags))
    if isinstance(value, Alternatives):
        return f"{tag}({' | '.join(parts)})" if tag else " | ".join(parts)
    return f"{tag}[{', '.join(parts)}]"


def to_data(value: Value) -> Any:
    """As dictionaries, lists, and tuples for alternatives: what `Schema.coerce` reads. There must be no cycle."""
    if isinstance(value, Features):
        return {feature: to_data(member) for feature, member in value.slots.items()}
    if isinstance(value, FeatureList | Alternatives):
        return (list if isinstance(value, FeatureList) else tuple)(map(to_data, value))
    return str(value) if isinstance(value, str) else value


def factored(alternatives: Alternatives) -> Structure:
    """Alternative structures as one: what they all have, and under EITHER what each adds."""
    records = [record for record in alternatives if isinstance(record, Features)]
    texts = [{feature: format_typed(value) for feature, value in record.slots.items()} for record in records]
    common = {f: value for f, value in records[0].slots.items() if all(text.get(f) == texts[0][f] for text in texts)}
    if shared_parts(alternatives) or variables_in(alternatives):  # taking a part out could cut it off from its twin
        common = {feature: value for feature, value in common.items() if isinstance(value, str | int)}
    rests = (Structure({f: value for f, value in record.slots.items() if f not in common}) for record in records)
    return Structure({**common, EITHER: Alternatives(rests)})


def value_at(value: Value, path: Sequence[str]) -> Value:
    """What is known at a path, through any alternatives on the way; None if nothing is."""
    for index, feature in enumerate(path):
        if isinstance(value, Features) and (feature in value.slots or EITHER not in value.slots):
            value = value.slots.get(feature)
        elif isinstance(value, FeatureList) and value:
            value = value[0] if feature == FIRST else FeatureList(value[1:])
        elif isinstance(alternatives := value.slots[EITHER] if isinstance(value, Features) else value, Alternatives):
            found = [value_at(alternative, path[index:]) for alternative in alternatives]
            members = (member for one in found for member in (one if isinstance(one, Alternatives) else [one]))
            distinct = list({format_typed(member): member for member in members}.values())
            return None if None in distinct else distinct[0] if len(distinct) == 1 else Alternatives(distinct)
        else:
            return None
    return None if isinstance(value, Variable) else value


def unshared(value: Value) -> Value:
    return ValueSet(value) if isinstance(value, ValueSet) else deepcopy(value)


def named(kind: str, **slots: Value) -> Structure:
    return Structure({NAME: kind, **slots})
