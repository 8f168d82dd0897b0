"""Where each variable is bound. A quantifier reaches further than its clause if its variable is used there."""

from collections.abc import Collection, Set
from typing import NamedTuple

from .terms import (
    ANONYMOUS,
    BINDERS,
    COUNTING,
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    free_variables,
    make,
    quantified,
    subterms,
)

SEQUENCING = ("and", "hence", "since", "because", "where")
CONDITIONALS = {"implies": 0, "if": 1}  # which part is the condition
CONNECTIVES = frozenset({*SEQUENCING, *CONDITIONALS, "or", "iff", "provided", "not", "by"})
INDEFINITE = ("exists", "generic", "loose")
UNIVERSAL = ("forall", "generic", "any", "given")


class Binder(NamedTuple):
    force: str
    variables: tuple[Term, ...]
    restriction: Term
    number: str = ""  # that it counts

    def over(self, body: Term) -> Term:
        return quantified(self.force, self.variables, self.restriction, body, self.number)


def bound_names(formula: Term) -> set[str]:
    if formula.symbol in BINDERS:
        return {part.text for part in formula.parts[2:]}.union(*map(bound_names, formula.parts[:2]))
    return set().union(*map(bound_names, formula.parts)) if formula.symbol in CONNECTIVES else set()


def widened(formula: Term, names: Set[str]) -> Term:
    """With the quantifier of each name moved out just far enough to bind all its uses.

    One that leaves a condition turns universal: "if there is a set such that ..., then it ...".
    """
    if formula.symbol in BINDERS:
        names = names - {part.text for part in formula.parts[2:]}
        parts = [widened(part, names) for part in formula.parts[:2]]
        return _with_donkeys(formula.with_parts([*parts, *formula.parts[2:]]), names)
    if formula.symbol not in CONNECTIVES:
        return formula
    return _joined_up(formula.with_parts([widened(part, names) for part in formula.parts]), names)


def _with_donkeys(formula: Term, names: Set[str]) -> Term:
    """What a restriction introduces and the body uses is bound by the same quantifier."""
    restriction, body, *variables = formula.parts
    while (bound := bound_names(restriction) & names) and (wanted := bound & free_variables(body).keys()):
        inner, restriction = _extracted(restriction, wanted)
        if inner.force not in INDEFINITE or formula.symbol in COUNTING:
            raise _out_of_scope(wanted)
        restriction, variables = both(inner.restriction, restriction), [*variables, *inner.variables]
    if (bound := bound_names(body) & names) and (wanted := bound & free_variables(restriction).keys()):
        inner, body = _extracted(body, wanted)
        if inner.force not in UNIVERSAL or formula.symbol not in UNIVERSAL:
            raise _out_of_scope(wanted)
        return inner.over(_with_donkeys(formula.with_parts([restriction, body, *variables]), names))
    return formula.with_parts([restriction, body, *variables])


def _joined_up(formula: Term, names: Set[str]) -> Term:
    parts = formula.parts
    for index, part in enumerate(parts):
        if not (bound := bound_names(part) & names):
            continue
        others = [other for number, other in enumerate(parts) if number != index]
        if wanted := bound & free_variables(make("and", *others)).keys():
            binder, rest = _extracted(part, wanted)
            inner = formula.with_parts([*parts[:index], rest, *parts[index + 1 :]])
            own = {variable.text for variable in binder.variables}
            return _with_donkeys(_leaving(formula, index, binder, wanted).over(_joined_up(inner, names - own)), names)
    return formula


def _leaving(formula: Term, index: int, binder: Binder, wanted: Set[str]) -> Binder:
    """What a quantifier becomes when it leaves that part of a formula."""
    symbol, force = formula.symbol, binder.force
    if symbol in (*SEQUENCING, "by") or (symbol == "or" and force not in COUNTING):
        return binder
    if symbol == "not" and force == "generic":
        return binder
    is_condition = CONDITIONALS.get(symbol) == index
    if symbol != "not" and force in UNIVERSAL and not (is_condition and index == 0 and force == "forall"):
        return binder._replace(force="forall")
    if is_condition and force == "exists":
        return binder._replace(force="forall")
    raise _out_of_scope(wanted)


