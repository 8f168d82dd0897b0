"""A machine runs in slices, and pauses between them."""

from ..prims import NULL, Cell, native
from .heap import grow_heap
from .machine import HEAP_MARGIN, SLICE, Machine, inferences_of, trip


@native
def begin_slice(m: Machine) -> None:
    m.inferences = inferences_of(m)
    m.slice = m.limit = 0
    if m.top + SLICE + HEAP_MARGIN > m.heap_size:
        grow_heap(m, m.top + SLICE + HEAP_MARGIN)
    size: Cell = 8 * (m.inferences % 23) if m.task and m.program.crew.seed else SLICE
    if m.fuel:
        size = min(size, 16 * max(m.fuel - m.inferences, 0) + 64)
    m.slice = m.limit = m.top + size
    if m.tracing or m.stepping or m.awaited != NULL or m.top > m.collect_at or m.deferred or m.woken >= 0:
        trip(m)
