"""Instructions are gathered as numbers, and then threaded: each becomes the address that runs it."""

from ...prims import Cell, Flag, Ptr, cast, memcpy, native, total
from ..database.retiring import BLOCK_HEADER
from ..generated import address_of, fusion_of, labels_of, op, size_of
from ..machine import Machine
from ..piles import heap_up, obtain, stack
from ..program import Predicate, Program


@native
def begin_code(m: Machine) -> None:
    m.code.size = m.data.size = m.labels.size = 0
    stack(m.labels, 0)


@native
def emit_wide(m: Machine, operation: Cell, first: Cell, second: Cell, third: Cell, fourth: Cell) -> None:
    cells = heap_up(m.code, 5)
    cells[0], cells[1], cells[2], cells[3], cells[4] = operation, first, second, third, fourth
    m.code.size -= 5 - size_of(operation)


@native
def emit(m: Machine, operation: Cell, first: Cell, second: Cell) -> None:
    """Operands that the instruction does not have are ignored."""
    emit_wide(m, operation, first, second, 0, 0)


@native
def new_label(m: Machine) -> Cell:
    stack(m.labels, 0)
    return m.labels.size - 1


@total
def place_label(m: Machine, label: Cell) -> None:
    m.labels.cells[label] = m.code.size


@native
def alternative_label(m: Machine) -> Cell:
    """The label after it is for a failure that has nothing to undo."""
    label = new_label(m)
    new_label(m)
    return label


@native
def begin_alternative(m: Machine, label: Cell, tried: Flag) -> None:
    place_label(m, label)
    if tried:
        emit(m, op("undo_try"), 0, 0)
    place_label(m, label + 1)


@native
def data_label(m: Machine) -> Cell:
    """For what is added to `m.data` next."""
    stack(m.labels, -1 - m.data.size)
    return m.labels.size - 1


@total
def longest_fusion(code: Ptr, position: Cell, size: Cell) -> Cell:
    """The instructions of a fused run stay in place, so a jump can still land among them."""
    run = best = code[position]
    position += size_of(run)
    while run and position < size:
        run = fusion_of(run, code[position])
        position += size_of(code[position])
        if run and address_of(run):
            best = run
    return best


@native
def new_block(program: Program, owner: Predicate, size: Cell) -> Ptr:
    block = obtain(program.pool, BLOCK_HEADER + size)
    block[1] = BLOCK_HEADER + size
    if owner:
        block[0] = cast(Cell, owner.blocks)
        owner.blocks = block
    return block + BLOCK_HEADER


@native
def finish_code(m: Machine, owner: Predicate) -> Ptr:
    size = m.code.size
    source = m.code.cells
    code = new_block(m.program, owner, size + m.data.size)
    memcpy(code, source, 8 * size)
    if m.data.size:
        memcpy(code + size, m.data.cells, 8 * m.data.size)
    position = 0
    while position < size:
        operation = source[position]
        code[position] = address_of(longest_fusion(source, position, size))
        for operand in range(1, size_of(operation)):
            if labels_of(operation) >> operand & 1 and source[position + operand]:
                target = m.labels.cells[source[position + operand]]
                code[position + operand] = cast(Cell, code + (target if target >= 0 else size - 1 - target))
        position += size_of(operation)
    return code
