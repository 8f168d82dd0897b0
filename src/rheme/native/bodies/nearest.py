"""Finding the nearest example: best first, through a heap of unopened boxes and the best untried example of each other.

An entry of the heap is a distance, the number of an example, and a bit that is 0 for a box. A box stands there with
the least distance and the least number that it can hold, so examples come out in their exact order.
"""

from typing import Final

from ..containers import Vector, clear_table, extend, lookup, pop, push
from ..prims import NULL, Cell, Flag, Ptr, Test, cast, memset, native, total
from ..terms.cells import ABSENT
from ..terms.freeze import thaw
from .action import Action, body_step, note_served
from .facts import fact_key
from .kinds import EXAMPLES
from .queries import UNRELATED, distance_from_query, note_ancestors, note_query, push_concepts
from .records import passes
from .shelves import BOX_SIZE, HEIGHT_BITS, Shelf

DISTANCE_SHIFT: Final = 40


@native
def offer_candidate(work: Vector, bottom: Cell, entry: Cell) -> None:
    if entry >> DISTANCE_SHIFT < UNRELATED - 1:
        push(work, entry)
        heap = work.cells + bottom
        place: Cell = work.size - bottom - 1
        while place and heap[place - 1 >> 1] > entry:
            heap[place] = heap[place - 1 >> 1]
            place = place - 1 >> 1
        heap[place] = entry


@total
def take_candidate(work: Vector, bottom: Cell) -> Cell:
    heap = work.cells + bottom
    least, last = heap[0], pop(work)
    size = work.size - bottom
    place: Cell = 0
    while 2 * place + 1 < size:
        child: Cell = 2 * place + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= last:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = last
    return least


@native
def measure_side(action: Action, shelf: Shelf, query: Cell, side: Cell) -> None:
    """Find the distances to the nodes, and add to each box's sum the least distance to what it has on this side."""
    work = action.work
    clear_table(action.ancestry)
    start = note_ancestors(action, action.ancestry, work.cells[query + side], side)
    end = work.size
    least = extend(work, shelf.boxes)
    distances = work.cells + query + shelf.width + side * (shelf.nodes.count + 1)
    direct = work.cells + query + shelf.width * (shelf.nodes.count + 2)
    sums = direct + shelf.boxes
    for box in range(shelf.boxes):
        least[box] = UNRELATED
    for node in range(shelf.nodes.count + 1):
        distances[node] = UNRELATED
    for index in range(start, end):
        key = fact_key(side, work.cells[index], 0)
        up: Cell = lookup(action.ancestry, key) - 1
        distances[lookup(shelf.nodes, work.cells[index])] = up
        boxes = cast(Ptr, lookup(shelf.below, key))
        for listed in range(1, 1 if boxes is NULL else 1 + boxes[0]):
            box = boxes[listed] >> HEIGHT_BITS
            height: Cell = boxes[listed] - (box << HEIGHT_BITS)
            least[box] = min(least[box], up + height)
            if not height:
                direct[box] = True
    links = shelf.links.cells
    for index in range(0, shelf.links.size, 2):
        distances[links[index]] = min(distances[links[index]], distances[links[index + 1]] + 1)
    for box in range(shelf.boxes):
        sums[box] += least[box]
    action.steps += (shelf.boxes + shelf.links.size) // 16
    work.size = start


@native
def offer_boxes(action: Action, shelf: Shelf, query: Cell) -> Cell:
    """Returns where the heap begins. Between the query and that lie the distances to the nodes, by side.

    Then comes a flag for each box that must be measured directly, because a concept in it is at or above the query's.
    """
    work = action.work
    if shelf.boxes == 1:
        push(work, True)
        push(work, 0)
        return work.size - 1
    extend(work, shelf.width * (shelf.nodes.count + 1))
    memset(extend(work, 2 * shelf.boxes), 0, 16 * shelf.boxes)
    for side in range(shelf.width):
        measure_side(action, shelf, query, side)
    work.size -= shelf.boxes  # the heap grows over the sums that have been read
    bottom = work.size
    for box in range(shelf.boxes):
        offer_candidate(work, bottom, heap_entry(work.cells[bottom + box], shelf.box_firsts[box]))
    return bottom


@total
def heap_entry(distance: Cell, number: Cell) -> Cell:
    return min(distance, cast(Cell, UNRELATED)) << DISTANCE_SHIFT | number << 1


@native
def best_in_box(action: Action, shelf: Shelf, box: Cell, distances: Ptr, after: Cell) -> Cell:
    """The entry that comes next after another. Without `distances` to the nodes, it measures directly."""
    best = heap_entry(UNRELATED, 0)
    width = shelf.width
    nodes: Cell = shelf.nodes.count + 1 if distances else 0
    for index in range(shelf.box_starts[box], shelf.box_starts[box + 1]):
        row = shelf.rows + index * (width + 1)
        distance: Cell = 0 if distances else distance_from_query(action, row + 1, width)
        for side in range(width if distances else 0):
            place = shelf.places[index * width + side]
            distance += distances[side * nodes + (place >> 1)] + (place & 1)
        if distance <= best >> DISTANCE_SHIFT:
            entry: Cell = heap_entry(distance, row[0]) | 1
            best = min(best, entry) if entry > after else best
    action.steps += BOX_SIZE // 8
    return best


@native
def body_nearest(action: Action, base: Cell, query: Cell, test: Test, frame: Ptr) -> Cell:
    """A copy of the nearest example that passes the test, or ABSENT. Of equals, the one written last."""
    work = action.work
    start, served = work.size, action.served.size
    shelf = cast(Shelf, lookup(action.facts.shelves, fact_key(EXAMPLES, base, push_concepts(action, query))))
    bottom = offer_boxes(action, shelf, start) if shelf else work.size
    noted: Cell = -1
    found: Cell = ABSENT
    while work.size > bottom:
        body_step(action)
        entry = take_candidate(work, bottom)
        distance = entry >> DISTANCE_SHIFT
        number = entry - (distance << DISTANCE_SHIFT) >> 1
        if entry & 1:
            example = thaw(action.store, cast(Ptr, shelf.examples[number]))
            found = example if passes(action, test, frame, example) else ABSENT
            action.served.size = served
            if found != ABSENT:
                note_served(action, shelf.examples[number], distance)
                break
        box = shelf.box_of[number]
        is_direct: Flag = work.cells[bottom - shelf.boxes + box] != 0
        if is_direct and noted != action.queries:  # a test may have measured from something else
            note_query(action, start, shelf.width)
            noted = action.queries
        distances = cast(Ptr, NULL) if is_direct else work.cells + start + shelf.width
        offer_candidate(work, bottom, best_in_box(action, shelf, box, distances, entry))
    work.size = start
    return found
