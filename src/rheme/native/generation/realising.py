"""Generation from the words up, with the parser's own items and unifications."""

from typing import Any

import cython

from ..budget import begin_item, spend
from ..containers import Vector, extend, new_table, new_vector, push, reserve_table
from ..memory import LARGEST_PAGE, allocate, allocate_zeros, bytes_of, cells_of, clear_region
from ..parsing.categories import word_category
from ..parsing.checks import must_clash
from ..parsing.flags import FIRST_ARC, ROOT_RULE
from ..parsing.forest import Forest
from ..parsing.graph import NO_LABEL, Node, add_link, add_node, new_graph
from ..parsing.image import is_complete
from ..parsing.items import FAILED, Item, advance, first_item
from ..parsing.machine import Machine
from ..parsing.packing import pack
from ..prims import NULL, Cell, Flag, Ptr, cast, memcpy, memset, native, new, private, struct, total
from .edges import SUMMARY_SIZE, Agenda, Edge, Summary, constituent_edge, intern_edge
from .literals import Program, hooks_of, may_apply, may_go_on, new_message
from .matching import read_features, satisfy, slot_bit
from .sorts import FINES, FREE, LITERAL_SIZE, WORD_HEAD


@struct
class Entry:
    """A word. Its term follows; and then, if it has a lexical rule, that rule's program for this word."""

    size: Cell
    symbol: Cell
    rule: Cell  # or -1
    term_size: Cell


@total
def program_of(agenda: Agenda, rule: Cell) -> Program:
    return cast(Program, agenda.programs + agenda.programs[1 + rule])


@total
def symbol_made(agenda: Agenda, entry: Entry) -> Cell:
    """By a word or by its lexical rule; -1 if that says what the meaning lacks."""
    if entry.rule < 0:
        return entry.symbol
    program = cast(Program, cast(Ptr, entry) + WORD_HEAD + entry.term_size)
    return agenda.rules.image.mothers[entry.rule] if may_apply(agenda.message, program) else -1


