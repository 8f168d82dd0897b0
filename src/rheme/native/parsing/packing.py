"""The packed forest: the part of the graph that leads to a parse, in one block of memory."""

from typing import Final

from ..budget import spend
from ..containers import Vector, new_vector, pop, push
from ..memory import Region, allocate_block
from ..prims import Cell, Flag, Ptr, Small, cast, native, struct, total
from .graph import Link, Node

NO_NODE: Final = -1
CHOICE_SIZE: Final = 2
PACKED_SIZE: Final = 5
ON_PATH: Final = -1  # a node's number during the search


@struct
class Choice:
    """A `Link`, with numbers for nodes."""

    left: Small
    right: Small
    label: Small
    edge: Small


@struct
class Place:
    symbol: Small  # -1 for a stack node
    start: Small
    end: Small


@struct
class Packed:
    """Nodes are numbered in postorder. Without a cycle, each comes after its parts; the root is last."""

    nodes: Cell
    first: Ptr  # node n has the choices from first[n] to first[n + 1], the oldest first
    choices: Ptr
    places: Ptr
    cyclic: Flag


@total
def choice_at(forest: Packed, index: Cell) -> Choice:
    return cast(Choice, forest.choices + CHOICE_SIZE * index)


@total
def place_of(forest: Packed, node: Cell) -> Place:
    return cast(Place, forest.places + 2 * node)


@native
def pack(root: Node, scratch: Region) -> Packed:
    """The caller must `free` the result."""
    order = new_vector(scratch)
    links = number_nodes(root, scratch, order)
    spend(scratch.budget, links)
    block = allocate_block(scratch.budget, PACKED_SIZE + 3 * order.size + 1 + CHOICE_SIZE * links)
    forest = cast(Packed, block)
    forest.nodes = order.size
    forest.cyclic = False
    forest.first = block + PACKED_SIZE
    forest.places = forest.first + order.size + 1
    forest.choices = forest.places + 2 * order.size
    forest.first[order.size] = links
    for number in range(order.size - 1, -1, -1):
        node = cast(Node, order.cells[number])
        link = node.links
        while link:
            links -= 1
            choice = choice_at(forest, links)
            choice.left = link.left.number - 1 if link.left else NO_NODE
            choice.right = link.right.number - 1 if link.right else NO_NODE
            choice.label = link.label
            choice.edge = link.edge
            if choice.left >= number or choice.right >= number:
                forest.cyclic = True
            link = link.older
        forest.first[number] = links
        place = place_of(forest, number)
        place.symbol = node.category.symbol if node.category else -1
        place.start = node.start
        place.end = node.end
    return forest


@native
def number_nodes(root: Node, scratch: Region, order: Vector) -> Cell:
    """Number what the root reaches from 1, in postorder. Returns how many links those nodes have."""
    path = new_vector(scratch)
    links: Cell = 0
    node = root
    link = root.links
    root.number = ON_PATH
    while True:
        if not link:
            push(order, cast(Cell, node))
            node.number = order.size
            if not path.size:
                return links
            link = cast(Link, pop(path))
            node = cast(Node, pop(path))
            continue
        part = link.left if link.left and not link.left.number else link.right
        if part and not part.number:
            push(path, cast(Cell, node))
            push(path, cast(Cell, link))
            node = part
            link = part.links
            part.number = ON_PATH
        else:
            links += 1
            link = link.older
