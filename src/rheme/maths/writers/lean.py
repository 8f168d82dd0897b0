"""Lean 4 with Mathlib. Sets are its `ZFSet`, since sets can be elements here; what it lacks for those is declared."""

from ..signature import BOOL, FUN, INT, REAL, REL, SET, SIGNATURE, THING
from ..terms import Term, subterms
from .infix import APPLICATION, ATOM, NEGATION, POWER, PRODUCT, RELATION, SUM, Operator, Printer, between, common
from .names import ascii_name, named, own_name, own_symbols
from .prefix import arguments

OPERATORS = common("↔ → ∧ ∨ = ≠ < ≤ > ≥ ∣ ∈ ∉ ⊆ ∪ ∩ \\ *") | {
    "not": Operator("¬%", NEGATION, (SUM,)),
    "true": Operator("True"),
    "false": Operator("False"),
    "/": between(" / ", PRODUCT, leftward=True),
    "mod": Operator("Int.emod % %", APPLICATION, (ATOM, ATOM)),
    **dict.fromkeys(["power", "rpow"], between(" ^ ", POWER)),
    "pow": Operator("% ^ Int.toNat %", POWER, (ATOM, ATOM)),
    "gcd": Operator("(Int.gcd % % : ℤ)", ATOM, (ATOM, ATOM)),
    "factorial": Operator("(Nat.factorial (Int.toNat %) : ℤ)", ATOM, (ATOM,)),
    "to_real": Operator("((% : ℤ) : ℝ)"),
    "typed": Operator("(% : %)"),
    "to_int": Operator("⌊%⌋"),
    "natural": Operator("0 ≤ %", RELATION, (SUM,)),
    "is_int": Operator("% ∈ Set.range ((↑) : ℤ → ℝ)", RELATION, (SUM,)),
    "rational": Operator("¬Irrational %", NEGATION, (ATOM,)),
    "prime": Operator("Nat.Prime (Int.toNat %)", APPLICATION, (ATOM,)),
    "composite": Operator("(1 < % ∧ ¬Nat.Prime (Int.toNat %))", ATOM, (ATOM,), (0, 0)),
    "congruent": Operator("% ≡ % [ZMOD %]", RELATION, (SUM, SUM, 0)),
    "empty": Operator("(∅ : ZFSet)"),
    "disjoint": Operator("% ∩ % = ∅", RELATION, (POWER, POWER)),
}
MATHLIB = {
    **{"even": "Even", "odd": "Odd", "coprime": "IsCoprime", "sqrt": "Real.sqrt", "max": "max", "min": "min"},
    **{"powerset": "ZFSet.powerset", "product": "ZFSet.prod", "pair": "ZFSet.pair"},
}
TYPES = {INT: "ℤ", REAL: "ℝ", SET: "ZFSet", FUN: "Fun", REL: "Rel'", THING: "Thing", BOOL: "Prop"}
RESERVED = frozenset({*SIGNATURE, "at", "by", "do", "if", "in", "fun", "Fun", "Thing"})


def _function(symbol: str) -> str:
    return MATHLIB.get(symbol) or (own_name(symbol) if symbol[0] == ":" else f"{symbol}'")


def _call(term: Term) -> Operator:
    return Operator(_function(term.symbol) + " %" * len(term.parts), APPLICATION, (ATOM,) * 3)


def _quantifier(symbol: str, groups: list[tuple[str, list[str]]]) -> str:
    binders = " ".join(f"({' '.join(names)} : {TYPES[sort]})" for sort, names in groups)
    return f"{'∀' if symbol == 'forall' else '∃'} {binders}, "


def _coerced(term: Term) -> Term:
    """Lean takes a numeral to be a natural number unless a variable beside it says otherwise."""
    if term.symbol == "numeral":
        return term._replace(text=term.text.removesuffix(".0"))
    if term.symbol in ("pow", "rpow") and term.parts[1].symbol == "numeral" and term.parts[1].sort == INT:
        return Term("power", (_typed(arguments(term)[0]), term.parts[1]), "", term.sort)
    parts = term.parts if term.symbol in ("forall", "exists", "to_real") else arguments(term)
    is_first = term.symbol not in ("+", "-", "*", "neg") and not any(part.symbol == "variable" for part in parts)
    return term.with_parts(
        [_typed(part) if is_first and not index else _coerced(part) for index, part in enumerate(parts)]
    )


def _typed(term: Term) -> Term:
    if term.sort not in (INT, REAL) or any(part.symbol == "variable" for part in subterms(term)):
        return _coerced(term)
    return Term("typed", (_coerced(term), Term("variable", (), TYPES[term.sort])))


_PRINTER = Printer(OPERATORS, lambda term: term.text, _call, _quantifier)


def dumps(formula: Term) -> str:
    return _PRINTER.written(_coerced(named(formula, ascii_name, RESERVED)))


def script(formula: Term) -> str:
    parts = [*subterms(formula)]
    headings = own_symbols(formula)
    headings |= {p.symbol: SIGNATURE[p.symbol] for p in parts if p.symbol in SIGNATURE.keys() - {*OPERATORS, *MATHLIB}}
    sorts = [TYPES[sort] for sort in (FUN, REL, THING) if any(part.sort == sort for part in parts)]
    lines = [f"variable ({name} : Type)" for name in sorts]
    for symbol, (arguments_of, sort) in headings.items():
        lines.append(f"variable ({_function(symbol)} : {' → '.join(TYPES[one] for one in (*arguments_of, sort))})")
    return "\n".join(["import Mathlib", *lines, f"theorem statement : {dumps(formula)} := by\n  sorry\n"])
