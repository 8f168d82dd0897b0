"""Cutting the cycles of a forest.

A tree may not use the same instantiated rule over the same words below itself; so `S -> S | 'a'` gives
two trees, as in NLTK. Which choices a node has then depends on its ancestors: the edges above it in
its strongly connected component.
"""

from typing import Final

from ..budget import spend
from ..containers import Interned, Table, Vector, intern, new_table, new_vector, pair_key, pop, push, slot_for
from ..memory import Region, allocate, allocate_zeros
from ..prims import NULL, Cell, Ptr, cast, native, new, struct, total
from .graph import Graph, Node, add_link, add_node, new_graph
from .packing import NO_NODE, Choice, Packed, choice_at, pack, place_of

CUT: Final = -1  # any other set of ancestors is a number, and 0 is the empty one


@struct
class Cycles:
    components: Ptr  # by node
    members: Vector  # all nodes, by component; a component comes before those that it leads to
    interned: Table
    sets: Vector
    key: Vector


@native
def find_cycles(forest: Packed, region: Region) -> Cycles:
    """Kosaraju's algorithm; the numbering of the forest is its first pass."""
    cycles = new(Cycles, region)
    cycles.components = allocate_zeros(region, forest.nodes + 1) + 1  # NO_NODE has a component of its own
    cycles.members = new_vector(region)
    cycles.interned = new_table(region)
    cycles.sets = new_vector(region)
    cycles.key = new_vector(region)
    push(cycles.sets, cast(Cell, intern(cycles.interned, cycles.key)))
    users = allocate_zeros(region, forest.nodes)
    if forest.cyclic:
        for node in range(forest.nodes):
            for index in range(forest.first[node], forest.first[node + 1]):
                add_user(forest, region, users, choice_at(forest, index).left, node)
                add_user(forest, region, users, choice_at(forest, index).right, node)
    pending = new_vector(region)
    for head in range(forest.nodes - 1, -1, -1):
        push(pending, head)
        while pending.size:
            node = pop(pending)
            if not cycles.components[node]:
                cycles.components[node] = head + 1
                push(cycles.members, node)
                user = cast(Ptr, users[node])
                while user:
                    push(pending, user[0])
                    user = cast(Ptr, user[1])
    return cycles


@native
def add_user(forest: Packed, region: Region, users: Ptr, part: Cell, node: Cell) -> None:
    """Only a part that covers the same words as the node can be on a cycle with it."""
    if part == NO_NODE:
        return
    inner, outer = place_of(forest, part), place_of(forest, node)
    if inner.start == outer.start and inner.end == outer.end:
        user = allocate(region, 2)
        user[0] = node
        user[1] = users[part]
        users[part] = cast(Cell, user)


@native
def take_choice(cycles: Cycles, ancestors: Cell, node: Cell, choice: Choice) -> Cell:
    """The ancestors below a choice, or CUT."""
    if choice.label < 0 or (not ancestors and cycles.components[choice.left] != cycles.components[node]):
        return ancestors
    above = cast(Interned, cycles.sets.cells[ancestors])
    key = cycles.key
    key.size = 0
    edge: Cell = choice.edge
    for index in range(above.size):
        if above.cells[index] == choice.edge:
            return CUT
        push(key, min(edge, above.cells[index]))
        edge = max(edge, above.cells[index])
    push(key, edge)
    entry = intern(cycles.interned, key)
    if not entry.meaning:
        entry.meaning = cycles.sets.size
        push(cycles.sets, cast(Cell, entry))
    return entry.meaning


@total
def inherited(cycles: Cycles, ancestors: Cell, node: Cell, part: Cell) -> Cell:
    return ancestors if cycles.components[part] == cycles.components[node] else 0


@struct
class Unfolding:
    graph: Graph
    copies: Table
    originals: Vector  # for each node of the graph, its node in the forest and its ancestors


@native
def unfold(forest: Packed, region: Region, max_copies: Cell) -> Packed:
    """A forest of the same trees without cycles: a node is copied for each set of ancestors it can have.

    The caller must `free` it.
    """
    cycles = find_cycles(forest, region)
    unfolding = new(Unfolding, region)
    graph = unfolding.graph = new_graph(region, max_copies)
    graph.unfolding = True
    unfolding.copies = new_table(region)
    unfolding.originals = new_vector(region)
    root = cast(Node, copy_of(unfolding, forest.nodes - 1, 0))
    done = 0
    while done < graph.nodes.size:
        node, ancestors = unfolding.originals.cells[2 * done], unfolding.originals.cells[2 * done + 1]
        spend(region.budget, forest.first[node + 1] - forest.first[node])
        for index in range(forest.first[node], forest.first[node + 1]):
            choice = choice_at(forest, index)
            below = take_choice(cycles, ancestors, node, choice)
            if below != CUT:
                left = copy_of(unfolding, choice.left, inherited(cycles, below, node, choice.left))
                right = copy_of(unfolding, choice.right, inherited(cycles, below, node, choice.right))
                copy = cast(Node, graph.nodes.cells[done])
                add_link(graph, copy, cast(Node, left), cast(Node, right), choice.label, choice.edge)
        done += 1
    return pack(root, region)


@native
def copy_of(unfolding: Unfolding, node: Cell, ancestors: Cell) -> Cell:
    if node == NO_NODE:
        return cast(Cell, NULL)
    slot = slot_for(unfolding.copies, pair_key(ancestors, node))
    if not slot[0]:
        slot[0] = cast(Cell, add_node(unfolding.graph, 0, 0))
        push(unfolding.originals, node)
        push(unfolding.originals, ancestors)
    return slot[0]