def _extracted(formula: Term, wanted: Set[str]) -> tuple[Binder, Term]:
    """The outermost quantifier on the way to one of the names, and what is left without it."""
    if formula.symbol in BINDERS:
        restriction, body, *variables = formula.parts
        while formula.symbol not in COUNTING and not wanted.isdisjoint(bound_names(restriction)):
            inner, restriction = _extracted(restriction, wanted)
            if inner.force not in INDEFINITE:
                raise _out_of_scope(wanted)
            restriction, variables = both(inner.restriction, restriction), [*variables, *inner.variables]
        is_own = any(variable.text in wanted for variable in variables)
        if not is_own and formula.symbol not in INDEFINITE and _extracted(body, wanted)[0].force not in UNIVERSAL:
            raise _out_of_scope(wanted)
        return Binder(formula.symbol, tuple(variables), restriction, formula.text), body
    if (
        formula.symbol == "not" and formula.parts[0].symbol == "exists" and min(wanted).startswith(ANONYMOUS)
    ):  # "no integer is odd unless it ..."
        binder, rest = _extracted(formula.parts[0], wanted)
        return binder._replace(force="forall"), make("not", rest)
    index = max(number for number, part in enumerate(formula.parts) if not wanted.isdisjoint(bound_names(part)))
    binder, rest = _extracted(formula.parts[index], wanted)
    inner_formula = formula.with_parts([*formula.parts[:index], rest, *formula.parts[index + 1 :]])
    return _leaving(formula, index, binder, wanted), inner_formula


def _out_of_scope(names: Collection[str]) -> MeaningError:
    name = min(names)
    what = "a pronoun refers to something" if name.startswith(ANONYMOUS) else f"`{name}` is used"
    return MeaningError(f"{what} outside the reach of its quantifier", code="out-of-scope")


def settled(formula: Term, known: Set[str], *, assumed: bool = False) -> Term:
    """With only `forall`, `exists` and counts, each in its place. What is free and not `known` is left free."""
    formula = _Introductions(known).read(formula, frozenset(known))
    free = free_variables(formula).keys() - known
    if leaked := {name for name in free & bound_names(formula) if not name.startswith(ANONYMOUS)}:
        formula = widened(formula, leaked)
        free = free_variables(formula).keys() - known
    if stray := {name for name in free if name.startswith(ANONYMOUS)}:
        raise _out_of_scope(stray)
    return _with_local_universals(_forced(formula, assumed, False), free, not assumed)


class _Introductions:
    """Decides the quantifiers whose force depends on whether the text has used their variables before."""

    def __init__(self, known: Set[str]) -> None:
        self.seen = set(known)

    def read(self, formula: Term, bound: frozenset[str]) -> Term:
        symbol, parts = formula.symbol, formula.parts
        if symbol == "where":
            declared = [one for name, one in free_variables(parts[1]).items() if name not in bound]
            return self._proviso(parts[0], parts[1], declared, bound, is_existential=True)
        if symbol == "loose":
            return self._proviso(parts[1], parts[0], [*parts[2:]], bound, is_existential=False)
        if symbol == "form":
            self.seen |= free_variables(parts[0]).keys()
            new = [one for name, one in free_variables(parts[1]).items() if name not in self.seen]
            new = [one for one in new if not one.text.startswith(ANONYMOUS)]
            whole = both(*(make("integer", one) for one in new))
            return quantified("exists", new, whole, make("=", *parts)) if new else make("=", *parts)
        if symbol in BINDERS:
            variables = parts[2:]
            if symbol in ("generic", "given"):
                variables = tuple(one for one in variables if one.text not in bound)
            self.seen.update(one.text for one in variables)
            inner = bound.union(one.text for one in variables)
            restriction, body = self.read(parts[0], inner), self.read(parts[1], inner)
            if not variables:
                return make("implies", restriction, body) if symbol == "given" else both(restriction, body)
            return quantified("forall" if symbol == "given" else symbol, variables, restriction, body, formula.text)
        if symbol in CONNECTIVES:
            return formula.with_parts([self.read(part, bound) for part in parts])
        self.seen |= free_variables(formula).keys()
        return formula

    def _proviso(
        self, body: Term, condition: Term, declared: list[Term], bound: frozenset[str], is_existential: bool
    ) -> Term:
        """ "n = 2k, where k is an integer" gives a witness, but "ab = ba, where a and b are integers" a hypothesis."""
        used = free_variables(body).keys()
        new = [one for one in declared if one.text not in self.seen]
        old = [one for one in declared if one.text in self.seen and one.text not in bound]
        names = {one.text for one in new}
        equations = [part for part in subterms(body) if part.symbol in ("=", "form")]
        is_solved = any(names.isdisjoint(free_variables(side)) for one in equations for side in one.parts)
        is_defined = any(part.symbol == "=" and part.parts[0] in new for part in conjuncts(condition))
        self.seen |= names
        inner = bound.union(one.text for one in declared)
        body, condition = self.read(body, inner), self.read(condition, inner)
        if new and (is_defined or (used - names and (is_solved or (is_existential and equations)))):
            return quantified("exists", new, condition, body)
        if new or old:
            return quantified("generic" if is_existential or old else "forall", [*old, *new], condition, body)
        return both(body, condition) if is_existential else make("implies", condition, body)


