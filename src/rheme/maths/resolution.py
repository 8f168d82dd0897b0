"""From notation to the signature. Sets that it lacks, such as ℤ and {x | P}, are replaced by what is in them."""

from functools import reduce

from .concrete import NUMBER_SETS
from .kinds import ELEMENT, Kinds, is_minus_one, unwrapped
from .signature import FUN, NUMBER, REL, SET
from .templates import fill
from .terms import (
    BINDERS,
    TRUE,
    MeaningError,
    Term,
    both,
    fresh,
    joined,
    make,
    negated,
    numeral,
    quantified,
    renamed_apart,
    substituted,
    subterms,
    variable,
)

GUARDS = {"naturals": "natural", "integers": "integer", "rationals": "rational", "reals": "real"}
DEFINED = {
    "left_inverse": "(and (maps it (codomain of) (domain of)) (= (compose it of) (identity (domain of))))",
    "right_inverse": "(and (maps it (codomain of) (domain of)) (= (compose of it) (identity (codomain of))))",
    "order": "(and (reflexive it) (antisymmetric it) (transitive it))",
}
ELEMENTWISE = {
    "subset": "(implies it of)",
    "=": "(iff it of)",
    "disjoint": "(not (and it of))",
    "union": "(or it of)",
    "inter": "(and it of)",
    "diff": "(and it (not of))",
}
DESCRIBED = NUMBER_SETS | {"enumeration", "builder"}


