"""Generalized LR parsing of a word lattice, in cubic time.

A stack node remembers where its rules began, so a reduction needs no walk down the stack (Kipps, 1991).
Empty constituents are the same everywhere. They are parsed once, in a column of their own, and pushed
wherever a state expects them (Scott and Johnstone, 2006), which makes hidden left recursion harmless.
"""

from typing import Final

from ..budget import Budget, spend
from ..containers import (
    Chain,
    Table,
    Vector,
    add_bits,
    chain,
    clear_table,
    has_bit,
    lookup,
    new_table,
    new_vector,
    pair_key,
    push,
    slot_for,
)
from ..memory import Region, allocate, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, memcpy, memset, native, new, struct, total
from .automaton import CELLS_A_STEP, Automaton, State, check_for, empty_state, goto, opening_state
from .categories import word_category
from .checks import must_clash
from .corners import Corners, closure_of, enders_before
from .flags import FIRST_ARC, LOOKAHEAD, PREDICTION, ROOT_RULE
from .graph import NO_LABEL, Graph, Node, add_link, add_node, new_graph
from .image import Image, is_word, rule_ending_at
from .items import Item

DEAD_END: Final = 1  # in place of a stack node that could go nowhere


@struct
class Arcs:
    """A lattice whose columns are numbered from left to right."""

    count: Cell
    last_column: Cell
    words: Ptr  # symbols; negative for a word that the grammar lacks
    terms: Ptr  # the features of each word, frozen, or NULL
    starts: Ptr
    ends: Ptr


@struct
class Column:
    predicted: Ptr
    leaving: Chain  # arcs
    arriving: Chain


@struct
class Waiting:
    """Who wants a symbol that starts in a column."""

    stacks: Chain
    opening: State
    empties: Chain  # only in the column of empty constituents: those with this symbol


@struct
class Chart:
    image: Image
    automaton: Automaton
    corners: Corners
    region: Region
    budget: Budget
    graph: Graph
    arcs: Arcs
    filters: Cell
    columns: Ptr
    waiting: Table  # by column and symbol
    empties: Vector
    empty_column: Cell
    everything: Ptr  # the set of all nonterminals
    reached: Cell  # the last column that some stack got to
    # Of the column being parsed:
    column: Cell
    wanted: Ptr  # the nonterminals that can be empty or begin with a next word
    ending: Ptr  # those that a next word can follow
    packed: Table  # its nodes, by state or category, and start
    done: Cell  # how many nodes of the graph have been followed up


@native
def new_chart(region: Region, automaton: Automaton, corners: Corners, max_nodes: Cell) -> Chart:
    chart = new(Chart, region)
    chart.image = corners.image
    chart.automaton = automaton
    chart.corners = corners
    chart.region = region
    chart.budget = region.budget
    chart.graph = new_graph(region, max_nodes)
    chart.waiting = new_table(region)
    chart.packed = new_table(region)
    chart.empties = new_vector(region)
    chart.everything = allocate(region, chart.image.set_size)
    memset(chart.everything, 255, 8 * chart.image.set_size)
    return chart


@native
def parse_lattice(chart: Chart, arcs: Arcs, filters: Cell) -> None:
    chart.arcs = arcs
    chart.filters = filters
    chart.empty_column = arcs.last_column + 1
    chart.columns = allocate(chart.region, chart.empty_column + 1)
    for column in range(chart.empty_column + 1):
        chart.columns[column] = cast(Cell, new(Column, chart.region))
    for arc in range(arcs.count - 1, -1, -1):
        if arcs.words[arc] >= 0:
            start, end = column_at(chart, arcs.starts[arc]), column_at(chart, arcs.ends[arc])
            start.leaving = chain(chart.region, arc, start.leaving)
            end.arriving = chain(chart.region, arc, end.arriving)
    if chart.image.empty_rules[0]:
        parse_empties(chart)
    chart.wanted = allocate(chart.region, chart.image.set_size)
    chart.ending = allocate(chart.region, chart.image.set_size)
    for column in range(arcs.last_column + 1):
        parse_column(chart, column)


