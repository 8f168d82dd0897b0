"""The parser's readings as terms."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rheme.api import Grammar, load
from rheme.engines.readings import Tree
from rheme.errors import LimitError, RhemeError
from rheme.features.typed import Alternatives, Implied
from rheme.features.values import NAME, SLASH, Features, Group, Variable
from rheme.native import Expression

from .extension import String, Term, Var
from .files import prolog_error


@lru_cache(16)
def grammar_named(name: str) -> Grammar:
    try:
        return load(name, warn=False)
    except RhemeError as error:
        raise prolog_error(Term("grammar_error", String(str(error)))) from error


def parse_to_terms(grammar: str, text: str) -> Iterator[tuple[Any, Any]]:
    """Best first."""
    parse = grammar_named(grammar).parse(text)
    if parse.error and parse.error.code == LimitError.code:
        raise prolog_error(Term("resource_error", "parsing"), parse.error.message)
    for reading in parse:
        yield tree_term(reading.tree), value_term(reading.features, {}, ())


def tree_term(tree: Tree | str) -> Any:
    if isinstance(tree, str):
        return tree
    return Term(tree.label, *map(tree_term, tree.children)) if tree.children else tree.label


def value_term(value: Any, made: dict[Any, Any], enclosing: tuple[int, ...]) -> Any:
    """A structure that contains itself is cut off there by a variable."""
    if isinstance(value, Variable):
        return made.setdefault(value, Var(value.name))
    if id(value) in enclosing or value is None:
        return Var()
    if isinstance(value, Features):
        pairs = [(NAME, value.name), (SLASH, value.slash)]
        pairs = [(name, part) for name, part in pairs if part is not None and not isinstance(part, Implied)]
        inside = (*enclosing, id(value))
        return [Term("=", name, value_term(part, made, inside)) for name, part in [*pairs, *value.items()]]
    if isinstance(value, list | Group):
        members = [value_term(part, made, (*enclosing, id(value))) for part in value]
        return Term("one_of", members) if isinstance(value, Alternatives) else members
    return String(str(value)) if isinstance(value, Expression) else value
