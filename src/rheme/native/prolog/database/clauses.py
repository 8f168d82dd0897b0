"""Adding and erasing clauses."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, memcpy, native, total, width
from ...terms.store import arity_of, payload
from ..generated import atom, functor
from ..heap import (
    argument,
    binary,
    cell_at,
    deref,
    first_argument,
    header_of,
    is_atom,
    is_callable,
    is_small,
    is_variable,
    make_term,
    small,
    unary,
)
from ..machine import Machine, older_choice
from ..parallel.atomics import announce
from ..parallel.locking import has_work_ahead
from ..piles import obtain_sparingly, stack, stack_two, unstack
from ..program import DYNAMIC, RESCAN, Clause, Predicate, Program
from ..records import AS_TREE, GAVE_UP, record_roots
from ..throwing import existence_error, representation_error, type_error
from ..walking import is_cyclic
from .buckets import (
    ALIVE,
    FIRST,
    FIRST_UNWATCHED,
    LAST,
    clauses_in,
    drop_indexes,
    index_clause,
    is_alive,
    record_of,
    renew_bucket,
    trim_after,
    with_clause,
)
from .predicates import discard_clause_code, discard_code, strip_goal, strip_module
from .retiring import RETIRED_CLAUSE, retire

NEAR_CHOICES: Final = 64


@total
def is_control(header: Cell) -> Flag:
    return arity_of(header) == 2 and (
        header == functor(",", 2)
        or header == functor(";", 2)
        or header == functor("->", 2)
        or header == functor("*->", 2)
        or header == functor("|", 2)
        or header == functor(":", 2)
    )


@native
def checked_body(m: Machine, body: Cell) -> Cell:
    """The body that ISO makes of a term: a variable is called, and a number is an error."""
    body = deref(m, body)
    if is_callable(body) and not is_control(header_of(m, body)):
        return body
    base = m.work.size
    root = first_argument(unary(m, atom("call"), body))
    stack(m.work, root)
    while m.work.size > base:
        place = unstack(m.work)
        goal = deref(m, cell_at(m.heap, place)[0])
        header = header_of(m, goal)
        if is_variable(goal):
            goal = unary(m, atom("call"), goal)
        elif not header:
            type_error(m, atom("callable"), body)
        elif header == functor(":", 2) and (not is_atom(argument(m, goal, 0)) or is_variable(argument(m, goal, 1))):
            pass
        elif is_control(header):
            header = functor(";", 2) if header == functor("|", 2) else header
            goal = make_term(m, header, argument(m, goal, 0), argument(m, goal, 1), 0)
            stack_two(m.work, first_argument(goal) + 8, first_argument(goal))
        cell_at(m.heap, place)[0] = goal
    return cell_at(m.heap, root)[0]


@native
def split_clause(m: Machine, term: Cell, module: Ptr, body: Ptr) -> Cell:
    """Returns the head, and leaves its module and the body."""
    term = strip_module(m, term, module)
    body[0] = atom("true")
    if header_of(m, term) != functor(":-", 2):
        return strip_goal(m, term, module)
    context = module[0]
    head = strip_goal(m, argument(m, term, 0), module)
    body[0] = checked_body(m, argument(m, term, 1))
    if context != module[0] and body[0] != atom("true"):
        body[0] = binary(m, atom(":"), context, body[0])
    return head


@native
def clause_from(program: Program, predicate: Predicate, record: Ptr, size: Cell, variables: Cell) -> Clause:
    clause = cast(Clause, obtain_sparingly(program.pool, width(Clause) + size))
    clause.died = ALIVE
    clause.code = NULL
    clause.size = size
    clause.variables = variables
    clause.predicate = predicate
    clause.source = clause.reference = 0
    memcpy(record_of(clause), record, 8 * size)
    return clause


@native
def new_clause(m: Machine, predicate: Predicate, head: Cell, body: Cell) -> Clause:
    m.copy.size = 0
    stack_two(m.copy, head, body)
    variables = record_roots(m, m.copy, 0, 0)
    if variables == GAVE_UP:
        if is_cyclic(m, head) or is_cyclic(m, body):
            representation_error(m, atom("acyclic_term"))
        m.copy.size = 0
        stack_two(m.copy, head, body)
        variables = record_roots(m, m.copy, 0, AS_TREE)
    return clause_from(m.program, predicate, m.copy.cells, m.copy.size, variables)


@total
def front_of(program: Program, predicate: Predicate) -> Cell:
    """How a clause may be put first."""
    if predicate.replayed or has_work_ahead(program.crew):
        return FIRST
    looked = 0
    for number in range(program.machines.size):
        choice = cast(Machine, program.machines.cells[number]).choice
        while choice.previous:
            looked += 1
            if choice.alternative == predicate.stubs + RESCAN or looked > NEAR_CHOICES:
                return FIRST
            choice = older_choice(choice)
    return FIRST_UNWATCHED


@native
def add_clause(program: Program, clause: Clause, where: Cell) -> None:
    predicate = clause.predicate
    if where != LAST and predicate.dead:
        where = front_of(program, predicate)
    predicate.clauses = with_clause(program, predicate.clauses, clause, where)
    predicate.living += 1
    predicate.changed_in = program.generation + 1
    announce(address(program.generation), program.generation + 1)
    if not predicate.flags & DYNAMIC:
        discard_code(program, predicate)
    # Should memory run out here, the indexes are lost and built again.
    indexes = index = predicate.indexes
    predicate.indexes = NULL
    while index:
        if index.buckets:
            index_clause(program, index, clause, where)
        index = index.next
    predicate.indexes = indexes


@total
def can_compact(program: Program, predicate: Predicate) -> Flag:
    """In a full program the copy must wait, or it would take the room that is needed to retire the clauses."""
    budget = program.pool.region.budget
    copy, entries = 3 * predicate.living, 3 * (predicate.living + predicate.dead) + program.retired.size
    left = budget.max_bytes - budget.bytes_held
    return predicate.living == 0 or 8 * copy + max(8 * entries - program.retired.capacity, 0) < left


@native
def erase_clause(program: Program, clause: Clause) -> None:
    predicate = clause.predicate
    announce(address(program.generation), program.generation + 1)
    clause.died = predicate.changed_in = program.generation
    clause.next_dead = predicate.last_dead
    predicate.last_dead = clause
    predicate.living -= 1
    predicate.dead += 1
    trim_after(clause)
    if clause.reference:
        number = clause.reference & 0x7FFFFFFF
        program.references.cells[number] = small(program.free_reference)
        program.free_reference = number + 1
    if not predicate.flags & DYNAMIC:
        discard_code(program, predicate)
    if predicate.dead > predicate.living + 4 and can_compact(program, predicate):
        drop_indexes(program, predicate)
        predicate.clauses = renew_bucket(program, predicate.clauses, False, True)
        predicate.dead = 0
        while predicate.last_dead:
            clause = predicate.last_dead
            predicate.last_dead = clause.next_dead
            discard_clause_code(program, clause)
            retire(program, RETIRED_CLAUSE, cast(Ptr, clause), width(Clause) + clause.size)


@native
def erase_clauses(program: Program, predicate: Predicate, source: Cell) -> None:
    """Those from one file, or for 0 all."""
    bucket = predicate.clauses
    for place in range(bucket.first, bucket.last):
        clause = cast(Clause, clauses_in(bucket)[place])
        if is_alive(cast(Cell, clause)) and (not source or clause.source == source):
            erase_clause(program, clause)


@native
def reference_to(m: Machine, clause: Clause) -> Cell:
    """A place in a table, and a serial number, so that a stale reference finds nothing."""
    program = m.program
    if not clause.reference and is_alive(cast(Cell, clause)):
        if not program.free_reference:
            stack(program.references, small(0))
            program.free_reference = program.references.size
        number = program.free_reference - 1
        program.free_reference = payload(program.references.cells[number])
        program.references.cells[number] = cast(Cell, clause)
        clause.reference = (program.generation % 0xFFFFFFF + 1) << 31 | number
    return unary(m, atom("$clause"), small(clause.reference))


@native
def referred_clause(m: Machine, reference: Cell) -> Clause:
    if header_of(m, reference) != functor("$clause", 1) or not is_small(argument(m, reference, 0)):
        type_error(m, atom("db_reference"), reference)
    serial = payload(argument(m, reference, 0))
    references = m.program.references
    clause = references.cells[serial & 0x7FFFFFFF] if serial & 0x7FFFFFFF < references.size else small(0)
    if is_small(clause) or cast(Clause, clause).reference != serial:
        existence_error(m, atom("db_reference"), reference)
    return cast(Clause, clause)
