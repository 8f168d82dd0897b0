"""Finite sums, with a sign or with dots, as `sum(count, summand)`. The summand's `index` runs from 1."""

from ..elaboration import Environment, elaborated
from ..signature import INT
from ..terms import MeaningError, Term, free_variables, make, numeral, substituted, subterms
from .context import rule

DOTS, INDEX = Term("dots"), Term("index")
FIRST_INDICES = (1, 0, 2, 3, 4, 5, -1, -2)


def _shifted(term: Term, amount: int) -> Term:
    return make("parentheses", make("+" if amount > 0 else "-", term, numeral(abs(amount))) if amount else term)


@rule()
def dots() -> Term:
    return DOTS


@rule()
def summation(index: Term, low: Term, high: Term, summand: Term) -> Term:
    if not low.text.isdigit():
        raise MeaningError("a sum must begin at a numeral")
    return _sum(index, int(low.text), high, summand)


def _sum(index: Term, low: int, high: Term, summand: Term) -> Term:
    if any(part.symbol == "sum" for part in subterms(summand)):
        raise MeaningError("a sum cannot have another in it")
    return make("sum", _shifted(high, 1 - low), substituted(summand, {index.text: _shifted(INDEX, low - 1)}))


def _are_equal(first: Term, second: Term) -> bool:
    from ..proving.arithmetic import Arithmetic
    from ..proving.polynomials import times

    numbers = Arithmetic(integers=True, algebra=True)
    (a, b), (c, d) = map(numbers.value, elaborated(make("=", first, second), Environment(numbers=INT))[0].parts)
    return times(a, d) == times(c, b)


def with_dots(before: Term, last: Term) -> Term:
    """ "1 + 3 + ... + (2n - 1)": the last term shows the rule, and the first ones where it begins."""
    shown: list[Term] = []
    while before.symbol == "+":
        before, term = before.parts
        shown.insert(0, term)
    shown = [before, *shown[:-1]]
    for name, variable in free_variables(last).items():
        for low in FIRST_INDICES * all(name not in free_variables(term) for term in shown):
            values = (substituted(last, {name: _shifted(numeral(0), low + n)}) for n in range(len(shown)))
            if all(map(_are_equal, shown, values)):
                return _sum(variable, low, variable, last)
    raise MeaningError("the dots need a last term, such as 2n - 1, that also gives the first ones")
