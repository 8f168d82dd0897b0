"""Values worth trying for quantified numbers: those that match what is known, and those that solve an equation."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from ..signature import BOOL, INT, NUMERIC, REAL
from ..terms import BINDERS, Term, free_variables, numeral, substituted, subterms, written_name
from .arithmetic import Arithmetic, Ratio
from .polynomials import ONE, Polynomial, plus, quotient, times, value_of, with_value
from .theory import Binding, matched

MOST_PARTIAL = 60
MOST_INSTANCES = 24
MOST_GUESSES = 40
COMPARISONS = ("=", "<", "<=", ">", ">=")
MIRRORED = {"=": "=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Finder:
    def __init__(self, numbers: Arithmetic, terms: Mapping[str, list[Term]]) -> None:
        """`terms` are those that occur outside all quantifiers, by their symbols."""
        self.numbers, self.terms = numbers, terms

    def instances(self, quantifier: Term, guessing: bool) -> Iterator[Binding]:
        own = {one.text: one for one in quantifier.parts[2:]}
        atoms = [*_atoms(quantifier.parts[0]), *_atoms(quantifier.parts[1])]
        atoms = [atom for atom in atoms if own.keys() & free_variables(atom).keys()]
        found: dict[tuple[Term, ...], Binding] = {}
        for partial in self._matches(atoms, own):
            for binding in self._completions(partial, atoms, own):
                found.setdefault(tuple(binding[name] for name in own), binding)
            if len(found) >= MOST_INSTANCES:
                break
        yield from islice(found.values(), MOST_INSTANCES)
        if guessing:
            pools = [self._pool(one, round(MOST_GUESSES ** (1 / len(own)))) for one in own.values()]
            yield from (dict(zip(own, values, strict=True)) for values in product(*pools))

    def _pool(self, variable: Term, most: int) -> list[Term]:
        others = [term for symbol, terms in self.terms.items() if symbol != "variable" for term in terms]
        small = [numeral(0, INT), numeral(1, INT)]
        pool = [*self.terms.get("variable", ()), *small, *others]
        return [term for term in pool if matched(variable, term, {}) is not None][:most]

    def _matches(self, atoms: list[Term], own: Mapping[str, Term]) -> list[Binding]:
        """The fullest first."""
        patterns = [part for atom in atoms for part in subterms(atom) if part.parts]
        patterns = [part for part in dict.fromkeys(patterns) if own.keys() & free_variables(part).keys()]
        patterns.sort(key=lambda part: (part.sort != BOOL, part.symbol in COMPARISONS[1:]))
        scores: dict[frozenset[tuple[str, Term]], int] = {frozenset(): 0}
        for pattern in patterns[:24]:
            terms = self.terms.get(pattern.symbol, [])
            if pattern.symbol in MIRRORED:
                terms = terms + [
                    term.with_parts(term.parts[::-1])._replace(symbol=pattern.symbol)
                    for term in self.terms.get(MIRRORED[pattern.symbol], ())
                ]
            for key, score in sorted(scores.items(), key=lambda item: -item[1])[:MOST_PARTIAL]:
                for term in terms:
                    if (binding := matched(pattern, term, dict(key), own)) is not None:
                        extended = frozenset(binding.items())
                        scores[extended] = max(scores.get(extended, 0), score + 1)
        ranked = sorted(scores, key=lambda key: (-scores[key], -len(key)))[:MOST_INSTANCES]
        return [dict(sorted(key)) for key in dict.fromkeys([*ranked[:8], frozenset(), *ranked])]

    def _completions(self, binding: Binding, atoms: list[Term], own: Mapping[str, Term]) -> Iterator[Binding]:
        if not (missing := [one for name, one in own.items() if name not in binding]):
            yield binding
            return
        options = [*self._solutions([substituted(atom, binding) for atom in atoms], missing)]
        for term in self.terms.get("variable", ()):
            if written_name(term) == written_name(missing[0]) and matched(missing[0], term, {}) is not None:
                options.append((missing[0], term))
        for variable, value in dict.fromkeys(options):
            if variable == options[0][0]:
                yield from islice(self._completions(binding | {variable.text: value}, atoms, own), 6)

    def _solutions(self, atoms: list[Term], missing: list[Term]) -> Iterator[tuple[Term, Term]]:
        comparisons = [atom for atom in atoms if atom.symbol in COMPARISONS and atom.parts[0].sort in NUMERIC]
        equations = [atom for atom in comparisons if atom.symbol == "="]
        found = False
        for atom in equations + comparisons * (not equations):
            unknowns = [one for one in missing if one.text in free_variables(atom)]
            if len(unknowns) == 1:
                for value in self._roots(atom, unknowns[0]):
                    found = True
                    yield unknowns[0], value
        for atom in equations * (not found):
            yield from self._remainders(atom, missing)

    def _linear(self, atom: Term, unknown: Term) -> tuple[Polynomial, Polynomial] | None:
        """`factor` and `rest` in factor · unknown = rest."""
        inside = (part for part in subterms(atom) if part.symbol not in (*COMPARISONS, "+", "-", "*", "/", "neg"))
        if any(part.parts and unknown.text in free_variables(part) for part in inside):
            return None
        (a, b), (c, d) = map(self.numbers.value, atom.parts)
        name, difference = f"|{unknown.text}|", plus(times(a, d), times(c, b), -1)
        if any(monomial.count(name) > 1 for monomial in difference):
            return None
        rest = plus({}, with_value(difference, name, {}), -1)
        factor = plus(with_value(difference, name, ONE), rest)
        return (factor, rest) if factor else None

    def _roots(self, atom: Term, unknown: Term) -> Iterator[Term]:
        if not (solved := self._linear(atom, unknown)):
            return
        factor, rest = solved
        if atom.symbol != "=":
            bound = self._term(Ratio(rest, factor))
            floor = Term("to_int", (bound,), "", INT) if unknown.sort == INT and bound.sort != INT else bound
            yield from (Term(symbol, (floor, numeral(1, INT)), "", floor.sort) for symbol in "+-")
            yield floor
        elif value_of(factor) is not None or unknown.sort == REAL:
            yield self._term(Ratio(rest, factor))
        else:
            yield from (self._term(Ratio(whole)) for whole in self._quotients(rest, factor))

    def _quotients(self, dividend: Polynomial, divisor: Polynomial) -> Iterator[Polynomial]:
        """What the dividend may be the divisor times, going by the equations that are about."""
        equations = [equation.polynomial for equation in self.numbers.equations.values()]
        pairs = [
            (dividend, divisor),
            (self._reduced(dividend), divisor),
            (self._reduced(dividend), self._reduced(divisor)),
        ]
        pairs += [(plus(dividend, equation, sign), divisor) for equation in equations for sign in (1, -1)]
        pairs += [(side, divisor) for side in reversed(self.numbers.sides.values())]
        found = [whole for pair in pairs if (whole := quotient(*pair)) is not None]
        usable = [whole for whole in found if self.numbers.is_whole(whole) and self._is_ground(whole)]
        return islice({repr(sorted(whole.items())): whole for whole in usable}.values(), 5)

    def _is_ground(self, polynomial: Polynomial) -> bool:
        names = {f"|{term.text}|" for term in self.terms.get("variable", ())}
        return all(name in names or name[0] != "|" for monomial in polynomial for name in monomial)

    def _reduced(self, polynomial: Polynomial) -> Polynomial:
        for _, equation, heads in [*self.numbers.equations.values()][:12] * 2:
            head = heads[0]
            if len(head) == 1 and abs(equation[head]) == 1 and sum(head[0] in other for other in equation) == 1:
                value = plus({}, plus(equation, {head: equation[head]}, -1), -equation[head])
                if len(polynomial) < 30 and max(map(len, polynomial), default=0) < 6:
                    polynomial = with_value(polynomial, head[0], value)
        return polynomial

    def _remainders(self, atom: Term, missing: list[Term]) -> Iterator[tuple[Term, Term]]:
        """For n = d·q + r, the r of the division algorithm."""
        unknowns = [one for one in missing if one.text in free_variables(atom) and one.sort == INT]
        for remainder, other in (unknowns, unknowns[::-1]) if len(unknowns) == 2 else ():
            own = self._linear(substituted(atom, {other.text: numeral(0, INT)}), remainder)
            theirs = self._linear(substituted(atom, {remainder.text: numeral(0, INT)}), other)
            if own and theirs and value_of(own[0]) in (1, -1):
                dividend, divisor = (self._term(Ratio(times(part, own[0]))) for part in (own[1], theirs[0]))
                if dividend.sort == divisor.sort == INT:
                    yield remainder, Term("mod", (dividend, divisor), "", INT)

    def _term(self, ratio: Ratio) -> Term:
        """A leaf that stands for a value."""
        if (exact := quotient(ratio.above, ratio.below)) is not None and value_of(ratio.below):
            ratio = Ratio(exact)
        is_whole = ratio.below == ONE and self.numbers.is_whole(ratio.above)
        term = Term("value", (), repr([sorted(part.items()) for part in ratio]), INT if is_whole else REAL)
        self.numbers.values[term] = ratio
        return term


def _atoms(formula: Term) -> Iterator[Term]:
    """Those that no inner quantifier binds a variable of."""
    if formula.symbol in BINDERS:
        inner = {one.text for one in formula.parts[2:]}
        yield from (
            atom for part in formula.parts[:2] for atom in _atoms(part) if inner.isdisjoint(free_variables(atom))
        )
    elif formula.parts and formula.parts[0].sort == BOOL:
        yield from (atom for part in formula.parts for atom in _atoms(part))
    else:
        yield formula