@total
def root_of(chart: Chart) -> Node:
    """The constituent of the root rule over the whole lattice, or NULL."""
    start = 0 if chart.arcs.last_column else chart.empty_column
    end = chart.arcs.last_column if chart.arcs.last_column else chart.empty_column
    for index in range(chart.graph.nodes.size - 1, -1, -1):
        node = cast(Node, chart.graph.nodes.cells[index])
        if node.end != end and chart.arcs.last_column:
            break
        if node.category and node.category.symbol == chart.image.mothers[ROOT_RULE] and node.start == start:
            return node
    return cast(Node, NULL)


@total
def column_at(chart: Chart, column: Cell) -> Column:
    return cast(Column, chart.columns[column])


@native
def parse_empties(chart: Chart) -> None:
    chart.column = chart.empty_column
    chart.wanted = chart.ending = column_at(chart, chart.column).predicted = chart.image.nullable
    node = add_node(chart.graph, chart.column, chart.column)
    node.state = empty_state(chart.automaton)
    add_link(chart.graph, node, NULL, NULL, NO_LABEL, 0)
    follow_up(chart)


@native
def parse_column(chart: Chart, number: Cell) -> None:
    column = column_at(chart, number)
    chart.column = number
    clear_table(chart.packed)
    look_ahead(chart, column)
    column.predicted = chart.everything
    if chart.filters & PREDICTION:
        column.predicted = allocate_zeros(chart.region, chart.image.set_size)
    if number == 0:
        predict(chart, chart.image.mothers[ROOT_RULE])
    arriving = column.arriving
    while arriving:
        word = add_node(chart.graph, chart.arcs.starts[arriving.value], number)
        term = cast(Ptr, chart.arcs.terms[arriving.value] if chart.image.patterns else 0)
        word.category = word_category(chart.automaton.rules.categories, chart.arcs.words[arriving.value], term)
        add_link(chart.graph, word, NULL, NULL, FIRST_ARC - arriving.value, 0)
        arriving = arriving.rest
    follow_up(chart)
    # The predictions are now final, so rules may begin with an empty constituent.
    spend(chart.budget, chart.empties.size + chart.image.set_size)
    for index in range(chart.empties.size):
        empty = cast(Node, chart.empties.cells[index])
        if has_bit(column.predicted, empty.category.symbol):
            begin_rules(chart, waiting_for(chart, number, empty.category.symbol), number, empty)
    follow_up(chart)


@native
def look_ahead(chart: Chart, column: Column) -> None:
    if not chart.filters & LOOKAHEAD:
        chart.wanted = chart.ending = chart.everything
        return
    image = chart.image
    memcpy(chart.wanted, image.nullable, 8 * image.set_size)
    memset(chart.ending, 0, 8 * image.set_size)
    if chart.column == chart.arcs.last_column:
        add_bits(chart.ending, enders_before(chart.corners, image.symbols), image.set_size)
    leaving = column.leaving
    while leaving:
        word = chart.arcs.words[leaving.value]
        add_bits(chart.wanted, closure_of(chart.corners, word), image.set_size)
        add_bits(chart.ending, enders_before(chart.corners, word), image.set_size)
        leaving = leaving.rest


@total
def is_wanted(chart: Chart, symbol: Cell) -> Flag:
    if not is_word(chart.image, symbol):
        return has_bit(chart.wanted, symbol)
    leaving = column_at(chart, chart.column).leaving
    while leaving and chart.arcs.words[leaving.value] != symbol:
        leaving = leaving.rest
    return leaving is not NULL or not chart.filters & LOOKAHEAD


@native
def predict(chart: Chart, symbol: Cell) -> None:
    predicted = column_at(chart, chart.column).predicted
    if not has_bit(predicted, symbol):
        add_bits(predicted, closure_of(chart.corners, symbol), chart.image.set_size)


@native
def waiting_for(chart: Chart, column: Cell, symbol: Cell) -> Waiting:
    slot = slot_for(chart.waiting, pair_key(column, symbol))
    if not slot[0]:
        slot[0] = cast(Cell, new(Waiting, chart.region))
    return cast(Waiting, slot[0])


