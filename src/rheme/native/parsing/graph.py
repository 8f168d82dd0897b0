"""The graph-structured stack, which is also the forest while it grows."""

from typing import Final

from rheme.errors import LimitError

from ..containers import Vector, new_vector, push
from ..memory import Region
from ..prims import Cell, Small, cast, locked, native, new, struct
from .automaton import State
from .categories import Category

NO_LABEL: Final = -1  # on a link that stands for neither a rule nor an arc


@struct
class Node:
    """A stack node, which has a state, or a constituent, which has a category."""

    state: State
    category: Category
    links: "Link"  # the newest first
    start: Small
    end: Small
    number: Cell  # while packing


@struct
class Link:
    """One way to derive a node.

    For a stack node, `left` is the stack below and `right` the constituent pushed on it. For a
    constituent, `left` is the stack node that was reduced, by the rule in `label`.
    """

    older: "Link"
    left: Node
    right: Node
    label: Small
    edge: Small


@struct
class Graph:
    region: Region
    nodes: Vector
    max_nodes: Cell
    unfolding: Cell  # whether this graph unfolds cycles, which has a limit of its own


@native
def new_graph(region: Region, max_nodes: Cell) -> Graph:
    graph = new(Graph, region)
    graph.region = region
    graph.nodes = new_vector(region)
    graph.max_nodes = max_nodes
    return graph


@native
def add_node(graph: Graph, start: Cell, end: Cell) -> Node:
    if graph.nodes.size >= graph.max_nodes:
        exceed_nodes(graph)
    node = new(Node, graph.region)
    node.start = start
    node.end = end
    push(graph.nodes, cast(Cell, node))
    return node


@locked
def exceed_nodes(graph: Graph) -> None:
    raise LimitError("cycles" if graph.unfolding else "nodes", graph.max_nodes)


@native
def add_link(graph: Graph, node: Node, left: Node, right: Node, label: Cell, edge: Cell) -> None:
    link = new(Link, graph.region)
    link.older = node.links
    link.left = left
    link.right = right
    link.label = label
    link.edge = edge
    node.links = link
