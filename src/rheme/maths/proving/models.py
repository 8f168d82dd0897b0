"""What formulas mean: evaluation in the intended model, as far as it can be carried out exactly."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from itertools import combinations, product, repeat
from math import factorial, floor, gcd, isqrt
from typing import Any, NamedTuple

from ..signature import FUN, INT, NUMERIC, REAL, SET
from ..terms import Term, conjuncts, free_variables, subterms
from ..writers.prefix import matrix
from .theory import is_element

UNIVERSE = frozenset({1, 2, 3})
INTEGERS = (0, 1, 2, 3, -1, 4, 5, -2, 6, 7, -3, 8, 9, 10, 11, 12, -4, -5, 15, 25, 40, 41)
REALS = (0, 1, 2, -1, Fraction(1, 2), 3, -2, Fraction(3, 2), Fraction(-1, 2), 4, -3, 5, Fraction(1, 4), 10, -10)
LARGEST = 10**12  # that is tested for being prime


class UndecidedError(Exception):
    """A term has no value, or a formula's cannot be found by looking at finitely many cases."""


class Function(NamedTuple):
    domain: frozenset[Any]
    codomain: frozenset[Any]
    pairs: frozenset[tuple[Any, Any]]

    def __call__(self, argument: Any) -> Any:
        return _provided(argument in self.domain) and dict(self.pairs)[argument]


class Relation(NamedTuple):
    carrier: frozenset[Any]
    pairs: frozenset[tuple[Any, Any]]


def _provided(condition: bool) -> bool:
    if not condition:
        raise UndecidedError
    return True


def subsets(whole: frozenset[Any]) -> list[frozenset[Any]]:
    members = sorted(whole, key=repr)
    _provided(len(members) <= 9)
    return [frozenset(some) for size in range(len(members) + 1) for some in combinations(members, size)]


def functions(domain: frozenset[Any], codomain: frozenset[Any]) -> Iterator[Function]:
    for values in product(sorted(codomain), repeat=len(domain)):
        yield Function(domain, codomain, frozenset(zip(sorted(domain), values, strict=True)))


def relations(carrier: frozenset[Any]) -> Iterator[Relation]:
    return (Relation(carrier, pairs) for pairs in subsets(frozenset(product(carrier, carrier))))


@cache
def _structures(sort: str) -> list[Any]:
    sets = subsets(UNIVERSE)
    if sort == FUN:
        return [function for domain, codomain in product(sets, sets) for function in functions(domain, codomain)]
    return sets if sort == SET else [relation for carrier in sets for relation in relations(carrier)]


def small_values(variable: Term) -> list[Any]:
    if variable.sort in NUMERIC:
        return [*(INTEGERS if variable.sort == INT else REALS)]
    return sorted(UNIVERSE) if variable.sort == SET and is_element(variable) else _structures(variable.sort)


def _is_prime(number: int) -> bool:
    return _provided(number < LARGEST) and number > 1 and all(number % d for d in range(2, isqrt(number) + 1))


def _root(number: Fraction) -> Fraction:
    _provided(number >= 0)
    root = Fraction(isqrt(number.numerator), isqrt(number.denominator))
    _provided(root * root == number)
    return root


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    _provided(
        exponent.denominator == 1 and abs(exponent) <= 200 and abs(base) < LARGEST and bool(base or exponent >= 0)
    )
    return Fraction(base) ** int(exponent)


def _divides(a: int, b: int) -> bool:
    return b % a == 0 if a else b == 0


def _composed(g: Function, f: Function) -> Function:
    _provided(f.codomain == g.domain)
    return Function(f.domain, g.codomain, frozenset((x, g(y)) for x, y in f.pairs))


def _is_injective(f: Function) -> bool:
    return len({y for _, y in f.pairs}) == len(f.domain)


def _is_surjective(f: Function) -> bool:
    return {y for _, y in f.pairs} == f.codomain