@native
def follow_up(chart: Chart) -> None:
    nodes = chart.graph.nodes
    while chart.done < nodes.size:
        node = cast(Node, nodes.cells[chart.done])
        chart.done += 1
        if node.state:
            spend(chart.budget, node.state.effort)
            expect(chart, node)
            if node.start != chart.column or chart.column == chart.empty_column:
                reduce(chart, node)
        else:
            offer(chart, node)


@native
def expect(chart: Chart, stack: Node) -> None:
    state = stack.state
    for index in range(state.expected_count):
        symbol = state.expected[index]
        if not is_wanted(chart, symbol):
            continue
        waiting = waiting_for(chart, chart.column, symbol)
        waiting.stacks = chain(chart.region, cast(Cell, stack), waiting.stacks)
        if is_word(chart.image, symbol):
            continue
        predict(chart, symbol)
        if has_bit(chart.image.nullable, symbol):
            waiting = cast(Waiting, lookup(chart.waiting, pair_key(chart.empty_column, symbol)))
            empties = waiting.empties if waiting else cast(Chain, NULL)
            while empties:
                shift(chart, state, stack.start, stack, cast(Node, empties.value))
                empties = empties.rest


@native
def reduce(chart: Chart, stack: Node) -> None:
    for index in range(stack.state.reduction_count):
        item = cast(Item, stack.state.reductions[index])
        if not has_bit(chart.ending, item.mother.symbol):
            continue
        slot = slot_for(chart.packed, pair_key(2 * item.mother.number, stack.start))
        if not slot[0]:
            node = add_node(chart.graph, stack.start, chart.column)
            node.category = item.mother
            slot[0] = cast(Cell, node)
        rule = rule_ending_at(chart.image, item.position)
        add_link(chart.graph, cast(Node, slot[0]), stack, NULL, rule, item.edge)


@native
def offer(chart: Chart, constituent: Node) -> None:
    """Push a new constituent on every stack that waits for it."""
    waiting = waiting_for(chart, constituent.start, constituent.category.symbol)
    if chart.column == chart.empty_column:
        waiting.empties = chain(chart.region, cast(Cell, constituent), waiting.empties)
        push(chart.empties, cast(Cell, constituent))
    stacks = waiting.stacks
    while stacks:
        stack = cast(Node, stacks.value)
        shift(chart, stack.state, stack.start, stack, constituent)
        stacks = stacks.rest
    begin_rules(chart, waiting, constituent.start, constituent)


@native
def begin_rules(chart: Chart, waiting: Waiting, start: Cell, constituent: Node) -> None:
    if not waiting.opening:
        predicted = column_at(chart, start).predicted
        waiting.opening = opening_state(chart.automaton, constituent.category.symbol, predicted)
    if waiting.opening.size:
        shift(chart, waiting.opening, start, NULL, constituent)


@native
def shift(chart: Chart, state: State, start: Cell, below: Node, constituent: Node) -> None:
    spend(chart.budget, 1 + constituent.category.size // CELLS_A_STEP)
    category = constituent.category
    if state.checks and category.term and must_clash(check_for(state, category.symbol), category.check):
        return
    target = goto(chart.automaton, state, category)
    if not target.size:
        return
    if chart.column != chart.empty_column:
        chart.reached = chart.column
    slot = slot_for(chart.packed, pair_key(2 * target.number + 1, start))
    if not slot[0]:
        slot[0] = DEAD_END
        if leads_on(chart, target):
            node = add_node(chart.graph, start, chart.column)
            node.state = target
            slot[0] = cast(Cell, node)
    if slot[0] != DEAD_END:
        add_link(chart.graph, cast(Node, slot[0]), below, constituent, NO_LABEL, 0)


@total
def leads_on(chart: Chart, state: State) -> Flag:
    for index in range(state.reduction_count):
        if has_bit(chart.ending, cast(Item, state.reductions[index]).mother.symbol):
            return True
    index = 0
    while index < state.expected_count and not is_wanted(chart, state.expected[index]):
        index += 1
    return index < state.expected_count
