"""Polynomials with integer coefficients. A monomial is a sorted tuple of names, with repeats."""

from collections.abc import Iterable
from typing import TypeAlias

from rheme.errors import RhemeError

Monomial: TypeAlias = tuple[str, ...]
Polynomial: TypeAlias = dict[Monomial, int]

ONE: Polynomial = {(): 1}
MOST_TERMS = 2_000


class TooLargeError(RhemeError):
    code = "limit"


def constant(value: int) -> Polynomial:
    return {(): value} if value else {}


def plus(first: Polynomial, second: Polynomial, times_second: int = 1) -> Polynomial:
    result = dict(first)
    for monomial, coefficient in second.items():
        if total := result.get(monomial, 0) + times_second * coefficient:
            result[monomial] = total
        else:
            result.pop(monomial, None)
    return result


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    if second == ONE or first == ONE:
        return first if second == ONE else second
    if len(first) * len(second) > MOST_TERMS:
        raise TooLargeError("an expression is too large to multiply out")
    result: Polynomial = {}
    for left, a in first.items():
        for right, b in second.items():
            monomial = tuple(sorted(left + right))
            result[monomial] = result.get(monomial, 0) + a * b
    return {monomial: coefficient for monomial, coefficient in result.items() if coefficient}


def product(factors: Iterable[Polynomial]) -> Polynomial:
    result = ONE
    for factor in factors:
        result = times(result, factor)
    return result


def value_of(polynomial: Polynomial) -> int | None:
    """If it is a constant."""
    return polynomial.get((), 0) if polynomial.keys() <= {()} else None


def cofactor(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    rest = [*monomial]
    for name in divisor:
        if name not in rest:
            return None
        rest.remove(name)
    return tuple(rest)


def leading(polynomial: Polynomial) -> Monomial:
    return min(polynomial, key=lambda monomial: (-len(monomial), monomial))


def quotient(dividend: Polynomial, divisor: Polynomial) -> Polynomial | None:
    """If it is exact."""
    result: Polynomial = {}
    while dividend and divisor:
        top, lead = leading(dividend), leading(divisor)
        if (rest := cofactor(top, lead)) is None or dividend[top] % divisor[lead]:
            return None
        result[rest] = dividend[top] // divisor[lead]
        dividend = plus(dividend, times({rest: result[rest]}, divisor), -1)
    return None if dividend else result


def with_value(polynomial: Polynomial, name: str, value: Polynomial) -> Polynomial:
    result: Polynomial = {}
    for monomial, coefficient in polynomial.items():
        others = {tuple(other for other in monomial if other != name): coefficient}
        result = plus(result, product([others, *[value] * monomial.count(name)]))
    return result
