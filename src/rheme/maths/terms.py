"""Terms and formulas. A quantifier's parts are its restriction, its body, and then its variables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from itertools import count
from typing import NamedTuple

from rheme.errors import RhemeError

ANONYMOUS = "#"  # begins the name of a variable that the text does not name, and ends the name that it gives one


class MeaningError(RhemeError):
    """A reading makes no sense. `span` has the columns of the words to blame, if it is not the whole sentence."""

    def __init__(self, message: str, span: tuple[int, int] | None = None, code: str = "not-understood") -> None:
        super().__init__(message)
        self.span, self.code = span, code


class Term(NamedTuple):
    symbol: str
    parts: tuple["Term", ...] = ()
    text: str = ""  # a variable's name, a numeral's digits, or how many a quantifier counts
    sort: str = ""  # once it is known

    def __str__(self) -> str:
        head = self.text if self.symbol in ("variable", "numeral") else f"{self.symbol} {self.text}".strip()
        parts = (*self.parts[2:], *self.parts[:2]) if self.symbol in BINDERS else self.parts
        return f"({' '.join([head, *map(str, parts)])})" if parts else head

    def with_parts(self, parts: Iterable["Term"]) -> "Term":
        return Term(self.symbol, tuple(parts), self.text, self.sort)


COUNTING = frozenset({"exactly", "at_least", "at_most"})
# The force of `generic` and `any` depends on where they stand; that of `given` and `loose` on what is known there.
BINDERS = COUNTING | {"forall", "exists", "generic", "any", "given", "loose", "lambda", "builder"}
TRUE, FALSE = Term("true", sort="Bool"), Term("false", sort="Bool")

SERIALS: ContextVar[Iterator[int]] = ContextVar("serials", default=count(1))  # noqa: B039


def make(symbol: str, *parts: Term) -> Term:
    return Term(symbol, parts)


def variable(name: str, sort: str = "") -> Term:
    return Term("variable", (), name, sort)


def numeral(value: object, sort: str = "") -> Term:
    return Term("numeral", (), str(value), sort)


def fresh(like: Term | None = None) -> Term:
    """A variable that occurs nowhere yet."""
    name, sort = (written_name(like), like.sort) if like else ("", "")
    return variable(f"{name}{ANONYMOUS}{next(SERIALS.get())}", sort)


def written_name(term: Term) -> str:
    return term.text.partition(ANONYMOUS)[0]


def joined(symbol: str, formulas: Iterable[Term]) -> Term:
    """A flat `and` or `or`."""
    neutral, deciding = (TRUE, FALSE) if symbol == "and" else (FALSE, TRUE)
    parts: list[Term] = []
    for formula in formulas:
        if formula.symbol == symbol:
            parts += formula.parts
        elif formula.symbol != neutral.symbol:
            parts.append(formula)
    if deciding in parts:
        return deciding
    return Term(symbol, tuple(parts), "", parts[0].sort) if len(parts) > 1 else parts[0] if parts else neutral


def both(*formulas: Term) -> Term:
    return joined("and", formulas)


def negated(formula: Term) -> Term:
    return Term("not", (formula,), "", formula.sort)


def conjuncts(formula: Term) -> tuple[Term, ...]:
    if formula.symbol != "and":
        return () if formula.symbol == "true" else (formula,)
    return tuple(conjunct for part in formula.parts for conjunct in conjuncts(part))


def quantified(symbol: str, variables: Iterable[Term], restriction: Term, body: Term, text: str = "") -> Term:
    return Term(symbol, (restriction, body, *variables), text, body.sort)


def subterms(term: Term) -> Iterator[Term]:
    """In preorder."""
    pending = [term]
    while pending:
        yield (term := pending.pop())
        pending += term.parts[::-1]


def free_variables(term: Term) -> dict[str, Term]:
    """By name, in order of appearance."""
    found: dict[str, Term] = {}
    _gather(term, found, frozenset())
    return found


def _gather(term: Term, found: dict[str, Term], bound: frozenset[str]) -> None:
    parts = term.parts
    if term.symbol in BINDERS:
        parts, bound = parts[:2], bound.union([part.text for part in parts[2:]])
    elif term.symbol == "variable" and term.text not in bound:
        found.setdefault(term.text, term)
    for part in parts:
        _gather(part, found, bound)


def rewritten(term: Term, change: Callable[[Term], Term | None]) -> Term:
    """From the top down, and not within what `change` has replaced."""
    if (changed := change(term)) is not None:
        return changed
    return term.with_parts([rewritten(part, change) for part in term.parts]) if term.parts else term


def substituted(term: Term, values: Mapping[str, Term]) -> Term:
    """For free variables, by name. A bound variable that would capture one is renamed."""
    if not term.parts:
        return values.get(term.text, term) if term.symbol == "variable" else term
    if term.symbol in BINDERS:
        own = {part.text: part for part in term.parts[2:]}
        values = {name: value for name, value in values.items() if name not in own}
        if not values:
            return term
        arriving = {name for value in values.values() for name in free_variables(value)}
        values = values | {name: fresh(own[name]) for name in own if name in arriving}
    return Term(term.symbol, tuple([substituted(part, values) for part in term.parts]), term.text, term.sort)


def renamed_apart(term: Term, names: Mapping[str, Term] | None = None, *, keep_names: bool = True) -> Term:
    """With a fresh variable for each bound one."""
    names = names or {}
    if not term.parts:
        return names.get(term.text, term) if term.symbol == "variable" else term
    if term.symbol in BINDERS:
        names = {**names, **{part.text: fresh(part if keep_names else None) for part in term.parts[2:]}}
    return Term(
        term.symbol,
        tuple([renamed_apart(part, names, keep_names=keep_names) for part in term.parts]),
        term.text,
        term.sort,
    )
