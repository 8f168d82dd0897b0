"""Global variables.

A machine keeps each on its heap, in a holder of the value and a version, so that reading one copies nothing.
Lasting values are handed to the program whenever Python is given control, and other machines then take them up.
"""

from typing import Final

from ...prims import Cell, Flag, Ptr, cast, memcpy, native
from ...terms.cells import EMPTY_LIST
from ..atoms import roles_of
from ..generated import atom, builtin
from ..heap import argument, arguments_of, assign, binary, first_argument, is_compound, is_constant, small, ternary
from ..machine import Machine
from ..parallel.watching import note_lasting_change
from ..piles import give_back, heap_up, obtain, stack
from ..records import WITH_ATTRIBUTES, build_term, record_term, recorded_size
from ..throwing import existence_error, require_atom
from ..unification import unify, unify_output
from .structure import lasting_copy

UNSHARED: Final = -1  # the version of a value that the program has not been given


@native
def holder_of(m: Machine, name: Cell) -> Cell:
    """`'$global'(Value, LastingValue, Version)`. The value '$unset' is none."""
    roles = roles_of(m.program, require_atom(m, name))
    if not roles.variable:
        entry = heap_up(m.program.variables, 3)
        entry[0], entry[1], entry[2] = name, 0, 0
        roles.variable = m.program.variables.size // 3
    while m.holders.size < roles.variable:
        note_lasting_change(m, 0)
        stack(m.holders, EMPTY_LIST)
    holder = m.holders.cells[roles.variable - 1]
    entry = m.program.variables.cells + 3 * (roles.variable - 1)
    if holder == EMPTY_LIST or argument(m, holder, 2) not in (small(UNSHARED), small(entry[2])):
        note_lasting_change(m, 0)
        value = build_term(m, cast(Ptr, entry[1])) if entry[1] else atom("$unset")
        holder = m.holders.cells[roles.variable - 1] = ternary(m, atom("$global"), value, value, small(entry[2]))
        m.floor = m.boundary = m.top
    return holder


@native
def share_variables(m: Machine) -> None:
    for number in range(m.holders.size):
        holder = m.holders.cells[number]
        entry = m.program.variables.cells + 3 * number
        if holder == EMPTY_LIST:
            continue
        version, value = argument(m, holder, 2), argument(m, holder, 1)
        if version == small(UNSHARED) or (m.assigned and version == small(entry[2]) and is_compound(value)):
            m.copy.size = 0
            record_term(m, m.copy, value, WITH_ATTRIBUTES)
            recorded = obtain(m.program.pool, m.copy.size)
            memcpy(recorded, m.copy.cells, 8 * m.copy.size)
            if entry[1]:
                give_back(m.program.pool, cast(Ptr, entry[1]), recorded_size(cast(Ptr, entry[1])))
            entry[1] = cast(Cell, recorded)
            entry[2] += 1
            arguments_of(m, holder)[2] = small(entry[2])
            m.lineage = 0
    m.assigned = False


@builtin("nb_setval")
def nb_setval(m: Machine, name: Cell, value: Cell) -> Flag:
    holder = holder_of(m, name)
    m.lineage = 0
    if not is_constant(value):
        note_lasting_change(m, 0)
    value = lasting_copy(m, value)
    cells = arguments_of(m, holder)
    cells[0], cells[1], cells[2] = value, value, small(UNSHARED)
    return True


@builtin("b_setval")
def b_setval(m: Machine, name: Cell, value: Cell) -> Flag:
    assign(m, first_argument(holder_of(m, name)), value)
    return True


@builtin("nb_getval")
def nb_getval(m: Machine, name: Cell, value: Cell) -> Flag:
    held = argument(m, holder_of(m, name), 0)
    return unify_output(m, value, held) if held != atom("$unset") else existence_error(m, atom("variable"), name)


@builtin("b_getval")
def b_getval(m: Machine, name: Cell, value: Cell) -> Flag:
    return nb_getval(m, name, value)


@builtin("$global")
def global_value(m: Machine, name: Cell, value: Cell) -> Flag:
    held = argument(m, holder_of(m, name), 0)
    return held != atom("$unset") and unify_output(m, value, held)


@builtin("$globals")
def global_names(m: Machine, names: Cell) -> Flag:
    made = EMPTY_LIST
    for index in range(0, m.program.variables.size, 3):
        made = binary(m, atom("."), m.program.variables.cells[index], made)
    return unify(m, names, made)