def _forced(formula: Term, weak: bool, denied: bool) -> Term:
    """In a `weak` place, such as a condition, an indefinite subject is existential. So is "any" when `denied`."""
    symbol, parts = formula.symbol, formula.parts
    if symbol in BINDERS:
        if parts[1].symbol == "not always" and symbol in ("generic", "forall"):  # "a prime need not be odd"
            return _forced(quantified("exists", parts[2:], parts[0], make("not", *parts[1].parts)), weak, False)
        if symbol in ("generic", "any"):
            symbol = "exists" if (weak if symbol == "generic" else denied) else "forall"
        inner = _forced(parts[1], symbol != "forall", denied and symbol == "exists")
        return quantified(symbol, parts[2:], _forced(parts[0], True, False), inner, formula.text)
    if symbol == "provided":
        defines = parts[0].symbol not in (*CONNECTIVES, *BINDERS, "=", "<", ">", "<=", ">=")
        return _forced(Term("iff" if defines else "if", parts), weak, False)
    if symbol in CONDITIONALS:
        condition, consequence = parts[::-1] if CONDITIONALS[symbol] else parts
        if condition == consequence and any(part.symbol not in ("variable", "numeral") for part in condition.parts):
            raise MeaningError("the consequence only repeats the condition", code="implausible")
        return make("implies", _forced(condition, True, False), _forced(consequence, False, False))
    if symbol == "iff":
        return make("iff", _forced(parts[0], False, False), _forced(parts[1], True, False))
    if symbol in CONNECTIVES:
        inner_parts = [_forced(part, weak, denied or symbol == "not") for part in parts]
        return both(*inner_parts) if symbol in (*SEQUENCING, "by") else formula.with_parts(inner_parts)
    if any(part.symbol in BINDERS for part in subterms(formula)):
        return formula.with_parts([_forced(part, True, False) for part in parts])
    return formula


def _with_local_universals(formula: Term, free: Set[str], is_asserted: bool) -> Term:
    """In "A ⊆ B if x ∈ A implies x ∈ B", the inner implication is about every x."""
    symbol, parts = formula.symbol, formula.parts
    if not free or (symbol not in CONNECTIVES and symbol not in BINDERS):
        return formula
    uses = [free_variables(part).keys() & free for part in parts]
    if symbol in ("implies", "iff") and not is_asserted and (shared := uses[0] & uses[1]):
        own = [one for name, one in free_variables(formula).items() if name in shared]
        return quantified("forall", own, TRUE, formula)
    changed = []
    for index, part in enumerate(parts):
        alone = uses[index].difference(*uses[:index], *uses[index + 1 :])
        keeps = symbol in ("and", "or") or (symbol in ("implies", "forall") and index == 1)
        changed.append(_with_local_universals(part, alone, is_asserted and keeps))
    return formula.with_parts(changed)


def opened(formula: Term, known: Set[str]) -> tuple[list[Term], Term]:
    """The variables that a settled formula introduces by `exists`, unless they hide known ones, and what it says."""
    variables, parts, pending = list[Term](), [], [*conjuncts(formula)][::-1]
    taken = set(known)
    while pending:
        part = pending.pop()
        if part.symbol == "exists" and taken.isdisjoint(one.text for one in part.parts[2:]):
            variables += part.parts[2:]
            taken.update(one.text for one in part.parts[2:])
            pending += conjuncts(both(*part.parts[:2]))[::-1]
        else:
            parts.append(part)
    return variables, both(*parts)
