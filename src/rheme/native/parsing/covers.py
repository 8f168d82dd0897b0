"""The best covers of a lattice by fragments, as one more layer of nodes on top of a chart.

A cover skips as few words as it can; then it has the fewest fragments; then those of the lowest ranks.
"""

from typing import Final

from ..budget import spend
from ..containers import Chain, chain
from ..memory import allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, native, total
from ..terms.cells import KIND_MASK, RECORD, ROOT, SLASH_FEATURE, STRUCTURE
from ..terms.store import arity_of, payload, tag_of
from .flags import FIRST_ARC
from .glr import Chart
from .graph import NO_LABEL, Node, add_link, add_node
from .image import is_word

# A cost has three fields: skipped words, fragments, and the sum of their ranks.
FRAGMENT_SHIFT: Final = 28
SKIP_SHIFT: Final = 44


@native
def cover_chart(chart: Chart, ranks: Ptr) -> Cell:
    """The address of the node of all the best covers, or 0 if they have no fragment.

    `ranks` is by nonterminal, and 0 for one that is no fragment. The arcs without a symbol can be skipped.
    """
    arcs, graph = chart.arcs, chart.graph
    costs = allocate_zeros(chart.region, arcs.last_column + 1)
    covers = allocate_zeros(chart.region, arcs.last_column + 1)
    pieces = allocate_zeros(chart.region, arcs.last_column + 1)  # by the column that they end in
    spend(chart.budget, graph.nodes.size)
    for arc in range(arcs.count):
        if arcs.words[arc] < 0:
            add_link(graph, add_node(graph, arcs.starts[arc], arcs.ends[arc]), NULL, NULL, FIRST_ARC - arc, 0)
    for index in range(graph.nodes.size - 1, -1, -1):
        node = cast(Node, graph.nodes.cells[index])
        if node.start < node.end and piece_cost(chart, node, ranks):
            pieces[node.end] = cast(Cell, chain(chart.region, cast(Cell, node), cast(Chain, pieces[node.end])))
    for column in range(1, arcs.last_column + 1):
        piece = cast(Chain, pieces[column])
        while piece:
            node = cast(Node, piece.value)
            piece = piece.rest
            if node.start and not covers[node.start]:
                continue
            cost = costs[node.start] + piece_cost(chart, node, ranks)
            if not covers[column] or cost < costs[column]:
                costs[column] = cost
                covers[column] = cast(Cell, add_node(graph, 0, column))
            if cost == costs[column]:
                add_link(graph, cast(Node, covers[column]), cast(Node, covers[node.start]), node, NO_LABEL, 0)
    return covers[arcs.last_column] if costs[arcs.last_column] % (cast(Cell, 1) << SKIP_SHIFT) else 0


@total
def piece_cost(chart: Chart, node: Node, ranks: Ptr) -> Cell:
    """0 for a node that cannot be part of a cover."""
    if not node.category:
        return 0 if node.state else cast(Cell, 1) << SKIP_SHIFT
    symbol = node.category.symbol
    if is_word(chart.image, symbol) or not ranks[symbol] or has_gap(node.category.term):
        return 0
    return (cast(Cell, 1) << FRAGMENT_SHIFT) + ranks[symbol]


@total
def has_gap(term: Ptr) -> Flag:
    if not term or tag_of(term[ROOT]) != STRUCTURE or term[payload(term[ROOT])] & KIND_MASK != RECORD:
        return False
    record = term + payload(term[ROOT])
    index: Cell = 1
    while index < arity_of(record[0]) and record[index] != SLASH_FEATURE:
        index += 2
    return index < arity_of(record[0])
