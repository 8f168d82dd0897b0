"""Numbers for z3. Expressions are multiplied out and each monomial is one unknown, so that its problems are linear."""

from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ..signature import INT, REAL
from ..terms import Term, numeral, rewritten
from .polynomials import ONE, Monomial, Polynomial, TooLargeError, constant, plus, product, times, value_of

LONGEST_SUM = 12  # that is written out
HIGHEST_POWER = 16  # of a sum, that is multiplied out
LARGEST_POWER = 1 << 14  # bits
FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}


class Ratio(NamedTuple):
    above: Polynomial
    below: Polynomial = ONE


class Operation(NamedTuple):
    """An unknown that stands for a function's value."""

    name: str
    symbol: str
    arguments: tuple[Ratio, ...]


class Equation(NamedTuple):
    condition: str
    polynomial: Polynomial  # it is zero if the condition holds
    heads: tuple[Monomial, ...]  # those that it serves to rewrite


def all_of(formulas: list[str]) -> str:
    return f"(and {' '.join(formulas)})" if len(formulas) > 1 else formulas[0] if formulas else "true"


def figure(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _summand_at(summand: Term, index: Term) -> Term:
    return rewritten(summand, lambda part: index if part.symbol == "index" else None)


class Arithmetic:
    def __init__(self, *, integers: bool, algebra: bool) -> None:
        """Without `algebra` each expression is an unknown of its own. Without `integers` all unknowns are real."""
        self.has_integers, self.has_algebra = integers, algebra
        self.declarations: dict[str, str] = {}
        self.lemmas: dict[str, None] = {}
        self.whole: set[str] = set()  # the unknowns that are integers
        self.monomials: dict[Monomial, str] = {}
        self.operations: dict[tuple[str, str], Operation] = {}
        self.equations: dict[str, Equation] = {}
        self.inequalities: dict[str, tuple[Polynomial, Polynomial]] = {}
        self.differences: dict[str, Polynomial] = {}  # between the sides of each comparison
        self.maybe_whole: dict[str, Polynomial] = {}  # of which it is asked whether they are integers
        self.sides: dict[str, Polynomial] = {}  # of equations
        self.products: dict[str, tuple[Polynomial, Polynomial]] = {}  # as they were written
        self.values: dict[Term, Ratio] = {}

    def declare(self, name: str, sorts: tuple[str, ...], sort: str) -> str:
        self.declarations.setdefault(name, f"(declare-fun {name} ({' '.join(sorts)}) {sort})")
        return name

    def unknown(self, name: str, sort: str) -> Polynomial:
        if sort == INT:
            self.whole.add(name)
        return {(self.declare(name, (), sort if self.has_integers else REAL),): 1}

    def is_whole(self, polynomial: Polynomial) -> bool:
        return all(name in self.whole for monomial in polynomial for name in monomial)

    def _monomial(self, monomial: Monomial) -> str:
        if len(monomial) == 1:
            return monomial[0]
        if monomial not in self.monomials:
            is_whole = self.has_integers and self.is_whole({monomial: 1})
            self.monomials[monomial] = self.declare(f"m{len(self.monomials)}", (), INT if is_whole else REAL)
        return self.monomials[monomial]

    def sum(self, polynomial: Polynomial) -> str:
        parts = [
            figure(number) if not monomial else self._monomial(monomial) if number == 1
            else f"(* {figure(number)} {self._monomial(monomial)})"
            for monomial, number in sorted(polynomial.items())
        ]  # fmt: skip
        return f"(+ {' '.join(parts)})" if len(parts) > 1 else parts[0] if parts else "0"

    def number(self, ratio: Ratio) -> str:
        below = value_of(ratio.below)
        if not below:
            return self.sum(self.operation("/", (Ratio(ratio.above), Ratio(ratio.below)), REAL))
        text = self.sum(ratio.above) if below == 1 else f"(/ {self.sum(ratio.above)} {figure(below)})"
        if self.has_algebra or value_of(ratio.above) is not None or (below == 1 and text in self.declarations):
            return text
        return self.declare(f"|{text.replace('|', '')}|", (), REAL)

    def operation(self, symbol: str, arguments: tuple[Ratio, ...], sort: str) -> Polynomial:
        key = symbol, " ".join(f"(* 1.0 {self.number(argument)})" for argument in arguments)
        if key not in self.operations:
            self.operations[key] = Operation(name := f"t{len(self.operations)}", symbol, arguments)
            self.unknown(name, sort)
            function = self.declare(f"|{symbol} of|", (REAL,) * len(arguments), REAL)
            self.lemmas[f"(= {name} ({function} {key[1]}))"] = None
        elif sort == INT and self.operations[key].name not in self.whole:
            return self.operation(f"{symbol} ", arguments, sort)
        return {(self.operations[key].name,): 1}

    def value(self, term: Term) -> Ratio:
        if term not in self.values:
            self.values[term] = self._value(term)
        return self.values[term]

    def _value(self, term: Term) -> Ratio:
        symbol = term.symbol
        if symbol == "variable":
            return Ratio(self.unknown(f"|{term.text}|", term.sort))
        if symbol == "numeral":
            number = Fraction(term.text)
            return Ratio(constant(number.numerator), constant(number.denominator))
        if symbol == "index":
            return Ratio(self.unknown("index", INT))
        if symbol == "sum":
            return self._sum(*term.parts)
        parts = tuple(map(self.value, term.parts))
        (a, b), (c, d) = parts[0], parts[-1]
        if symbol in ("+", "-"):
            sign = 1 if symbol == "+" else -1
            return Ratio(plus(a, c, sign), b) if b == d else Ratio(plus(times(a, d), times(c, b), sign), times(b, d))
        if symbol == "neg":
            return Ratio(plus({}, a, -1), b)
        if symbol in ("*", "/"):
            self._note_product(a, c)
            return Ratio(times(a, c), times(b, d)) if symbol == "*" else Ratio(times(a, d), times(b, c))
        if symbol in ("pow", "rpow") and d == ONE and (exponent := value_of(c)) is not None:
            return self._power(parts[0], exponent)
        return Ratio(self.operation(symbol.replace("rpow", "pow"), parts, term.sort))

    def _sum(self, count: Term, summand: Term) -> Ratio:
        """Sums with the same summand are values of one function, which is unfolded by its last term."""
        size = self.value(count)
        known = value_of(size.above) if size.below == ONE else None
        if known is not None and known <= LONGEST_SUM:
            terms = [_summand_at(summand, numeral(n, INT)) for n in range(1, known + 1)]
            return self.value(reduce(lambda *pair: Term("+", pair, "", summand.sort), terms, numeral(0, INT)))
        name = f"sum {self.number(self.value(summand)).replace('|', '')}"
        own = self.operation(name, (size,), summand.sort)
        if self.has_algebra:
            first = self.value(_summand_at(summand, numeral(1, INT)))
            is_defined = all_of(self.conditions(_summand_at(summand, numeral(1, INT))))
            self.equate(f"(and {is_defined} (= {self.number(size)} 1))", times(own, first.below), first.above)
            self.equate(f"(= {self.number(size)} 0)", own, {})
        if self.has_algebra and 0 < size.above.get((), 0) <= LONGEST_SUM:
            fewer = Term("sum", (Term("-", (count, numeral(1, INT)), "", INT), summand), "", summand.sort)
            whole = self.value(Term("+", (fewer, last := _summand_at(summand, count)), "", summand.sort))
            self.equate(all_of([self.at_least(size, 1), *self.conditions(last)]), times(own, whole.below), whole.above)
        return Ratio(own)

    def _note_product(self, first: Polynomial, second: Polynomial) -> None:
        if value_of(first) is None and value_of(second) is None:
            self.products[repr((first, second))] = first, second

    def _power(self, base: Ratio, exponent: int) -> Ratio:
        above, below = base if exponent >= 0 else base[::-1]
        count, numbers = abs(exponent), [value_of(above), value_of(below)]
        if numbers[0] is not None and numbers[1] is not None:
            if count * (numbers[0] * numbers[1]).bit_length() > LARGEST_POWER:
                raise TooLargeError("a power is too large")
            return Ratio(constant(numbers[0] ** count), constant(numbers[1] ** count))
        if count > HIGHEST_POWER * (1 if len(above) > 1 else 8):
            raise TooLargeError("a power is too high to multiply out")
        if count > 1:
            self._note_product(product([above] * (count // 2)), product([above] * (count - count // 2)))
        return Ratio(product([above] * count), product([below] * count))

    def sign(self, symbol: str, polynomial: Polynomial) -> str:
        return f"({symbol} {self.sum(polynomial)} 0)"

    def compared(self, symbol: str, left: Ratio, right: Ratio, *, may_hold: bool = False) -> str:
        """Where the denominators are not zero. An equation that `may_hold` is noted, to rewrite with."""
        if not self.has_algebra:
            return f"({symbol} {self.number(left)} {self.number(right)})"
        is_alike = left.below == right.below
        sides = (
            (left.above, right.above) if is_alike else (times(left.above, right.below), times(right.above, left.below))
        )
        difference, below = plus(*sides, -1), left.below if is_alike else times(left.below, right.below)
        text = self.sign(symbol, difference)
        if symbol == "=":
            self.sides |= {repr(side): side for side in sides}
            self.differences[text] = difference
            if may_hold:
                self.note_equation(text, *sides)
            return text
        self.inequalities[repr(sides)] = sides
        self.differences[text] = difference
        if (number := value_of(below)) is not None:
            return text if number > 0 else self.sign(FLIPPED[symbol], difference)
        self._note_product(*((left.below, right.below) if not is_alike else (ONE, ONE)))
        return f"(ite {self.sign('>', below)} {text} {self.sign(FLIPPED[symbol], difference)})"

    def note_equation(self, condition: str, left: Polynomial, right: Polynomial) -> None:
        if value_of(difference := plus(left, right, -1)) is not None:
            return
        alone = [monomial for side in (left, right) if len(side) == 1 for monomial in side if monomial in difference]
        degree = max(map(len, difference))
        heads = [monomial for monomial in alone if monomial] or [one for one in difference if len(one) == degree]
        self.equations[f"{condition} {self.sum(difference)}"] = Equation(condition, difference, tuple(heads))

    def equate(self, condition: str, left: Polynomial, right: Polynomial) -> None:
        self.lemmas[f"(=> {condition} {self.sign('=', plus(left, right, -1))})"] = None
        self.note_equation(condition, left, right)

    def at_least(self, ratio: Ratio, bound: int = 0) -> str:
        return self.compared(">=", ratio, Ratio(constant(bound)))

    def is_integer(self, ratio: Ratio) -> str:
        below = value_of(ratio.below)
        if not below or not self.is_whole(ratio.above):
            if ratio.below == ONE:
                self.maybe_whole[repr(sorted(ratio.above.items()))] = ratio.above
            text = f"({self.declare('whole', (REAL,), 'Bool')} (* 1.0 {self.number(ratio)}))"
            self.lemmas[f"(=> {text} (= {self.sum(self.operation('whole', (ratio,), INT))} {self.number(ratio)}))"] = (
                None
            )
            return text
        return "true" if abs(below) == 1 else f"(= (mod (to_int {self.sum(ratio.above)}) {abs(below)}) 0)"

    def conditions(self, term: Term) -> list[str]:
        """For all its parts to have values."""
        found = [
            condition
            for part in term.parts[: 1 if term.symbol == "sum" else None]
            for condition in self.conditions(part)
        ]
        if term.symbol in ("/", "mod") and not value_of(divisor := self.value(term.parts[1]).above):
            found.append(f"(not (= {self.number(Ratio(divisor))} 0))")
        elif term.symbol in ("sqrt", "factorial"):
            found.append(self.at_least(self.value(term.parts[0])))
        elif term.symbol in ("pow", "rpow"):
            base, exponent = map(self.value, term.parts)
            if term.symbol == "pow":
                found.append(self.at_least(exponent))
            elif not (exponent.below == ONE and (value_of(exponent.above) or 0) > 0):
                is_safe = f"(or {self.at_least(exponent)} (not {self.sign('=', base.above)}))"
                found.append(f"(or {self.compared('>', base, Ratio({}))} (and {self.is_integer(exponent)} {is_safe}))")
        return found
