"""The index of an example base, built when a grammar is loaded, because only then is the whole hierarchy known.

The examples of one shape share a shelf. They differ only in their concepts, of which each has one on each side.
The shelf keeps examples that are close in the hierarchy in one box, and lists under each concept the boxes that
have something below it, and how far below. That bounds a query's distance to a whole box, however many parents a
concept has. How the boxes are filled bears only on speed.
"""

from typing import Final

from ..containers import Table, Vector, clear_table, extend, lookup, new_table, new_vector, push, slot_for
from ..memory import Region, allocate, allocate_copy
from ..prims import NULL, Cell, Ptr, cast, memcpy, native, new, struct
from ..terms.cells import ROOT
from ..terms.store import payload
from .facts import Facts, add_ancestors, fact_cells, fact_key, facts_about, is_concept
from .kinds import EXAMPLES, PARENTS, SHAPES

BOX_SIZE: Final = 32
MAX_SPLITS: Final = 256
HEIGHT_BITS: Final = 16


@struct
class Shelf:
    """Examples are numbered from the last written."""

    width: Cell  # how many concepts each has
    examples: Ptr  # by number, a frozen term
    rows: Ptr  # for each example, box after box: its number and its concepts
    box_of: Ptr  # by number
    boxes: Cell
    box_starts: Ptr  # by box, its first row; and one more
    box_firsts: Ptr  # by box, its lowest number
    # Only if there are several boxes:
    below: Table  # from a side and a concept to a count, and that many boxes with heights
    nodes: Table  # numbers from 1 for the hierarchy above the examples
    links: Vector  # a node and its parent, ...; a node's own links come before those to it
    places: Ptr  # by row and side: twice the concept's node; or if it has one parent, twice that one's, plus 1


@struct
class Lineage:
    """A concept under its first parent."""

    parent: "Lineage"
    depth: Cell
    tally: Cell  # 0 unless a split is under way


@struct
class Shelving:
    facts: Facts
    home: Region
    scratch: Region
    lineages: Table
    heights: Table
    work: Vector
    spare: Vector
    starts: Vector


@native
def shelve_examples(facts: Facts, home: Region, scratch: Region) -> None:
    facts.shelves = new_table(home)
    job = new(Shelving, scratch)
    job.facts, job.home, job.scratch = facts, home, scratch
    job.lineages, job.heights = new_table(scratch), new_table(scratch)
    job.work, job.spare, job.starts = new_vector(scratch), new_vector(scratch), new_vector(scratch)
    link = facts_about(facts, SHAPES, 0, 0)
    while link:
        shelf = new_shelf(job, fact_cells(link)[0], fact_cells(link)[1])
        slot_for(facts.shelves, fact_key(EXAMPLES, fact_cells(link)[0], fact_cells(link)[1]))[0] = cast(Cell, shelf)
        link = link.rest


@native
def new_shelf(job: Shelving, base: Cell, shape: Cell) -> Shelf:
    shelf = new(Shelf, job.home)
    job.work.size = job.spare.size = job.starts.size = 0
    link = facts_about(job.facts, EXAMPLES, base, shape)
    while link:
        matched = fact_cells(link)
        push(job.spare, job.work.size)
        push(job.work, cast(Cell, matched + payload(matched[0])))
        for offset in range(ROOT, payload(matched[0])):
            if is_concept(matched[offset]):
                push(job.spare, matched[offset])
        link = link.rest
    count = job.work.size
    shelf.width = job.spare.size // count - 1
    shelf.examples = allocate_copy(job.home, job.work.cells, count)
    shelf.rows = allocate_copy(job.home, job.spare.cells, job.spare.size)
    fill_boxes(job, shelf, 0, count, 0)
    shelf.boxes = job.starts.size
    push(job.starts, count)
    shelf.box_starts = allocate_copy(job.home, job.starts.cells, job.starts.size)
    shelf.box_of, shelf.box_firsts = allocate(job.home, count), allocate(job.home, shelf.boxes)
    for box in range(shelf.boxes):
        shelf.box_firsts[box] = count
        for row in range(shelf.box_starts[box], shelf.box_starts[box + 1]):
            number = shelf.rows[row * (shelf.width + 1)]
            shelf.box_of[number] = box
            shelf.box_firsts[box] = min(shelf.box_firsts[box], number)
    if shelf.boxes > 1:
        list_boxes(job, shelf)
        place_concepts(job, shelf, count)
    return shelf


@native
def lineage_of(job: Shelving, concept: Cell) -> Lineage:
    lineage = cast(Lineage, lookup(job.lineages, concept))
    if not lineage:
        lineage = new(Lineage, job.scratch)
        link = facts_about(job.facts, PARENTS, concept, 0)
        if link and cast(Ptr, link.value)[0]:
            lineage.parent = lineage_of(job, fact_cells(link)[0])
            lineage.depth = lineage.parent.depth + 1
        slot_for(job.lineages, concept)[0] = cast(Cell, lineage)
    return lineage


