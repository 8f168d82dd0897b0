"""The laws of `theory.txt`, and matching their triggers."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

from ..elaboration import with_sorts
from ..signature import BOOL, FUN, INT, NUMERIC, REAL, REL, SET
from ..templates import read_terms
from ..terms import BINDERS, Term, renamed_apart, subterms, written_name

SORTS = {
    **dict.fromkeys("abcdkmnpq", INT),
    **dict.fromkeys("xyz", REAL),
    **dict.fromkeys("uvwABC", SET),
    **{"f": FUN, "g": FUN, "R": REL},
}
Binding = dict[str, Term]


class Law:
    """A definition has its atom as its trigger, and what that means as its `body`."""

    def __init__(self, written: Term) -> None:
        self.kind = written.symbol
        self.name = written.parts[0].symbol if self.kind == "definition" else written.parts[0].text
        self._triggers = written.parts[:1] if self.kind == "definition" else written.parts[1].parts
        self._body = written.parts[-1]
        parts = [part for trigger in self._triggers for part in subterms(trigger)]
        self.symbols = frozenset(part.symbol for part in parts) - {"variable", "numeral"}
        has_numbers = any(SORTS[part.text[0]] in NUMERIC for part in parts if part.symbol == "variable")
        self.is_native = not has_numbers and self._triggers[0].symbol != "="
        """Whether z3 can be left to find its instances."""

    @cached_property
    def triggers(self) -> tuple[Term, ...]:
        return tuple(map(_typed, self._triggers))

    @cached_property
    def body(self) -> Term:
        return _typed(self._body)

    @cached_property
    def formula(self) -> Term:
        return Term("iff", (*self.triggers, self.body), "", BOOL) if self.kind == "definition" else self.body


def _typed(term: Term) -> Term:
    return with_sorts(term, {part.text: SORTS[part.text[0]] for part in subterms(term) if part.symbol == "variable"})


@cache
def laws() -> tuple[Law, ...]:
    return tuple(
        map(Law, read_terms(Path(__file__).with_name("theory.txt").read_text(encoding="utf-8"), keep_names=True))
    )


@cache
def _definitions(symbol: str) -> list[Law]:
    return [law for law in laws() if law.kind == "definition" and law.name == symbol]


def is_element(term: Term) -> bool:
    """By its look. Elements are not compared by what is in them."""
    return term.symbol in ("app", "num", "pair") or (term.symbol == "variable" and written_name(term)[:1].islower())


def unfolded(atom: Term) -> Term | None:
    """What its definition says, if it has one."""
    if atom.symbol == "=" and atom.parts[0].sort == SET and all(map(is_element, atom.parts)):
        return None
    for law in _definitions(atom.symbol):
        if (binding := matched(law.triggers[0], atom, {})) is not None:
            return renamed_apart(law.body, binding)
    return None


def matched(
    pattern: Term, term: Term, binding: Binding, open_names: Mapping[str, Term] | None = None
) -> Binding | None:
    """The binding, extended. Only the `open_names`, or else all variables, may be given values."""
    if pattern.symbol == "variable" and (open_names is None or pattern.text in open_names):
        if pattern.text in binding:
            return binding if binding[pattern.text] == term else None
        fits = pattern.sort == term.sort or (pattern.sort, term.sort) == (REAL, INT)
        return binding | {pattern.text: term} if fits else None
    if pattern.symbol != term.symbol or len(pattern.parts) != len(term.parts):
        return None
    if not pattern.parts:
        return binding if pattern.text == term.text else None
    if pattern.symbol in BINDERS:
        own = {old.text: new for old, new in zip(pattern.parts[2:], term.parts[2:], strict=True)}
        pattern = pattern.with_parts([renamed_apart(part, own) for part in pattern.parts[:2]])
    extended: Binding | None = binding
    for part, other in zip(pattern.parts, term.parts, strict=False):
        if extended is None or (extended := matched(part, other, extended, open_names)) is None:
            return None
    return extended


def joint_matches(patterns: tuple[Term, ...], terms: Mapping[str, list[Term]], binding: Binding) -> Iterator[Binding]:
    """`terms` are by their symbols."""
    if not patterns:
        yield binding
        return
    for term in terms.get(patterns[0].symbol, ()):
        if (extended := matched(patterns[0], term, binding)) is not None:
            yield from joint_matches(patterns[1:], terms, extended)
