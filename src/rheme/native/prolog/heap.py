"""Terms on the heap: taking them apart, building them, binding variables and undoing that.

A cell that points is a byte offset plus its tag. The heap may move whenever it is claimed from, so a `Ptr`
into it is good only until then; cells are good until the next collection, which comes only between calls.
"""

from typing import Final

from ..budget import exceed_memory
from ..prims import Cell, Flag, Ptr, Words, cast, native, total
from ..terms.cells import (
    ARITY_SHIFT,
    ATOM,
    BOX,
    COMPOUND,
    EMPTY_LIST,
    FUNCTOR_SHIFT,
    INTEGER,
    LABEL,
    PAIR,
    REFERENCE,
    STRUCTURE,
    TAG_BITS,
    TAG_MASK,
)
from ..terms.store import arity_of, payload, tagged
from .generated import atom, functor, inlined
from .libc import rarely
from .machine import HEAP_MARGIN, Machine, trip
from .piles import Pile, bit, resize

LARGEST_HEAP: Final = 32  # the bits of an offset, as the trail keeps it


@inlined
@total
def cell_at(heap: Cell, offset: Cell) -> Ptr:
    return cast(Ptr, heap + offset)


@inlined
@total
def has_tag(cell: Cell, tag: Cell) -> Flag:
    return (cell - tag) & TAG_MASK == 0


@inlined
@total
def follow(heap: Cell, cell: Cell) -> Cell:
    while has_tag(cell, REFERENCE):
        value = cell_at(heap, cell)[0]
        if value == cell:
            break
        cell = value
    return cell


@inlined
@total
def deref(m: Machine, cell: Cell) -> Cell:
    return follow(m.heap, cell)


@inlined
@total
def is_variable(cell: Cell) -> Flag:
    return has_tag(cell, REFERENCE)


@inlined
@total
def is_atom(cell: Cell) -> Flag:
    return has_tag(cell, ATOM)


@inlined
@total
def is_small(cell: Cell) -> Flag:
    return has_tag(cell, INTEGER)


@inlined
@total
def is_pair(cell: Cell) -> Flag:
    return has_tag(cell, PAIR)


@inlined
@total
def is_box(cell: Cell) -> Flag:
    return has_tag(cell, BOX)


@inlined
@total
def is_compound(cell: Cell) -> Flag:
    return cell & 3 == STRUCTURE  # or PAIR


@inlined
@total
def is_constant(cell: Cell) -> Flag:
    """An atom or a small integer: all of it is in the cell."""
    return cell & 6 == INTEGER


@inlined
@total
def is_callable(cell: Cell) -> Flag:
    return is_atom(cell) or is_compound(cell)


@inlined
@total
def small(value: Cell) -> Cell:
    return value << TAG_BITS | INTEGER


@inlined
@total
def make_header(name: Cell, arity: Cell) -> Cell:
    return payload(name) << FUNCTOR_SHIFT | arity << ARITY_SHIFT | COMPOUND


@inlined
@total
def name_of(header: Cell) -> Cell:
    return tagged(ATOM, header >> FUNCTOR_SHIFT)


@inlined
@total
def header_of(m: Machine, term: Cell) -> Cell:
    """Of a compound or an atom; 0 for anything else."""
    if has_tag(term, STRUCTURE):
        return cell_at(m.heap, term - STRUCTURE)[0]
    if is_pair(term):
        return functor(".", 2)
    return make_header(term, 0) if is_atom(term) else 0


@inlined
@total
def first_argument(compound: Cell) -> Cell:
    """Its offset, which is also a reference to it."""
    return compound + 7 if has_tag(compound, STRUCTURE) else compound - PAIR


@inlined
@total
def arguments_of(m: Machine, compound: Cell) -> Ptr:
    return cell_at(m.heap, first_argument(compound))


@inlined
@total
def argument(m: Machine, compound: Cell, index: Cell) -> Cell:
    return deref(m, arguments_of(m, compound)[index])


@inlined
@total
def count_arguments(m: Machine, term: Cell) -> Cell:
    return arity_of(header_of(m, term))


