"""SMT-LIB 2."""

from functools import cache

from ..signature import FUN, NUMBER, REL, SET, SIGNATURE, THING
from ..terms import Term, free_variables
from .names import ascii_name, named, own_name, own_symbols
from .prefix import arguments, matrix

SPELLINGS = {"implies": "=>", "iff": "=", "neg": "-"}
BUILT_IN = frozenset({"/", "mod", "to_int", "is_int"})
DEFINITIONS = {
    "maps": "((f Fun) (A Set) (B Set)) Bool (and (= (domain f) A) (= (codomain f) B))",
    "bijective": "((f Fun)) Bool (and (injective f) (surjective f))",
    "equivalence": "((R Rel)) Bool (and (reflexive R) (symmetric R) (transitive R))",
}
RESERVED = frozenset({*SIGNATURE, "pi", "e", "div", "rem", "not", "and", "or", "xor", "ite", "let", "as", "lambda"})


def written(term: Term) -> str:
    """Of a term whose variables have their final names."""
    symbol = term.symbol
    if not term.parts:
        return term.text or symbol
    if symbol in ("forall", "exists"):
        return f"({symbol} ({' '.join(f'({one.text} {one.sort})' for one in term.parts[2:])}) {written(matrix(term))})"
    parts = " ".join(map(written, arguments(term)))
    if symbol in ("max", "min"):
        return f"(ite ({'>=' if symbol == 'max' else '<='} {parts}) {parts})"
    return f"({own_name(symbol) if symbol[0] == ':' else SPELLINGS.get(symbol, symbol)} {parts})"


def dumps(formula: Term) -> str:
    return written(named(formula, ascii_name, RESERVED))


@cache
def declarations() -> str:
    lines = [f"(declare-sort {sort} 0)" for sort in (SET, FUN, REL, THING)]
    for symbol, (sorts, sort) in SIGNATURE.items():
        if NUMBER not in sorts and symbol not in BUILT_IN and symbol not in DEFINITIONS:
            lines.append(f"(declare-fun {symbol} ({' '.join(sorts)}) {sort})")
    return "\n".join([*lines, *(f"(define-fun {symbol} {rest})" for symbol, rest in DEFINITIONS.items())])


def script(formula: Term, premises: tuple[Term, ...] = ()) -> str:
    """It is unsatisfiable if the formula follows. The mathematics is left uninterpreted, but for arithmetic."""
    whole = named(Term("list", (*premises, formula)), ascii_name, RESERVED)
    own = [
        f"(declare-fun {own_name(name)} ({' '.join(sorts)}) {sort})"
        for name, (sorts, sort) in own_symbols(whole).items()
    ]
    constants = [f"(declare-const {name} {one.sort})" for name, one in free_variables(whole).items()]
    assertions = [
        *(f"(assert {written(part)})" for part in whole.parts[:-1]),
        f"(assert (not {written(whole.parts[-1])}))",
    ]
    return "\n".join(["(set-logic UFNIRA)", declarations(), *own, *constants, *assertions, "(check-sat)\n"])
