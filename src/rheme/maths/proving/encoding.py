"""Formulas for z3. What it is told about them, and so what it can prove, depends on the strength."""

from collections import defaultdict
from enum import IntEnum
from functools import cache

from ..signature import BOOL, INT, NUMERIC, REAL, SET
from ..terms import BINDERS, Term, free_variables, fresh, numeral, renamed_apart, substituted, subterms
from ..writers.prefix import matrix
from . import algebra
from .arithmetic import Arithmetic, Ratio, all_of
from .models import UndecidedError, evaluated
from .polynomials import ONE, constant, plus, quotient, times, value_of
from .theory import Binding, Law, joint_matches, laws, unfolded
from .witnesses import COMPARISONS, Finder

ROUNDS = 4  # of finding instances, as those of one quantifier may have others in them
MOST_INSTANCES = 300


class Strength(IntEnum):
    LOGIC = 0  # plain logic, and the order of expressions that are not looked into
    FIELD = 1  # algebra and order as if all numbers were real, and one definition of a set at a time
    ALGEBRA = 2  # and that integers are whole
    DEFINITIONS = 3  # and the definitions and facts of the theory, and the signs of products
    LAWS = 4  # and its laws
    PRODUCTS = 5  # and all that z3 knows of multiplication


class Encoding:
    def __init__(self, strength: Strength) -> None:
        self.strength = strength
        self.numbers = Arithmetic(integers=strength != Strength.FIELD, algebra=strength > Strength.LOGIC)
        self.lemmas = self.numbers.lemmas
        self.laws: dict[str, list[str]] = defaultdict(list)
        self.terms: dict[str, list[Term]] = defaultdict(list)
        self.symbols: set[str] = set()
        self._is_unfolding = False
        self._seen: set[Term] = set()
        self._encoded: dict[tuple[Term, bool, bool], str] = {}
        self._proxies: dict[Term, str] = {}
        self._universals: list[tuple[str, Term, bool]] = []
        self._instances: set[tuple[object, ...]] = set()

    def formula(self, formula: Term, holds: bool) -> str:
        """The lemmas that are needed if it `holds`, or else if it does not, are added on the way."""
        if (key := (formula, holds, self._is_unfolding)) not in self._encoded:
            self._encoded[key] = self._formula(formula, holds)
        return self._encoded[key]

    def _formula(self, formula: Term, holds: bool) -> str:
        symbol, parts = formula.symbol, formula.parts
        if symbol in ("true", "false"):
            return symbol
        if symbol in ("and", "or"):
            return f"({symbol} {' '.join(self.formula(part, holds) for part in parts)})"
        if symbol == "implies":
            return f"(=> {self.formula(parts[0], not holds)} {self.formula(parts[1], holds)})"
        if symbol == "iff":
            return f"(= {' '.join([self.formula(part, way) for way in (True, False) for part in parts][:2])})"
        if symbol in BINDERS:
            return self._quantified(formula, holds)
        if symbol == "not" and (parts[0].symbol in BINDERS or not parts[0].parts or parts[0].parts[0].sort == BOOL):
            return f"(not {self.formula(parts[0], not holds)})"
        # "1/x is not 2" says, as "1/x is 2" does, that x is not zero.
        atom = parts[0] if symbol == "not" else formula
        text = f"(not {self._atom(atom, not holds)})" if symbol == "not" else self._atom(atom, holds)
        return all_of([*self.numbers.conditions(atom), text])

    def _note(self, term: Term) -> None:
        if term not in self._seen:
            self._seen.add(term)
            self.terms[term.symbol].append(term)
            self.symbols.add(term.symbol)
            for part in term.parts[: 1 if term.symbol == "sum" else None]:
                self._note(part)

    def _atom(self, atom: Term, holds: bool) -> str:
        numbers, symbol = self.numbers, atom.symbol
        self._note(atom)
        if symbol in COMPARISONS and atom.parts[0].sort in NUMERIC:
            return numbers.compared(symbol, *map(numbers.value, atom.parts), may_hold=holds)
        if symbol == "natural":
            return numbers.at_least(numbers.value(atom.parts[0]))
        if symbol == "is_int" and self.strength >= Strength.ALGEBRA:
            return numbers.is_integer(numbers.value(atom.parts[0]))
        text = self.term(atom)
        if self.strength == Strength.FIELD and atom.parts and atom.parts[0].sort not in NUMERIC:
            self._unfold_once(atom, text, holds)
        if self.strength < Strength.DEFINITIONS:
            return text
        if all(part.sort in NUMERIC for part in atom.parts) and not free_variables(atom):
            try:
                self.lemmas[text if evaluated(atom, {}) else f"(not {text})"] = None
                return text
            except UndecidedError:
                pass
        if (atom.parts[0].sort in NUMERIC or (symbol == "=" and not holds)) and (meaning := self._meaning(atom)):
            self.lemmas[f"(=> {' '.join([text, self.formula(meaning, holds)][:: 1 if holds else -1])})"] = None
        return text

    def _unfold_once(self, atom: Term, text: str, holds: bool) -> None:
        if not (self._is_unfolding and atom.symbol == "member") and (meaning := unfolded(atom)):
            self._is_unfolding, before = True, self._is_unfolding
            self.lemmas[f"(=> {' '.join([text, self.formula(meaning, holds)][:: 1 if holds else -1])})"] = None
            self._is_unfolding = before

    def _meaning(self, atom: Term) -> Term | None:
        if atom.symbol == "divides" and value_of(self.numbers.value(atom.parts[0]).above):
            return Term("=", (Term("mod", atom.parts[::-1], "", INT), numeral(0, INT)), "", BOOL)
        return unfolded(atom)

    def term(self, term: Term, bound: frozenset[str] = frozenset()) -> str:
        """As it stands. Numbers may only occur outside quantifiers."""
        symbol, parts, numbers = term.symbol, term.parts, self.numbers
        self.symbols.add(symbol)
        if term.sort in NUMERIC:
            return f"(* 1.0 {numbers.number(numbers.value(term))})"
        if symbol == "variable":
            return f"|{term.text}|" if term.text in bound else numbers.declare(f"|{term.text}|", (), term.sort)
        if symbol in BINDERS:
            variables = " ".join(f"(|{one.text}| {one.sort})" for one in parts[2:])
            return f"({symbol} ({variables}) {self.term(matrix(term), bound.union(one.text for one in parts[2:]))})"
        written = [self.term(part, bound) for part in parts]
        if symbol == "maps":
            ends = [self.term(Term(end, parts[:1], "", SET), bound) for end in ("domain", "codomain")]
            return f"(and (= {ends[0]} {written[1]}) (= {ends[1]} {written[2]}))"
        if symbol not in ("and", "or", "not", "implies", "iff", "=", "true", "false"):
            sorts = tuple(REAL if part.sort == INT else part.sort for part in parts)
            symbol = numbers.declare(f"|{symbol} {' '.join(sorts)}|", sorts, term.sort)
        return f"({'=' if symbol == 'iff' else symbol} {' '.join(written)})" if parts else symbol

    def _quantified(self, formula: Term, holds: bool) -> str:
        """A name that formulas share if they differ only in their variables."""
        name = self._proxies.setdefault(_canonical(formula), f"q{len(self._proxies)}")
        self.numbers.declare(name, (), BOOL)
        if (formula.symbol == "exists") == holds:
            witnesses = {one.text: fresh(one) for one in formula.parts[2:]}
            for witness in witnesses.values():
                self._note(witness)
            self._instance(name, formula, holds, witnesses)
        elif any(part.sort in NUMERIC for part in subterms(formula)):
            self._universals.append((name, formula, holds))
        else:
            self.lemmas[f"(=> {' '.join([name, self.term(formula)][:: 1 if holds else -1])})"] = None
        return name

    def _instance(self, name: str, formula: Term, holds: bool, binding: Binding) -> None:
        """An integer may be given a value such as (n - 1)/2, on condition that it is one."""
        guards, values = [], dict(binding)
        for variable in formula.parts[2:]:
            if (value := binding[variable.text]).sort in NUMERIC:
                ratio = self.numbers.value(value)
                guards += self.numbers.conditions(value)
                guards += [f"(not (= {self.numbers.number(Ratio(ratio.below))} 0))"] * (ratio.below != ONE)
                if variable.sort == INT and value.sort != INT:
                    if self.strength < Strength.ALGEBRA:
                        return
                    guards.append(self.numbers.is_integer(ratio))
                    values[variable.text] = Term("to_int", (value,), "", INT)
                    whole = self.numbers.value(values[variable.text]).above
                    self.numbers.equate(all_of(guards), times(whole, ratio.below), ratio.above)
        body = self.formula(substituted(matrix(formula), values), holds)
        self.lemmas[f"(=> {all_of(guards)} (=> {' '.join([name, body][:: 1 if holds else -1])}))"] = None

    def finish(self) -> None:
        """Add the instances of quantifiers and laws, and then the lemmas of algebra."""
        for round_number in range(ROUNDS):
            before = len(self._instances)
            if round_number < 2 and self.strength >= Strength.DEFINITIONS:
                self._apply_laws(round_number)
            terms = {symbol: [*some] for symbol, some in self.terms.items()}
            finder = Finder(self.numbers, terms)
            for name, formula, holds in self._universals[:]:
                age = sum((name, holds, earlier) in self._instances for earlier in range(2))
                if age < 2 and len(self._instances) < MOST_INSTANCES:
                    self._instances.add((name, holds, age))
                    for binding in [*finder.instances(formula, self.strength >= Strength.LAWS and not age)]:
                        if (
                            key := (name, holds, *(binding[one.text] for one in formula.parts[2:]))
                        ) not in self._instances:
                            self._instances.add(key)
                            self._instance(name, formula, holds, binding)
            if len(self._instances) == before:
                break
        self._add_algebra()

    def _apply_laws(self, round_number: int) -> None:
        terms = {symbol: [*some] for symbol, some in self.terms.items()}
        for law in laws():
            is_allowed = law.kind == "fact" or (law.kind == "law" and self.strength >= Strength.LAWS)
            if law.is_native or not is_allowed or not law.symbols <= terms.keys():
                continue
            if round_number and "gcd" not in law.symbols:
                continue
            for binding in [*joint_matches(law.triggers, terms, {})][:12]:
                instance = substituted(law.body, binding)
                if (key := (law.name, instance)) not in self._instances:
                    self._instances.add(key)
                    text = self.formula(renamed_apart(instance), True)
                    if law.kind == "law":
                        self.laws[law.name].append(text)
                    else:
                        self.lemmas[text] = None

    def _add_algebra(self) -> None:
        numbers, strength = self.numbers, self.strength
        self._add_native_laws()
        if strength in (Strength.LOGIC, Strength.ALGEBRA):
            self._add_foldings()
        if strength == Strength.LOGIC:
            return
        algebra.add_operations(numbers)
        if strength >= Strength.LAWS:
            self.laws["residues"] += algebra.residue_lemmas(numbers)
        if strength >= Strength.DEFINITIONS:
            algebra.add_signs(numbers)
        algebra.add_scalings(numbers)
        algebra.add_closures(numbers)
        if strength == Strength.PRODUCTS:
            algebra.add_products(numbers)
        else:
            algebra.add_rewrites(numbers)

    def _add_foldings(self) -> None:
        """What can be read off an expression: that 2(k + 3) + 1 is odd, and so not even."""
        numbers = self.numbers
        parities = [atom.parts[0] for atom in (*self.terms["even"], *self.terms["odd"])]
        sides = [side for atom in self.terms["="] for side in atom.parts if side.sort == INT]
        sides += [*parities, *(atom.parts[1] for atom in self.terms["divides"])]
        for side in dict.fromkeys(sides):
            value = numbers.value(side).above
            even, odd = (self.term(Term(symbol, (side,), "", BOOL)) for symbol in ("even", "odd"))
            if parities:
                self.lemmas[f"(xor {even} {odd})"] = None
                for remainder, text in enumerate((even, odd)):
                    if quotient(plus(value, constant(remainder), -1), constant(2)) is not None:
                        self.lemmas[text] = None
            for divisor in dict.fromkeys(atom.parts[0] for atom in self.terms["divides"]):
                if quotient(value, numbers.value(divisor).above) is not None:
                    self.lemmas[self.term(Term("divides", (divisor, side), "", BOOL))] = None

    def _add_native_laws(self) -> None:
        if self.symbols & {"subset", "disjoint", "surjective", "reflexive"}:
            self.symbols.add("member")
        is_full = self.strength >= Strength.DEFINITIONS
        pending = [law for law in laws() if law.is_native and (is_full or law.kind == "typing")]
        while ready := [law for law in pending if law.symbols <= self.symbols]:
            for law in ready:
                pending.remove(law)
                text, declarations, symbols = _axiom(law)
                self.lemmas[text] = None
                self.numbers.declarations |= declarations
                self.symbols |= symbols


@cache
def _axiom(law: Law) -> tuple[str, dict[str, str], set[str]]:
    encoding, variables = Encoding(Strength.LOGIC), free_variables(Term("list", law.triggers))
    body, *triggers = (encoding.term(term, frozenset(variables)) for term in (law.formula, *law.triggers))
    bound = " ".join(f"(|{name}| {one.sort})" for name, one in variables.items())
    return (
        f"(forall ({bound}) (! {body} :pattern ({' '.join(triggers)})))",
        encoding.numbers.declarations,
        encoding.symbols,
    )


def _canonical(term: Term, names: dict[str, Term] | None = None) -> Term:
    names = names or {}
    if term.symbol in BINDERS:
        depth = len(names)
        names = names | {one.text: Term("bound", (), str(depth + n), one.sort) for n, one in enumerate(term.parts[2:])}
        return Term(term.symbol, tuple(_canonical(part, names) for part in (matrix(term), *term.parts[2:])))
    if term.symbol == "variable":
        return names.get(term.text, term)
    return term.with_parts([_canonical(part, names) for part in term.parts]) if term.parts else term