@native
def resize_heap(m: Machine, size: Cell) -> None:
    if size >= bit(LARGEST_HEAP):
        exceed_memory(m.budget, 0)
    if size // 2 > m.trail_size:
        m.trail = cast(Words, resize(m.budget, cast(Ptr, m.trail), m.trail_size, size // 2))
        m.trail_size = size // 2
    m.heap = cast(Cell, resize(m.budget, cast(Ptr, m.heap), m.heap_size, size))
    m.heap_size = size
    m.trail = cast(Words, resize(m.budget, cast(Ptr, m.trail), m.trail_size, size // 2))
    m.trail_size = size // 2


@total
def largest_heap(m: Machine) -> Cell:
    """With its trail it may take most of what is free."""
    return min(m.heap_size + (m.budget.max_bytes - m.budget.bytes_held) // 2, bit(LARGEST_HEAP) - 16) & ~15


@native
def grow_heap(m: Machine, needed: Cell) -> None:
    resize_heap(m, max(needed + 15 & ~15, min(2 * m.heap_size, largest_heap(m))))


@inlined
@native
def claim(m: Machine, cells: Cell) -> Cell:
    """The offset of cells for the caller to fill."""
    offset = m.top
    if rarely(offset + 8 * cells + HEAP_MARGIN > m.heap_size):
        grow_heap(m, offset + 8 * cells + HEAP_MARGIN)
    m.top = offset + 8 * cells
    return offset


@native
def new_variable(m: Machine) -> Cell:
    variable = claim(m, 1)
    cell_at(m.heap, variable)[0] = variable
    return variable


@inlined
@native
def new_compound(m: Machine, header: Cell) -> Cell:
    """The caller fills in the arguments."""
    if header == functor(".", 2):
        return claim(m, 2) + PAIR
    offset = claim(m, 1 + arity_of(header))
    cell_at(m.heap, offset)[0] = header
    return offset + STRUCTURE


@native
def make_term(m: Machine, header: Cell, first: Cell, second: Cell, third: Cell) -> Cell:
    """A compound of up to three arguments."""
    term = new_compound(m, header)
    arguments = arguments_of(m, term)
    arguments[0] = first
    if arity_of(header) > 1:
        arguments[1] = second
    if arity_of(header) > 2:
        arguments[2] = third
    return term


@native
def unary(m: Machine, name: Cell, first: Cell) -> Cell:
    return make_term(m, make_header(name, 1), first, 0, 0)


@native
def binary(m: Machine, name: Cell, first: Cell, second: Cell) -> Cell:
    return make_term(m, make_header(name, 2), first, second, 0)


@native
def ternary(m: Machine, name: Cell, first: Cell, second: Cell, third: Cell) -> Cell:
    return make_term(m, make_header(name, 3), first, second, third)


@native
def term_from(m: Machine, header: Cell, cells: Ptr) -> Cell:
    """An atom or a compound, with arguments from outside the heap."""
    if not arity_of(header):
        return name_of(header)
    term = new_compound(m, header)
    arguments = arguments_of(m, term)
    for index in range(arity_of(header)):
        arguments[index] = cells[index]
    return term


@native
def new_list(m: Machine, length: Cell, tail: Cell) -> Cell:
    """The caller fills in the elements, which are every second cell."""
    if not length:
        return tail
    offset = claim(m, 2 * length)
    cells = cell_at(m.heap, offset)
    for index in range(length):
        cells[2 * index + 1] = offset + 16 * (index + 1) + PAIR
    cells[2 * length - 1] = tail
    return offset + PAIR


@native
def list_from(m: Machine, pile: Pile, start: Cell, tail: Cell) -> Cell:
    """Pops the elements from `start` on."""
    made = new_list(m, pile.size - start, tail)
    for index in range(pile.size - start):
        cell_at(m.heap, made - PAIR)[2 * index] = pile.cells[start + index]
    pile.size = start
    return made


@total
def skip_list(m: Machine, term: Cell, length: Ptr) -> Cell:
    """What ends the list: a pair only if it is cyclic."""
    count = 0
    while is_pair(term) and count <= m.top >> 4:
        term = argument(m, term, 1)
        count += 1
    length[0] = count
    return term


@native
def indicator(m: Machine, header: Cell) -> Cell:
    return binary(m, atom("/"), name_of(header), small(arity_of(header)))


@total
def is_attributed(m: Machine, variable: Cell) -> Flag:
    """Such a variable is followed by a label, and that by its attributes."""
    return variable + 8 < m.top and cell_at(m.heap, variable)[1] == LABEL


@native
def new_attributed(m: Machine) -> Cell:
    variable = claim(m, 3)
    cells = cell_at(m.heap, variable)
    cells[0] = variable
    cells[1] = LABEL
    cells[2] = EMPTY_LIST
    m.boundary = m.top  # binding it is noticed only when it is trailed
    return variable


@inlined
@total
def bind_at(m: Machine, heap: Cell, variable: Cell, value: Cell) -> None:
    cell_at(heap, variable)[0] = value
    if variable < m.boundary:
        trailed = m.trailed
        m.trailed = trailed + 1
        m.trail[trailed] = variable
        if rarely(cell_at(heap, variable)[1] == LABEL):
            note_woken(m)


@inlined
@total
def bind(m: Machine, variable: Cell, value: Cell) -> None:
    bind_at(m, m.heap, variable, value)


@total
def note_woken(m: Machine) -> None:
    if m.woken < 0 or m.woken >= m.trailed:
        m.woken = m.trailed - 1
    trip(m)


@native
def assign(m: Machine, place: Cell, value: Cell) -> None:
    """Overwrite a cell until backtracking. The old value is kept on the heap."""
    if place < m.boundary:
        entry = binary(m, atom("$undo"), place, cell_at(m.heap, place)[0])
        m.trail[m.trailed] = entry
        m.trailed += 1
    cell_at(m.heap, place)[0] = value


@inlined
@total
def untrail(m: Machine, heap: Cell, mark: Cell) -> None:
    trailed = m.trailed
    trail = m.trail
    while trailed > mark:
        trailed -= 1
        entry: Cell = trail[trailed]
        if rarely(entry & STRUCTURE != 0):
            saved = cell_at(heap, entry - STRUCTURE)
            cell_at(heap, saved[1])[0] = saved[2]
        else:
            cell_at(heap, entry)[0] = entry
    m.trailed = mark


@native
def defer(m: Machine, goal: Cell) -> Flag:
    """Have a goal of the system run before the next one. So a built-in can leave its other modes to Prolog."""
    m.deferred = binary(m, atom(","), m.deferred, goal) if m.deferred else goal
    trip(m)
    return True
