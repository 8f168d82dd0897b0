"""Writing with operators, and with no more parentheses than a reader needs."""

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import NamedTuple

from ..terms import TRUE, Term
from .prefix import matrix

QUANTIFIER, EQUIVALENCE, IMPLICATION, JUNCTION, NEGATION, RELATION, SUM, PRODUCT, POWER, APPLICATION, ATOM = range(11)


class Operator(NamedTuple):
    """`pattern` has a `%` for each operand; `operands` the loosest precedence that each may have."""

    pattern: str
    precedence: int = ATOM
    operands: tuple[int, ...] = (QUANTIFIER,) * 3
    order: tuple[int, ...] = (0, 1, 2)


def between(sign: str, precedence: int, *, leftward: bool = False) -> Operator:
    return Operator(f"%{sign}%", precedence, (precedence + (not leftward), precedence + 1))


def common(signs: str) -> dict[str, Operator]:
    """The operators that only differ in their signs, which are given in this order."""
    relations = ["=", "≠", "<", "<=", ">", ">=", "divides", "member", "∉", "subset"]
    levels = [EQUIVALENCE, IMPLICATION, JUNCTION, JUNCTION, *[RELATION] * len(relations), *[PRODUCT] * 4]
    symbols = ["iff", "implies", "and", "or", *relations, "union", "inter", "diff", "*"]
    table = {
        symbol: between(f" {sign} ", level, leftward=symbol == "*")
        for symbol, sign, level in zip(symbols, signs.split(), levels, strict=True)
    }
    return table | {
        "+": between(" + ", SUM, leftward=True),
        "-": between(" - ", SUM, leftward=True),
        "neg": Operator("-%", SUM, (PRODUCT,)),
        "abs": Operator("|%|"),
    }


class Printer(NamedTuple):
    operators: Mapping[str, Operator]
    leaf: Callable[[Term], str]
    call: Callable[[Term], Operator]
    quantifier: Callable[[str, list[tuple[str, list[str]]]], str]  # from its symbol, and the names of each sort

    def written(self, term: Term, loosest: int = QUANTIFIER) -> str:
        text, precedence = self._plain(term)
        return text if precedence >= loosest else f"({text})"

    def _plain(self, term: Term) -> tuple[str, int]:
        symbol, parts = term.symbol, term.parts
        if symbol in ("variable", "numeral"):
            return self.leaf(term), ATOM
        if symbol in ("forall", "exists"):
            variables = [*parts[2:]]
            while term.parts[0] == TRUE and term.parts[1].symbol == symbol:
                variables += (term := term.parts[1]).parts[2:]
            groups = [(sort, [*map(self.leaf, some)]) for sort, some in groupby(variables, lambda one: one.sort)]
            return self.quantifier(symbol, groups) + self.written(matrix(term)), QUANTIFIER
        if symbol == "not" and parts[0].symbol in ("=", "member"):
            symbol, parts = "≠" if parts[0].symbol == "=" else "∉", parts[0].parts
        pattern, precedence, operands, order = self.operators.get(symbol) or self.call(term)
        if symbol in ("and", "or"):
            return pattern.strip("%").join(self.written(part, JUNCTION + 1) for part in parts), precedence
        first, *pieces = pattern.split("%")
        written = (
            self.written(parts[index], operands[index]) + piece for index, piece in zip(order, pieces, strict=False)
        )
        return first + "".join(written), precedence