def _inverse(f: Function) -> Function:
    _provided(_is_injective(f) and _is_surjective(f))
    return Function(f.codomain, f.domain, frozenset((y, x) for x, y in f.pairs))


def _is_transitive(r: Relation) -> bool:
    return all((x, z) in r.pairs for x, y in r.pairs for w, z in r.pairs if w == y)


def _set(value: Any) -> frozenset[Any]:
    _provided(isinstance(value, frozenset))
    return frozenset(value)


MEANINGS: dict[str, Callable[..., Any]] = {
    **{
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "neg": operator.neg,
        "abs": abs,
        "max": max,
        "min": min,
    },
    **{"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"iff": operator.eq, "not": operator.not_, "true": lambda: True, "false": lambda: False},
    **{"sqrt": _root, "rpow": _power, "to_int": floor, "gcd": gcd, "prime": _is_prime, "divides": _divides},
    "/": lambda a, b: _provided(b != 0) and Fraction(a, b),
    "mod": lambda a, b: _provided(b != 0) and a % abs(b),
    "pow": lambda a, b: _provided(b >= 0) and int(_power(a, b)),
    "factorial": lambda n: _provided(0 <= n <= 200) and factorial(n),
    "is_int": lambda x: x.denominator == 1,
    "rational": lambda _: True,  # as no other number is ever a value here
    "natural": lambda n: n >= 0,
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "composite": lambda n: n > 1 and not _is_prime(n),
    "coprime": lambda a, b: gcd(a, b) == 1,
    "congruent": lambda a, b, n: _divides(n, a - b),
    "num": lambda x: _provided(x in UNIVERSE) and x,
    "empty": frozenset,
    "pair": lambda u, v: (u, v),
    "member": lambda u, a: u in _set(a),
    "subset": lambda a, b: _set(a) <= _set(b),
    "disjoint": lambda a, b: not _set(a) & _set(b),
    "union": lambda a, b: _set(a) | _set(b),
    "inter": lambda a, b: _set(a) & _set(b),
    "diff": lambda a, b: _set(a) - _set(b),
    "complement": lambda a: _provided(_set(a) <= UNIVERSE) and UNIVERSE - a,
    "powerset": lambda a: frozenset(subsets(_set(a))),
    "product": lambda a, b: frozenset(product(_set(a), _set(b))),
    **{"domain": lambda f: f.domain, "codomain": lambda f: f.codomain, "app": lambda f, u: f(u)},
    **{"compose": _composed, "inverse": _inverse, "injective": _is_injective, "surjective": _is_surjective},
    "maps": lambda f, a, b: (f.domain, f.codomain) == (a, b),
    "image": lambda f, a: frozenset(y for x, y in f.pairs if x in _set(a)),
    "preimage": lambda f, b: frozenset(x for x, y in f.pairs if y in _set(b)),
    "identity": lambda a: Function(_set(a), a, frozenset((x, x) for x in a)),
    "bijective": lambda f: _is_injective(f) and _is_surjective(f),
    "carrier": lambda r: r.carrier,
    "related": lambda r, u, v: (u, v) in r.pairs,
    "reflexive": lambda r: all((x, x) in r.pairs for x in r.carrier),
    "symmetric": lambda r: all((y, x) in r.pairs for x, y in r.pairs),
    "antisymmetric": lambda r: all(x == y or (y, x) not in r.pairs for x, y in r.pairs),
    "transitive": _is_transitive,
    "equivalence": lambda r: all(MEANINGS[name](r) for name in ("reflexive", "symmetric", "transitive")),
}
MOST_CASES = 600  # for one quantifier
ALLOWANCE: ContextVar[Iterator[bool]] = ContextVar("allowance", default=repeat(True))  # noqa: B039
"""A case for each of its items, over all quantifiers. Nested ones multiply their cases."""


def evaluated(term: Term, values: Mapping[str, Any], *, trusting: bool = False) -> Any:
    """If `trusting`, the small numbers are taken for all there are."""
    symbol, parts = term.symbol, term.parts
    if symbol == "variable":
        return values[term.text]
    if symbol == "numeral":
        return Fraction(term.text) if term.sort == REAL else int(term.text)
    if symbol == "index":
        return _provided(symbol in values) and values[symbol]
    if symbol == "sum":
        indices = range(1, (count := evaluated(parts[0], values)) + 1)
        return _provided(0 <= count <= MOST_CASES) and sum(evaluated(parts[1], {**values, "index": n}) for n in indices)
    if symbol in ("and", "or", "implies"):
        cases = [(part, values, symbol == "implies" and not index) for index, part in enumerate(parts)]
        return _some(iter(cases), symbol != "and", True, trusting)
    if symbol in ("forall", "exists"):
        body, (assignments, is_complete) = matrix(term), _assignments(term, values)
        found = ((body, assignment, False) for assignment in assignments)
        return _some(found, symbol == "exists", is_complete or trusting, trusting)
    _provided(symbol in MEANINGS)
    return MEANINGS[symbol](*[evaluated(part, values, trusting=trusting) for part in parts])


def _some(
    cases: Iterator[tuple[Term, Mapping[str, Any], bool]], wanted: bool, is_complete: bool, trusting: bool
) -> bool:
    """`wanted`, if any case has that value once it is negated where it says so."""
    for number, (formula, values, is_negated) in enumerate(cases):
        _provided(number < MOST_CASES and next(ALLOWANCE.get(), False))
        try:
            if (evaluated(formula, values, trusting=trusting) != is_negated) == wanted:
                return wanted
        except UndecidedError:
            is_complete = False
    return _provided(is_complete) and not wanted


def _assignments(quantifier: Term, values: Mapping[str, Any]) -> tuple[Iterator[Mapping[str, Any]], bool]:
    """And whether they are all that matter."""
    restriction, _, *variables = quantifier.parts
    conditions = conjuncts(matrix(quantifier) if quantifier.symbol == "exists" else restriction)
    pools, is_complete = [], True
    for variable in variables:
        known = {name: value for name, value in values.items() if name != variable.text}
        roots = (solution(one, variable, known) for one in conditions if variable.sort in NUMERIC)
        if (root := next((root for root in roots if root is not None), None)) is not None:
            pools.append(
                [int(root) if variable.sort == INT else root] * (variable.sort == REAL or root.denominator == 1)
            )
        else:
            pools.append(small_values(variable))
            is_complete &= variable.sort == SET and is_element(variable) and not _reaches_further(quantifier)
    names = [variable.text for variable in variables]
    return ({**values, **dict(zip(names, some, strict=True))} for some in product(*pools)), is_complete


def _reaches_further(formula: Term) -> bool:
    """Whether things other than the members of the universe may be elements."""
    return any(part.symbol in ("powerset", "product", "num") for part in subterms(formula))


def solution(equation: Term, unknown: Term, values: Mapping[str, Any]) -> Fraction | None:
    """The only one, if the equation is linear in the unknown and all else has a value."""
    if equation.symbol != "=" or free_variables(equation).keys() - values.keys() != {unknown.text}:
        return None
    if _degree(equation, unknown) != 1:
        return None
    try:
        left, right = ([evaluated(side, {**values, unknown.text: n}) for n in (0, 1)] for side in equation.parts)
    except UndecidedError:
        return None
    slope = left[1] - right[1] - left[0] + right[0]
    return Fraction(right[0] - left[0], slope) if slope else None


def _degree(term: Term, unknown: Term) -> int:
    """More than 1 for what is no polynomial in it."""
    degrees = [_degree(part, unknown) for part in term.parts] or [int(term == unknown)]
    if term.symbol in ("=", "+", "-", "neg") or not term.parts or (term.symbol == "/" and not degrees[1]):
        return max(degrees)
    return sum(degrees) * (1 if term.symbol == "*" else 2)
