"""What phrases mean: groups of things, predicates, descriptions and moves."""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from ..templates import Template
from ..terms import TRUE, MeaningError, Term, both, joined, negated, rewritten, subterms

# Holes that are filled when a predicate is said of each member of a group.
THE_OTHER, EACH_OTHER = Term("the other"), Term("each other")
HOLES = frozenset({THE_OTHER.symbol, EACH_OTHER.symbol, "respectively"})


class Entry(NamedTuple):
    """A word."""

    lemma: str
    paradigm: str
    form: str
    arguments: Mapping[str, Any]
    templates: tuple[Template, ...]
    span: tuple[int, int]

    def __str__(self) -> str:
        return self.lemma

    @property
    def means(self) -> str:
        return str(self.arguments.get("means") or self.arguments.get("sense") or self.lemma)

    def __call__(self, it: Term, of: Term = TRUE) -> Term:
        return self.templates[0].filled({"it": it, "of": of})

    def template(self, roles: frozenset[str]) -> Template | None:
        return next((one for one in self.templates if one.roles - {"it"} == roles), None)

    def lacking(self, roles: frozenset[str]) -> MeaningError:
        wanted = [one.roles - roles - {"it", "owner"} for one in self.templates if roles < one.roles]
        if not wanted or not wanted[0]:
            given = " and ".join(f"`{role}`" for role in sorted(roles))
            return MeaningError(f"`{self.lemma}` has no meaning with {given}", self.span)
        role = min(wanted[0], key=lambda role: (role != "of", role)).replace("inside", "in").replace("object", "")
        return MeaningError(f"{self.lemma} {role} what?".replace("  ", " "), self.span, "incomplete")


class Group(NamedTuple):
    """Terms, or after "is" also descriptions, joined by `and`, `each`, `or`, `nor`, `not all` or a count."""

    members: tuple[Any, ...]
    joint: str = "and"
    plural: bool = False  # even if one variable stands for all
    number: int = 0  # that it counts

    def __str__(self) -> str:
        return f" {self.joint} ".join(map(str, self.members))

    @property
    def terms(self) -> tuple[Term, ...]:
        """Of a group whose members act together, as in "the sum of a and b"."""
        if self.joint != "and" and len(self.members) > 1:
            raise MeaningError(f"things that are joined by `{self.joint}` cannot be taken together")
        terms: list[Term] = []
        for member in self.members:
            if not isinstance(member, Group | Term):
                raise MeaningError("a description stands where a thing is needed")
            terms += member.terms if isinstance(member, Group) else [member]
        return tuple(terms)

    def mapped(self, change: Callable[[Any], Any]) -> "Group":
        members = (one.mapped(change) if isinstance(one, Group) else change(one) for one in self.members)
        return self._replace(members=tuple(members))

    def distributed(self, claim: Callable[[Any], Term]) -> Term:
        return self.joining([one.distributed(claim) if isinstance(one, Group) else claim(one) for one in self.members])

    def joining(self, formulas: list[Term]) -> Term:
        if self.joint in ("and", "each", "not all"):
            return negated(both(*formulas)) if self.joint == "not all" else both(*formulas)
        if self.joint in ("or", "nor"):
            return joined("or", formulas) if self.joint == "or" else both(*map(negated, formulas))
        enough, too_many = (
            joined("or", [both(*some) for some in combinations(formulas, size)])
            for size in (self.number, self.number + 1)
        )
        return both(
            enough if self.joint != "at_most" else TRUE, TRUE if self.joint == "at_least" else negated(too_many)
        )


def one(term: Term) -> Group:
    return Group((term,))


