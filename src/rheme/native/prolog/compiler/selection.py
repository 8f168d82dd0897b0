"""Choosing clauses. A static predicate becomes a tree of switches on its arguments, grown as calls reach its parts.

At each leaf the remaining clauses are compiled afresh, knowing what the switches found.
"""

from typing import Final

from ...containers import slot_for
from ...memory import FIRST_PAGE, allocate, allocate_zeros, clear_region
from ...prims import NULL, Cell, Flag, Ptr, cast, memset, native, new, place_of, struct, total, width
from ...terms.cells import HEADER, NUMBERED, PAIR
from ...terms.store import arity_of
from ..database.buckets import FEW_CLAUSES, clause_key, clauses_in, is_alive, key_at
from ..generated import address_of, inlined, op
from ..heap import has_tag
from ..machine import Machine, registers_of
from ..parallel.atomics import announce
from ..parallel.locking import lock_program, unlock_program
from ..piles import bit
from ..program import DYNAMIC, SCAN, Clause, Predicate
from ..walking import clear_memo
from .assembler import alternative_label, begin_alternative, begin_code, emit, emit_wide, finish_code, new_block
from .exclusion import always_cuts, excludes
from .goals import emit_builtin
from .heads import MOST_ARGUMENTS, NEVER_FAILS, SCANNED, TRIES, compile_clause

MOST_SWITCHED: Final = 400  # clauses; more are scanned
MOST_REPEATED: Final = 2000  # a clause without a key is compiled once for each key

UNBOUND_KEY: Final = NUMBERED
OTHER_KEY: Final = NUMBERED + 8  # one that no clause has
TABLE_HEADER: Final = 2  # a switch's targets for those two come before its keys and targets


@struct
class Node:
    """A part of the tree. It begins as code that compiles it."""

    expand: Cell
    itself: "Node"
    predicate: Predicate
    parent: "Node"
    position: Cell
    key: Cell
    site: Ptr  # that leads here


@struct
class Candidates:
    clauses: Ptr
    count: Cell
    known: Ptr  # for each position: its key, or 0 if no switch has looked
    distinct: Cell  # keys at the position that was surveyed last
    unkeyed: Cell


@inlined
@total
def switch_entry(table: Ptr, mask: Cell, key: Cell) -> Ptr:
    """The key's, or an empty one."""
    index = (key >> 3 ^ key >> 32) & mask
    while table[TABLE_HEADER + 2 * index] != key and table[TABLE_HEADER + 2 * index]:
        index = index + 1 & mask
    return table + TABLE_HEADER + 2 * index


@total
def narrow(candidates: Candidates, position: Cell, key: Cell) -> None:
    candidates.known[position] = key
    kept = 0
    for index in range(candidates.count):
        own = clause_key(cast(Clause, candidates.clauses[index]), position)
        if key == UNBOUND_KEY or own in (0, key):
            candidates.clauses[kept] = candidates.clauses[index]
            kept += 1
    candidates.count = kept


@native
def survey(m: Machine, candidates: Candidates, position: Cell) -> None:
    clear_memo(m)
    candidates.unkeyed = 0
    for index in range(candidates.count):
        key = clause_key(cast(Clause, candidates.clauses[index]), position)
        if key:
            slot_for(m.memo, key)
        else:
            candidates.unkeyed += 1
    candidates.distinct = m.memo.count


@native
def best_position(m: Machine, candidates: Candidates, arity: Cell) -> Cell:
    """The one that leaves fewest clauses; -1 if none could rule one out.

    Whether a call leaves a choice point must not depend on earlier calls, which any worker may have made. So what
    this call has bound is heeded only if no clause can leave one.
    """
    cutting = 0
    while cutting + 1 < candidates.count and always_cuts(cast(Clause, candidates.clauses[cutting])):
        cutting += 1
    heeding: Flag = cutting + 1 == candidates.count and candidates.count <= FEW_CLAUSES
    best, best_score = -1, bit(40)
    for position in range(2 * arity if candidates.count > 1 else 0):
        if candidates.known[position] or (heeding and not key_at(m.heap, registers_of(m), arity, position)):
            continue
        outer = candidates.known[position - arity] if position >= arity else PAIR
        if outer not in (0, PAIR) and not has_tag(outer, HEADER):
            continue
        survey(m, candidates, position)
        distinct, unkeyed = candidates.distinct, candidates.unkeyed
        if distinct + min(unkeyed, 1) < 2 or distinct * unkeyed > MOST_REPEATED:
            continue
        # Later arguments are more often results, and an inner term comes after all arguments.
        score = 16 * (candidates.count - unkeyed) // distinct + 16 * unkeyed
        score = score * (2 + min(position, 4)) + (bit(30) if position >= arity else 0)
        if score < best_score:
            best, best_score = position, score
    return best


