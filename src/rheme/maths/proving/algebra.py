"""Lemmas that tie the unknowns of `arithmetic` together again. Each is true of all numbers."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations
from math import factorial

from ..signature import INT, REAL
from .arithmetic import Arithmetic, Operation, Ratio, all_of, figure
from .polynomials import ONE, Monomial, Polynomial, cofactor, constant, plus, product, quotient, times, value_of

MOST_REWRITES = 400
SMALL_VALUES = 11  # exponents whose powers are given outright
LARGEST_MODULUS = 12


def add_rewrites(numbers: Arithmetic) -> None:
    """Substitution: an equation stays true when it is multiplied by what is left of a monomial that has its head."""
    pending, done = [*numbers.monomials], set[tuple[int, tuple[str, ...]]]()
    highest = 2 * max(map(len, pending), default=0)
    for monomial in pending:
        for index, (condition, polynomial, heads) in enumerate(numbers.equations.values()):
            for head in heads:
                if (rest := cofactor(monomial, head)) and (index, rest) not in done:
                    multiple = times(polynomial, {rest: 1})
                    if len(done) == MOST_REWRITES:
                        return
                    if max(map(len, multiple)) <= highest:
                        done.add((index, rest))
                        pending += [new for new in multiple if len(new) > 1 and new not in numbers.monomials]
                        numbers.lemmas[f"(=> {condition} {numbers.sign('=', multiple)})"] = None


def _signs(numbers: Arithmetic, first: Polynomial, second: Polynomial) -> None:
    a, b, whole = (numbers.sum(polynomial) for polynomial in (first, second, times(first, second)))
    alike = f"(or (and (> {a} 0) (> {b} 0)) (and (< {a} 0) (< {b} 0)))"
    numbers.lemmas[f"(and (= (= {whole} 0) (or (= {a} 0) (= {b} 0))) (= (> {whole} 0) {alike}))"] = None


def add_scalings(numbers: Arithmetic) -> None:
    """Both sides of an inequality may be multiplied by the same thing, or squared."""
    distinct = {repr(sorted(one.items())): one for one in numbers.differences.values()}
    known = [one for one in distinct.values() if value_of(one) is None][:40]
    for small, large in permutations(known, 2):
        factor = quotient(large, small) if len(large) >= len(small) else None
        if factor and value_of(factor) is None and factor not in (small, plus({}, small, -1)):
            _signs(numbers, small, factor)
    for left, right in [*numbers.inequalities.values()][:20]:
        squares = [times(side, side) for side in (left, right) if len(side) < 5]
        has_root = any(
            one.symbol in ("sqrt", "abs") and (one.name,) in left | right for one in numbers.operations.values()
        )
        is_near = all(len(one) < 2 or one in numbers.monomials for square in squares for one in square)
        if len(squares) == 2 and left and right and (has_root or is_near):
            _signs(numbers, plus(left, right, -1), plus(left, right))


def add_signs(numbers: Arithmetic) -> None:
    for first, second in [*numbers.products.values()]:
        _signs(numbers, first, second)
    for monomial in [*numbers.monomials][:30]:
        odd = tuple(name for name, count in Counter(monomial).items() if count % 2)
        half = tuple(name for name, count in Counter(monomial).items() for _ in range(count // 2))
        left, right = (half, half) if not odd else (odd[:1], cofactor(monomial, odd[:1]) or ())
        _signs(numbers, {left: 1}, {right: 1})


def add_closures(numbers: Arithmetic) -> None:
    """Sums, differences and products of integers are integers."""
    asked = [*numbers.maybe_whole.values()][:12]
    for side in [*numbers.sides.values()] * bool(asked):
        if numbers.is_whole(side):
            numbers.lemmas[f"(whole (* 1.0 {numbers.sum(side)}))"] = None
    for result in asked:
        for first, second in combinations_with_replacement([{}, *asked], 2):
            sums = [plus(plus({}, first, a), second, b) for a in (1, -1, 2) for b in (1, -1)]
            if result not in (first, second) and any(
                numbers.is_whole(plus(result, one, -1)) for one in [*sums, times(first, second)]
            ):
                given = all_of([numbers.is_integer(Ratio(one)) for one in (first, second)])
                numbers.lemmas[f"(=> {given} {numbers.is_integer(Ratio(result))})"] = None


def add_products(numbers: Arithmetic) -> None:
    """The whole truth, which z3 may or may not get to the bottom of."""
    for monomial, name in numbers.monomials.items():
        numbers.lemmas[f"(= {name} (* {' '.join(monomial)}))"] = None


def residue_lemmas(numbers: Arithmetic) -> list[str]:
    """The remainder of a product is that of the product of the remainders."""
    moduli = {value_of(one.arguments[1].above) for one in numbers.operations.values() if one.symbol == "mod"}
    lemmas = []
    pending = [monomial for monomial in numbers.monomials if numbers.is_whole({monomial: 1})][:16]
    for monomial in pending:
        first, rest = monomial[0], monomial[1:]
        pending += [rest] * (len(rest) > 1 and rest not in pending)
        for modulus in sorted(one for one in moduli if one and 1 < one <= LARGEST_MODULUS):
            for residue in range(modulus):
                difference = numbers.sum(plus({monomial: 1}, {rest: residue}, -1))
                lemmas.append(f"(=> (= (mod {first} {modulus}) {residue}) (= (mod {difference} {modulus}) 0))")
    return lemmas


def add_operations(numbers: Arithmetic) -> None:
    done = 0
    while done < len(numbers.operations):
        operation = [*numbers.operations.values()][done]
        if explain := _OPERATIONS.get(operation.symbol.strip()):
            explain(numbers, operation, {(operation.name,): 1})
        done += 1
    powers = [one for one in numbers.operations.values() if one.symbol.strip() == "pow"]
    for first, second in combinations(powers[:8], 2):
        if first.arguments[0] == second.arguments[0]:
            exponents = first.arguments[1], second.arguments[1]
            order = f"(= {numbers.compared('<', *exponents)} (< {first.name} {second.name}))"
            are_defined = [numbers.compared(">", first.arguments[0], Ratio(ONE)), *map(numbers.at_least, exponents)]
            numbers.lemmas[f"(=> {all_of(are_defined)} {order})"] = None


def _fraction(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    (above, _), (below, _) = operation.arguments
    numbers.equate(f"(not {numbers.sign('=', below)})", times(own, below), above)


def _absolute(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    [inner] = operation.arguments
    is_defined = f"(not {numbers.sign('=', inner.below)})"
    for symbol, sign in ((">=", 1), ("<=", -1)):
        condition = f"(and {is_defined} {numbers.compared(symbol, inner, Ratio({}))})"
        numbers.equate(condition, times(own, inner.below), plus({}, inner.above, sign))


def _extreme(numbers: Arithmetic, operation: Operation, _: Polynomial) -> None:
    a, b = map(numbers.number, operation.arguments)
    symbol = ">=" if operation.symbol.strip() == "max" else "<="
    numbers.lemmas[f"(ite ({symbol} {a} {b}) (= {operation.name} {a}) (= {operation.name} {b}))"] = None


def _root(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    [inner] = operation.arguments
    numbers.lemmas[f"(>= {operation.name} 0)"] = None
    condition = f"(and (not {numbers.sign('=', inner.below)}) {numbers.at_least(inner)})"
    numbers.equate(condition, product([own, own, inner.below]), inner.above)


def _floor(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    inner = numbers.number(operation.arguments[0])
    numbers.lemmas[f"(and (<= {operation.name} {inner}) (< {inner} (+ {operation.name} 1)))"] = None


def _remainder(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    (dividend, _), (divisor, _) = operation.arguments
    if numbers.has_integers and (modulus := value_of(divisor)):
        numbers.lemmas[f"(= {operation.name} (mod {numbers.sum(dividend)} {figure(modulus)}))"] = None
        return
    is_defined, size = f"(not {numbers.sign('=', divisor)})", numbers.sum(divisor)
    numbers.equate(is_defined, dividend, plus(times(divisor, numbers.operation("div", operation.arguments, INT)), own))
    numbers.lemmas[f"(=> {is_defined} (and (>= {operation.name} 0) (< {operation.name} (abs {size}))))"] = None


def _factorial(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    [inner] = operation.arguments
    small = [f"(=> (= {numbers.number(inner)} {n}) (= {operation.name} {factorial(n)}))" for n in range(SMALL_VALUES)]
    numbers.lemmas[all_of([f"(>= {operation.name} 1)", *small])] = None
    if 0 < inner.above.get((), 0) < SMALL_VALUES and len(inner.above) > 1:
        before = numbers.operation("factorial", (Ratio(plus(inner.above, ONE, -1)),), INT)
        numbers.equate(numbers.at_least(inner, 1), own, times(inner.above, before))


def _factors(base: Ratio) -> list[Polynomial]:
    """Its primes and unknowns, if it is a positive multiple of a monomial."""
    [(monomial, number)] = base.above.items() if len(base.above) == 1 else [((), 0)]
    if not 0 < number < 10_000:
        return [base.above]
    primes: list[Polynomial] = []
    for prime in range(2, number + 1):
        while number % prime == 0:
            primes.append(constant(prime))
            number //= prime
    return primes + [{(name,): 1} for name in monomial]


def _power(numbers: Arithmetic, operation: Operation, own: Polynomial) -> None:
    base, exponent = operation.arguments
    name, b, e = operation.name, numbers.number(base), numbers.number(exponent)
    natural = f"(and {numbers.at_least(exponent)} {numbers.is_integer(exponent)})"
    facts = [f"(=> (> {b} 0) (> {name} 0))", f"(=> (>= {b} 0) (>= {name} 0))", f"(=> (>= {b} 1) (>= {name} 1))"]
    facts += [f"(=> (= {e} 0) (= {name} 1))", f"(=> (= {e} 1) (= {name} {b}))", f"(=> (= {b} 1) (= {name} 1))"]
    if base.below == ONE and (number := value_of(base.above)) is not None and abs(number) < 10_000:
        facts += [f"(=> (= {e} {n}) (= {name} {figure(number**n)}))" for n in range(SMALL_VALUES)]
        facts += [f"(=> (>= {e} {n}) (>= {name} {number**n}))" for n in range(SMALL_VALUES) if number > 1]
        if number and numbers.has_integers:
            facts.append(f"(=> (>= {e} 1) (is_int (/ {name} {figure(number)})))")
        if number == -1 and numbers.has_integers:
            facts.append(f"(= {name} (ite (is_int (/ {e} 2)) 1 (- 1)))")
    numbers.lemmas[f"(and (=> (> {b} 0) (> {name} 0)) (=> {natural} {all_of(facts)}))"] = None
    shift = exponent.above.get((), 0)
    steps: dict[Monomial, int] = {monomial: count for monomial, count in exponent.above.items() if monomial}
    is_plain = base.below == exponent.below == ONE and numbers.is_whole(exponent.above)
    if not is_plain or abs(shift) > 16 or not all(0 < count <= 6 for count in steps.values()):
        return
    parts = []
    for factor in _factors(base):
        sort = INT if numbers.is_whole(factor) and name in numbers.whole else REAL
        for monomial, count in steps.items():
            parts += [numbers.operation("pow", (Ratio(factor), Ratio({monomial: 1})), sort)] * count
    if parts != [own] or shift:
        condition = all_of([numbers.at_least(exponent), *(numbers.sign(">=", {monomial: 1}) for monomial in steps)])
        numbers.equate(condition, product([own, *[base.above] * -shift]), product([*parts, *[base.above] * shift]))


_OPERATIONS = {
    **{"/": _fraction, "abs": _absolute, "max": _extreme, "min": _extreme, "sqrt": _root, "to_int": _floor},
    **{"mod": _remainder, "factorial": _factorial, "pow": _power},
}
