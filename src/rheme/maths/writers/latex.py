"""LaTeX, for math mode with amsmath and amssymb."""

import re
from unicodedata import name as unicode_name
from unicodedata import normalize

from ..signature import INT, REAL
from ..terms import Term
from .infix import APPLICATION, ATOM, NEGATION, POWER, PRODUCT, RELATION, SUM, Operator, Printer, between, common
from .names import named

SIGNS = (
    r"\leftrightarrow \rightarrow \land \lor = \neq < \leq > \geq \mid \in \notin \subseteq \cup \cap \setminus \cdot"
)
OPERATORS = common(SIGNS) | {
    "not": Operator(r"\lnot %", NEGATION, (SUM,)),
    "/": Operator(r"\frac{%}{%}", POWER),
    "mod": Operator(r"% \bmod %", SUM, (POWER, POWER)),
    **dict.fromkeys(["pow", "rpow"], Operator("%^{%}", POWER, (ATOM, 0))),
    "sqrt": Operator(r"\sqrt{%}", POWER),
    "factorial": Operator("%!", POWER, (ATOM,)),
    **dict.fromkeys(["num", "to_int"], Operator("%", ATOM, (POWER,))),
    "natural": Operator(r"% \in \mathbb{N}", RELATION),
    "is_int": Operator(r"% \in \mathbb{Z}", RELATION),
    "rational": Operator(r"% \in \mathbb{Q}", RELATION),
    "congruent": Operator(r"% \equiv % \pmod{%}", RELATION),
    "empty": Operator(r"\emptyset"),
    "complement": Operator("%^{c}", POWER, (ATOM,)),
    "powerset": Operator(r"\mathcal{P}(%)"),
    "product": between(r" \times ", PRODUCT),
    "pair": Operator("(%, %)"),
    "maps": Operator(r"% \colon % \to %", 0),
    "app": Operator("%(%)", ATOM, (POWER, 0)),
    "image": Operator("%[%]", ATOM, (POWER, 0)),
    "preimage": Operator("%^{-1}[%]", ATOM, (APPLICATION, 0)),
    "compose": between(r" \circ ", PRODUCT),
    "inverse": Operator("%^{-1}", POWER, (ATOM,)),
    "identity": Operator(r"\mathrm{id}_{%}"),
    "related": Operator(r"% \mathrel{%} %", RELATION, (0, SUM, SUM), (1, 0, 2)),
}
SORTS = {INT: r" \in \mathbb{Z}", REAL: r" \in \mathbb{R}"}
LETTERS = {"∼": r"\sim", "≈": r"\approx", "≼": r"\preceq", "ℓ": r"\ell"}


def _letter(match: re.Match[str]) -> str:
    letter, words = match[0], unicode_name(match[0], "").split()
    if letter in LETTERS or "GREEK" not in words:
        return "{" + LETTERS.get(letter, rf"\mathcal{{{normalize('NFKC', letter)}}}") + "}"
    word = words[-2 if words[-1] == "SYMBOL" else -1].lower().replace("lamda", "lambda")
    return rf"{{\{word.title() if 'CAPITAL' in words else word}}}"


def _leaf(term: Term) -> str:
    return re.sub(r"[^\x00-\x7f]", _letter, re.sub(r"_([^']*)", r"_{\1}", term.text))


def _call(term: Term) -> Operator:
    name = re.sub(r"[^A-Za-z]+", r"\\,", normalize("NFKD", term.symbol.lstrip(":")))
    return Operator(rf"\operatorname{{{name}}}" + f"({', '.join('%' * len(term.parts))})" * bool(term.parts))


def _quantifier(symbol: str, groups: list[tuple[str, list[str]]]) -> str:
    return r"\, ".join(f"\\{symbol} {', '.join(names)}{SORTS.get(sort, '')}" for sort, names in groups) + r".\; "


_PRINTER = Printer(OPERATORS, _leaf, _call, _quantifier)


def dumps(formula: Term) -> str:
    return _PRINTER.written(named(formula))


script = dumps
