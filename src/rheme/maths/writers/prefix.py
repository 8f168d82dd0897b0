"""What SMT-LIB and TPTP have in common: restrictions spelt out, and integers converted where reals are needed."""

from ..signature import BOOL, INT, NUMBER, REAL, SIGNATURE
from ..terms import TRUE, Term, both


def matrix(formula: Term) -> Term:
    restriction, body = formula.parts[:2]
    if formula.symbol == "exists":
        return both(restriction, body)
    return body if restriction == TRUE else Term("implies", (restriction, body), "", BOOL)


def arguments(term: Term) -> list[Term]:
    parts = term.parts
    wanted = (NUMBER, NUMBER) if term.symbol == "=" else SIGNATURE.get(term.symbol, (("",) * len(parts),))[0]
    has_real = any(part.sort == REAL for part in parts)
    return [
        _real(part) if part.sort == INT and (sort == REAL or (sort == NUMBER and has_real)) else part
        for part, sort in zip(parts, wanted, strict=True)
    ]


def _real(term: Term) -> Term:
    return (
        Term("numeral", (), f"{term.text}.0", REAL) if term.symbol == "numeral" else Term("to_real", (term,), "", REAL)
    )
