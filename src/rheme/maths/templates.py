"""Formulas written as S-expressions, whose free names are filled in: the meanings of words, and the theory."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from .terms import BINDERS, Term, free_variables, fresh, numeral, renamed_apart, variable


class Template(NamedTuple):
    term: Term
    roles: frozenset[str]

    @classmethod
    def of(cls, term: Term) -> "Template":
        return cls(term, frozenset(free_variables(term)))

    def filled(self, values: Mapping[str, Term]) -> Term:
        return renamed_apart(self.term, values)


def read_terms(text: str, *, keep_names: bool = False) -> Iterator[Term]:
    """A quantifier is `(forall x y RESTRICTION BODY)`. Lines that begin with `#` are comments."""
    open_terms: list[list[Term]] = [[]]
    for token in re.findall(r"(?m)^\s*#.*|([()]|[^\s();]+)", text):
        if token == "(":
            open_terms.append([])
        elif token == ")":
            head, *parts = open_terms.pop()
            if head.text in BINDERS:
                own = {part.text: fresh(part if keep_names else None) for part in parts[:-2]}
                parts = [*(renamed_apart(part, own) for part in parts[-2:]), *own.values()]
            open_terms[-1].append(Term(head.text, tuple(parts)))
        elif token:
            open_terms[-1].append(numeral(token) if token.isdigit() else variable(token))
    return iter(open_terms[0])


@cache
def read_templates(text: str) -> tuple[Template, ...]:
    return tuple(map(Template.of, read_terms(text)))


def fill(text: str, **values: Term) -> Term:
    return read_templates(text)[0].filled(values)
