"""What a theorem asks for, taken apart as a reader would: both directions, both inclusions, each property."""

from collections.abc import Iterator
from typing import NamedTuple

from ..proving.theory import matched, unfolded
from ..signature import BOOL, NUMERIC
from ..terms import FALSE, TRUE, Term, both, conjuncts, free_variables, fresh, negated, rewritten, substituted
from ..writers.prefix import matrix

COMPOSITE = frozenset(
    {"subset", "disjoint", "injective", "surjective", "bijective", "reflexive", "symmetric", "antisymmetric"}
    | {"transitive", "equivalence"}
)
SYMMETRIC = {"=": "=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Part(NamedTuple):
    """Its own variables are free, and occur nowhere else."""

    hypothesis: Term
    conclusion: Term
    whole: tuple[Term, ...]  # the claims that it is part of, from the outermost to its conclusion

    @property
    def formula(self) -> Term:
        conclusion = Term("or", (self.conclusion, spelt_out(self.conclusion)), "", BOOL)
        return conclusion if self.hypothesis == TRUE else Term("implies", (self.hypothesis, conclusion), "", BOOL)


def spelt_out(formula: Term) -> Term:
    """With the definitions of sets, functions and relations unfolded."""

    def change(atom: Term) -> Term | None:
        if atom.sort != BOOL or not atom.parts or atom.parts[0].sort == BOOL:
            return None
        meaning = None if atom.parts[0].sort in NUMERIC else unfolded(atom)
        return spelt_out(meaning) if meaning else atom

    return rewritten(formula, change)


def parts_of(claim: Term, hypothesis: Term = TRUE, whole: tuple[Term, ...] = ()) -> Iterator[Part]:
    symbol, parts, whole = claim.symbol, claim.parts, (*whole, claim)
    if symbol == "and":
        yield from (part for conjunct in parts for part in parts_of(conjunct, hypothesis, whole))
    elif symbol == "iff":
        for way in (parts, parts[::-1]):
            yield from parts_of(Term("implies", way, "", BOOL), hypothesis, whole)
    elif symbol == "implies":
        is_pair = parts[0].symbol == "member" and [one.symbol for one in parts[0].parts] == ["pair", "product"]
        yield from parts_of(parts[1], both(hypothesis, (is_pair and unfolded(parts[0])) or parts[0]), whole)
    elif symbol == "forall":
        values = {one.text: fresh(one) for one in parts[2:]}
        if parts[0].symbol == "member" and parts[0].parts[0] in parts[2:] and _has_only_pairs(parts[0].parts[1]):
            element = parts[0].parts[0]
            values[element.text] = Term("pair", (fresh(element), fresh(element)), "", element.sort)
        yield from parts_of(substituted(matrix(claim), values), hypothesis, whole)
    elif existence_in(claim) != claim:
        first, second = ({parts[2].text: fresh(parts[2])} for _ in range(2))
        same = Term("=", (*first.values(), *second.values()), "", BOOL)
        yield Part(hypothesis, existence_in(claim), (*whole, existence_in(claim)))
        yield Part(both(hypothesis, substituted(parts[0], first), substituted(parts[0], second)), same, (*whole, same))
    elif symbol == "=" and any(part.symbol == "empty" for part in parts) and parts[0] != parts[1]:
        other = parts[parts[0].symbol == "empty"]
        yield from parts_of(Term("disjoint", (other, other), "", BOOL), hypothesis, whole)
    elif (symbol in COMPOSITE or (symbol == "=" and parts[0].sort not in NUMERIC)) and (meaning := unfolded(claim)):
        is_equal_functions = symbol == "=" and meaning.parts[-1].symbol == "forall"
        yield from parts_of(meaning.parts[-1] if is_equal_functions else meaning, hypothesis, whole)
    else:
        yield Part(hypothesis, claim, whole)


def existence_in(claim: Term) -> Term:
    """If it says that there is exactly one, only that there is one."""
    if claim.symbol == "exists" and len(claim.parts) == 3 and (others := claim.parts[1]).symbol == "forall":
        same = others.parts[1]
        is_equation = same.symbol == "=" and {*same.parts} == {claim.parts[2], *others.parts[2:]}
        if is_equation and substituted(others.parts[0], {others.parts[2].text: claim.parts[2]}) == claim.parts[0]:
            return claim.with_parts([claim.parts[0], TRUE, claim.parts[2]])
    return claim


def _has_only_pairs(whole: Term) -> bool:
    if whole.symbol in ("union", "inter", "diff"):
        sides = [*map(_has_only_pairs, whole.parts)]
        return all(sides) if whole.symbol == "union" else any(sides[: 1 + (whole.symbol == "inter")])
    return whole.symbol == "product"


def opposite(formula: Term) -> Term:
    if formula.symbol in ("even", "odd"):
        return formula._replace(symbol="odd" if formula.symbol == "even" else "even")
    return formula.parts[0] if formula.symbol == "not" else negated(formula)


def is_variant(claim: Term, pattern: Term, fixed: frozenset[str]) -> bool:
    """Whether they are the same but for the names of the variables that are not `fixed`."""
    own = {name: one for name, one in free_variables(pattern).items() if name not in fixed}
    turned = (
        [claim.with_parts(claim.parts[::-1])._replace(symbol=SYMMETRIC[claim.symbol])]
        if claim.symbol in SYMMETRIC
        else []
    )
    bindings = (matched(pattern, one, {}, own) for one in (claim, *turned))
    return any(found is not None and all(one.symbol == "variable" for one in found.values()) for found in bindings)


def conclusion_of(claim: Term) -> Term:
    while claim.symbol in ("forall", "implies"):
        claim = claim.parts[1]
    return claim


class Goal:
    def __init__(self, hypothesis: Term, conclusion: Term) -> None:
        self.hypothesis, self.conclusion = hypothesis, conclusion
        self.parts = [*parts_of(conclusion)]
        names = free_variables(both(hypothesis, conclusion))
        self.fixed = frozenset(name for name, one in names.items() if one.sort not in NUMERIC and "#" not in name)
        self.targets = [*dict.fromkeys(claim for part in self.parts for claim in part.whole)]
        conditions = [one for part in self.parts for one in (*conjuncts(part.hypothesis), *conjuncts(hypothesis))]
        self.conditions = [*dict.fromkeys(conditions)]
        """A proof by contraposition aims at the opposite of one of these."""

    def is_target(self, claim: Term) -> bool:
        claims = {claim, conclusion_of(claim)} if claim != FALSE else ()
        return any(is_variant(one, target, self.fixed) for one in claims for target in self.targets)

    def supposes(self, formula: Term) -> bool:
        """Whether it is the hypothesis of a part, as "x ∈ A" is for A ⊆ B."""
        hypotheses = [one for part in self.parts for one in conjuncts(part.hypothesis)]
        return all(any(is_variant(part, one, self.fixed) for one in hypotheses) for part in conjuncts(formula))

    def is_counter_target(self, claim: Term) -> bool:
        return any(is_variant(opposite(claim), condition, self.fixed) for condition in self.conditions)
