"""Unicode, for people."""

from ..signature import INT, REAL
from ..terms import Term
from .infix import APPLICATION, ATOM, NEGATION, POWER, PRODUCT, RELATION, SUM, Operator, Printer, between, common
from .names import named

OPERATORS = common("↔ → ∧ ∨ = ≠ < ≤ > ≥ ∣ ∈ ∉ ⊆ ∪ ∩ ∖ ·") | {
    "not": Operator("¬%", NEGATION, (SUM,)),
    "*": between("·", PRODUCT, leftward=True),
    "/": between("/", PRODUCT, leftward=True),
    "mod": Operator("% mod %", SUM, (POWER, POWER)),
    **dict.fromkeys(["pow", "rpow"], between("^", POWER)),
    "sqrt": Operator("√%", POWER, (ATOM,)),
    "factorial": Operator("%!", POWER, (ATOM,)),
    **dict.fromkeys(["num", "to_int"], Operator("%", ATOM, (POWER,))),
    "natural": Operator("% ∈ ℕ", RELATION),
    "is_int": Operator("% ∈ ℤ", RELATION),
    "rational": Operator("% ∈ ℚ", RELATION),
    "congruent": Operator("% ≡ % (mod %)", RELATION),
    "empty": Operator("∅"),
    "complement": Operator("%ᶜ", POWER, (ATOM,)),
    "powerset": Operator("𝒫(%)"),
    "product": between(" × ", PRODUCT),
    "pair": Operator("(%, %)"),
    "maps": Operator("% : % → %", 0),
    "app": Operator("%(%)", ATOM, (POWER, 0)),
    "image": Operator("%[%]", ATOM, (POWER, 0)),
    "preimage": Operator("%⁻¹[%]", ATOM, (APPLICATION, 0)),
    "compose": between(" ∘ ", PRODUCT),
    "inverse": Operator("%⁻¹", POWER, (ATOM,)),
    "identity": Operator("id(%)"),
    "related": Operator("% % %", RELATION, (ATOM, SUM, SUM), (1, 0, 2)),
}
SORTS = {INT: " ∈ ℤ", REAL: " ∈ ℝ"}


def _call(term: Term) -> Operator:
    return Operator(term.symbol.lstrip(":") + f"({', '.join('%' * len(term.parts))})" * bool(term.parts))


def _quantifier(symbol: str, groups: list[tuple[str, list[str]]]) -> str:
    sign = "∀" if symbol == "forall" else "∃"
    return " ".join(f"{sign}{', '.join(names)}{SORTS.get(sort, '')}" for sort, names in groups) + ". "


_PRINTER = Printer(OPERATORS, lambda term: term.text, _call, _quantifier)


def dumps(formula: Term) -> str:
    return _PRINTER.written(named(formula))


script = dumps
