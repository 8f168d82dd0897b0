"""Floats, long integers and strings: a header that says which, and then raw words."""

from typing import Any, Final

import cython

from ..memory import bytes_of, cells_of
from ..prims import Cell, Flag, Ptr, Real, Reals, Words, cast, memcmp, memcpy, native, private, total
from ..terms.cells import ARITY_MASK, ARITY_SHIFT, BOX, BOXED, FUNCTOR_SHIFT, TAG_MASK
from ..terms.store import arity_of, payload
from .generated import inlined
from .heap import cell_at, claim, is_box, is_small, small
from .machine import Machine
from .piles import bit

# The kind of a term is its tag, or for a box one of these.
FLOAT: Final = 8
LONG: Final = 9  # bytes in two's complement, lowest first, for an integer that does not fit in a cell
STRING: Final = 10  # its length, and its letters

SMALL_BITS: Final = 60


@inlined
@total
def box_at(heap: Cell, box: Cell) -> Ptr:
    return cell_at(heap, box - BOX)


@inlined
@total
def kind_of(m: Machine, term: Cell) -> Cell:
    return box_at(m.heap, term)[0] >> FUNCTOR_SHIFT if is_box(term) else term & TAG_MASK


@inlined
@total
def is_integer(m: Machine, term: Cell) -> Flag:
    return is_small(term) or kind_of(m, term) == LONG


@inlined
@total
def is_number(m: Machine, term: Cell) -> Flag:
    return is_small(term) or (is_box(term) and kind_of(m, term) != STRING)


@total
def same_box(first: Ptr, second: Ptr) -> Flag:
    return first[0] == second[0] and memcmp(first + 1, second + 1, 8 * arity_of(first[0])) == 0


@inlined
@native
def new_box(m: Machine, kind: Cell, words: Cell) -> Cell:
    offset = claim(m, 1 + words if words <= ARITY_MASK else bit(40))
    cell_at(m.heap, offset)[0] = kind << FUNCTOR_SHIFT | words << ARITY_SHIFT | BOXED
    return offset + BOX


@inlined
@native
def new_float(m: Machine, value: Real) -> Cell:
    box = new_box(m, FLOAT, 1)
    cast(Reals, box_at(m.heap, box))[1] = value
    return box


@inlined
@total
def float_in(m: Machine, box: Cell) -> Real:
    return cast(Reals, box_at(m.heap, box))[1]


@native
def new_string(m: Machine, letters: Words, size: Cell) -> Cell:
    """The letters must not be on the heap."""
    box = new_box(m, STRING, 1 + (size + 1) // 2)
    cells = box_at(m.heap, box)
    cells[arity_of(cells[0])] = 0
    cells[1] = size
    if size:
        memcpy(cells + 2, cast(Ptr, letters), 4 * size)
    return box


@inlined
@total
def fits_small(value: Cell) -> Flag:
    return payload(small(value)) == value


@private
def integer_to_python(m: Machine, integer: Cell) -> Any:
    if is_small(integer):
        return payload(integer)
    cells = box_at(m.heap, integer)
    return int.from_bytes(bytes_of(cells + 1, arity_of(cells[0])), "little", signed=True)


@private
def integer_from_python(m: Machine, value: Any) -> Cell:
    bits: Cell = (~value if value < 0 else value).bit_length()
    if bits <= SMALL_BITS:
        return small(value)
    box = new_box(m, LONG, bits // 64 + 1)
    data = value.to_bytes(8 * (bits // 64 + 1), "little", signed=True)
    memcpy(box_at(m.heap, box) + 1, cells_of(data), len(data))
    return box


@total
def long_is_negative(box: Ptr) -> Flag:
    return cast(cython.p_uchar, box + 1)[8 * arity_of(box[0]) - 1] >= 128
