"""What the program no longer needs is kept until no machine can be using it. See `reclaiming.py`."""

from typing import Final

from ...prims import Cell, Ptr, address, cast, native
from ..parallel.atomics import increase
from ..piles import heap_up
from ..program import Program

RETIRED_CODE: Final = 0
RETIRED_BUCKET: Final = 1
RETIRED_CLAUSE: Final = 2

BLOCK_HEADER: Final = 2  # of code: the next block of its predicate, and its size


@native
def retire(program: Program, kind: Cell, block: Ptr, size: Cell) -> None:
    entry = heap_up(program.retired, 3)
    entry[0] = kind
    entry[1] = cast(Cell, block)
    entry[2] = size
    increase(address(program.retired_cells), size)
    program.lowest_retired = min(program.lowest_retired, entry[1]) if program.lowest_retired else entry[1]
    program.highest_retired = max(program.highest_retired, entry[1] + 8 * size + 8)


@native
def retire_code(program: Program, block: Ptr) -> None:
    retire(program, RETIRED_CODE, block, block[1])
