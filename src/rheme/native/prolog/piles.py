"""Memory that is given back piece by piece, which regions alone cannot do: piles, texts and pools."""

from typing import Final

from ..budget import Budget, exceed_memory
from ..memory import Region, allocate, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, Words, cast, free, memcmp, memcpy, memset, native, new, struct, total
from .generated import inlined
from .libc import leading_zeros, rarely, realloc

LARGE_PILE: Final = 1 << 20  # bytes
EXACT_SIZES: Final = 64
SIZE_CLASSES: Final = EXACT_SIZES + 4 * 64


@inlined
@total
def bit(index: Cell) -> Cell:
    return cast(Cell, 1) << index


@native
def resize(budget: Budget, block: Ptr, old: Cell, size: Cell) -> Ptr:
    """Sizes are in bytes."""
    moved: Ptr = NULL
    if size <= old or budget.bytes_held + size - old <= budget.max_bytes:
        moved = realloc(block, size)
    if not moved:
        exceed_memory(budget, size - old)
    budget.bytes_held += size - old
    return moved


@total
def larger_size(budget: Budget, old: Cell, needed: Cell) -> Cell:
    """Twice the bytes, unless that would leave too little for the rest."""
    return max(needed, 1024, min(2 * old, old + (budget.max_bytes - budget.bytes_held) // 2)) + 7 & ~7


@struct
class Pile:
    """A stack of cells, which move when it grows."""

    cells: Ptr
    size: Cell
    capacity: Cell  # in bytes
    budget: Budget
    sibling: "Pile"  # of the same owner


@struct
class Text:
    """A pile of letters. A view of letters that are kept elsewhere has only the first two fields."""

    letters: Words
    size: Cell
    capacity: Cell
    budget: Budget
    sibling: Pile


@native
def new_pile(region: Region, owner: Pile) -> Pile:
    pile = new(Pile, region)
    pile.budget = region.budget
    if owner:
        pile.sibling = owner.sibling
        owner.sibling = pile
    return pile


@native
def grow_pile(pile: Pile, needed: Cell) -> None:
    capacity = larger_size(pile.budget, pile.capacity, needed)
    pile.cells = resize(pile.budget, pile.cells, pile.capacity, capacity)
    pile.capacity = capacity


@native
def shrink_pile(pile: Pile) -> None:
    if pile.capacity > 32 * pile.size + LARGE_PILE:
        pile.cells = resize(pile.budget, pile.cells, pile.capacity, 16 * pile.size + 256)
        pile.capacity = 16 * pile.size + 256


@total
def free_pile(pile: Pile) -> None:
    """It can be used again."""
    free(pile.cells)
    pile.budget.bytes_held -= pile.capacity
    pile.cells = NULL
    pile.size = pile.capacity = 0


@total
def free_piles(pile: Pile) -> None:
    while pile:
        free_pile(pile)
        pile = pile.sibling


@inlined
@native
def heap_up(pile: Pile, more: Cell) -> Ptr:
    """Add cells for the caller to fill."""
    if rarely(8 * (pile.size + more) >= pile.capacity):
        grow_pile(pile, 8 * (pile.size + more + 1))
    pile.size += more
    return pile.cells + (pile.size - more)


@inlined
@native
def stack(pile: Pile, cell: Cell) -> None:
    heap_up(pile, 1)[0] = cell


@inlined
@native
def stack_two(pile: Pile, first: Cell, second: Cell) -> None:
    cells = heap_up(pile, 2)
    cells[0] = first
    cells[1] = second


@inlined
@total
def unstack(pile: Pile) -> Cell:
    pile.size -= 1
    return pile.cells[pile.size]


@native
def more_letters(text: Text, more: Cell) -> Words:
    if 4 * (text.size + more) >= text.capacity:
        grow_pile(cast(Pile, text), 4 * (text.size + more + 1))
    text.size += more
    return text.letters + (text.size - more)


@inlined
@native
def add_letter(text: Text, letter: Cell) -> None:
    more_letters(text, 1)[0] = letter


@native
def add_letters(text: Text, letters: Words, size: Cell) -> None:
    if size:
        memcpy(cast(Ptr, more_letters(text, size)), cast(Ptr, letters), 4 * size)


@total
def same_letters(first: Words, second: Words, size: Cell) -> Flag:
    return size == 0 or memcmp(cast(Ptr, first), cast(Ptr, second), 4 * size) == 0


@struct
class Pool:
    """Blocks of a region, with a free list for each size. Large sizes are rounded up by at most a quarter."""

    region: Region
    free_lists: Ptr
    reserve_open: Flag


@native
def new_pool(region: Region) -> Pool:
    pool = new(Pool, region)
    pool.region = region
    pool.free_lists = allocate_zeros(region, SIZE_CLASSES)
    return pool


@total
def rounded_size(size: Cell) -> Cell:
    return size if size <= EXACT_SIZES else (size - 1 | bit(61 - leading_zeros(size - 1)) - 1) + 1


@total
def free_list(pool: Pool, size: Cell) -> Ptr:
    if size <= EXACT_SIZES:
        return pool.free_lists + size
    shift = 61 - leading_zeros(size - 1)
    return pool.free_lists + EXACT_SIZES + 4 * shift + (size - 1 >> shift & 3)


@native
def obtain(pool: Pool, size: Cell) -> Ptr:
    first = free_list(pool, size)
    block = cast(Ptr, first[0])
    if not block:
        return allocate(pool.region, rounded_size(size))
    first[0] = block[0]
    return block


@native
def obtain_sparingly(pool: Pool, size: Cell) -> Ptr:
    """For clauses and atoms. Erasing them takes up to two thirds as much again, so they run out while that is left."""
    region = pool.region
    if rarely(size >= region.room) and not free_list(pool, size)[0] and not pool.reserve_open:
        left = region.budget.max_bytes - region.budget.bytes_held
        if left < 8 * (size + 2 * region.cells_held // 3):
            exceed_memory(region.budget, 8 * size)
    return obtain(pool, size)


@native
def obtain_zeros(pool: Pool, size: Cell) -> Ptr:
    block = obtain(pool, size)
    memset(block, 0, 8 * size)
    return block


@total
def give_back(pool: Pool, block: Ptr, size: Cell) -> None:
    first = free_list(pool, size)
    block[0] = first[0]
    first[0] = cast(Cell, block)
