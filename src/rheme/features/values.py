"""The values that a feature can have, and how they are written."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, TypeAlias

from rheme.native import Expression

Value: TypeAlias = "str | int | bool | Variable | Features | FeatureList | Group | Expression | None"

NAME, SLASH = "*type*", "*slash*"  # as NLTK calls a category's name and what follows its slash
_BARE_ATOM = re.compile(r"(?!(?:None|True|False)\Z)[A-Za-z_][A-Za-z0-9_]*\Z").match


class Variable(NamedTuple):
    """A value that nothing has fixed. Within one structure, variables with the same name are the same."""

    name: str

    def __str__(self) -> str:
        return self.name


class FeatureList(list[Value]):
    """`[a, b]`: unifies element by element."""

    def __str__(self) -> str:
        return format_value(self)


class Group(tuple[Value, ...]):
    """Values that are compared as a whole, and never unified."""

    notation: ClassVar[tuple[str, str, str]]
    json_key: ClassVar[str] = ""  # only a disjunction has one; unlike the other groups, it can be shared

    def __str__(self) -> str:
        opening, separator, closing = self.notation
        return opening + (separator.join(map(str, self)) if self or opening == "(" else "/") + closing


class FeatureTuple(Group):
    notation = "(", ", ", ")"


class FeatureSet(Group):
    notation = "{", ", ", "}"


class Concatenation(Group):
    """`(?a + ?b)`, until its variables have values."""

    notation = "(", "+", ")"


class Union(Group):
    """`{?a + ?b}`, until its variables have values."""

    notation = "{", "+", "}"


def make_group(kind: type[Group], members: Iterable[Value]) -> Value:
    """A group in its normal form: sums carried out if they can be, and sets in order without repeats."""
    values = list(members)
    if kind in (Concatenation, Union):
        values = _spliced(values, kind)
        if not any(isinstance(value, Variable) for value in values):
            kind = FeatureTuple if kind is Concatenation else FeatureSet
            values = _spliced(values, kind)
    if kind in (FeatureSet, Union):
        values = sorted({format_value(value): value for value in values}.values(), key=str)
    return values[0] if kind in (Concatenation, Union) and len(values) == 1 else kind(values)


def _spliced(values: list[Value], kind: type[Group]) -> list[Value]:
    return [member for value in values for member in (value if isinstance(value, kind) else [value])]


class Features(Mapping[str, Value]):
    """A feature structure: a read-only mapping, with perhaps a name and a slash, as in `VP[NUM=sg]/NP`.

    Features that share a value hold the same object, and a structure may contain itself.
    """

    __slots__ = ("_json", "_text", "slots")

    def __init__(self, slots: dict[str, Value] | None = None) -> None:
        self.slots = {} if slots is None else slots  # the features, and also NAME and SLASH
        self._text: str | None = None
        self._json: str | None = None

    @property
    def name(self) -> Value:
        return self.slots.get(NAME)

    @property
    def slash(self) -> Value:
        return self.slots.get(SLASH)

    def __getitem__(self, feature: str) -> Value:
        return self.slots[feature]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.slots.keys() - {NAME, SLASH}))

    def __len__(self) -> int:
        return len(self.slots) - (NAME in self.slots) - (SLASH in self.slots)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Features) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        if self._text is None:
            self._text = format_value(self)
        return self._text

    def to_json(self) -> str:
        """An object of the features. The name is left out here, and is `*type*` in a nested structure."""
        if self._json is None:
            data = _plain(self, shared_parts(self), {})
            data.pop(NAME, None)
            self._json = json.dumps(data, ensure_ascii=False)
        return self._json


_LEAVES = (str, int, Variable)


def members_of(value: Value) -> Iterable[Value]:
    if isinstance(value, Features):
        return value.slots.values()
    return value if isinstance(value, FeatureList | Group) else ()


def shared_parts(value: Value) -> set[int]:
    """The ids of the structures that can be reached in more than one way."""
    seen, shared, pending = {id(value)}, set(), [value]
    while pending:
        for member in members_of(pending.pop()):
            if isinstance(member, _LEAVES):
                continue
            if isinstance(member, Group) and not member.json_key:
                pending.append(member)
            elif id(member) in seen:
                shared.add(id(member))
            elif isinstance(member, (Features, FeatureList, Group)):
                seen.add(id(member))
                pending.append(member)
    return shared


def records_in(values: Iterable[Value]) -> Iterator[Features]:
    """Each feature structure among the values or inside them, once."""
    seen, pending = set(), list(values)
    for value in pending:
        if id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, Features):
                yield value
            pending += [member for member in members_of(value) if not isinstance(member, _LEAVES)]


def variables_in(value: Value) -> list[str]:
    """The name of each occurrence of a variable; in a formula, of each free variable."""
    found, seen, pending = [], set(), [value]
    while pending:
        value = pending.pop()
        if isinstance(value, Variable):
            found.append(value.name)
        elif isinstance(value, Expression):
            found += sorted(value.free)
        elif not isinstance(value, str | int) and id(value) not in seen:
            seen.add(id(value))
            pending += members_of(value)
    return found


def format_value(value: Value) -> str:
    """In the notation of `.fcfg` files."""
    return _format(value, shared_parts(value), {})


def _format(value: Value, shared: set[int], tags: dict[int, int]) -> str:
    if isinstance(value, str):
        return value if _BARE_ATOM(value) else repr(value)
    if isinstance(value, Expression):
        return f"<{value}>"
    if not isinstance(value, Features | FeatureList):
        return str(value)
    if id(value) in tags:
        return f"->({tags[id(value)]})"
    tag = f"({tags.setdefault(id(value), len(tags) + 1)})" if id(value) in shared else ""
    parts = []
    if isinstance(value, FeatureList):
        for member in value:
            parts.append(_format(member, shared, tags))
        return f"{tag}[{', '.join(parts)}]"
    for feature in value:
        member = value.slots[feature]
        if isinstance(member, bool):
            parts.append("-+"[member] + feature)
        else:
            equals = "" if id(member) in tags else "="
            parts.append(feature + equals + _format(member, shared, tags))
    text = f"{tag}{value.slots.get(NAME, '')}[{', '.join(parts)}]"
    return f"{text}/{_format(value.slash, shared, tags)}" if SLASH in value.slots else text


def _plain(value: Value, shared: set[int], tags: dict[int, int]) -> Any:
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, Variable | Expression):
        return str(value)
    if id(value) in tags:
        return {"*ref*": tags[id(value)]}
    data = {"*id*": tags.setdefault(id(value), len(tags) + 1)} if id(value) in shared else {}
    if not isinstance(value, Features):
        members = [_plain(member, shared, tags) for member in value]
        if isinstance(value, Group) and value.json_key:
            return {**data, value.json_key: members}
        return {**data, "*list*": members} if data else members
    for feature in sorted(value.slots):
        data[feature] = _plain(value.slots[feature], shared, tags)
    return data
