"""From a settled formula to one over the signature, in which every term has its sort."""

from collections.abc import Mapping
from typing import NamedTuple

from .concrete import NUMBER_SETS, concretes_in, spelt_out, with_definitions
from .counting import uncounted
from .kinds import ELEMENT, Kinds
from .resolution import Resolver
from .signature import BOOL, CONNECTIVES, FUN, INT, NUMBER, NUMERIC, REAL, REL, SET, SIGNATURE, SORT_NAMES
from .terms import (
    BINDERS,
    FALSE,
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    free_variables,
    joined,
    negated,
    quantified,
    renamed_apart,
    subterms,
    written_name,
)

INTEGRAL = frozenset({"integer", "natural", "even", "odd", "prime", "composite"})
POLYNOMIAL = frozenset({"+", "-", "*", "neg", "abs", "^", "variable", "numeral"})
GUARDS = {"number": NUMERIC, "real": NUMERIC, "set": (SET,), "function": (FUN,), "relation": (REL,)}
UNSAYABLE = {
    "respectively": "`respectively` needs as many subjects as there are things in its list",
    "the other": "`the other` needs two things to choose from",
    "each other": "`each other` needs a plural subject",
    "infinity": "infinity can only be the end of an interval",
    "holds": "there is no theorem here for this to refer to",
    "side": "there is no equation here whose side this could be",
    "last value": "it is not clear what this refers to",
    "lowest": "only a fraction can be in lowest terms",
    "not always": "it is not clear for what this can fail. Say `for some`",
    "dots": "dots are understood only in a sum, such as 1 + 2 + ... + n",
    "either": "`±` and `or` can only stand before a whole side of a relation",
}


class Environment(NamedTuple):
    """What is settled about the free variables, by name."""

    sorts: Mapping[str, str] = {}
    kinds: Mapping[str, str] = {}
    concretes: Mapping[str, Term] = {}
    numbers: str = REAL  # the sort of a number about which nothing more is said
    is_proof: bool = False


def elaborated(formula: Term, outer: Environment = Environment(), *, assumed: bool = False) -> tuple[Term, Environment]:  # noqa: B008
    """If the formula is `assumed`, "n is an integer" declares n rather than claiming something of it."""
    formula = renamed_apart(uncounted(formula))
    symbols = {part.symbol for part in subterms(formula)}
    for symbol in symbols & UNSAYABLE.keys() - {"infinity", "either", "lowest", "holds" * outer.is_proof}:
        raise MeaningError(UNSAYABLE[symbol], code="incomplete")
    _refuse_sequences(formula)
    if "juxtaposition" in symbols and "defined" not in symbols and (symbols & NUMBER_SETS or "maps" in symbols):
        formula = with_definitions(formula, outer.concretes)
        symbols = {part.symbol for part in subterms(formula)}
    concretes = {**outer.concretes, **concretes_in(formula)} if "defined" in symbols else outer.concretes
    if concretes or symbols & {"defined", "upon"}:
        formula = renamed_apart(spelt_out(formula, concretes))
    kinds = Kinds(formula, outer.kinds)
    formula = Resolver(kinds, strict_inclusion=symbols >= {"subset", "included"}).resolved(formula)
    sorts = {name: SET if kind == ELEMENT else kind for name, kind in kinds.of.items()} | dict(outer.sorts)
    _choose_integers(formula, sorts, assumed)
    sorts = {name: outer.numbers if sort == NUMBER else sort for name, sort in sorts.items()}
    free = free_variables(formula).keys() | outer.sorts.keys()
    formula = with_sorts(formula, sorts, BOOL)
    concretes = {name.partition("#")[0]: concrete for name, concrete in concretes.items()}
    return formula, outer._replace(
        sorts={n: sorts[n] for n in free}, kinds={n: kinds.of[n] for n in free}, concretes=concretes
    )


