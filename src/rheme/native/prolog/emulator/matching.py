"""Instructions that move, build and match terms: Warren's put, get and unify."""

from ...prims import NULL, Cell, Flag, Ptr, cast, native
from ...terms.cells import PAIR, STRUCTURE
from ..database.scanning import match_head
from ..generated import Label, inlined, instruction
from ..heap import cell_at, follow, has_tag, is_constant, is_pair, is_variable
from ..records import build_part, build_term, unify_record
from ..unification import unify
from .registers import (
    Registers,
    bind_to,
    fail,
    park,
    read_cell,
    read_from,
    unpark,
    value_in,
    write_cell,
    write_variable,
    x_of,
)


@instruction
def move(r: Registers, source: Cell, target: Cell) -> Flag:
    x_of(r)[target] = x_of(r)[source]
    return True


@instruction
def load(r: Registers, slot: Cell, target: Cell) -> Flag:
    x_of(r)[target] = cast(Ptr, r.frame)[slot]
    return True


@instruction
def save(r: Registers, source: Cell, slot: Cell) -> Flag:
    cast(Ptr, r.frame)[slot] = x_of(r)[source]
    return True


@instruction
def put_constant(r: Registers, constant: Cell, target: Cell) -> Flag:
    x_of(r)[target] = constant
    return True


@instruction
def put_variable(r: Registers, target: Cell) -> Flag:
    x_of(r)[target] = write_variable(r)
    return True


@instruction
def put_new_saved(r: Registers, slot: Cell, target: Cell) -> Flag:
    x_of(r)[target] = cast(Ptr, r.frame)[slot] = write_variable(r)
    return True


@instruction
def put_pair(r: Registers, target: Cell) -> Flag:
    x_of(r)[target] = r.top + PAIR
    r.cursor = NULL
    return True


@instruction
def put_structure(r: Registers, header: Cell, target: Cell) -> Flag:
    x_of(r)[target] = r.top + STRUCTURE
    write_cell(r, header)
    r.cursor = NULL
    return True


@instruction
def put_packed(r: Registers, recorded: Label, target: Cell) -> Flag:
    park(r)
    term = build_term(r.machine, recorded)
    unpark(r)
    x_of(r)[target] = term
    return True


@inlined
@native
def unify_cells(r: Registers, first: Cell, second: Cell) -> Flag:
    first, second = follow(r.heap, first), follow(r.heap, second)
    if first == second:
        return True
    if is_variable(first) != is_variable(second):
        bind_to(r, first if is_variable(first) else second, second if is_variable(first) else first)
        return True
    if is_constant(first):
        return fail(r)
    r.machine.top = r.top
    return unify(r.machine, first, second) or fail(r)


@inlined
@native
def unify_with_constant(r: Registers, cell: Cell, constant: Cell) -> Flag:
    cell = follow(r.heap, cell)
    if is_variable(cell):
        bind_to(r, cell, constant)
        return True
    return cell == constant or fail(r)


@instruction
def get_value(r: Registers, first: Cell, second: Cell) -> Flag:
    return unify_cells(r, x_of(r)[first], x_of(r)[second])


@instruction
def get_constant(r: Registers, constant: Cell, source: Cell) -> Flag:
    return unify_with_constant(r, x_of(r)[source], constant)


@instruction
def get_pair(r: Registers, source: Cell) -> Flag:
    term = value_in(r, source)
    if is_variable(term):
        bind_to(r, term, r.top + PAIR)
        r.cursor = NULL
    elif is_pair(term):
        read_from(r, term - PAIR)
    else:
        return fail(r)
    return True


@instruction
def get_structure(r: Registers, header: Cell, source: Cell) -> Flag:
    term = value_in(r, source)
    if is_variable(term):
        bind_to(r, term, r.top + STRUCTURE)
        write_cell(r, header)
        r.cursor = NULL
    elif has_tag(term, STRUCTURE) and cell_at(r.heap, term - STRUCTURE)[0] == header:
        read_from(r, term + 7)
    else:
        return fail(r)
    return True


@instruction
def enter_pair(r: Registers, source: Cell) -> Flag:
    """A switch has dereferenced the register, and found a list."""
    read_from(r, x_of(r)[source] - PAIR)
    return True


@instruction
def enter_structure(r: Registers, source: Cell) -> Flag:
    read_from(r, x_of(r)[source] + 7)
    return True


@instruction
def get_packed(r: Registers, recorded: Label, source: Cell) -> Flag:
    park(r)
    matched: Flag = unify_record(r.machine, recorded + 2, recorded[2], x_of(r)[source])
    unpark(r)
    return matched or fail(r)


@instruction
def match_record(r: Registers, clause: Label, arity: Cell, target: Cell) -> Flag:
    """Unify the head of a clause that is not compiled, and build its body."""
    park(r)
    matched: Flag = match_head(r.machine, clause + 1, clause[0], arity)
    if matched:
        x_of(r)[target] = build_part(r.machine, clause + 1, clause[2])
    unpark(r)
    return matched or fail(r)


@instruction
def unify_variable(r: Registers, target: Cell) -> Flag:
    x_of(r)[target] = read_cell(r) if r.cursor else write_variable(r)
    return True


@instruction
def set_new_saved(r: Registers, slot: Cell) -> Flag:
    cast(Ptr, r.frame)[slot] = write_variable(r)
    return True


@instruction
def unify_void(r: Registers) -> Flag:
    if r.cursor:
        read_cell(r)
    else:
        write_variable(r)
    return True


@instruction
def unify_constant(r: Registers, constant: Cell) -> Flag:
    if r.cursor:
        return unify_with_constant(r, read_cell(r), constant)
    write_cell(r, constant)
    return True


@instruction
def unify_value(r: Registers, source: Cell) -> Flag:
    if r.cursor:
        return unify_cells(r, read_cell(r), x_of(r)[source])
    return set_value(r, source)


@instruction
def unify_saved(r: Registers, slot: Cell) -> Flag:
    if r.cursor:
        return unify_cells(r, read_cell(r), cast(Ptr, r.frame)[slot])
    return set_saved(r, slot)


@instruction
def set_value(r: Registers, source: Cell) -> Flag:
    write_cell(r, x_of(r)[source])
    return True


@instruction
def set_saved(r: Registers, slot: Cell) -> Flag:
    write_cell(r, cast(Ptr, r.frame)[slot])
    return True
