"""Formulas in the notations of people and of provers."""

from importlib import import_module
from typing import Literal, Protocol, TypeAlias, cast, get_args

from ..terms import Term

Notation: TypeAlias = Literal["text", "latex", "smtlib", "tptp", "lean"]
NOTATIONS = get_args(Notation)


class Writer(Protocol):
    def dumps(self, formula: Term) -> str: ...
    def script(self, formula: Term) -> str: ...


def writer(notation: str) -> Writer:
    if notation not in NOTATIONS:
        raise ValueError(f"the notation must be one of {', '.join(NOTATIONS)}, not {notation!r}")
    return cast(Writer, import_module(f".{notation}", __name__))