def _refuse_sequences(formula: Term) -> None:
    """A subscript is only part of a name, so `a_n` could not vary with an n that is quantified."""
    if not any(part.symbol == "variable" and "_" in part.text for part in subterms(formula)):
        return
    for binder in (part for part in subterms(formula) if part.symbol in BINDERS):
        own = {written_name(one) for one in binder.parts[2:]} - {""}
        for name in map(written_name, (free_variables(formula) | free_variables(binder)).values()):
            if name[:1].isalpha() and (index := name.partition("_")[2]) in own:
                raise MeaningError(f"`{name}` is read as one name, so it cannot vary with `{index}`")


def closed(formula: Term) -> Term:
    """Free variables are universal."""
    if not (free := free_variables(formula)):
        return formula
    if formula.symbol == "implies":
        return quantified("forall", free.values(), formula.parts[0], formula.parts[1])
    return quantified("forall", free.values(), TRUE, formula)


def _conditions(formula: Term) -> list[Term]:
    """What holds wherever the formula's variables matter."""
    if formula.symbol in ("implies", "forall"):
        return [*conjuncts(formula.parts[0]), *_conditions(formula.parts[1])]
    return []


def _choose_integers(formula: Term, sorts: dict[str, str], assumed: bool) -> None:
    """A number is real, unless it is declared an integer, or is not declared and used as one."""
    parts = [*subterms(formula)]
    scopes = [(free_variables(formula), [*conjuncts(formula)] if assumed else _conditions(formula))]
    for part in parts:
        if part.symbol in ("forall", "exists"):
            conditions = _conditions(part) if part.symbol == "forall" else [*conjuncts(both(*part.parts[:2]))]
            scopes.append(({one.text: one for one in part.parts[2:]}, conditions))
    for sort, guards in ((INT, INTEGRAL), (REAL, ("real", "rational"))):
        for variables, conditions in scopes:
            for condition in conditions:
                condition = condition.parts[0] if condition.symbol == "not" and sort == REAL else condition
                name = condition.parts[0].text if condition.symbol in guards else ""
                if name in variables and sorts[name] == NUMBER:
                    sorts[name] = sort

    def use(term: Term) -> None:
        if term.symbol == "variable" and sorts[term.text] == NUMBER:
            sorts[term.text] = INT
        for part in term.parts if term.symbol in POLYNOMIAL else ():
            use(part)

    for part in parts:
        if SIGNATURE.get(part.symbol, ((),))[0][:1] == (INT,):
            for argument in part.parts:
                use(argument)
        elif part.symbol == "sum":
            use(part.parts[0])
    for part in parts:
        if part.symbol == "=" and part.parts[1].symbol in ("/", "sqrt") and sorts.get(part.parts[0].text) == NUMBER:
            sorts[part.parts[0].text] = REAL
    for part in parts * 2:
        if part.symbol == "=" and any(_is_whole(side, sorts) for side in part.parts):
            for side in part.parts:
                if all(one.symbol in POLYNOMIAL and "." not in one.text for one in subterms(side)):
                    use(side)


def _is_whole(term: Term, sorts: Mapping[str, str]) -> bool:
    """Whether it is an integer because its variables are."""
    if term.symbol in ("mod", "gcd"):
        return True
    names = free_variables(term)
    is_polynomial = all(part.symbol in POLYNOMIAL for part in subterms(term))
    return bool(names) and is_polynomial and all(sorts[name] == INT for name in names)


def _mismatch(term: Term, wanted: str) -> MeaningError:
    what = f"`{written_name(term)}`" if term.symbol == "variable" and written_name(term) else "something here"
    return MeaningError(f"{what} is {SORT_NAMES[term.sort]}, where {SORT_NAMES[wanted]} is needed", code="wrong-sort")


def _as(term: Term, wanted: str) -> Term:
    if term.sort == wanted or (term.sort in NUMERIC and wanted in (NUMBER, REAL)):
        return term
    if term.sort in NUMERIC and wanted == SET:
        return Term("num", (term,), "", SET)
    raise _mismatch(term, wanted)


