"""Freeing retired code and clauses, and atoms that nothing mentions.

Both look at memory conservatively: a word that might point at a thing keeps it.
"""

from typing import Final

from ...containers import has_bit, lookup, set_bit, slot_for
from ...memory import PAGE_HEADER, allocate_zeros
from ...prims import Cell, Flag, Ptr, cast, native, total
from ...terms.cells import FUNCTOR_SHIFT, HEADER
from ...terms.store import payload
from ..atoms import drop_atom, fill_table
from ..heap import has_tag, is_atom
from ..machine import REGISTERS, Machine, registers_of, stack_top
from ..piles import give_back, shrink_pile
from ..program import Bucket, Clause, Symbol
from ..walking import clear_memo
from .buckets import clauses_in
from .predicates import discard_clause_code
from .retiring import RETIRED_BUCKET, RETIRED_CLAUSE

GRAIN: Final = 6  # bits of an address that are ignored
LEAST_RECLAIMED: Final = 1 << 14  # cells
LEAST_NEW_ATOMS: Final = 1 << 17


@total
def stack_cells(m: Machine) -> Cell:
    return (cast(Cell, stack_top(m, m.frame)) - cast(Cell, m.stack)) // 8


@native
def note_address(m: Machine, word: Cell) -> None:
    """A scan's cursor is tagged as an integer."""
    if word & 5 == 0 and m.program.lowest_retired <= word <= m.program.highest_retired:
        slot_for(m.memo, word >> GRAIN)[0] = 1


@total
def is_noted(m: Machine, block: Cell, size: Cell) -> Flag:
    grain = block >> GRAIN
    while grain <= block + 8 * size >> GRAIN and not lookup(m.memo, grain):
        grain += 1
    return grain <= block + 8 * size >> GRAIN


@native
def reclaim(m: Machine) -> None:
    program = m.program
    retired = program.retired
    clear_memo(m)
    looked = 0
    for number in range(program.machines.size):
        other = cast(Machine, program.machines.cells[number])
        note_address(m, cast(Cell, other.pc))
        note_address(m, cast(Cell, other.continuation))
        for index in range(stack_cells(other)):
            note_address(m, other.stack[index])
        for index in range(other.replay.size):
            note_address(m, other.replay.cells[index])
        looked += stack_cells(other)
    for index in range(0, retired.size, 3):
        if retired.cells[index] == RETIRED_BUCKET and is_noted(m, retired.cells[index + 1], retired.cells[index + 2]):
            bucket = cast(Bucket, retired.cells[index + 1])
            for place in range(bucket.front, bucket.last):
                note_address(m, clauses_in(bucket)[place])
    kept = index = 0
    while index < retired.size:
        kind, block, size = retired.cells[index], retired.cells[index + 1], retired.cells[index + 2]
        if is_noted(m, block, size):
            retired.cells[kept], retired.cells[kept + 1], retired.cells[kept + 2] = kind, block, size
            kept += 3
        else:
            if kind == RETIRED_CLAUSE:
                discard_clause_code(program, cast(Clause, block))  # an old scan may have compiled it since
            give_back(program.pool, cast(Ptr, block), size)
        index += 3
    retired.size = kept
    shrink_pile(retired)
    program.retired_cells = 0
    for index in range(0, kept, 3):
        program.retired_cells += retired.cells[index + 2]
    program.reclaim_at = 2 * program.retired_cells + looked + LEAST_RECLAIMED


@total
def note_atoms(marks: Ptr, count: Cell, cells: Ptr, size: Cell) -> Cell:
    for index in range(size):
        cell = cells[index]
        number = payload(cell) if is_atom(cell) else cell >> FUNCTOR_SHIFT if has_tag(cell, HEADER) else -1
        if 0 <= number < count:
            set_bit(marks, number)
    return size


@native
def collect_atoms(m: Machine) -> None:
    program = m.program
    count = program.symbol_count
    clear_memo(m)
    marks = allocate_zeros(m.scratch, count // 64 + 1)
    looked = 0
    page = program.pool.region.pages
    while page:
        looked += note_atoms(marks, count, page + PAGE_HEADER, page[1] - PAGE_HEADER)
        page = cast(Ptr, page[0])
    for number in range(program.machines.size):
        other = cast(Machine, program.machines.cells[number])
        looked += note_atoms(marks, count, cast(Ptr, other.heap), other.top // 8)
        looked += note_atoms(marks, count, other.stack, stack_cells(other))
        note_atoms(marks, count, registers_of(other), REGISTERS)
        pile = other.work
        while pile:
            looked += note_atoms(marks, count, pile.cells, min(pile.size, pile.capacity // 8))
            pile = pile.sibling
    for number in range(program.lasting_atoms, count):
        symbol = cast(Symbol, program.symbols[number])
        if symbol and not symbol.roles and not has_bit(marks, number):
            drop_atom(program, number)
    fill_table(program, program.symbol_table)
    program.atoms_until_collection = LEAST_NEW_ATOMS + count - program.free_symbols.size + looked // 8
