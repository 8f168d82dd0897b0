"""Spelling out "exactly two", and removing the variables that only stand for a term."""

from itertools import combinations

from .terms import (
    ANONYMOUS,
    COUNTING,
    TRUE,
    Term,
    both,
    conjuncts,
    free_variables,
    fresh,
    joined,
    make,
    negated,
    quantified,
    substituted,
)


def uncounted(formula: Term) -> Term:
    if not formula.parts:
        return formula
    formula = formula.with_parts([uncounted(part) for part in formula.parts])
    if formula.symbol in COUNTING:
        return _spelt_out(formula)
    return _without_aliases(formula) if formula.symbol in ("forall", "exists") else formula


def _spelt_out(formula: Term) -> Term:
    restriction, body, *variables = formula.parts
    count, claim = int(formula.text), both(restriction, body)

    def fits(copy: list[Term]) -> Term:
        return substituted(claim, {old.text: new for old, new in zip(variables, copy, strict=True)})

    def same(one: list[Term], other: list[Term]) -> Term:
        return both(*(make("=", *pair) for pair in zip(one, other, strict=True)))

    copies = [variables, *([fresh(one) for one in variables] for _ in range(max(count, 0)))]
    if formula.symbol == "at_most" or count < 0:
        alike = joined("or", [same(*pair) for pair in combinations(copies, 2)])
        return quantified("forall", [one for copy in copies for one in copy], both(*map(fits, copies)), alike)
    *found, other = copies
    rest = quantified("forall", other, fits(other), joined("or", [same(other, copy) for copy in found]))
    apart = [negated(same(*pair)) for pair in combinations(found, 2)]
    whole = both(*apart, rest if formula.symbol == "exactly" else TRUE)
    return quantified("exists", [one for copy in found for one in copy], both(*map(fits, found)), whole)


def _without_aliases(formula: Term) -> Term:
    """ "n has a positive square" is about n², not about some x that equals it."""
    restriction, body, *variables = formula.parts
    for alias in [one for one in variables if one.text.startswith(ANONYMOUS)]:
        conditions = [*conjuncts(restriction)]
        for condition in conditions + [*conjuncts(body)] * (formula.symbol == "exists"):
            if condition.symbol == "=" and alias in condition.parts:
                value = condition.parts[condition.parts[0] == alias]
                if alias.text not in free_variables(value):
                    restriction, body = (_replacing(part, condition, alias, value) for part in (restriction, body))
                    variables.remove(alias)
                    break
    if variables:
        return quantified(formula.symbol, variables, restriction, body)
    return both(restriction, body) if formula.symbol == "exists" else make("implies", restriction, body)


def _replacing(formula: Term, equation: Term, alias: Term, value: Term) -> Term:
    return substituted(both(*(part for part in conjuncts(formula) if part != equation)), {alias.text: value})
