"""Regions: stacks of pages that are given back all at once (Duan et al., section 3.2).

Nothing in a region moves or is freed alone, so structures point straight at each other.
"""

from typing import Any, Final

import cython

from .budget import Budget, configure_budget, exceed_memory
from .prims import NULL, Cell, Ptr, cast, extension, free, malloc, memcpy, memset, native, new, private, struct, total

FIRST_PAGE: Final = 1 << 11  # cells
LARGEST_PAGE: Final = 1 << 19
PAGE_HEADER: Final = 2  # the next page, and this one's size


@struct
class Region:
    top: Ptr
    room: Cell
    pages: Ptr  # the page in use comes first
    cells_held: Cell
    budget: Budget
    sibling: "Region"


@native
def allocate(region: Region, size: Cell) -> Ptr:
    if size >= region.room:
        return allocate_page(region, size)
    cells = region.top
    region.top = cells + size
    region.room -= size
    return cells


@native
def allocate_zeros(region: Region, size: Cell) -> Ptr:
    cells = allocate(region, size)
    memset(cells, 0, 8 * size)
    return cells


@native
def allocate_copy(region: Region, source: Ptr, size: Cell) -> Ptr:
    cells = allocate(region, size)
    memcpy(cells, source, 8 * size)
    return cells


@native
def allocate_block(budget: Budget, size: Cell) -> Ptr:
    """Memory that the caller must `free`."""
    block: Ptr = NULL
    if budget.bytes_held + 8 * size <= budget.max_bytes:
        block = malloc(8 * size)
    if not block:
        exceed_memory(budget, 8 * size)
    return block


@native
def allocate_page(region: Region, wanted: Cell) -> Ptr:
    quarter_of_free = (region.budget.max_bytes - region.budget.bytes_held) >> 5
    usual = min(max(min(region.cells_held, quarter_of_free), FIRST_PAGE), LARGEST_PAGE)
    size = max(usual, wanted + PAGE_HEADER)
    page = allocate_block(region.budget, size)
    region.budget.bytes_held += 8 * size
    region.cells_held += size
    page[1] = size
    if region.pages and size - wanted - PAGE_HEADER < region.room:
        # A large block leaves more room in the page in use than in its own.
        page[0] = region.pages[0]
        region.pages[0] = cast(Cell, page)
    else:
        page[0] = cast(Cell, region.pages)
        region.pages = page
        region.top = page + PAGE_HEADER + wanted
        region.room = size - PAGE_HEADER - wanted
    return page + PAGE_HEADER


@total
def clear_region(region: Region, keep: Cell) -> None:
    """Give back every page, except the one in use if it has at most `keep` cells."""
    page = region.pages
    region.budget.bytes_held -= 8 * region.cells_held
    region.cells_held = region.room = 0
    region.pages = NULL
    if page and page[1] <= keep:
        region.pages = page
        region.top = page + PAGE_HEADER
        region.room = page[1] - PAGE_HEADER
        region.cells_held = page[1]
        region.budget.bytes_held += 8 * page[1]
        page = cast(Ptr, page[0])
        region.pages[0] = 0
    while page:
        following = cast(Ptr, page[0])
        free(page)
        page = following


@extension
class Workspace:
    """Owns a budget and the regions charged to it, and frees them when Python lets go."""

    budget: Budget
    home: Region

    def __init__(self, limits: Any) -> None:
        block = malloc(32 * 8)
        if not block:
            raise MemoryError
        memset(block, 0, 32 * 8)
        self.home = cast(Region, block)
        self.budget = self.home.budget = cast(Budget, block + 16)
        configure_budget(self.budget, limits)

    def __dealloc__(self) -> None:
        if self.home:
            region = self.home.sibling
            while region:
                clear_region(region, 0)
                region = region.sibling
            clear_region(self.home, 0)
            free(cast(Ptr, self.home))

    @private
    def add_region(self) -> Region:
        region = new(Region, self.home)
        region.budget = self.budget
        region.sibling = self.home.sibling
        self.home.sibling = region
        return region


@private
def cells_of(data: bytes) -> Ptr:
    """The cells that `data` holds, for as long as it lives."""
    return cast(Ptr, cast(cython.p_char, data))


@private
def bytes_of(cells: Ptr, size: Cell) -> bytes:
    data = bytes(8 * size)
    memcpy(cells_of(data), cells, 8 * size)
    return data
