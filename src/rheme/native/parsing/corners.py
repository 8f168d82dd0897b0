"""Left-corner closures and follow sets, as bit sets of nonterminals, each made when it is first needed."""

from ..budget import tick
from ..containers import Vector, has_bit, new_vector, pop, push, set_bit
from ..memory import Region, allocate_zeros
from ..prims import Cell, Ptr, cast, native, new, struct
from .flags import ROOT_RULE
from .image import Image, is_word


@struct
class Corners:
    image: Image
    region: Region
    closures: Ptr  # by symbol
    enders: Ptr  # by word, and for the end of the input
    pending: Vector


@native
def new_corners(region: Region, image: Image) -> Corners:
    corners = new(Corners, region)
    corners.image = image
    corners.region = region
    corners.closures = allocate_zeros(region, image.symbols)
    corners.enders = allocate_zeros(region, image.symbols + 1 - image.nonterminals) + -image.nonterminals
    corners.pending = new_vector(region)
    return corners


@native
def closure_of(corners: Corners, symbol: Cell) -> Ptr:
    """For a nonterminal, itself and those it can begin with. For a word, those that can begin with it."""
    image = corners.image
    if not corners.closures[symbol]:
        reached = allocate_zeros(corners.region, image.set_size)
        if not is_word(image, symbol):
            set_bit(reached, symbol)
        push(corners.pending, symbol)
        close_over(corners, image.cornered if is_word(image, symbol) else image.corners, reached)
        corners.closures[symbol] = cast(Cell, reached)
    return cast(Ptr, corners.closures[symbol])


@native
def enders_before(corners: Corners, word: Cell) -> Ptr:
    """The nonterminals that a word can follow. The symbol after the last word stands for the end."""
    image = corners.image
    if not corners.enders[word]:
        reached = allocate_zeros(corners.region, image.set_size)
        if word == image.symbols:
            set_bit(reached, image.mothers[ROOT_RULE])
            push(corners.pending, image.mothers[ROOT_RULE])
        else:
            beginners = closure_of(corners, word)
            add_related(corners, image.preceding, word, reached)
            for cell in range(image.set_size):
                for symbol in range(64 * cell, 64 * cell + 64 if beginners[cell] else 0):
                    if has_bit(beginners, symbol):
                        add_related(corners, image.preceding, symbol, reached)
        close_over(corners, image.last_corners, reached)
        corners.enders[word] = cast(Cell, reached)
    return cast(Ptr, corners.enders[word])


@native
def close_over(corners: Corners, relation: Ptr, reached: Ptr) -> None:
    while corners.pending.size:
        add_related(corners, relation, pop(corners.pending), reached)


@native
def add_related(corners: Corners, relation: Ptr, symbol: Cell, reached: Ptr) -> None:
    tick(corners.region.budget, relation[symbol + 1] - relation[symbol])
    for index in range(relation[symbol], relation[symbol + 1]):
        if not has_bit(reached, relation[index]):
            set_bit(reached, relation[index])
            push(corners.pending, relation[index])
