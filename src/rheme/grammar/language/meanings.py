"""What a rule says about meanings, as a small program that is run only when a reading is unpacked.

A meaning is a graph. A rule names some nodes, says which of them its categories' features point at, and
asserts features of them. Nothing here can make a rule fail, so none of it enters the forest.
"""

from typing import Any, NamedTuple

from rheme.features.typed import Structure, to_data
from rheme.features.values import NAME

from .code import CONSTANT, FEATURE, NODE
from .constraints import Path
from .rules import PlainRule
from .signature import Signature


class Assertion(NamedTuple):
    node: int
    feature: str
    many: bool
    sort: int
    value: Any  # a node; or a type and data; or the number of a part of the rule and a path in its features


def meaning_program(rule: PlainRule, signature: Signature) -> tuple[Any, ...]:
    """The number of nodes; for each daughter and then the mother, features with their nodes; the assertions."""
    parts = [part.name for part in (*rule.daughters, rule.mother)]
    nodes: dict[tuple[Any, ...], int] = {}  # by path
    same: list[int] = []
    assertions = []

    def find(node: int) -> int:
        while same[node] != node:
            node = same[node]
        return node

    def node_at(path: Path, length: int) -> int:
        key = (path.root, *(step[1:] for step in path.steps[:length]))
        if key not in nodes:
            same.append(nodes.setdefault(key, len(same)))
            if length > 1:
                assert_feature(path, length, NODE, nodes[key])
        return nodes[key]

    def assert_feature(path: Path, length: int, sort: int, value: Any) -> None:
        step, owner = path.steps[length - 1], node_at(path, length - 1)
        assert_type(owner, step.record)
        assertions.append(Assertion(owner, step.feature, bool(step.instance), sort, value))

    def assert_type(node: int, kind: str) -> None:
        if not signature.is_implied(kind):
            assertions.append(Assertion(node, NAME, False, CONSTANT, ("Text", str(kind))))

    for path, other, _ in rule.equations:
        if not path.in_meaning:
            continue
        if not isinstance(other, Path):
            if isinstance(other, Structure) and not other:
                assert_type(node_at(path, len(path.steps)), str(other.name))
            else:
                assert_feature(path, len(path.steps), CONSTANT, (path.kind, to_data(other)))
        elif other.in_meaning:
            first, second = node_at(path, len(path.steps)), node_at(other, len(other.steps))
            same[find(first)] = find(second)
        else:
            source = parts.index(other.root), tuple(step.feature for step in other.steps)
            assert_feature(path, len(path.steps), FEATURE, source)

    numbers = {root: number for number, root in enumerate(dict.fromkeys(map(find, range(len(same)))))}
    number = [numbers[find(node)] for node in range(len(same))]
    hooks = tuple(
        tuple((key[1][0], number[n]) for key, n in nodes.items() if key[0] == part and len(key) == 2) for part in parts
    )
    renumbered = [
        (number[a.node], a.feature, a.many, a.sort, number[a.value] if a.sort == NODE else a.value) for a in assertions
    ]
    return len(numbers), hooks, tuple(a for n, a in enumerate(renumbered) if a not in renumbered[:n])
