"""Left-corner closures, as bit sets of nonterminals, each made when it is first needed."""

from ..budget import tick
from ..containers import Vector, add_bits, has_bit, new_vector, pop, push, set_bit
from ..memory import Region, allocate_zeros
from ..prims import Cell, Ptr, cast, native, new, struct
from .image import Image, is_word


@struct
class Corners:
    image: Image
    region: Region
    closures: Ptr  # by symbol
    pending: Vector


@native
def new_corners(region: Region, image: Image) -> Corners:
    corners = new(Corners, region)
    corners.image = image
    corners.region = region
    corners.closures = allocate_zeros(region, image.symbols)
    corners.pending = new_vector(region)
    return corners


@native
def closure_of(corners: Corners, symbol: Cell) -> Ptr:
    """For a nonterminal, itself and those it can begin with. For a word, those that can begin with it."""
    if not corners.closures[symbol]:
        corners.closures[symbol] = cast(Cell, close_over(corners, symbol))
    return cast(Ptr, corners.closures[symbol])


@native
def close_over(corners: Corners, symbol: Cell) -> Ptr:
    image = corners.image
    downwards = not is_word(image, symbol)
    relation = image.corners if downwards else image.cornered
    reached = allocate_zeros(corners.region, image.set_size)
    if downwards:
        set_bit(reached, symbol)
    push(corners.pending, symbol)
    while corners.pending.size:
        symbol = pop(corners.pending)
        tick(corners.region.budget, relation[symbol + 1] - relation[symbol])
        for index in range(relation[symbol], relation[symbol + 1]):
            other = relation[index]
            if has_bit(reached, other):
                continue
            if downwards and corners.closures[other]:
                add_bits(reached, cast(Ptr, corners.closures[other]), image.set_size)
            else:
                set_bit(reached, other)
                push(corners.pending, other)
    return reached
