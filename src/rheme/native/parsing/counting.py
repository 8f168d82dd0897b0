"""How many trees a forest without cycles holds, exactly, however many that is."""

from typing import Final

from ..budget import spend
from ..containers import Vector, extend, new_vector, push
from ..memory import Region, allocate, allocate_copy
from ..prims import Cell, Ptr, cast, memset, native, private
from .packing import NO_NODE, Packed, choice_at

DIGIT_BITS: Final = 31  # so that a product and two carries fit in a cell
DIGIT_MASK: Final = 0x7FFFFFFF


@native
def count_trees(forest: Packed, scratch: Region) -> Ptr:
    """A number here is its length, then its digits from the lowest up."""
    counts = allocate(scratch, forest.nodes + 1) + 1
    one = allocate(scratch, 2)
    one[0] = one[1] = 1
    counts[NO_NODE] = cast(Cell, one)
    subtotal = new_vector(scratch)
    for node in range(forest.nodes):
        subtotal.size = 0
        push(subtotal, 0)
        for index in range(forest.first[node], forest.first[node + 1]):
            choice = choice_at(forest, index)
            add_product(subtotal, cast(Ptr, counts[choice.left]), cast(Ptr, counts[choice.right]))
        while subtotal.size > 1 and not subtotal.cells[subtotal.size - 1]:
            subtotal.size -= 1
        subtotal.cells[0] = subtotal.size - 1
        counts[node] = cast(Cell, allocate_copy(scratch, subtotal.cells, subtotal.size))
    return cast(Ptr, counts[forest.nodes - 1])


@native
def add_product(subtotal: Vector, first: Ptr, second: Ptr) -> None:
    spend(subtotal.region.budget, 1 + first[0] * second[0] // 16)
    # One digit more than the product holds the sum of as many products as a node can have choices.
    missing = 2 + first[0] + second[0] - subtotal.size
    if missing > 0:
        memset(extend(subtotal, missing), 0, 8 * missing)
    for i in range(1, first[0] + 1):
        digits = subtotal.cells + (i - 1)
        carry: Cell = 0
        j: Cell = 1
        while j <= second[0] or carry:
            carry += digits[j] + (first[i] * second[j] if j <= second[0] else 0)
            digits[j] = carry & DIGIT_MASK
            carry >>= DIGIT_BITS
            j += 1


@private
def export_count(number: Ptr) -> object:
    value: int = 0
    for index in range(number[0], 0, -1):
        value = value << DIGIT_BITS | number[index]
    return value
