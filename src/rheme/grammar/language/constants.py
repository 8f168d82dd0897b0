"""Values that are written out in full."""

from typing import Any

from rheme.features.schema import CONCEPT, TEXT, Not, coerce
from rheme.features.typed import Concept
from rheme.features.values import NAME, Features, Value, members_of
from rheme.spelling import Speller, did_you_mean

from .nodes import Leaf, Node, Problem, Syntax, is_name, leaves, string_of
from .signature import Signature


def data_of(syntax: Syntax) -> Any:
    """As the data that `coerce` reads. Names and strings keep their places, for its errors."""
    match syntax:
        case Leaf(kind="NAME"):
            return syntax
        case Leaf(kind="STRING"):
            return Leaf.of(string_of(syntax), "STRING", syntax.offset + 1)
        case Leaf(kind="NUMBER") if syntax.isdigit() and len(syntax) < 100:
            return int(syntax)
        case Node("negative", [_, Leaf(kind="NUMBER") as number]):
            return -data_of(number)
        case Node("not", [operand]):
            return Not(data_of(operand))
        case Node("alternatives", members):
            return tuple(map(data_of, members))
        case Node("list", [_, *members]):
            return list(map(data_of, members))
        case Node("structure", [_, *slots]):
            return {feature: data_of(value) for feature, value in slots_of(slots).items()}
        case Node("typed", [Leaf(kind="NAME") as kind, _, *slots]):
            return {NAME: kind, **{feature: data_of(value) for feature, value in slots_of(slots).items()}}
    remedy = "It may be a name, a string, an integer, a list or a structure, with `|` and `not`, but no path."
    raise Problem("not-a-constant", syntax, "a value must be written out here", remedy)


def slots_of(slots: list[Node]) -> dict[Leaf, Syntax]:
    found = {}
    for feature, value in (slot.children for slot in slots):
        if feature in found:
            raise Problem("declared-twice", feature, f"`{feature}` is given twice", "Remove one.")
        found[feature] = value
    return found


def constant(signature: Signature, syntax: Syntax, kind: str) -> Value:
    """In a rule, where a bare name must have been declared: it is never text, nor a new concept."""
    value = coerce(signature, data_of(syntax), kind)
    bare: dict[str, Leaf] = {leaf: leaf for leaf in leaves(syntax) if is_name(leaf)}
    pending = [value]
    for part in pending:
        pending += part.values() if isinstance(part, Features) else members_of(part)
        if isinstance(part, Concept) and part in bare and not signature.is_concept(str(part)):
            remedy = did_you_mean(Speller(signature.names("concept")).near(part)) or "Declare it under `concepts`."
            raise Problem("unknown-name", bare[part], f"no {CONCEPT} or daughter is called `{part}`", remedy)
        if type(part) is str and part in bare and not any(leaf == f'"{part}"' for leaf in leaves(syntax)):
            raise Problem("unknown-name", bare[part], f"nothing is called `{part}`", f"{TEXT} goes in double quotes.")
    return value