@native
def feasible_rules(agenda: Agenda, made: Ptr) -> Vector:
    """Those that the meaning has a use for, and whose daughters can be built from the symbols that are `made`."""
    image = agenda.rules.image
    feasible, waiting = new_vector(agenda.region), allocate(agenda.region, image.rules)
    count: Cell = 0
    for rule in range(image.rules):
        if agenda.programs[1 + rule] != 0 and may_apply(agenda.message, program_of(agenda, rule)):
            waiting[count] = rule
            count += 1
    grown: Flag = True
    while grown:
        grown = False
        spend(agenda.region.budget, count // 8)
        kept: Cell = 0
        for index in range(count):
            rule = waiting[index]
            position = image.openings[rule]
            while position < image.openings[rule + 1] - 1 and made[image.bodies[position]]:
                position += 1
            if position < image.openings[rule + 1] - 1:
                waiting[kept] = rule
                kept += 1
            else:
                grown = grown or not made[image.mothers[rule]]
                made[image.mothers[rule]] = True
                push(feasible, rule)
        count = kept
    return feasible


@native
def start_rules(agenda: Agenda, idle: Vector, blank: Ptr) -> Ptr:
    """Of the idle rules, start those that can lead to the root. Returns, by symbol, whether one of them can use it."""
    image = agenda.rules.image
    useful = allocate_zeros(agenda.region, image.symbols)
    useful[image.mothers[ROOT_RULE]] = True
    nothing = allocate_zeros(agenda.region, agenda.message.width + 1)
    started: Flag = True
    while started:
        started = False
        spend(agenda.region.budget, idle.size // 8)
        for index in range(idle.size):
            rule = idle.cells[index]
            if rule >= 0 and useful[image.mothers[rule]]:
                idle.cells[index], started = -1, True
                for position in range(image.openings[rule], image.openings[rule + 1] - 1):
                    useful[image.bodies[position]] = True
                edge = new(Edge, agenda.region)
                edge.rule, edge.item, edge.bound, edge.covered = rule, first_item(agenda.rules, rule), blank, nothing
                if rule == ROOT_RULE:
                    edge.bound = allocate(agenda.region, 1)
                    edge.bound[0] = agenda.message.nodes - 1
                push(agenda.edges, cast(Cell, edge))
    return useful


@native
def add_word(agenda: Agenda, entry: Entry, arc: Cell, blank: Ptr) -> None:
    term = cast(Ptr, entry) + WORD_HEAD
    program = cast(Program, term + entry.term_size)
    category = word_category(agenda.rules.categories, entry.symbol, term if entry.term_size else cast(Ptr, NULL))
    memset(agenda.covered, 0, 8 * agenda.message.width)
    if entry.rule < 0:
        agenda.key.size = 0
        memcpy(extend(agenda.key, agenda.hooks), blank, 8 * agenda.hooks)
        add_link(agenda.graph, constituent_edge(agenda, category).node, NULL, NULL, FIRST_ARC - arc, 0)
        return
    advanced = advance(agenda.rules, first_item(agenda.rules, entry.rule), category)
    if advanced != FAILED:
        word = add_node(agenda.graph, 0, 0)
        add_link(agenda.graph, word, NULL, NULL, FIRST_ARC - arc, 0)
        agenda.rule, agenda.program = entry.rule, program
        memcpy(agenda.bound, blank, 8 * program.slots)
        finish_rule(agenda, cast(Item, advanced), word)


@native
def finish_rule(agenda: Agenda, item: Item, stack: Node) -> None:
    if item.mother:
        agenda.item, agenda.stack = item, stack
        read_features(agenda, item.position - agenda.rules.image.openings[agenda.rule], item.mother)
        satisfy(agenda, 0)


@native
def combine(agenda: Agenda, active: Edge, daughter: Edge) -> None:
    for cell in range(agenda.message.width):
        if active.covered[cell] & daughter.covered[cell]:
            return
        agenda.covered[cell] = active.covered[cell] | daughter.covered[cell]
    image = agenda.rules.image
    program = program_of(agenda, active.rule)
    part = active.item.position - image.openings[active.rule]
    hooks = hooks_of(program, part, agenda.hooks)
    bound = agenda.bound
    for slot in range(program.slots):
        bound[slot] = active.bound[slot]
    for hook in range(agenda.hooks):
        if hooks[hook] >= 0 and daughter.bound[hook] != FREE:
            if bound[hooks[hook]] != FREE and bound[hooks[hook]] != daughter.bound[hook]:
                return
            bound[hooks[hook]] = daughter.bound[hook]
    if not may_go_on(agenda.message, program, bound, agenda.covered):
        return
    advanced = advance(agenda.rules, active.item, daughter.category)
    if advanced == FAILED:
        return
    item = cast(Item, advanced)
    agenda.rule, agenda.program = active.rule, program
    read_features(agenda, part, daughter.category)
    for hook in range(1, agenda.hooks):
        for other in range(hook if hooks[hook] >= 0 and daughter.bound[hook] >= 0 else 0):
            if hooks[other] >= 0 and daughter.bound[other] == daughter.bound[hook]:
                bound[program.slots - 1] &= ~(slot_bit(hooks[hook]) | slot_bit(hooks[other]))
    spend(agenda.region.budget, 8)
    if is_complete(image, item.position):
        stack = add_node(agenda.graph, 0, 0)
        finish_rule(agenda, item, stack)
    else:
        agenda.key.size = 0
        memcpy(extend(agenda.key, program.slots), bound, 8 * program.slots)
        edge = intern_edge(agenda, 2 * item.number + 1, program.slots)
        edge.rule, edge.item, stack = active.rule, item, edge.node
    add_link(agenda.graph, stack, active.node, daughter.node, NO_LABEL, 0)


@total
def head_of(agenda: Agenda, edge: Edge) -> Cell:
    if not agenda.hooks or not edge.item:
        return edge.bound[0] if agenda.hooks else FREE
    part = edge.item.position - agenda.rules.image.openings[edge.rule]
    slot = hooks_of(program_of(agenda, edge.rule), part, agenda.hooks)[0]
    return edge.bound[slot] if slot >= 0 else FREE


@native
def close_agenda(agenda: Agenda, enough: Cell) -> None:
    """Breadth first, until nothing new is found; or, once there is a sentence, for `enough` steps."""
    image, budget = agenda.rules.image, agenda.region.budget
    done = 0
    while done < agenda.edges.size and not (budget.steps > enough and agenda.root.links):
        edge = cast(Edge, agenda.edges.cells[done])
        done += 1
        if edge.item and is_complete(image, edge.item.position):
            agenda.rule, agenda.program = edge.rule, program_of(agenda, edge.rule)
            memcpy(agenda.bound, edge.bound, 8 * agenda.program.slots)
            memset(agenda.covered, 0, 8 * agenda.message.width)
            finish_rule(agenda, edge.item, NULL)
            continue
        symbol = image.bodies[edge.item.position] if edge.item else edge.category.symbol
        own, others = (agenda.waiting, agenda.ready) if edge.item else (agenda.ready, agenda.waiting)
        if not own[symbol]:
            own[symbol] = cast(Cell, new_vector(agenda.region))
        summary = cast(Summary, extend(cast(Vector, own[symbol]), SUMMARY_SIZE))
        summary.edge, summary.head = edge, head_of(agenda, edge)
        summary.covered = edge.covered[0] if agenda.message.width else 0
        summary.check = edge.item.check if edge.item else edge.category.check
        if others[symbol]:
            meet_others(agenda, summary, cast(Vector, others[symbol]))


@native
def meet_others(agenda: Agenda, own: Summary, others: Vector) -> None:
    spend(agenda.region.budget, others.size // SUMMARY_SIZE)
    edge, head, covered, check = own.edge, own.head, own.covered, own.check
    for index in range(others.size // SUMMARY_SIZE):
        other = cast(Summary, others.cells + SUMMARY_SIZE * index)
        if other.covered & covered or (other.head != head and other.head != FREE and head != FREE):
            continue
        if not (check and other.check and must_clash(check, other.check)):
            combine(agenda, edge if edge.item else other.edge, other.edge if edge.item else edge)


def realise(
    machine: Machine, programs: bytes, slots: Cell, literals: bytes, nodes: Cell, words: list[bytes], enough: Cell
) -> Any:
    """The forest of the derivations that express all the literals; or if there is none, the sets that some edge does.

    Each of `words` holds entries, which count as arcs, after the fines if there is a meaning.
    No program has more than `slots` slots or hooks.
    """
    region = machine.parser.scratch
    clear_region(region, LARGEST_PAGE)
    begin_item(region.budget)
    agenda = new(Agenda, region)
    agenda.region, agenda.rules = region, machine.rules
    agenda.graph = new_graph(region, machine.parser.max_nodes)
    agenda.message = new_message(region, cells_of(literals), len(literals) // (8 * LITERAL_SIZE), nodes)
    agenda.programs = cells_of(programs)
    agenda.hooks = agenda.programs[0]
    agenda.interned, agenda.key, agenda.edges = new_table(region), new_vector(region), new_vector(region)
    reserve_table(agenda.interned, 500)
    agenda.ready = allocate_zeros(region, 2 * machine.rules.image.symbols)
    agenda.waiting = agenda.ready + machine.rules.image.symbols
    agenda.root = add_node(agenda.graph, 0, 0)
    agenda.bound, agenda.covered = allocate(region, slots + 1), allocate(region, agenda.message.width + 1)
    agenda.spare = allocate(region, agenda.message.width + 1)
    blank = allocate(region, slots + 1)
    memset(blank, FREE, 8 * slots)
    made = allocate_zeros(region, machine.rules.image.symbols)
    offered = new_vector(region)  # each entry that fits, with its symbol and its arc
    arc: Cell = FINES if nodes else 0
    for block in words:
        offset: Cell = 0
        size: Cell = len(block) // 8
        while offset < size:
            entry = cast(Entry, cells_of(block) + offset)
            symbol = symbol_made(agenda, entry)
            if symbol >= 0:
                made[symbol] = True
                offer = extend(offered, 3)
                offer[0], offer[1], offer[2] = cast(Cell, entry), symbol, arc
            offset += entry.size
            arc += 1
    useful = start_rules(agenda, feasible_rules(agenda, made), blank)
    for offset in range(0, offered.size, 3):
        if useful[offered.cells[offset + 1]]:
            add_word(agenda, cast(Entry, offered.cells[offset]), offered.cells[offset + 2], blank)
    with cython.nogil:
        close_agenda(agenda, enough)
    if not agenda.root.links:
        return coverage_of(agenda)
    forest = Forest()
    forest.packed = pack(agenda.root, region)
    return forest


@private
def coverage_of(agenda: Agenda) -> set[bytes]:
    found = set()
    for index in range(agenda.edges.size):
        edge = cast(Edge, agenda.edges.cells[index])
        if edge.category:
            found.add(bytes_of(edge.covered, agenda.message.width))
    return found
