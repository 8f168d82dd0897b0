"""A meaning, checked against its type and taken apart into literals."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from rheme.errors import LimitError, ValueTypeError
from rheme.features.codec import MAX_NESTING
from rheme.features.schema import Schema, coerce, feature_of
from rheme.features.typed import format_typed
from rheme.features.typed_codec import Encoder, feature_key
from rheme.features.values import NAME, Features, Value
from rheme.grammar.image import SENSE
from rheme.native import hash_name
from rheme.native.generation.sorts import NO_FINE

from .latitude import OMISSION, Latitude

FREELY_ORDERED = 4  # of like members of a feature; any more are said in the order given
FULL_MEMO = 20_000
MOST_LITERALS = 2_000
ID, REFERENCE = "*id*", "*ref*"


def cell_of(value: Value) -> int:
    return Encoder().atom(value) if isinstance(value, (str, int)) else hash_name(format_typed(value))


class Message:
    """`literals` is what the native generator reads. `said` has the same: each node, feature, and value or node."""

    def __init__(self) -> None:
        self.literals: list[int] = []
        self.said: list[tuple[int, str, Any, bool]] = []
        self.constants: dict[tuple[str, int], Value] = {}
        self.nodes = 0
        self.numbers: dict[int | str, int] = {}  # of the nodes, by their identity or their tag

    def outline(self) -> Any:
        """Equal for equal meanings."""
        parts: list[list[Any]] = [[] for _ in range(self.nodes)]
        for node, feature, value, is_link in self.said:
            parts[node].append(f"{feature}: {sorted(parts[value]) if is_link else format_typed(value)}")
        return sorted(parts[-1])

    def unexpressed(self, coverages: set[bytes], word_classes: Callable[[Value], Any]) -> list[str]:
        """What to blame, given the sets of literals that some constituent expresses."""
        sets = [int.from_bytes(coverage, "little") for coverage in coverages] or [0]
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
    def __init__(
        self, schema: Schema, kind: str, word_classes: Callable[[Value], Any], latitude: Latitude | None
    ) -> None:
        self.latitude = latitude
        self.schema = schema
        self.kind = kind
        self.word_classes = word_classes
        self._feature = cache(self._describe)
        self._constant: Callable[[Any, str], tuple[Value, int]] = lru_cache(FULL_MEMO, typed=True)(self._checked)

    def _describe(self, kind: str, feature: str) -> tuple[int, str, bool, bool]:
        """Its key, the type of one value, whether it has many, and whether they are meanings."""
        _, whole = feature_of(self.schema, kind, feature)
        part = whole[1:-1] if whole[0] == "{" else whole
        return feature_key(feature), part, whole[0] == "{", self.schema.kind(part) == "meaning"

    def _checked(self, data: Any, kind: str) -> tuple[Value, int]:
        is_alternatives = isinstance(data, dict) and "*or*" in data
        value = coerce(self.schema, tuple(data["*or*"]) if is_alternatives else data, kind)
        return value, cell_of(value)

    def read(self, meaning: Any) -> Message:
        message = Message()
        self._node(message, meaning, self.kind, 0)
        return message

    def _node(self, message: Message, data: Any, kind: str, depth: int) -> int:
        if not isinstance(slots := data.slots if isinstance(data, Features) else data or {}, dict):
            raise ValueTypeError("impossible-value", data, f"expected {kind}, not `{data!s:.60}`", "")
        identity = str(slots.get(REFERENCE) or slots.get(ID) or "") or id(data)
        if identity in message.numbers:
            return message.numbers[identity]
        if depth > MAX_NESTING or REFERENCE in slots:
            raise ValueTypeError("impossible-value", data, "the meaning contains itself, or is nested too deeply", "")
        own: list[tuple[str, int, Value, int, int]] = []  # the last says which of these must be expressed first
        for feature, held in slots.items():
            if held is None or feature in (NAME, ID):
                continue
            key, part, many, is_link = self._feature(kind, feature)
            members = held if many and isinstance(held, (list, tuple)) else (held,)
            before = self._order(members, len(own)) if is_link and len(members) > FREELY_ORDERED else {}
            for member in members:
                if is_link:
                    own.append(
                        (feature, key, None, self._node(message, member, part, depth + 1), before.get(len(own), -1))
                    )
                else:
                    value, cell = (self._constant if isinstance(member, (str, int)) else self._checked)(member, part)
                    own.append((feature, key, value, cell, -1))
                    message.constants[feature, cell] = value
        node = message.numbers[identity] = message.nodes
        message.nodes += 1
        first = len(message.said)
        omitted = self.latitude.omitted if self.latitude else ()
        for feature, key, value, cell, after in own:
            fine = OMISSION if feature in omitted else NO_FINE
            message.literals += node, key, cell, value is None, after if after < 0 else first + after, fine, False
            message.said.append((node, feature, cell if value is None else value, value is None))
        for feature, assumed, fine in self.latitude.assumable(str(slots.get(SENSE, ""))) if self.latitude else ():
            if slots.get(feature) is None:
                key, part, _, _ = self._feature(kind, feature)
                value, cell = self._constant(assumed, part)
                message.literals += node, key, cell, False, -1, fine, True
                message.said.append((node, feature, value, False))
        if len(message.said) > MOST_LITERALS:
            raise LimitError("meaning", MOST_LITERALS)
        return node

    def _order(self, members: Any, first: int) -> dict[int, int]:
        """Members are alike if they have the same features, and words of the same classes."""
        groups = defaultdict(list)
        for number, member in enumerate(members, first):
            slots = getattr(member, "slots", member)
            if isinstance(slots, Mapping):
                shape = [(f, self.word_classes(v) if isinstance(v, str) else None) for f, v in slots.items()]
                groups[frozenset(shape)].append(number)
        chains = (group for group in groups.values() if len(group) > FREELY_ORDERED)
        return {later: earlier for chain in chains for earlier, later in pairwise(chain)}
