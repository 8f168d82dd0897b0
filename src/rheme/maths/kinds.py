"""What kind of thing each variable is, as far as its uses show. That decides what `-`, `f(x)` and the like mean."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from .concrete import CONVENTIONAL, NUMBER_SETS
from .signature import BOOL, FUN, NUMBER, NUMERIC, REL, SET, SIGNATURE, THING
from .terms import BINDERS, Term, make, subterms, written_name

ELEMENT = "Element"  # it is in a set, and may yet turn out to be a number or a set itself
FUNCTION_LETTERS = "fghFGφϕψ"


def _kind(sort: str) -> str:
    return NUMBER if sort in NUMERIC else sort


KINDS = {symbol: (tuple(map(_kind, sorts)), _kind(sort)) for symbol, (sorts, sort) in SIGNATURE.items()} | {
    **{guard: ((NUMBER,), BOOL) for guard in ("number", "real", "integer")},
    **{"set": ((SET,), BOOL), "function": ((FUN,), BOOL), "relation": ((REL,), BOOL), "order": ((REL,), BOOL)},
    **{"left_inverse": ((FUN, FUN), BOOL), "right_inverse": ((FUN, FUN), BOOL), "included": ((SET, SET), BOOL)},
    **{"app": ((FUN, ELEMENT), ELEMENT), "related": ((REL, ELEMENT, ELEMENT), BOOL)},
    **{"sends": ((FUN, "", ""), BOOL), "interval": ((NUMBER, NUMBER), SET)},
    **{"positives": ((SET,), SET), "negatives": ((SET,), SET), "infinity": ((), NUMBER)},
    **{"sum": ((NUMBER, NUMBER), NUMBER), "index": ((), NUMBER), "dots": ((), NUMBER)},
    **{"either": ((NUMBER, NUMBER), NUMBER), "lowest": ((NUMBER,), BOOL)},
    **{name: ((), SET) for name in CONVENTIONAL.values()},
}
del KINDS["-"]


class Kinds:
    """Uses that leave no doubt are read first. Only then do the customs of notation decide what is left."""

    def __init__(self, formula: Term, known: Mapping[str, str]) -> None:
        self.of: dict[str, str] = dict(known)
        self.number_sets: dict[str, Term] = {}  # letters that stand for ℕ, ℤ, ℚ and ℝ
        self.declared = {*known, *(part.parts[0].text for part in subterms(formula) if part.symbol == "set")}
        self.guessing = False
        self.of |= {name: FUN for name in _always_applied(formula) if name not in known}
        self._settle(formula)
        variables = {part.text: part for part in subterms(formula) if part.symbol == "variable"}
        if any(name in CONVENTIONAL and name not in known for name in variables):
            self._read_number_sets(formula, known)
        if not variables.keys() <= self.of.keys():
            self.guessing = True
            self._settle(formula)
        for name, variable in variables.items():
            if name not in self.of:
                self.of[name] = SET if written_name(variable)[:1].isupper() else NUMBER
                self._settle(formula)
        self.guessing = True

    def _settle(self, formula: Term) -> None:
        self.changed = True
        while self.changed:
            self.changed = self.is_doubtful = False
            self.read(formula, BOOL)
            self.changed &= self.is_doubtful

    def _read_number_sets(self, formula: Term, known: Mapping[str, str]) -> None:
        parts = [*subterms(formula)]
        for letter in CONVENTIONAL.keys() - known.keys():
            uses = sum(part.text == letter for part in parts)
            within = [part for part in parts if part.symbol == "in" and part.parts[1].text == letter]
            if uses and uses == len(within) and any(self.read(part.parts[0], "") == NUMBER for part in within):
                self.number_sets[letter] = make(CONVENTIONAL[letter])
        self._settle(formula)

    def read(self, term: Term, expected: str) -> str:
        """Its kind, or "" while that is not known. `expected` may be "" too."""
        symbol, parts = term.symbol, term.parts
        if symbol == "variable":
            old = self.of.get(term.text, "")
            if expected not in ("", BOOL, old) and (not old or (old == ELEMENT and expected in (NUMBER, SET))):
                self.of[term.text], self.changed = expected, True
                return expected
            return old
        if symbol == "numeral":
            return NUMBER
        if symbol in KINDS:
            kinds, kind = KINDS[symbol]
            for part, own in zip(parts, kinds, strict=True):
                self.read(part, own)
            return kind
        self.is_doubtful |= (symbol not in BINDERS and expected != BOOL) or symbol in ("=", "in", "contained")
        if reader := _READERS.get(symbol):
            return reader(self, term, expected)
        for part in parts[:2] if symbol in BINDERS else parts:
            self.read(part, THING if symbol[0] == ":" else "" if symbol in ("coined", "enumeration", "holds") else BOOL)
        return SET if symbol in ("builder", "enumeration") else BOOL

    def _alike(self, term: Term, expected: str) -> str:
        is_equation = term.symbol == "="
        kinds = [self.read(part, "") for part in term.parts]
        kind = next((one for one in kinds if one not in ("", ELEMENT)), "")
        kind = kind or (ELEMENT * (ELEMENT in kinds) if is_equation else expected * (expected != ELEMENT))
        if kind:
            for part in term.parts:
                self.read(part, kind)
        return BOOL if is_equation else kind

    def _parentheses(self, term: Term, expected: str) -> str:
        if len(term.parts) == 1:
            return self.read(term.parts[0], expected)
        for part in term.parts:
            self.read(part, NUMBER if expected == SET else ELEMENT * (expected == ELEMENT))
        return expected

    def _power(self, term: Term, expected: str) -> str:
        base, exponent = term.parts
        is_complement = exponent.symbol == "variable" and written_name(exponent) in ("c", "C")
        if is_complement or is_minus_one(exponent) or exponent.text == "2":
            fits = expected in (NUMBER, FUN if is_minus_one(exponent) else SET)
            kind = self.read(base, expected * fits)
            if not kind and self.guessing:
                kind = self.read(base, self._customary(base, is_complement))
            if kind != NUMBER:
                return kind
        self.read(base, NUMBER)
        self.read(exponent, NUMBER)
        return NUMBER

    def _customary(self, term: Term, may_be_set: bool) -> str:
        letter = written_name(term)[:1] if term.symbol == "variable" else ""
        return SET if may_be_set and letter.isupper() else FUN if letter and letter in FUNCTION_LETTERS else NUMBER

    def grouped(self, term: Term) -> list[Term] | None:
        """The factors of a juxtaposition, with each function applied to what follows it; None while that is unclear."""
        factors: list[Term] = []
        for factor in term.parts:
            argument = factor.parts[0] if factor.symbol == "^" else factor
            if factors and argument.symbol in ("parentheses", "brackets"):
                head = factors[-1]
                kind = self.read(head, "")
                if head.text == "P" and not kind and (self.guessing or self.read(argument, "") == SET):
                    kind = "P"
                elif not kind and not self.guessing:
                    return None
                elif not kind:
                    takes_set = self.read(argument, "") == SET
                    kind = self.read(head, FUN if takes_set else self._customary(head, False))
                if kind in (FUN, "P"):
                    factors.pop()
                    value = make("powerset", argument) if kind == "P" else _application(head, argument)
                    factor = factor.with_parts([value, factor.parts[1]]) if factor.symbol == "^" else value
            factors.append(factor)
        return factors

    def _juxtaposition(self, term: Term, expected: str) -> str:
        if (factors := self.grouped(term)) is None:
            if expected != NUMBER and term.parts[0].symbol != "numeral":
                for part in term.parts[1:]:
                    self.read(part, "")
                return ""
            factors = [*term.parts]
        if len(factors) == 1:
            return self.read(factors[0], expected)
        for factor in factors:
            self.read(factor, NUMBER)
        return NUMBER

    def _applied(self, term: Term, expected: str) -> str:
        function, argument = term.parts
        self.read(function, FUN)
        kind = self.read(argument, SET * (expected == SET))
        if not kind and self.guessing:
            is_capital = written_name(unwrapped(argument))[:1].isupper()
            kind = self.read(argument, SET if is_capital else ELEMENT)
        return kind if kind in ("", SET) else ELEMENT

    def _membership(self, term: Term, _: str) -> str:
        element, whole = term.parts
        is_pair = element.symbol == "parentheses" and len(element.parts) == 2
        if not (is_pair and whole.symbol == "variable"):
            self.read(whole, SET)
        elif self.guessing:
            self.read(whole, REL)
        if term.symbol == "contained":
            is_capital = written_name(element)[:1].isupper()
            self.read(element, (SET if is_capital else ELEMENT) * self.guessing)
        elif is_pair and whole.symbol in ("times", "product"):
            for pair in zip(element.parts, whole.parts, strict=True):
                self._membership(make("in", *pair), BOOL)
        else:
            self.read(element, ELEMENT if is_pair else self.element_kind(whole))
        return BOOL

    def element_kind(self, whole: Term) -> str:
        whole = unwrapped(self.number_sets.get(whole.text, whole))
        symbol, parts = whole.symbol, whole.parts
        if symbol in NUMBER_SETS or symbol in ("parentheses", "brackets"):
            return NUMBER
        if symbol == "powerset" or (symbol == "juxtaposition" and parts[0].text == "P"):
            return SET
        if symbol in ("enumeration", "builder"):
            kinds = [self.read(part, "") for part in (parts if symbol == "enumeration" else parts[1:2])]
        else:
            kinds = [*map(self.element_kind, parts)] if symbol in ("union", "inter", "diff", "-") else []
        return NUMBER if NUMBER in kinds else ELEMENT


_READERS = {
    **dict.fromkeys(["=", "-", "times"], Kinds._alike),
    **dict.fromkeys(["parentheses", "brackets"], Kinds._parentheses),
    **dict.fromkeys(["in", "contained"], Kinds._membership),
    **{"^": Kinds._power, "juxtaposition": Kinds._juxtaposition, "applied": Kinds._applied},
}


def _always_applied(formula: Term) -> Iterator[str]:
    """An f or a g that has parentheses after it wherever it occurs is no factor, even among numbers."""
    parts = [*subterms(formula)]
    names = [part.text for part in parts if part.symbol == "variable" and written_name(part) in ("f", "g")]
    for name in dict.fromkeys(names):
        pairs = (pair for part in parts if part.symbol == "juxtaposition" for pair in pairwise(part.parts))
        if names.count(name) == sum(head.text == name and after.symbol == "parentheses" for head, after in pairs):
            yield name


def _application(function: Term, argument: Term) -> Term:
    if argument.symbol == "brackets":
        return make("image", function, *argument.parts[:1]) if len(argument.parts) == 1 else make("?", argument)
    return make("applied", function, argument)


def unwrapped(term: Term) -> Term:
    while term.symbol in ("parentheses", "brackets") and len(term.parts) == 1:
        term = term.parts[0]
    return term


def is_minus_one(term: Term) -> bool:
    return term.symbol == "neg" and term.parts[0].text == "1"
