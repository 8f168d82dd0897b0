"""Dictionaries and example bases: lingware as feature structures."""

from collections.abc import Callable
from typing import Any

from rheme.features.schema import RECORDS, coerce, feature_of
from rheme.features.typed import Alternatives, Structure
from rheme.features.typed_codec import Encoder
from rheme.features.values import members_of
from rheme.limits import Limits
from rheme.native import Arena, shape_key
from rheme.native.bodies.kinds import ENTRIES, EXAMPLES, SHAPES

from ..image import cells
from .code import entry_key
from .constants import data_of
from .facts import Facts
from .nodes import Errors, Leaf, Node, Problem, Syntax
from .signature import Signature, kind_of
from .spreadsheets import cell_data, read_rows


def add_table(
    node: Node,
    signature: Signature,
    errors: Errors,
    facts: Facts,
    encoder: Encoder,
    open_file: Callable[[Leaf], Errors],
) -> None:
    keyword, name, _, declared, _, by, content = node.children
    kind = kind_of(signature, declared)
    if signature.kind(kind) not in RECORDS:
        raise Problem("impossible-type", declared, f"{kind} is not a type of structure")
    if by is not None:
        feature_of(signature, kind, by)
    elif keyword == "dictionary":
        raise Problem(
            "syntax", declared, "a dictionary needs a key", f"Write `{kind} by` and the feature to look entries up by."
        )

    arena = Arena(Limits())

    def add(data: Any, place: Syntax) -> None:
        entry = coerce(signature, data, kind)
        for alternative in entry if isinstance(entry, Alternatives) else [entry]:
            assert isinstance(alternative, Structure)
            key = alternative if by is None else alternative.get(by)
            if key is None:
                raise Problem("impossible-value", place, f"this entry has no `{by}`", "Add it.")
            term = cells(encoder.encode(alternative))
            if keyword == "examples":
                if _is_packed(key):
                    raise Problem(
                        "impossible-value",
                        place,
                        "what an example is matched by has no alternatives",
                        "Write two examples.",
                    )
                matched = cells(arena.solve([encoder.encode(key)]) or ())  # laid out as the runtime will freeze a query
                facts.add(EXAMPLES, entry_key(name), shape := shape_key(matched), matched + term)
                facts.add(SHAPES, 0, 0, cells([entry_key(name), shape]))
                continue
            for atom in key if isinstance(key, Alternatives) else [key]:
                if not isinstance(atom, str | int):
                    raise Problem(
                        "impossible-type", by, "a key cannot be a structure or a list", "Use `examples` for that."
                    )
                facts.add(ENTRIES, entry_key(name), encoder.atom(atom), term)

    if content.data == "rows":
        for row in content.children:
            with errors.caught(row):
                add(data_of(row.children[0]), row)
        return
    errors, kinds = open_file(content.children[0]), signature.features(kind)
    first = str(by or next(iter(kinds), ""))
    for row in read_rows(errors, (first,), kinds):
        with errors.caught(row[first]):
            add(
                {feature: cell_data(cell, kinds[feature], signature, errors.source) for feature, cell in row.items()},
                row[first],
            )


def _is_packed(value: Any) -> bool:
    return isinstance(value, Alternatives) or any(map(_is_packed, members_of(value)))
