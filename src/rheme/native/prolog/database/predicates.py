"""Finding the predicate that a name means in a module, and discarding code when that changes."""

from ...memory import allocate
from ...prims import NULL, Cell, Flag, Ptr, cast, native, new, place_of, total
from ...terms.store import arity_of
from ..atoms import is_internal, is_library, known_roles, roles_of
from ..generated import address_of, atom, functor, inlined, op
from ..heap import argument, binary, deref, header_of, indicator, is_atom, is_variable, name_of
from ..machine import Machine
from ..parallel.atomics import announce, observe
from ..parallel.locking import lock_program, unlock_program
from ..program import (
    DEFINED,
    ENTER,
    EXECUTE,
    MAX_ARITY,
    PROTECTED,
    RESCAN,
    SCAN,
    SPECIAL,
    STUB_CELLS,
    Clause,
    Predicate,
    Program,
)
from ..throwing import permission_error, representation_error, require_callable, type_error
from .buckets import clauses_in, copy_bucket
from .retiring import BLOCK_HEADER, retire_code


@native
def new_predicate(program: Program, module: Cell, header: Cell) -> Predicate:
    predicate = new(Predicate, program.pool.region)
    predicate.header = header
    predicate.module = module
    predicate.clauses = copy_bucket(program, NULL, False, False)
    stubs = predicate.stubs = allocate(program.pool.region, STUB_CELLS)
    stubs[ENTER] = address_of(op("enter"))
    stubs[EXECUTE] = address_of(op("execute"))
    stubs[SCAN] = address_of(op("scan"))
    stubs[RESCAN] = address_of(op("undo_try"))
    stubs[RESCAN + 1] = address_of(op("rescan"))
    stubs[ENTER + 1] = stubs[EXECUTE + 1] = stubs[SCAN + 1] = stubs[RESCAN + 2] = cast(Cell, predicate)
    predicate.entry = stubs + ENTER
    predicate.next = program.predicates
    predicate.number = predicate.next.number + 1 if predicate.next else 0
    program.predicates = predicate
    return predicate


@inlined
@total
def entry_of(predicate: Predicate) -> Ptr:
    return cast(Ptr, observe(place_of(predicate.entry)))


@total
def namesakes_of(program: Program, header: Cell) -> Predicate:
    roles = known_roles(program, name_of(header))
    return cast(Predicate, observe(place_of(roles.predicates)) if roles else 0)


@total
def find_predicate(program: Program, module: Cell, header: Cell) -> Predicate:
    predicate = namesakes_of(program, header)
    while predicate and (predicate.header != header or predicate.module != module):
        predicate = predicate.namesake
    return predicate


@native
def local_predicate(m: Machine, module: Cell, header: Cell) -> Predicate:
    """The module's own, which may not be defined yet."""
    predicate = find_predicate(m.program, module, header)
    if not predicate:
        if arity_of(header) > MAX_ARITY:
            representation_error(m, atom("max_procedure_arity"))
        lock_program(m)
        predicate = find_predicate(m.program, module, header)
        if not predicate:
            roles = roles_of(m.program, name_of(header))
            predicate = new_predicate(m.program, module, header)
            predicate.namesake = roles.predicates
            announce(place_of(roles.predicates), cast(Cell, predicate))
        unlock_program(m)
    return predicate


@total
def defined_in(program: Program, module: Cell, header: Cell) -> Predicate:
    predicate = find_predicate(program, module, header)
    while predicate and predicate.origin:
        predicate = predicate.origin
    return predicate if predicate and predicate.flags & DEFINED else NULL


@total
def resolve(program: Program, module: Cell, header: Cell) -> Predicate:
    """Or NULL. A module sees `user` and then `system`; the system's own modules do not see `user`."""
    predicate: Predicate = defined_in(program, module, header)
    if predicate:
        return predicate
    if not is_library(program, module):
        predicate = defined_in(program, atom("user"), header) if module != atom("user") else NULL
        if predicate or is_internal(program, name_of(header)):
            return predicate
    return defined_in(program, atom("system"), header)


@native
def predicate_for(m: Machine, module: Cell, header: Cell) -> Predicate:
    predicate = resolve(m.program, module, header)
    return predicate if predicate else local_predicate(m, module, header)


@native
def discard_code(program: Program, predicate: Predicate) -> None:
    predicate.version += 1
    if not predicate.flags & SPECIAL:
        predicate.entry = predicate.stubs + ENTER
    while predicate.blocks:
        block = predicate.blocks
        predicate.blocks = cast(Ptr, block[0])
        retire_code(program, block)


@native
def discard_clause_code(program: Program, clause: Clause) -> None:
    if clause.code:
        retire_code(program, clause.code - BLOCK_HEADER)
        clause.code = NULL


@native
def discard_all_code(program: Program) -> None:
    predicate = program.predicates
    while predicate:
        discard_code(program, predicate)
        predicate.called = False
        if predicate.scanned_rules:
            predicate.scanned_rules = False
            for place in range(predicate.clauses.first, predicate.clauses.last):
                discard_clause_code(program, cast(Clause, clauses_in(predicate.clauses)[place]))
        predicate = predicate.next


@native
def rename_meaning(program: Program, changed: Predicate, itself: Flag) -> None:
    """Code is compiled for what names meant at the time, so it goes when one that it used may mean another."""
    predicate = namesakes_of(program, changed.header)
    while predicate:
        if predicate.header == changed.header and predicate.called and (itself or predicate != changed):
            discard_all_code(program)
        predicate = predicate.namesake


@native
def define(program: Program, predicate: Predicate) -> None:
    if not predicate.flags & DEFINED:
        predicate.flags |= DEFINED
        rename_meaning(program, predicate, predicate.origin != NULL)
        predicate.origin = NULL


@native
def refuse_change(m: Machine, header: Cell) -> Flag:
    return permission_error(m, atom("modify"), atom("static_procedure"), indicator(m, header))


@native
def definable_predicate(m: Machine, module: Cell, header: Cell) -> Predicate:
    predicate = find_predicate(m.program, module, header)
    if not predicate or not predicate.flags & DEFINED:
        system = defined_in(m.program, atom("system"), header)
        if header == functor(".", 2) or (system and system.flags & PROTECTED):
            refuse_change(m, header)
    return predicate if predicate else local_predicate(m, module, header)


@native
def strip_module(m: Machine, term: Cell, module: Ptr) -> Cell:
    """Take off qualifiers, and leave the innermost in `module`."""
    term = deref(m, term)
    most = m.top >> 4  # more than the heap could hold
    while header_of(m, term) == functor(":", 2) and is_atom(argument(m, term, 0)):
        most -= 1
        if most < 0:
            representation_error(m, atom("acyclic_term"))
        module[0] = argument(m, term, 0)
        term = argument(m, term, 1)
    return term


@native
def strip_goal(m: Machine, term: Cell, module: Ptr) -> Cell:
    term = require_callable(m, strip_module(m, term, module))
    if header_of(m, term) == functor(":", 2):
        type_error(m, atom("module"), argument(m, term, 0))
    return term


@native
def qualified(m: Machine, module: Cell, term: Cell) -> Cell:
    term = deref(m, term)
    if not is_variable(term) and header_of(m, term) == functor(":", 2):
        return term
    return binary(m, atom(":"), module, term)