def with_sorts(term: Term, sorts: Mapping[str, str], wanted: str = "") -> Term:
    symbol = term.symbol
    if symbol in ("variable", "numeral"):
        sort = sorts[term.text] if symbol == "variable" else REAL if "." in term.text else INT
        result = Term(
            symbol, (), (term.text.lstrip("0") or "0") if sort == INT and symbol == "numeral" else term.text, sort
        )
    elif symbol in CONNECTIVES:
        result = _connected(symbol, [with_sorts(part, sorts, BOOL) for part in term.parts])
    elif symbol in ("forall", "exists"):
        restriction, body = (with_sorts(part, sorts, BOOL) for part in term.parts[:2])
        result = quantified(symbol, [with_sorts(one, sorts) for one in term.parts[2:]], restriction, body)
    elif symbol == "index":
        result = Term(symbol, (), "", INT)
    elif symbol == "sum":
        count, summand = with_sorts(term.parts[0], sorts, INT), with_sorts(term.parts[1], sorts, NUMBER)
        result = Term(symbol, (count, summand), "", summand.sort)
    elif symbol == "holds":
        result = Term(symbol, tuple(with_sorts(part, sorts, NUMBER) for part in term.parts), term.text, BOOL)
    elif symbol in (*SIGNATURE, *GUARDS, "=", "^", "integer", "coined") or symbol[0] == ":":
        result = _applied(term, [with_sorts(part, sorts) for part in term.parts])
    else:
        raise MeaningError(UNSAYABLE.get(symbol, "a set that is written out, or a set of numbers, cannot stand here"))
    return _as(result, wanted) if wanted else result


def _connected(symbol: str, parts: list[Term]) -> Term:
    if symbol in ("and", "or"):
        return joined(symbol, parts)
    if symbol == "not":
        return FALSE if parts[0] == TRUE else negated(parts[0])
    return parts[1] if symbol == "implies" and parts[0] == TRUE else Term(symbol, tuple(parts), "", BOOL)


def _applied(term: Term, parts: list[Term]) -> Term:
    symbol, own = term.symbol, [part.sort for part in parts]
    if symbol in GUARDS or symbol == "integer":
        if own[0] not in GUARDS.get(symbol, NUMERIC):
            raise _mismatch(parts[0], GUARDS.get(symbol, (NUMBER,))[-1])
        return Term("is_int", tuple(parts), "", BOOL) if symbol == "integer" and own[0] == REAL else TRUE
    if symbol == "coined" or symbol[0] == ":":
        return Term(symbol if symbol[0] == ":" else ":" + term.text.split("|")[1], tuple(parts), "", BOOL)
    if symbol == "=":
        sort = NUMBER if all(one in NUMERIC for one in own) else next(one for one in own if one not in NUMERIC)
        for part, other in (parts, parts[::-1]):
            if part.sort in NUMERIC and other.symbol not in ("variable", "app", "numeral") and other.sort == SET:
                raise _mismatch(part, SET)
        return Term("=", tuple(_as(part, sort) for part in parts), "", BOOL)
    if symbol == "^":
        symbol = "pow" if own == [INT, INT] and parts[1].symbol != "neg" else "rpow"
    wanted, sort = SIGNATURE[symbol]
    if sort == BOOL and REAL in own and wanted[0] == INT:  # "n/2 is even" also says that n/2 is an integer
        whole = [Term("is_int", (part,), "", BOOL) for part in parts if part.sort == REAL]
        inner = [Term("to_int", (part,), "", INT) if part.sort == REAL else part for part in parts]
        return both(*whole, _applied(term, inner))
    if symbol in ("subset", "disjoint", "union", "inter", "diff", "product", "powerset", "complement", "member"):
        for part in parts[symbol == "member" :]:
            if part.sort != SET:
                raise _mismatch(part, SET)
    arguments = tuple(_as(part, one) for part, one in zip(parts, wanted, strict=True))
    return Term(symbol, arguments, "", (REAL if REAL in own else INT) if sort == NUMBER else sort)
