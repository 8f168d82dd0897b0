"""The graph of a derivation's meaning, built from the top down by the meaning programs of its rules."""

from typing import Any

from ..prims import Cell, Readable, extension, private


@extension
class Part:
    """A node of the graph. Its slots hold values, parts, and lists of them for features with many."""

    merged: "Part | None"
    slots: dict[str, Any] | None
    value: Any


@private
def root_part(part: Part) -> Part:
    while part.merged is not None:
        part = part.merged
    return part


@extension
class MeaningGraph:
    """`host` supplies what the values are made of: see `rheme.engines.meaning.Meanings`.

    A program is its number of parts; for each daughter and the mother, features with their parts; and assertions, each
    a part, a feature, whether that has many values, and either a part, a constant, or a daughter and a path in it.
    """

    host: Any
    hooks: list[Any]  # by node of the tree, its features with their parts
    rule: Cell
    structures: Readable[list[Any]]  # all that have been made, each after those in it

    def __init__(self, labels: list[int], children: list[list[int]], programs: list[Any], host: Any) -> None:
        self.host = host
        self.hooks = [None] * len(labels)
        self.structures = []
        index: Cell
        number: Cell
        for index in range(len(labels)):
            self.rule = labels[index]
            if self.rule < 0:
                continue
            program: tuple[Any, ...] = programs[self.rule] or host.program(self.rule)
            hooks: tuple[Any, ...] = program[1]
            daughters: list[int] = children[index]
            parts: list[Any] = [None] * program[0]
            own: dict[str, Any] | None = self.hooks[index]
            for feature, number in hooks[len(hooks) - 1]:
                if own is None:
                    own = self.hooks[index] = {}
                above = own.get(feature)
                if above is None:
                    own[feature] = self.part_at(parts, number)
                elif parts[number] is None:
                    parts[number] = above
                else:
                    self.merge(parts[number], above)
            for position in range(min(len(daughters), len(hooks))):
                if hooks[position]:
                    self.hooks[daughters[position]] = {name: self.part_at(parts, at) for name, at in hooks[position]}
            for number, feature, many, part, constant, source in program[2]:
                if part is not None:
                    constant = self.part_at(parts, part)
                elif source is not None:
                    constant = host.read(daughters[source[0]] if source[0] < len(daughters) else index, source[1])
                if constant is not None:
                    self.state(root_part(self.part_at(parts, number)), feature, [constant] if many else constant)

    @private
    def part_at(self, parts: list[Any], number: Cell) -> Part:
        if parts[number] is None:
            parts[number] = Part.__new__(Part)
        part: Part = parts[number]
        return part

    @private
    def state(self, part: Part, feature: str, value: Any) -> Any:
        if part.slots is None:
            part.slots = {}
        old = part.slots.setdefault(feature, value)
        if old is value:
            return
        if type(old) is list:
            old += value
        elif isinstance(old, Part) and isinstance(value, Part):
            self.merge(old, value)
        else:
            shown = [None if isinstance(one, Part) else one for one in (old, value)]
            part.slots[feature] = self.host.common(self.rule, feature, shown[0], shown[1])

    @private
    def merge(self, kept: Part, other: Part) -> Any:
        kept, other = root_part(kept), root_part(other)
        if kept is not other:
            other.merged = kept
            for feature, value in (other.slots or {}).items():
                self.state(root_part(kept), feature, value)

    def of(self, index: Cell) -> dict[str, Any]:
        """The meanings that a node of the tree has, by feature. A part about which nothing was said is left out."""
        found = {}
        for feature, part in (self.hooks[index] or {}).items():
            value = self.value_of(part, 0)
            if value is not None:
                found[feature] = value
        return found

    @private
    def value_of(self, held: Any, depth: Cell) -> Any:
        host = self.host
        if not isinstance(held, Part):
            # A value is the same object in every category that has it, which must not look like sharing.
            return held if isinstance(held, (str, int)) else host.unshared(held)
        part: Part = root_part(held)
        if not part.slots:
            return None
        if part.value is not None:
            return part.value
        if depth > host.deepest:
            raise host.too_deep()
        slots: dict[str, Any] = {}
        part.value = host.structure(slots)
        for feature in sorted(part.slots, key=host.rank) if len(part.slots) > 1 else part.slots:
            held = part.slots[feature]
            if type(held) is list:
                members = [self.value_of(member, depth + 1) for member in held]
                value = host.listed([member for member in members if member is not None])
            else:
                value = self.value_of(held, depth + 1)
            if value is not None:
                slots[feature] = value
        if not slots:
            part.slots = None
            return None
        self.structures.append(part.value)
        return part.value
