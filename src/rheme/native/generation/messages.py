"""Taking a meaning apart into literals."""

from typing import Any

from rheme.errors import LimitError

from ..prims import Cell, Flag, private
from .sorts import MOST_LITERALS, NO_FINE, OMISSION


def take_apart(message: Any, meaning: Any, kind: str, reader: Any) -> None:
    """Fill a `Message`. The `MessageReader` checks what has not been seen before, and remembers it."""
    add_meaning_node(message.literals, message.said, message.constants, message.numbers, meaning, kind, reader, 0)


@private
def add_meaning_node(
    literals: list[int],
    said: list[Any],
    constants: dict[Any, Any],
    numbers: dict[Any, int],
    data: Any,
    kind: str,
    reader: Any,
    depth: Cell,
) -> Any:
    slots: dict[str, Any]
    slots, identity = reader.opened(data, kind, depth, numbers)
    if identity in numbers:
        return numbers[identity]
    features: dict[str, Any] = reader.features[kind]
    own: list[tuple[Any, ...]] = []  # feature, key, value, cell, the one to be expressed first, fine, whether assumed
    for feature, held in slots.items():
        described: tuple[Any, ...] = features.get(feature) or reader.describe(kind, feature)
        if held is None or not described[0]:
            continue
        is_link: Flag = described[3]
        members = held if described[2] and isinstance(held, (list, tuple)) else (held,)
        before = reader.order(members, len(own)) if is_link and len(members) > 1 else None
        for member in members:
            if is_link:
                cell = add_meaning_node(literals, said, constants, numbers, member, described[1], reader, depth + 1)
                own.append((feature, described[0], None, cell, before.get(len(own), -1) if before else -1, NO_FINE, 0))
                continue
            known: dict[Any, Any] = described[5]
            checked = known.get((member, type(member))) if isinstance(member, (str, int)) else None
            value, cell = checked or reader.check(member, described)
            own.append((feature, described[0], value, cell, -1, OMISSION if described[4] else NO_FINE, 0))
            constants[feature, cell] = value
    for assumed in reader.assumable(kind, slots.get("sense")) if reader.latitude else ():
        if slots.get(assumed[0]) is None:
            own.append(assumed)
    node = numbers[identity] = len(numbers)
    first: Cell = len(said)
    for feature, key, value, cell, after, fine, is_assumed in own:
        literals += node, key, cell, value is None, after if after < 0 else first + after, fine, is_assumed
        said.append((node, feature, cell if value is None else value, value is None))
    if len(said) > MOST_LITERALS:
        raise LimitError("meaning", MOST_LITERALS)
    return node
