"""A meaning, checked against its type and taken apart into literals."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from rheme.errors import ValueTypeError
from rheme.features.codec import MAX_NESTING
from rheme.features.schema import Schema, coerce, feature_of
from rheme.features.typed import Structure, format_typed
from rheme.features.typed_codec import Encoder, feature_key
from rheme.features.values import NAME, Features, Value
from rheme.native import hash_name, take_apart

from .latitude import Latitude

FREELY_ORDERED = 4  # of like members of a feature; any more are said in the order given
FULL_MEMO = 20_000
ID, REFERENCE = "*id*", "*ref*"


def cell_of(value: Value) -> int:
    return Encoder().atom(value) if isinstance(value, (str, int)) else hash_name(format_typed(value))


Feature = tuple[int, str, bool, bool, bool, dict[tuple[Any, type], tuple[Value, int]]]
"""Its key, or 0 if it is no literal; the type of one value; whether it has many, whether they are meanings, and
whether it may be omitted; and the values seen so far, with their cells."""


class Message:
    """`literals` is what the native generator reads. `said` has the same: each node, feature, and value or node."""

    def __init__(self) -> None:
        self.literals: list[int] = []
        self.said: list[tuple[int, str, Any, bool]] = []
        self.constants: dict[tuple[str, int], Value] = {}
        self.numbers: dict[int | str, int] = {}  # of the nodes, by their identity or their tag
        self.figures: Collection[int] = ()
        self.coverages: set[bytes] | None = (
            None  # if it has no sentence, the sets of literals that constituents express
        )

    @property
    def nodes(self) -> int:
        return len(self.numbers)

    def outline(self) -> Any:
        """Equal for equal meanings."""
        parts: list[list[Any]] = [[] for _ in range(self.nodes)]
        for node, feature, value, is_link in self.said:
            parts[node].append(f"{feature}: {sorted(parts[value]) if is_link else format_typed(value)}")
        return sorted(parts[-1])

    def unexpressed(self, word_classes: Callable[[Value], Any]) -> list[str]:
        """What to blame if it has no sentence."""
        if self.coverages is None:
            return []
        sets = [int.from_bytes(coverage, "little") for coverage in self.coverages] or [0]
        below = [0] * self.nodes
        for index, (node, _, value, is_link) in enumerate(self.said):
            below[node] |= 1 << index | (below[value] if is_link else 0)
        # The smallest part that nothing covers, less what its best constituent does.
        wanted = next((part for part in below if all(part & ~found for found in sets)), 0)
        missing = min((wanted & ~found for found in sets), key=int.bit_count)
        blamed = [said for index, said in enumerate(self.said) if missing >> index & 1]
        wordless = [s for s in blamed if isinstance(s[2], str) and not word_classes(s[2]) and _is_word(s[2])]
        linked = {value for _, _, value, is_link in blamed if is_link}
        paths = {self.nodes - 1: ""}
        for node, feature, value, is_link in reversed(self.said):
            if is_link:
                paths[value] = f"{paths[node]}{feature}."
        return [
            paths[node] + feature + ("" if is_link else f": {format_typed(value)}")
            for node, feature, value, is_link in wordless or [said for said in blamed if said[0] not in linked]
        ]


def _is_word(value: str) -> bool:
    return not hasattr(value, "enumeration")


class MessageReader:
    """Checks meanings against their type, for `take_apart`."""

    def __init__(
        self, schema: Schema, kind: str, word_classes: Callable[[Value], Any], latitude: Latitude | None
    ) -> None:
        self.schema = schema
        self.kind = kind
        self.word_classes = word_classes
        self.latitude = latitude
        self.features: dict[str, dict[str, Feature]] = defaultdict(dict)
        self.assumable = lru_cache(FULL_MEMO)(self._assumable)

    def read(self, meaning: Any) -> Message:
        message = Message()
        take_apart(message, meaning, self.kind, self)
        return message

    def opened(self, data: Any, kind: str, depth: int, numbers: dict[Any, int]) -> tuple[dict[str, Any], Any]:
        """The features of a node, and its identity."""
        if type(data) is Structure and depth <= MAX_NESTING:
            return data.slots, id(data)
        if not isinstance(slots := data.slots if isinstance(data, Features) else data or {}, dict):
            raise ValueTypeError("impossible-value", data, f"expected {kind}, not `{data!s:.60}`", "")
        identity = str(slots.get(REFERENCE) or slots.get(ID) or "") or id(data)
        if identity not in numbers and (depth > MAX_NESTING or REFERENCE in slots):
            raise ValueTypeError("impossible-value", data, "the meaning contains itself, or is nested too deeply", "")
        return dict(slots), identity

    def describe(self, kind: str, feature: str) -> Feature:
        if feature in (NAME, ID):
            return self.features[kind].setdefault(feature, (0, "", False, False, False, {}))
        _, whole = feature_of(self.schema, kind, feature)
        part = whole[1:-1] if whole[0] == "{" else whole
        is_omitted = bool(self.latitude and feature in self.latitude.omitted)
        found: Feature = (
            feature_key(feature),
            part,
            whole[0] == "{",
            self.schema.kind(part) == "meaning",
            is_omitted,
            {},
        )
        return self.features[kind].setdefault(feature, found)

    def check(self, data: Any, feature: Feature) -> tuple[Value, int]:
        is_alternatives = isinstance(data, dict) and "*or*" in data
        value = coerce(self.schema, tuple(data["*or*"]) if is_alternatives else data, feature[1])
        checked = value, cell_of(value)
        if isinstance(data, (str, int)):
            if len(feature[-1]) > FULL_MEMO:
                feature[-1].clear()
            feature[-1][data, type(data)] = checked
        return checked

    def _assumable(self, kind: str, sense: str | None) -> list[tuple[Any, ...]]:
        assert self.latitude
        return [
            (name, feature[0], *self.check(value, feature), -1, fine, True)
            for name, value, fine in self.latitude.assumable(sense or "")
            if (feature := self.describe(kind, name))
        ]

    def order(self, members: Any, first: int) -> dict[int, int]:
        """Members are alike if they have the same features, and words of the same classes."""
        if len(members) <= FREELY_ORDERED:
            return {}
        groups = defaultdict(list)
        for number, member in enumerate(members, first):
            slots = getattr(member, "slots", member)
            if isinstance(slots, Mapping):
                shape = [(f, self.word_classes(v) if isinstance(v, str) else None) for f, v in slots.items()]
                groups[frozenset(shape)].append(number)
        chains = (group for group in groups.values() if len(group) > FREELY_ORDERED)
        return {later: earlier for chain in chains for earlier, later in pairwise(chain)}
