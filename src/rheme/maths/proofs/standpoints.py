"""Where a proof stands, and what a formula means there: which of its variables are known, new or general."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..counting import uncounted
from ..elaboration import Environment, elaborated
from ..scoping import opened, settled
from ..semantics.arguments import LAST_VALUE, last_value
from ..signature import BOOL, INT, NUMERIC, REAL, SET
from ..terms import (
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    free_variables,
    rewritten,
    substituted,
    subterms,
    variable,
)
from .blocks import HYPOTHESIS, RESULT, Block, Stack, bound, with_top
from .goals import SYMMETRIC, Goal, conclusion_of, existence_in
from .induction import Induction, ground_value
from .steps import Piece


class Claim(NamedTuple):
    """It says that there are such `variables`, if it has any."""

    variables: tuple[Term, ...]
    body: Term
    environment: Environment

    @property
    def formula(self) -> Term:
        return bound("exists", self.variables, TRUE, self.body)

    def parts(self) -> list["Claim"]:
        """In order. What it says of its variables stays together."""
        names = {one.text for one in self.variables}
        about = [part for part in conjuncts(self.body) if names & free_variables(part).keys()]
        whole = self._replace(body=both(*about))
        parts = [
            whole if part in about else Claim((), part, self.environment)
            for part in conjuncts(self.body)
            if part not in about[1:]
        ]
        return parts + [whole] * bool(names and not about)


class Standpoint:
    def __init__(self, results: list[Term], hypothesis: Term, conclusion: Term, environment: Environment) -> None:
        self.results, self.goal = results, Goal(hypothesis, conclusion)
        self.induction: Induction | None = None
        numbers = {sort for sort in environment.sorts.values() if sort in NUMERIC}
        self.environment = environment._replace(numbers=INT if numbers == {INT} else REAL, is_proof=True)
        self.stack = self._root(hypothesis)
        self.marks: set[str] = set()  # that wait for the next claim or assumption
        self.names: dict[str, tuple[Term, Term]] = {}  # of claims: the parameter, and the claim
        self.reused: list[tuple[Term, Term, int]] = []
        self.last_value: Term | None = None
        self.disjunction: Term | None = None
        self.last_relation = conclusion_of(conclusion)
        self.is_argued = False
        self.count = 0

    def _root(self, hypothesis: Term) -> Stack:
        block = Block("proof", self.environment)
        for result in self.results:
            block = block.knowing(result, RESULT)
        for condition in conjuncts(hypothesis):
            block = block.knowing(condition, HYPOTHESIS)
        return (block,)

    def use_induction(self, mentioned: set[str]) -> None:
        if induction := Induction.on(self.goal.hypothesis, self.goal.conclusion, mentioned):
            self.induction, self.stack = induction, self._root(induction.hypothesis)
            self.goal.targets += [induction.at(induction.successor(induction.variable))]

    @property
    def known(self) -> set[str]:
        return {*self.stack[-1].environment.sorts, *self.stack[-1].environment.concretes}

    def _read(self, raw: Term, *, assumed: bool) -> Claim:
        raw = rewritten(raw, self._referent)
        block, known = self.stack[-1], self.known
        raw = settled(substituted(raw, block.values), known, assumed=assumed)
        witnesses = {one.text for outer in self.stack for one in outer.witnesses}
        # "Suppose that it fails for some n" is about the theorem's n.
        fixed = self.environment.sorts.keys() - witnesses
        variables, body = opened(uncounted(raw), known - witnesses - (fixed if assumed else set()))
        variables = [one for one in variables if one.text not in fixed]
        new = {one.text: one for one in variables} | {n: v for n, v in free_variables(body).items() if n not in known}
        outer = block.environment
        outer = outer._replace(sorts=_without(outer.sorts, new), kinds=_without(outer.kinds, new))
        is_general = not assumed and len(new) > len(variables) and not has_equation(body, known)
        typed, environment = elaborated(body, outer, assumed=not is_general)
        typed = rewritten(typed, self._instance)
        own = tuple(variable(name, environment.sorts[name]) for name in new if name in environment.sorts)
        if is_general:
            general = tuple(one for one in own if one.text not in {other.text for other in variables})
            inner = bound("exists", tuple(one for one in own if one not in general), TRUE, typed)
            return Claim((), bound("forall", general, TRUE, inner), block.environment)
        return Claim(own, both(typed, *_memberships(typed, own)) if assumed else typed, environment)

    def _referent(self, term: Term) -> Term | None:
        if term == LAST_VALUE:
            return self.last_value
        if term.symbol == "side":
            relation = self.induction.claim if self.induction and self.stack[-1].values else self.last_relation
            return relation.parts[int(term.text)] if relation.symbol in SYMMETRIC else None
        if term.symbol == "holds" and not term.parts and self.induction:
            first = Term("numeral", (), str(self.induction.first))
            return term.with_parts([first if term.text == "base" else variable(self.induction.variable.text)])
        return TRUE if term.symbol == "taken" else None

    def _instance(self, term: Term) -> Term | None:
        if term.symbol != "holds":
            return None
        if term.text == "witness":
            wanted = conclusion_of(self.goal.conclusion)
            if wanted.symbol != "exists" or len(wanted.parts) != 3:
                raise MeaningError("the theorem does not ask for one example")
            parameter, claim = wanted.parts[2], both(*existence_in(wanted).parts[:2])
        elif term.text == "existence":
            return existence_in(conclusion_of(self.goal.conclusion))
        elif term.text in self.names:
            parameter, claim = self.names[term.text]
        elif self.induction:
            parameter, claim = self.induction.variable, self.induction.claim
        elif term.parts or term.text == "base":
            raise MeaningError("this speaks of an induction, but the theorem has no variable for one")
        else:
            return self.goal.conclusion
        if parameter.sort == INT != term.parts[0].sort:
            raise MeaningError("the statement is about integers")
        if self.induction and (value := ground_value(term.parts[0])) is not None:
            self.induction.bases.add(value)
        claim = substituted(claim, {parameter.text: term.parts[0]})
        if self.induction and term.parts[0].symbol == "variable" and "#" in term.parts[0].text:  # "for all n"
            return bound("forall", (), self.induction.in_range(term.parts[0]), claim)
        return claim

    def try_reading(self, pieces: list[Piece]) -> None:
        """Raise `MeaningError` if they make no sense here. Nothing is proved, and nothing changes."""
        stack, last = self.stack, self.last_value
        try:
            for piece in pieces:
                if piece.act in ("claim", "assume"):
                    self.stack = self._without_locals(piece)
                    claim = self._read(piece.formula, assumed=piece.act == "assume")
                    self.stack = with_top(self.stack, self.stack[-1]._replace(environment=claim.environment))
                    self.last_value = last_value(piece.formula) or self.last_value
        finally:
            self.stack, self.last_value = stack, last

    def _without_locals(self, piece: Piece) -> Stack:
        """ "Let x ∈ B" ends the block in which x was something else."""
        if piece.act == "assume" and piece.mark in ("let", "take"):
            own = [part for part in subterms(piece.formula) if part.symbol == "variable"][:1]
            for depth, block in enumerate(self.stack):
                if own and own[0].text in {one.text for one in block.variables}:
                    return self.stack[:depth]
        return self.stack


def _without(table: Mapping[str, str], names: Mapping[str, Term]) -> dict[str, str]:
    return {name: value for name, value in table.items() if name not in names}


def has_equation(formula: Term, known: set[str]) -> bool:
    """Between what is known and what is new, as in "write n = 2k"."""
    if formula.symbol in ("and", "or"):
        return any(has_equation(part, known) for part in formula.parts)
    names = free_variables(formula).keys()
    if any(part.symbol in ("carrier", "domain", "codomain") for part in formula.parts):
        return False
    return formula.symbol == "=" and bool(names & known) and (bool(names - known) or len(names) == 1)


def _memberships(formula: Term, variables: tuple[Term, ...]) -> Iterator[Term]:
    """In "suppose f(x) = f(y)", x and y are in the domain."""
    applications = [part for part in subterms(formula) if part.symbol == "app" and part.parts[1] in variables]
    for function, argument in dict.fromkeys(part.parts for part in applications):
        yield Term("member", (argument, Term("domain", (function,), "", SET)), "", BOOL)
