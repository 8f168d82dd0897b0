"""A meaning, checked against its type and taken apart into literals."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from rheme.errors import LimitError, ValueTypeError
from rheme.features.codec import MAX_NESTING
from rheme.features.schema import Schema, coerce, element_of, feature_of
from rheme.features.typed import format_typed
from rheme.features.typed_codec import Encoder, feature_key
from rheme.features.values import NAME, Value
from rheme.native import hash_name

FREELY_ORDERED = 4  # of like members of a feature; any more are said in the order given
MOST_LITERALS = 2_000
ID, REFERENCE = "*id*", "*ref*"


def cell_of(value: Value) -> int:
    return Encoder().atom(value) if isinstance(value, str | int) else hash_name(format_typed(value))


def value_in(data: Any) -> Any:
    """Alternatives as JSON has them become a tuple."""
    return tuple(data["*or*"]) if isinstance(data, dict) and "*or*" in data else data


class Message:
    """`literals` is what the native generator reads. `said` has the same: each node, feature, and value or node."""

    def __init__(self, meaning: Any, kind: str, schema: Schema, word_classes: Callable[[Value], Any]) -> None:
        self.schema = schema
        self.word_classes = word_classes
        self.literals: list[int] = []
        self.said: list[tuple[int, str, Any, bool]] = []
        self.constants: dict[tuple[str, int], Value] = {}
        self.nodes = 0
        self._numbers: dict[Any, int] = {}
        self._node(meaning, kind, 0)

    def _node(self, data: Any, kind: str, depth: int) -> int:
        if not isinstance(slots := getattr(data, "slots", data or {}), Mapping):
            raise ValueTypeError("impossible-value", data, f"expected {kind}, not `{data}`", "")
        key = str(slots.get(REFERENCE) or slots.get(ID) or "") or id(data)
        if key in self._numbers:
            return self._numbers[key]
        if depth > MAX_NESTING or REFERENCE in slots:
            raise ValueTypeError("impossible-value", data, "the meaning contains itself, or is nested too deeply", "")
        own: list[tuple[str, Any, int, int]] = []  # feature, value, cell, and which of these must precede
        for feature, held in slots.items():
            if feature in (NAME, ID) or held is None:
                continue
            _, whole = feature_of(self.schema, kind, feature)
            many = whole[0] == "{"
            part = (many and element_of(whole)) or whole
            members = held if many and isinstance(held, list | tuple) else [held]
            if self.schema.kind(part) != "meaning":
                values = [coerce(self.schema, value_in(member), part) for member in members]
                own += [(feature, value, cell_of(value), -1) for value in values]
                continue
            before = self._order(members, len(own)) if len(members) > FREELY_ORDERED else {}
            for member in members:
                own.append((feature, None, self._node(member, part, depth + 1), before.get(len(own), -1)))
        node = self._numbers[key] = self.nodes
        self.nodes += 1
        first = len(self.said)
        for feature, value, cell, after in own:
            self.literals += node, feature_key(feature), cell, value is None, after if after < 0 else first + after
            self.said.append((node, feature, cell if value is None else value, value is None))
            if value is not None:
                self.constants[feature, cell] = value
        if len(self.said) > MOST_LITERALS:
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

    def outline(self) -> Any:
        """Equal for equal meanings."""
        parts: list[list[Any]] = [[] for _ in range(self.nodes)]
        for node, feature, value, is_link in self.said:
            parts[node].append(f"{feature}: {sorted(parts[value]) if is_link else format_typed(value)}")
        return sorted(parts[-1])

    def unexpressed(self, coverages: set[bytes]) -> list[str]:
        """What to blame, given the sets of literals that some constituent expresses."""
        sets = [int.from_bytes(coverage, "little") for coverage in coverages] or [0]
        below = [0] * self.nodes
        for index, (node, _, value, is_link) in enumerate(self.said):
            below[node] |= 1 << index | (below[value] if is_link else 0)
        # The smallest part that nothing covers, less what its best constituent does.
        wanted = next((part for part in below if all(part & ~found for found in sets)), 0)
        missing = min((wanted & ~found for found in sets), key=int.bit_count)
        blamed = [said for index, said in enumerate(self.said) if missing >> index & 1]
        wordless = [s for s in blamed if isinstance(s[2], str) and not self.word_classes(s[2]) and _is_word(s[2])]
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
