"""A value written outside a module: in a corpus, or on the command line."""

from rheme.errors import Diagnostic, GrammarError
from rheme.features.schema import Schema, coerce
from rheme.features.values import Value

from ..source import Source
from .nodes import Errors


def read_value(source: Source, start: int, end: int, schema: Schema, kind: str) -> Value:
    from .constants import data_of
    from .reader import read_expression

    found: list[Diagnostic] = []
    if (syntax := read_expression(source, start, end, found)) is not None:
        with Errors(source, found).caught(syntax):
            return coerce(schema, data_of(syntax), kind)
    raise GrammarError("\n".join(map(str, found)), tuple(found))
