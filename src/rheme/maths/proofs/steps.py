"""A sentence as the steps that it takes, in the order in which each may use the last."""

from collections.abc import Iterator
from typing import NamedTuple

from ..scoping import bound_names
from ..semantics.values import Move
from ..terms import TRUE, Term, both, conjuncts, free_variables, subterms

DISCOURSE = frozenset({"hence", "since", "because", "false", "holds"})


class Piece(NamedTuple):
    act: str  # claim, assume, label, plan, name or define
    formula: Term = TRUE
    mark: str = ""


def pieces_of(move: Move) -> Iterator[Piece]:
    if move.act == "claim":
        yield from _claims(move.formula)
    elif move.act == "assume":
        first, *rest = _split(move.formula)
        yield from _labels(first)
        yield Piece("assume", first, move.mark)
        for claim in rest:
            yield from _claims(claim)
    else:
        yield Piece(*move)


def _labels(formula: Term) -> Iterator[Piece]:
    while formula.symbol in (
        "by",
        "and",
        "or",
        "iff",
        "where",
        "if",
        "implies",
        "exists",
        "generic",
        "forall",
        "loose",
    ):
        if formula.symbol == "by":
            yield Piece("label", TRUE, formula.text)
        formula = formula.parts[formula.symbol in ("exists", "generic", "forall", "loose")]


def _has_steps(formula: Term) -> bool:
    return any(part.symbol in DISCOURSE - {"holds"} for part in subterms(formula))


def _split(formula: Term) -> list[Term]:
    """What comes before the first "so", and all that comes after."""
    symbol, parts = formula.symbol, formula.parts
    if not _has_steps(formula) or not parts:
        return [formula]
    if symbol in ("hence", "since", "because"):
        if symbol == "because" and parts[0].symbol == "hence":  # the reason is for the last consequence
            return [*_split(parts[0].parts[0]), formula.with_parts([parts[0].parts[1], parts[1]])]
        first, second = parts[::-1] if symbol == "because" else parts
        return [*_split(first), second]
    if symbol == "and":
        index = next(number for number, part in enumerate(parts) if _has_steps(part))
        head, *rest = _split(parts[index])
        if parts[index].symbol in ("since", "because", "false", "implies") and index:
            return [both(*parts[:index]), *parts[index:]]
        return [Term("and", (*parts[:index], head)), *rest, *parts[index + 1 :]]
    if symbol in ("exists", "generic", "loose") and _has_steps(parts[0]):
        head, *rest = _split(parts[0])
        return [formula.with_parts([head, *parts[1:]]), *rest]
    if symbol in ("by", "where", "or", "exists", "generic", "loose"):
        index = next(number for number, part in enumerate(parts) if _has_steps(part))
        head, *rest = _split(parts[index])
        return [formula.with_parts([*parts[:index], head, *parts[index + 1 :]]), *rest]
    return [formula]


def _can_be_parted(conjunction: Term) -> bool:
    """Not if a later part binds a variable of an earlier one: "a = 2r and b = 2s for some r and s"."""
    first, *rest = conjunction.parts
    is_tied = any(bound_names(part) & free_variables(first).keys() for part in rest if part.symbol != "forall")
    has_turns = any(part.symbol in ("implies", "by", "holds") for part in conjuncts(conjunction))
    return _has_steps(conjunction) or (has_turns and not is_tied)


def _claims(formula: Term) -> Iterator[Piece]:
    symbol, parts = formula.symbol, formula.parts
    if symbol == "by":
        yield Piece("label", TRUE, formula.text)
        yield from _claims(parts[0])
    elif symbol in ("implies", "given") or (symbol == "forall" and _has_steps(formula)):
        condition = parts[0] if symbol == "implies" else Term("generic", (parts[0], TRUE, *parts[2:]))
        yield from _labels(parts[0])
        yield Piece("assume", condition, "if")
        yield from _claims(parts[1])
    elif len(split := _split(formula)) > 1:
        for part in split:
            yield from _claims(part)
    elif symbol == "and" and _can_be_parted(formula):
        for part in parts:
            yield from _claims(part)
    else:
        yield from _labels(formula)
        yield Piece("claim", formula)
