"""The generator's chart. Where a parser's edge covers words, an edge here covers literals of the meaning."""

from typing import Final

from ..containers import Table, Vector, extend, intern, push
from ..memory import Region
from ..parsing.categories import Category
from ..parsing.flags import FIRST_ARC
from ..parsing.graph import NO_LABEL, Graph, Node, add_link, add_node
from ..parsing.items import Item, Rules
from ..prims import NULL, Cell, Ptr, cast, memcpy, native, new, struct
from .literals import Message, Program

SUMMARY_SIZE: Final = 4


@struct
class Edge:
    """A constituent, which has a category, or a rule that still lacks daughters, which has an item."""

    category: Category
    item: Item
    rule: Cell
    bound: Ptr  # by hook of the constituent, or by slot of the rule
    covered: Ptr
    node: Node


@struct
class Summary:
    """Enough of an edge to rule most partners out. Those for one symbol lie side by side."""

    edge: Edge
    head: Cell  # the first hook of the constituent, or of the next daughter
    covered: Cell  # of the first 64 literals
    check: Ptr


@struct
class Agenda:
    region: Region
    rules: Rules
    graph: Graph
    message: Message
    programs: Ptr  # the number of hooks, and by rule the offset of its program; 0 if it takes no part
    hooks: Cell
    interned: Table
    key: Vector
    edges: Vector  # in the order in which they were found
    ready: Ptr  # by symbol, a vector of summaries
    waiting: Ptr
    root: Node
    # The rule that is being applied:
    rule: Cell
    item: Item
    program: Program
    stack: Node
    bound: Ptr
    covered: Ptr
    spare: Ptr  # to keep `covered` in


@native
def fined(agenda: Agenda, stack: Node, fine: Cell) -> Node:
    """The same daughters, and after them an arc that only costs."""
    arc, longer = add_node(agenda.graph, 0, 0), add_node(agenda.graph, 0, 0)
    add_link(agenda.graph, arc, NULL, NULL, FIRST_ARC - fine, 0)
    add_link(agenda.graph, longer, stack, arc, NO_LABEL, 0)
    return longer


@native
def intern_edge(agenda: Agenda, identity: Cell, size: Cell) -> Edge:
    """The edge that has the `size` bindings now in `agenda.key`, and covers `agenda.covered`."""
    width = agenda.message.width
    memcpy(extend(agenda.key, width), agenda.covered, 8 * width)
    push(agenda.key, identity)
    entry = intern(agenda.interned, agenda.key)
    if not entry.meaning:
        edge = new(Edge, agenda.region)
        edge.bound = entry.cells
        edge.covered = entry.cells + size
        edge.node = add_node(agenda.graph, 0, 0)
        push(agenda.edges, cast(Cell, edge))
        entry.meaning = cast(Cell, edge)
    return cast(Edge, entry.meaning)


@native
def constituent_edge(agenda: Agenda, category: Category) -> Edge:
    edge = intern_edge(agenda, 2 * category.number, agenda.hooks)
    edge.category = edge.node.category = category
    return edge
