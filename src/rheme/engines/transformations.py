"""The transfer and rewrite rules of a loaded grammar."""

import marshal
from typing import NamedTuple

from rheme.errors import GrammarError
from rheme.grammar.language.code import entry_key, transformation_name
from rheme.native.bodies.kinds import HEADINGS

from .typed_runtime import TypedRuntime


class Transformation(NamedTuple):
    name: str
    takes: str


def rules_of(runtime: TypedRuntime, sort: str) -> list[Transformation]:
    """The `transfer` or `rewrite` rules, in the order in which they are tried."""
    if not (names := runtime.typed.transformations[sort]):
        raise GrammarError(f"{runtime.name} has no {sort} rules. Write one as `{sort} name(part: Type):`.")
    headings = (runtime.lingware.find(HEADINGS, entry_key(transformation_name(name)))[0] for name in names)
    return list(map(Transformation, names, map(marshal.loads, headings)))
