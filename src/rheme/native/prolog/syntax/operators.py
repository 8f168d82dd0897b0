"""Operators belong to modules, and are inherited as predicates are."""

from typing import Final

from ...prims import NULL, Cell, Flag, native, new, total
from ..atoms import is_library, known_roles, roles_of
from ..generated import atom
from ..program import Operator, Program

PREFIX: Final = 0
INFIX: Final = 1
POSTFIX: Final = 2

ARGUMENT_PRIORITY: Final = 999
CLAUSE_PRIORITY: Final = 1200


@total
def own_operator(program: Program, module: Cell, name: Cell, place: Cell) -> Operator:
    roles = known_roles(program, name)
    entry: Operator = roles.operators if roles else NULL
    while entry and (entry.module != module or entry.place != place):
        entry = entry.next
    return entry


@total
def find_operator(program: Program, module: Cell, name: Cell, place: Cell) -> Operator:
    entry: Operator = own_operator(program, module, name, place)
    if not entry and not is_library(program, module):
        entry = own_operator(program, atom("user"), name, place)
    if not entry:
        entry = own_operator(program, atom("system"), name, place)
    return entry if entry and entry.priority else NULL


@total
def is_operator(program: Program, module: Cell, name: Cell) -> Flag:
    place = PREFIX
    while place <= POSTFIX and not find_operator(program, module, name, place):
        place += 1
    return place <= POSTFIX


@native
def set_operator(program: Program, module: Cell, name: Cell, priority: Cell, kind: Cell) -> None:
    place = PREFIX if kind in (atom("fx"), atom("fy")) else POSTFIX if kind in (atom("xf"), atom("yf")) else INFIX
    entry = own_operator(program, module, name, place)
    if not entry:
        roles = roles_of(program, name)
        entry = new(Operator, program.pool.region)
        entry.module, entry.place, entry.next = module, place, roles.operators
        roles.operators = entry
    entry.priority, entry.kind = priority, kind
    entry.left = priority if kind in (atom("yfx"), atom("yf")) else priority - 1
    entry.right = priority if kind in (atom("xfy"), atom("fy")) else priority - 1
