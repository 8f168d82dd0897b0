"""A program as plain data, so that the libraries need not be read and expanded at each start."""

from typing import Any

from ..memory import bytes_of, cells_of
from ..prims import Cell, cast, private
from ..terms.cells import ATOM
from ..terms.store import tagged
from .atoms import roles_of
from .conversion import atom_from_python, atom_to_python
from .database.buckets import LAST, clauses_in, is_alive, record_of
from .database.clauses import add_clause, clause_from
from .database.predicates import local_predicate
from .generated import atom
from .heap import name_of
from .machine import Machine
from .program import Clause, Predicate, Symbol
from .syntax.operators import set_operator


@private
def saved_predicate(predicate: Predicate) -> Any:
    clauses = []
    for place in range(predicate.clauses.first, predicate.clauses.last):
        clause = cast(Clause, clauses_in(predicate.clauses)[place])
        if is_alive(cast(Cell, clause)):
            clauses.append((clause.variables, clause.source, bytes_of(record_of(clause), clause.size)))
    origin = (predicate.origin.module, predicate.origin.header) if predicate.origin else None
    return predicate.module, predicate.header, predicate.flags, predicate.meta, predicate.source, origin, clauses


@private
def take_snapshot(m: Machine) -> Any:
    """Atoms keep their numbers, so none may have been collected."""
    program = m.program
    names, libraries, operators, predicates = [], [], [], []
    for number in range(program.symbol_count):
        name = tagged(ATOM, number)
        names.append(atom_to_python(m, name))
        roles = cast(Symbol, program.symbols[number]).roles
        if roles:
            if roles.library:
                libraries.append(name)
            entry = roles.operators
            while entry:
                operators.append((entry.module, name, entry.priority, entry.kind))
                entry = entry.next
    predicate = program.predicates
    while predicate:
        if name_of(predicate.header) != atom("$query"):
            predicates.append(saved_predicate(predicate))
        predicate = predicate.next
    return names, libraries, operators, predicates[::-1]


@private
def restore_atoms(m: Machine, names: Any) -> None:
    for name in names:
        atom_from_python(m, name)
    m.program.lasting_atoms = m.program.symbol_count


@private
def restore_snapshot(m: Machine, snapshot: Any) -> None:
    program = m.program
    _, libraries, operators, predicates = snapshot
    for module in libraries:
        roles_of(program, module).library = True
    for module, name, priority, kind in operators:
        set_operator(program, module, name, priority, kind)
    for module, header, flags, meta, source, origin, clauses in predicates:
        predicate = local_predicate(m, module, header)
        predicate.flags, predicate.meta, predicate.source = flags, meta, source
        if origin:
            predicate.origin = local_predicate(m, origin[0], origin[1])
        for variables, file, record in clauses:
            clause = clause_from(program, predicate, cells_of(record), len(record) // 8, variables)
            clause.source = file
            add_clause(program, clause, LAST)
