"""The part of a machine's state that the emulator keeps in the processor's registers."""

from ...prims import NULL, Cell, Flag, Ptr, struct, total
from ..generated import Label, inlined
from ..heap import bind_at, cell_at, follow
from ..libc import never_reached
from ..machine import Frame, Machine, registers_of


@struct
class Registers:
    machine: Machine
    pc: Ptr
    heap: Cell
    top: Cell
    frame: Frame
    cursor: Ptr  # the next argument of the compound that is being read; NULL while one is being written


@inlined
@total
def park(r: Registers) -> None:
    """Before anything that is not inlined looks at the machine."""
    r.machine.pc = r.pc
    r.machine.top = r.top
    r.machine.frame = r.frame


@inlined
@total
def unpark(r: Registers) -> Flag:
    r.pc = r.machine.pc
    r.heap = r.machine.heap
    r.top = r.machine.top
    r.frame = r.machine.frame
    r.cursor = NULL
    return False


@inlined
@total
def x_of(r: Registers) -> Ptr:
    return registers_of(r.machine)


@inlined
@total
def value_in(r: Registers, register: Cell) -> Cell:
    return follow(r.heap, x_of(r)[register])


@inlined
@total
def write_cell(r: Registers, cell: Cell) -> None:
    cell_at(r.heap, r.top)[0] = cell
    r.top += 8


@inlined
@total
def write_variable(r: Registers) -> Cell:
    variable = r.top
    write_cell(r, variable)
    return variable


@inlined
@total
def read_from(r: Registers, offset: Cell) -> None:
    r.cursor = cell_at(r.heap, offset)
    if not r.cursor:
        never_reached()  # so a fused run need not ask again whether it reads or writes


@inlined
@total
def read_cell(r: Registers) -> Cell:
    cell = r.cursor[0]
    r.cursor += 1
    if not r.cursor:
        never_reached()
    return cell


@inlined
@total
def bind_to(r: Registers, variable: Cell, value: Cell) -> None:
    bind_at(r.machine, r.heap, variable, value)


@inlined
@total
def fail(r: Registers) -> Flag:
    r.pc = r.machine.alternative
    return False


@inlined
@total
def refuse(r: Registers, otherwise: Label) -> Flag:
    """A test has failed."""
    r.pc = otherwise if otherwise else r.machine.alternative
    return False