class Resolver:
    def __init__(self, kinds: Kinds, strict_inclusion: bool) -> None:
        self.kinds = kinds
        self.strict_inclusion = strict_inclusion

    def kind(self, term: Term) -> str:
        return self.kinds.read(term, "")

    def fresh(self, kind: str) -> Term:
        self.kinds.of[(new := fresh()).text] = kind
        return new

    def resolved(self, term: Term) -> Term:
        term = unwrapped(term)
        symbol, parts = term.symbol, term.parts
        if symbol == "variable":
            base = variable(term.text[:-1])
            is_complement = term.text.endswith("'") and self.kind(term) == self.kinds.of.get(base.text) == SET
            if is_complement and term.text not in self.kinds.declared:
                return make("complement", self.resolved(base))
            return self.kinds.number_sets.get(term.text, term)
        if not parts:
            return term
        for index, part in enumerate(parts if symbol in ("=", "congruent", "<", "<=", ">", ">=") else ()):
            if part.symbol == "either":  # x = ±a is one of two equations, but ±a < b is both inequalities
                each = (term.with_parts([*parts[:index], value, *parts[index + 1 :]]) for value in part.parts)
                return joined("or" if symbol in ("=", "congruent") else "and", map(self.resolved, each))
        if symbol == "juxtaposition":
            return reduce(lambda *pair: make("*", *pair), map(self.resolved, self.kinds.grouped(term) or ()))
        if symbol in ("in", "contained"):
            is_inclusion = symbol == "contained" and self.kind(parts[0]) == SET
            return self.resolved(make("subset", *parts)) if is_inclusion else self._in(*parts)
        if symbol in DEFINED:
            return self.resolved(fill(DEFINED[symbol], it=parts[0], of=parts[-1]))
        if symbol == "included":
            proper = negated(make("=", *parts)) if self.strict_inclusion else TRUE
            return self.resolved(both(make("subset", *parts), proper))
        if symbol == "lowest" and unwrapped(parts[0]).symbol == "/":
            return self.resolved(make("coprime", *unwrapped(parts[0]).parts))
        if symbol == "sends":
            is_whole = self.kind(parts[1]) == SET
            return self.resolved(make("maps", *parts) if is_whole else make("=", make("app", *parts[:2]), parts[2]))
        if symbol == "^":
            return self._power(*parts)
        if symbol in ("-", "times") and self.kind(term) == SET:
            symbol = "diff" if symbol == "-" else "product"
        if symbol == "applied":
            symbol = "image" if self.kind(parts[1]) == SET else "app"
        if symbol in ("parentheses", "brackets"):
            return self._two(term)
        inner = [*map(self.resolved, parts[:2]), *parts[2:]] if symbol in BINDERS else [*map(self.resolved, parts)]
        if symbol == "image" and inner[0].symbol == "inverse":
            return make("preimage", inner[0].parts[0], inner[1])
        if symbol == "=" and inner[0].symbol == inner[1].symbol == "pair":
            return both(*(make("=", *pair) for pair in zip(inner[0].parts, inner[1].parts, strict=True)))
        if symbol in ("subset", "=", "disjoint") and any(map(_is_described, inner)):
            return self._elementwise(symbol, inner, {self.kinds.element_kind(part) for part in parts})
        return Term("*" if symbol == "times" else symbol, tuple(inner), term.text)

    def _two(self, term: Term) -> Term:
        if len(term.parts) != 2:
            raise MeaningError("only pairs and intervals can be written with commas")
        parts = tuple(map(self.resolved, term.parts))
        return Term("interval", parts, "[]") if term.symbol == "brackets" else Term("pair", parts)

    def _power(self, base: Term, exponent: Term) -> Term:
        kind, inner = self.kind(base), self.resolved(base)
        if kind == FUN and is_minus_one(exponent):
            return make("inverse", inner)
        if kind == SET and exponent.text[:1] in ("c", "C", "2"):
            return make("product", inner, inner) if exponent.text == "2" else make("complement", inner)
        return make("^", inner, self.resolved(exponent))

    def _in(self, element: Term, whole: Term) -> Term:
        inner = self.resolved(element)
        if self.kind(whole) == REL and inner.symbol == "pair":
            return make("related", self.resolved(whole), *inner.parts)
        return self._member(inner, self.resolved(whole))

    def _elementwise(self, symbol: str, sides: list[Term], kinds: set[str]) -> Term:
        if symbol == "subset" and sides[0].symbol == "enumeration":
            return both(*(self._member(part, sides[1]) for part in sides[0].parts))
        is_numeric = NUMBER in kinds and all(
            _is_described(side) or side.symbol == "empty" for side in sides[: 1 + (symbol == "=")]
        )
        element = self.fresh(NUMBER if is_numeric else ELEMENT)
        left, right = (self._member(element, side) for side in sides)
        guard = make("real", element) if is_numeric else TRUE
        return quantified("forall", [element], guard, fill(ELEMENTWISE[symbol], it=left, of=right))

    def _member(self, element: Term, whole: Term) -> Term:
        symbol, parts = whole.symbol, whole.parts
        if symbol == "product" and element.symbol == "pair":
            return both(*(self._member(*pair) for pair in zip(element.parts, parts, strict=True)))
        if not _is_described(whole) and symbol != "pair":
            return make("member", element, whole)
        if symbol in ELEMENTWISE:
            return fill(ELEMENTWISE[symbol], it=self._member(element, parts[0]), of=self._member(element, parts[1]))
        if symbol == "complement":
            return negated(self._member(element, parts[0]))
        if symbol == "powerset":
            return self._elementwise("subset", [element, parts[0]], {self.kinds.element_kind(parts[0])})
        if symbol == "preimage":
            within = make("member", element, make("domain", parts[0]))
            return both(within, self._member(make("app", parts[0], element), parts[1]))
        if symbol == "enumeration":
            return joined("or", [make("=", element, part) for part in parts])
        if symbol == "builder":
            return self._built(element, whole)
        if symbol not in (*NUMBER_SETS, "pair"):
            raise MeaningError("a set that is written out, or a set of numbers, cannot stand here")
        if self.kind(element) in (ELEMENT, SET):
            number = self.fresh(NUMBER)
            return quantified("exists", [number], self._member(number, whole), make("=", element, number))
        if symbol in GUARDS:
            return make(GUARDS[symbol], element)
        if symbol in ("positives", "negatives"):
            return both(
                self._member(element, parts[0]), make(">" if symbol == "positives" else "<", element, numeral(0))
            )
        (low, high), brackets = parts, whole.text or "()"
        above = TRUE if low == make("neg", make("infinity")) else make("<" + "=" * (brackets[0] == "["), low, element)
        below = TRUE if high.symbol == "infinity" else make("<" + "=" * (brackets[1] == "]"), element, high)
        return both(make("real", element), above, below)

    def _built(self, element: Term, builder: Term) -> Term:
        copy = renamed_apart(builder)
        self.kinds.of |= {
            new.text: self.kind(old)
            for old, new in zip(subterms(builder), subterms(copy), strict=True)
            if old.symbol == "variable"
        }
        condition, member, *variables = copy.parts
        if [member] == variables:
            return substituted(condition, {member.text: element})
        return quantified("exists", variables, condition, make("=", element, member))


def _is_described(term: Term) -> bool:
    return term.symbol in DESCRIBED or (
        term.symbol in ("union", "inter", "diff", "complement", "powerset", "product", "preimage")
        and any(map(_is_described, term.parts))
    )