@native
def group_of(job: Shelving, shelf: Shelf, row: Cell, split: Cell) -> Lineage:
    """Splits take the sides in turn, and go one level down the hierarchy with each round."""
    lineage = lineage_of(job, shelf.rows[row * (shelf.width + 1) + 1 + split % shelf.width])
    while lineage.depth > split // shelf.width:
        lineage = lineage.parent
    return lineage


@native
def fill_boxes(job: Shelving, shelf: Shelf, start: Cell, end: Cell, split: Cell) -> None:
    """Put some rows in order, and add their boxes to `job.starts`. Small groups share a box with their sisters."""
    if end - start <= BOX_SIZE or split == MAX_SPLITS or not shelf.width:
        while start < end:
            push(job.starts, start)
            start += BOX_SIZE
        return
    mark = job.work.size
    split_rows(job, shelf, start, end, split)
    room: Cell = 0
    for index in range(mark, job.work.size):
        size = job.work.cells[index] - start
        if size > room:
            fill_boxes(job, shelf, start, start + size, split + 1)
            room = BOX_SIZE
        room -= size
        start += size
    job.work.size = mark


@native
def split_rows(job: Shelving, shelf: Shelf, start: Cell, end: Cell, split: Cell) -> None:
    """A counting sort by group, which adds the end of each to `job.work`."""
    mark, stride = job.work.size, shelf.width + 1
    for row in range(start, end):
        group = group_of(job, shelf, row, split)
        if not group.tally:
            push(job.work, cast(Cell, group))
        group.tally += 1
    place: Cell = 0
    for index in range(mark, job.work.size):
        group = cast(Lineage, job.work.cells[index])
        place += group.tally
        group.tally = place - group.tally
    job.spare.size = 0
    ordered = extend(job.spare, (end - start) * stride)
    for row in range(start, end):
        group = group_of(job, shelf, row, split)
        memcpy(ordered + group.tally * stride, shelf.rows + row * stride, 8 * stride)
        group.tally += 1
    memcpy(shelf.rows + start * stride, ordered, 8 * job.spare.size)
    for index in range(mark, job.work.size):
        group = cast(Lineage, job.work.cells[index])
        job.work.cells[index] = start + group.tally
        group.tally = 0


@native
def list_boxes(job: Shelving, shelf: Shelf) -> None:
    """Each list is counted first, so that it lies in one piece."""
    counts, listed, work = new_table(job.scratch), job.spare, job.work
    listed.size = 0
    for box in range(shelf.boxes):
        for side in range(shelf.width):
            clear_table(job.heights)
            work.size = 0
            for row in range(shelf.box_starts[box], shelf.box_starts[box + 1]):
                push(work, shelf.rows[row * (shelf.width + 1) + 1 + side])
            add_ancestors(job.facts, job.heights, side, work, 0)
            for index in range(work.size):
                key = fact_key(side, work.cells[index], 0)
                count = slot_for(counts, key)
                count[0] += 1
                push(listed, key)
                push(listed, box << HEIGHT_BITS | lookup(job.heights, key) - 1)
    shelf.below = new_table(job.home)
    for index in range(0, listed.size, 2):
        boxes = cast(Ptr, lookup(shelf.below, listed.cells[index]))
        if boxes is NULL:
            boxes = allocate(job.home, 1 + lookup(counts, listed.cells[index]))
            boxes[0] = 0
            slot_for(shelf.below, listed.cells[index])[0] = cast(Cell, boxes)
        boxes[0] += 1
        boxes[boxes[0]] = listed.cells[index + 1]


@native
def place_concepts(job: Shelving, shelf: Shelf, count: Cell) -> None:
    """Most words get no node, so that a query's distances to all the nodes are quick to find, and stay in the cache."""
    shelf.nodes, shelf.links = new_table(job.home), new_vector(job.home)
    shelf.places = allocate(job.home, count * shelf.width)
    for row in range(count):
        for side in range(shelf.width):
            concept = shelf.rows[row * (shelf.width + 1) + 1 + side]
            link = facts_about(job.facts, PARENTS, concept, 0)
            if link and not link.rest and cast(Ptr, link.value)[0] == 1:
                shelf.places[row * shelf.width + side] = 2 * shelf_node(job, shelf, fact_cells(link)[0]) + 1
            else:
                shelf.places[row * shelf.width + side] = 2 * shelf_node(job, shelf, concept)


@native
def shelf_node(job: Shelving, shelf: Shelf, concept: Cell) -> Cell:
    node = lookup(shelf.nodes, concept)
    if not node:
        node = shelf.nodes.count + 1
        slot_for(shelf.nodes, concept)[0] = node
        link = facts_about(job.facts, PARENTS, concept, 0)
        while link:
            for index in range(cast(Ptr, link.value)[0]):
                parent = shelf_node(job, shelf, fact_cells(link)[index])
                push(shelf.links, node)
                push(shelf.links, parent)
            link = link.rest
    return node