class Predicate(NamedTuple):
    holds: Callable[[Group], Term]
    collective: bool = False  # it is said of a group as a whole, so that a negation is too
    word: Entry | None = None
    affirmed: "Predicate | None" = None  # what it denies

    def __str__(self) -> str:
        return f"a predicate ({self.word})" if self.word else "a predicate"

    def of(self, subject: Group) -> Term:
        if (self.collective or len(subject.members) == 1) and subject.joint == "and":
            return self.holds(subject) if self.collective or type(subject.members[0]) is Term else self._each(subject)
        return self._each(subject)

    def _each(self, subject: Group) -> Term:
        members = subject.members
        formulas = [self.of(member if isinstance(member, Group) else one(member)) for member in members]
        return subject.joining([_with_holes_filled(formula, members, n) for n, formula in enumerate(formulas)])

    def changed(self, change: Callable[[Term], Term]) -> "Predicate":
        return self._replace(holds=lambda subject: change(self.holds(subject)))


def _with_holes_filled(formula: Term, members: tuple[Any, ...], index: int) -> Term:
    holes = {part.symbol for part in subterms(formula)} & HOLES
    if not holes or len(members) == 1:
        return formula

    def filled(other: Term) -> Term:
        def change(part: Term) -> Term | None:
            if part.symbol == "respectively" and len(part.parts) != len(members):
                raise MeaningError(f"`respectively` pairs {len(members)} things with {len(part.parts)}")
            return part.parts[index] if part.symbol == "respectively" else other if part.symbol in HOLES else None

        return rewritten(formula, change)

    others = Group((*members[:index], *members[index + 1 :])).terms
    return both(*map(filled, others if holes != {"respectively"} else others[:1]))


class Description(NamedTuple):
    """A noun with its modifiers. An owner fills the noun's `of`: "its divisors", "has a divisor"."""

    head: Group  # the variables that modifiers refer to
    holds: Callable[[Group, Group | None], Term]
    noun: Entry | None = None
    words: frozenset[str] = frozenset()  # the noun and its adjectives
    value: Callable[[Group | None], Group] | None = None  # while it simply names one: "sum of a and b"
    named: bool = False
    modified: bool = False  # by more than adjectives
    lacks_owner: bool = False
    jointly_owned: bool = False
    collective: bool = False
    unique: bool = False
    rank: int = 0  # from 1, or -1 for the last

    def __str__(self) -> str:
        return f"{' '.join(sorted(self.words))} {self.head}".strip()

    def restricted(self, predicate: Predicate) -> "Description":
        return self._replace(
            holds=lambda things, owner: both(self.holds(things, owner), predicate.of(things)),
            value=None,
            collective=self.collective or predicate.collective,
        )

    def changed(self, change: Callable[[Term], Term]) -> "Description":
        return self._replace(holds=lambda things, owner: change(self.holds(things, owner)))


class Declared(NamedTuple):
    """Symbols, and what a formula says in introducing them: "x, y ∈ A"."""

    terms: tuple[Term, ...]
    formula: Term = TRUE
    spread: Callable[[Term], Term] | None = None  # says the same of an earlier name in the list

    def __str__(self) -> str:
        return str(self.formula) if self.formula != TRUE else ", ".join(map(str, self.terms))


class Complement(NamedTuple):
    role: str
    group: Group

    def __str__(self) -> str:
        return f"{self.role} {self.group}"


class Move(NamedTuple):
    """What a sentence, or a part of one, does. `mark` tells more, such as the words that open a block."""

    act: str
    formula: Term = TRUE
    mark: str = ""

    def __str__(self) -> str:
        return f"{self.act} {self.formula}"

    def changed(self, change: Callable[[Term], Term]) -> "Move":
        return self._replace(formula=change(self.formula))


def with_roles(entry: Entry, template: Template, values: Mapping[str, Term], roles: Mapping[str, Group]) -> Term:
    """Said of each filler of each role."""
    if not roles:
        return template.filled(values)
    (role, group), *rest = roles.items()
    return group.distributed(lambda thing: with_roles(entry, template, {**values, role: _term(thing)}, dict(rest)))


def _term(thing: object) -> Term:
    return Group((thing,)).terms[0]