@native
def new_node(m: Machine, parent: Node, position: Cell, key: Cell, site: Ptr) -> Node:
    node = cast(Node, new_block(m.program, parent.predicate, width(Node)))
    node.expand, node.itself = address_of(op("expand")), node
    node.predicate, node.parent = parent.predicate, parent
    node.position, node.key, node.site = position, key, site
    site[0] = cast(Cell, node)
    return node


@native
def emit_switch(m: Machine, node: Node, candidates: Candidates, position: Cell) -> Cell:
    """Returns the part of the tree that comes next in the code, or 0: that for a variable, or for a list."""
    arity = arity_of(node.predicate.header)
    survey(m, candidates, position)
    mask = 1
    while mask < 2 * candidates.distinct:
        mask = 2 * mask + 1
    table = new_block(m.program, node.predicate, TABLE_HEADER + 2 * (mask + 1))
    memset(table, 0, 8 * (TABLE_HEADER + 2 * (mask + 1)))
    new_node(m, node, position, UNBOUND_KEY, table)
    new_node(m, node, position, OTHER_KEY, table + 1)
    for index in range(candidates.count):
        key = clause_key(cast(Clause, candidates.clauses[index]), position)
        entry = switch_entry(table, mask, key)
        if key and not entry[0]:
            entry[0] = key
            new_node(m, node, position, key, entry + 1)
    if position >= arity:
        emit_wide(m, op("switch_inside"), position - arity, cast(Cell, table), mask, 0)
        return 0
    if not key_at(m.heap, registers_of(m), arity, position):
        emit_wide(m, op("switch_unbound"), position, cast(Cell, table), mask, 0)
        return table[0]
    entry = switch_entry(table, mask, PAIR)
    emit_wide(m, op("switch_pair") if entry[0] else op("switch_key"), position, cast(Cell, table), mask, 0)
    return entry[1]


@native
def emit_chain(m: Machine, candidates: Candidates) -> None:
    if not candidates.count:
        emit(m, op("backtrack"), 0, 0)
    for index in range(candidates.count):
        clause = cast(Clause, candidates.clauses[index])
        otherwise = alternative_label(m) if index + 1 < candidates.count else 0
        other = index + 1
        while other < candidates.count and excludes(clause, cast(Clause, candidates.clauses[other]), candidates.known):
            other += 1
        failing = compile_clause(m, clause, candidates.known, otherwise, other == candidates.count)
        if not otherwise or failing == NEVER_FAILS:
            break
        begin_alternative(m, otherwise, failing == TRIES)


@native
def expand_node(m: Machine, node: Node) -> Ptr:
    predicate, site = node.predicate, node.site
    arity = arity_of(predicate.header)
    clear_region(m.workshop, FIRST_PAGE)
    candidates = new(Candidates, m.workshop)
    candidates.clauses = allocate(m.workshop, predicate.living)
    candidates.known = allocate_zeros(m.workshop, 2 * arity)
    for place in range(predicate.clauses.first, predicate.clauses.last):
        if is_alive(clauses_in(predicate.clauses)[place]):
            candidates.clauses[candidates.count] = clauses_in(predicate.clauses)[place]
            candidates.count += 1
    step = node
    while step.parent:
        narrow(candidates, step.position, step.key)
        step = step.parent
    begin_code(m)
    while True:
        position = best_position(m, candidates, arity)
        if position < 0:
            emit_chain(m, candidates)
            break
        node = cast(Node, emit_switch(m, node, candidates, position))
        if not node:
            break
        narrow(candidates, position, node.key)
    announce(site, cast(Cell, finish_code(m, predicate)))
    return cast(Ptr, site[0])


@native
def compile_predicate(m: Machine, predicate: Predicate) -> Ptr:
    arity = arity_of(predicate.header)
    if predicate.function:
        places = 0
        for index in range(arity):
            places |= index << 8 * index
        begin_code(m)
        emit_builtin(m, predicate, places, 0)
        emit(m, op("proceed"), 0, 0)
        announce(place_of(predicate.entry), cast(Cell, finish_code(m, predicate)))
    elif predicate.flags & DYNAMIC or predicate.living > MOST_SWITCHED or arity > MOST_ARGUMENTS:
        announce(place_of(predicate.entry), cast(Cell, predicate.stubs + SCAN))
    else:
        root = cast(Node, new_block(m.program, predicate, width(Node)))
        root.predicate, root.parent = predicate, NULL
        root.site = place_of(predicate.entry)
        expand_node(m, root)
    return predicate.entry


@native
def compile_scanned(m: Machine, clause: Clause) -> Ptr:
    lock_program(m)
    if not clause.code:
        clear_region(m.workshop, FIRST_PAGE)
        begin_code(m)
        compile_clause(m, clause, allocate_zeros(m.workshop, arity_of(clause.predicate.header)), SCANNED, False)
        announce(place_of(clause.code), cast(Cell, finish_code(m, NULL)))
        clause.predicate.scanned_rules = True
    code = clause.code
    unlock_program(m)
    return code
