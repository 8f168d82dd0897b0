"""TPTP's typed first-order form.

E 2.6 cannot type the overloaded `$sum` and `$less`, so each has a declared symbol for each sort, such as `sum_int`.
A script has the axioms that tie these to TPTP's arithmetic as comments, for provers that have it.
"""

from ..signature import BOOL, INT, REAL, SIGNATURE
from ..terms import Term, free_variables, subterms
from .names import ascii_name, named, own_name
from .prefix import arguments, matrix

INFIXES = {"and": " & ", "or": " | ", "implies": " => ", "iff": " <=> ", "=": " = "}
ARITHMETIC = {
    **{"+": "$sum", "-": "$difference", "*": "$product", "/": "$quotient", "neg": "$uminus", "mod": "$remainder_e"},
    **{"<": "$less", "<=": "$lesseq", ">": "$greater", ">=": "$greatereq"},
    **{"to_real": "$to_real", "to_int": "$to_int", "is_int": "$is_int"},
}
TRUTHS = {"true": "$true", "false": "$false"}
TYPES = {INT: "$int", REAL: "$real", BOOL: "$o"}


def _type(sort: str) -> str:
    return TYPES.get(sort, sort.lower())


def _functor(term: Term) -> str:
    if term.symbol in ("abs", "max", "min"):
        return f"{term.symbol}_{term.sort.lower()}"
    if term.symbol in ARITHMETIC:
        name = ARITHMETIC[term.symbol][1:]
        return name if "_" in name else f"{name}_{arguments(term)[0].sort.lower()}"
    return own_name(term.symbol) if term.symbol[0] == ":" else TRUTHS.get(term.symbol, term.symbol)


def _arithmetic(term: Term) -> str:
    """The axiom that makes its symbol mean TPTP's own."""
    names, functor = "XY"[: len(term.parts)], _functor(term)
    variables = ", ".join(f"{name}: {_type(one.sort)}" for name, one in zip(names, arguments(term), strict=True))
    sides = (f"{symbol}({', '.join(names)})" for symbol in (functor, ARITHMETIC[term.symbol]))
    same = INFIXES["iff" if term.sort == BOOL else "="].join(sides)
    return f"%arithmetic tff({functor}_meaning, axiom, ! [{variables}] : ({same}))."


def _variable(name: str) -> str:
    name = ascii_name(name)
    return name if name[0].isupper() else f"V{name}"


def _written(term: Term, constants: frozenset[str]) -> str:
    symbol = term.symbol
    if symbol in ("variable", "numeral"):
        return f"c_{term.text}" if term.text in constants else term.text
    if symbol in ("forall", "exists"):
        variables = ", ".join(f"{one.text}: {_type(one.sort)}" for one in term.parts[2:])
        return f"({'!' if symbol == 'forall' else '?'} [{variables}] : {_written(matrix(term), constants)})"
    parts = [_written(part, constants) for part in arguments(term)]
    if symbol in INFIXES:
        return f"({INFIXES[symbol].join(parts)})"
    return f"(~ {parts[0]})" if symbol == "not" else _functor(term) + f"({', '.join(parts)})" * bool(parts)


def dumps(formula: Term) -> str:
    return _written(named(formula, _variable), frozenset())


def script(formula: Term, premises: tuple[Term, ...] = ()) -> str:
    whole = named(Term("list", (*premises, formula)), _variable)
    constants, parts = free_variables(whole), [*subterms(whole)][1:]
    atoms = [part for part in parts if part.symbol == "=" or part.symbol in SIGNATURE]
    parts += [one for atom in atoms for one in arguments(atom) if one.symbol == "to_real"]
    types = {_type(part.sort): "$tType" for part in parts if part.sort not in TYPES}
    types |= {f"c_{name}": _type(one.sort) for name, one in constants.items()}
    for part in parts:
        if part.symbol not in (*INFIXES, *TRUTHS, "not", "forall", "exists", "variable", "numeral"):
            sorts = " * ".join(_type(one.sort) for one in arguments(part))
            before = f"({sorts}) > " if len(part.parts) > 1 else f"{sorts} > " * bool(sorts)
            types[_functor(part)] = before + _type(part.sort)
    lines = [f"tff({name}_type, type, {name}: {kind})." for name, kind in types.items()]
    lines += dict.fromkeys(_arithmetic(part) for part in parts if part.symbol in ARITHMETIC)
    written = [_written(part, frozenset(constants)) for part in whole.parts]
    lines += [f"tff(premise_{number}, axiom, {text})." for number, text in enumerate(written[:-1], 1)]
    return "\n".join([*lines, f"tff(goal, conjecture, {written[-1]}).\n"])
