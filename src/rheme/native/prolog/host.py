"""Calls to Python, for files and for predicates that are written in it."""

from typing import Any

import cython

from rheme.errors import PrologError

from ..prims import Cell, cast, locked, private
from .conversion import atom_to_python, from_python, to_python
from .machine import Machine
from .parallel.locking import let_go, take_again
from .throwing import throw_ball


@private
def ask_host(m: Machine, name: str, arguments: Any) -> Any:
    host: Any = cast(object, cast(cython.p_void, m.program.host))
    locks = let_go(m)
    try:
        result = host(name, arguments)
    except PrologError as error:
        throw_ball(m, from_python(m, error.term, {}))
    take_again(m, locks)
    return result


@locked
def call_host(m: Machine, name: Cell, arguments: Cell) -> Cell:
    """The result, or 0 for None."""
    variables: dict[int, Any] = {}
    result = ask_host(m, atom_to_python(m, name), to_python(m, arguments, variables))
    if result is None:
        return 0
    cells: dict[Any, int] = {}
    for cell in variables:
        cells[variables[cell]] = cell
    return from_python(m, result, cells)
