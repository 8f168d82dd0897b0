"""The meaning of a reading, from the programs of its rules. `rheme.grammar.language.meanings` describes them."""

from typing import TYPE_CHECKING, Any

from rheme.errors import LimitError, SemanticsError
from rheme.features.codec import MAX_NESTING
from rheme.features.typed import Alternatives, Structure, TypedList, format_typed, unshared, value_at
from rheme.features.values import NAME, Value
from rheme.grammar.language.code import CONSTANT, NODE

from .derivation import Derivation
from .sentence import ANALYSIS

if TYPE_CHECKING:
    from .typed_runtime import TypedRuntime


class _Node:
    __slots__ = ("merged", "slots", "value")

    def __init__(self) -> None:
        self.merged: _Node | None = None
        self.slots: dict[str, Any] = {}  # a value, a node, or a list of them for a feature with many
        self.value: Structure | None = None

    def root(self) -> "_Node":
        while self.merged:
            self = self.merged
        return self


class Meanings:
    """The graph of one derivation. A node about which nothing was said is left out."""

    def __init__(self, derivation: Derivation, runtime: "TypedRuntime") -> None:
        self.runtime = runtime
        labels, rules = derivation.labels, runtime.rules
        self.hooks: list[dict[str, _Node]] = [{} for _ in labels]
        for index, self.rule in enumerate(labels):
            if self.rule < 0:
                continue
            count, hooks, assertions = rules[self.rule][2]
            parts = [*derivation.children[index], index]
            nodes: list[Any] = [None] * count
            own = self.hooks[index]
            for feature, number in hooks[-1]:
                if feature not in own:
                    nodes[number] = own[feature] = nodes[number] or _Node()
                elif nodes[number]:
                    self._merge(nodes[number], own[feature])
                else:
                    nodes[number] = own[feature]
            nodes = [node or _Node() for node in nodes]
            for child, pairs in zip(parts[:-1], hooks, strict=False):
                self.hooks[child] = {feature: nodes[number] for feature, number in pairs}
            for number, feature, many, sort, source in assertions:
                if sort == NODE:
                    value = nodes[source]
                elif sort == CONSTANT:
                    value = runtime.schema.value(source[1], source[0])
                elif labels[parts[source[0]]] < 0:
                    value = runtime.scanner.argument(derivation.arc(parts[source[0]])[ANALYSIS].word, source[1][0])
                    value = value_at(value, source[1][1:])
                else:
                    value = value_at(derivation.features()[parts[source[0]]], source[1])
                if value is not None:
                    self._assert(nodes[number].root(), feature, [value] if many else value)

    def _assert(self, node: _Node, feature: str, value: Any) -> None:
        old = node.slots.setdefault(feature, value)
        if old is value:
            return
        if type(old) is list:
            old += value
        elif isinstance(old, _Node) and isinstance(value, _Node):
            self._merge(old, value)
        else:
            node.slots[feature] = self._common(feature, old, value)

    def _merge(self, kept: _Node, other: _Node) -> None:
        if (kept := kept.root()) is not (other := other.root()):
            other.merged = kept
            for feature, value in other.slots.items():
                self._assert(kept.root(), feature, value)

    def _common(self, feature: str, old: Any, new: Any) -> Value:
        if feature == NAME and (both := self.runtime.schema.meet(old, new)):
            return both
        first, second = (value if isinstance(value, Alternatives) else [value] for value in (old, new))
        if common := [value for value in first if value in second]:
            return common[0] if len(common) == 1 else type(old)(common)
        shown = " and ".join("a meaning" if isinstance(value, _Node) else format_typed(value) for value in (old, new))
        runtime = self.runtime
        raise SemanticsError(
            f"the rule `{runtime.rule_name(self.rule)}` ({runtime.rule_file(self.rule)}:{runtime.lines[self.rule]}) "
            f"leaves a meaning with two values of `{feature}`: {shown}. "
            "Declare it with `many`, or rule the clash out with a feature of the category."
        )

    def of(self, index: int) -> dict[str, Value]:
        """The meanings that a node of the tree has, by feature."""
        values = {feature: self._value(node, 0) for feature, node in self.hooks[index].items()}
        return {feature: value for feature, value in values.items() if value is not None}

    def _value(self, part: Any, depth: int) -> Value:
        if not isinstance(part, _Node):
            # A value is the same object in every category that has it, which must not look like sharing.
            value: Value = part if isinstance(part, str | int) else unshared(part)
            return value
        node = part.root()
        if node.value is not None:
            return node.value if node.slots else None
        if depth > MAX_NESTING:
            raise LimitError("depth", MAX_NESTING)
        node.value = Structure()
        for feature in sorted(node.slots, key=self.runtime.schema.ranks.__getitem__):
            held = node.slots[feature]
            if type(held) is not list:
                if (value := self._value(held, depth + 1)) is not None:
                    node.value.slots[feature] = value
                continue
            members = TypedList()
            for member in held:
                if (value := self._value(member, depth + 1)) is not None:
                    members.append(value)
            if members:
                node.value.slots[feature] = (
                    members if len(members) == 1 else TypedList(sorted(members, key=format_typed))
                )
        if not node.value.slots:
            node.slots = {}
        return node.value if node.slots else None
