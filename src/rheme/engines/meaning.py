"""The meaning of a reading, from the programs of its rules. `rheme.grammar.language.meanings` describes them."""

from typing import TYPE_CHECKING, Any

from rheme.errors import LimitError, SemanticsError
from rheme.features.codec import MAX_NESTING
from rheme.features.typed import Alternatives, Structure, TypedList, format_typed, unshared, value_at
from rheme.features.values import NAME, Value
from rheme.grammar.language.code import CONSTANT, FEATURE, NODE
from rheme.native import MeaningGraph

from .derivation import Derivation
from .sentence import ANALYSIS

if TYPE_CHECKING:
    from .typed_runtime import TypedRuntime


def meaning_graph(derivation: Derivation, runtime: "TypedRuntime") -> MeaningGraph:
    return MeaningGraph(derivation.labels, derivation.children, runtime.meaning_programs, Meanings(derivation, runtime))


class Meanings:
    """What the native graph asks about values."""

    __slots__ = ("derivation", "rank", "runtime")

    structure, deepest, unshared = Structure, MAX_NESTING, staticmethod(unshared)

    def __init__(self, derivation: Derivation, runtime: "TypedRuntime") -> None:
        self.derivation, self.runtime, self.rank = derivation, runtime, runtime.schema.ranks.__getitem__

    def program(self, rule: int) -> tuple[Any, ...]:
        count, hooks, assertions = self.runtime.rules[rule][2]
        steps = [
            (
                number,
                feature,
                many,
                source if sort == NODE else None,
                self.runtime.schema.value(source[1], source[0]) if sort == CONSTANT else None,
                source if sort == FEATURE else None,
            )
            for number, feature, many, sort, source in assertions
        ]
        program = self.runtime.meaning_programs[rule] = count, tuple(hooks), steps
        return program

    def read(self, node: int, path: tuple[str, ...]) -> Value:
        derivation = self.derivation
        if derivation.labels[node] >= 0:
            return value_at(derivation.features_at(node), path)
        value = self.runtime.scanner.argument(derivation.arc(node)[ANALYSIS].word, path[0])
        return value_at(value, path[1:]) if len(path) > 1 else value

    def common(self, rule: int, feature: str, old: Any, new: Any) -> Value:
        """None stands for a meaning."""
        runtime = self.runtime
        if feature == NAME and (both := runtime.schema.meet(old, new)):
            return both
        first, second = (value if isinstance(value, Alternatives) else [value] for value in (old, new))
        if common := [value for value in first if value in second]:
            return common[0] if len(common) == 1 else type(old)(common)
        shown = " and ".join("a meaning" if value is None else format_typed(value) for value in (old, new))
        raise SemanticsError(
            f"the rule `{runtime.rule_name(rule)}` ({runtime.rule_file(rule)}:{runtime.lines[rule]}) "
            f"leaves a meaning with two values of `{feature}`: {shown}. "
            "Declare it with `many`, or rule the clash out with a feature of the category."
        )

    @staticmethod
    def listed(members: list[Value]) -> TypedList | None:
        return TypedList(sorted(members, key=format_typed) if len(members) > 1 else members) if members else None

    @staticmethod
    def too_deep() -> LimitError:
        return LimitError("depth", MAX_NESTING)
