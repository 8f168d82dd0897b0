"""Changing the program, and asking about its predicates."""

from ...prims import NULL, Cell, Flag, address, native, total
from ...terms.cells import EMPTY_LIST
from ..atoms import is_library, roles_of
from ..database.buckets import FIRST, LAST, record_of
from ..database.clauses import (
    add_clause,
    erase_clause,
    erase_clauses,
    new_clause,
    reference_to,
    referred_clause,
    split_clause,
)
from ..database.predicates import (
    definable_predicate,
    define,
    defined_in,
    discard_code,
    namesakes_of,
    refuse_change,
    rename_meaning,
    resolve,
    strip_goal,
)
from ..generated import atom, builtin
from ..heap import binary, header_of, indicator, is_atom, is_variable, make_header, name_of, small, unary
from ..machine import Machine
from ..parallel.sharing import before_changing, before_restructuring
from ..program import (
    ACTING,
    DEFINED,
    DISCONTIGUOUS,
    DYNAMIC,
    EXPORTED,
    INSPECTS,
    LOCAL,
    MULTIFILE,
    PROTECTED,
    PURE,
    SCOUTING,
    SPECIAL,
    Clause,
    Predicate,
)
from ..records import build_cells, clear_bindings
from ..throwing import require_atom, require_count, throw_error
from ..unification import unify


@native
def changeable_predicate(m: Machine, module: Cell, header: Cell) -> Predicate:
    """The one that assert/1 would add to, made dynamic if it is new."""
    predicate = defined_in(m.program, module, header)
    if not predicate:
        predicate = definable_predicate(m, module, header)
        before_restructuring(m)
        predicate.flags |= DYNAMIC
        define(m.program, predicate)
    elif not predicate.flags & DYNAMIC:
        refuse_change(m, header)
    return predicate


@native
def assert_clause(m: Machine, term: Cell, where: Cell) -> Clause:
    module: Cell = atom("user")
    body: Cell = 0
    head = split_clause(m, term, address(module), address(body))
    clause = new_clause(m, changeable_predicate(m, module, header_of(m, head)), head, body)
    before_changing(m, clause.predicate)
    add_clause(m.program, clause, where)
    return clause


@builtin("assertz")
def assertz(m: Machine, term: Cell) -> Flag:
    assert_clause(m, term, LAST)
    return True


@builtin("assert")
def assert_last(m: Machine, term: Cell) -> Flag:
    return assertz(m, term)


@builtin("asserta")
def asserta(m: Machine, term: Cell) -> Flag:
    assert_clause(m, term, FIRST)
    return True


@builtin("$assert")
def assert_with_reference(m: Machine, term: Cell, where: Cell, reference: Cell) -> Flag:
    if not is_variable(reference):
        throw_error(m, unary(m, atom("uninstantiation_error"), reference))
    return unify(m, reference, reference_to(m, assert_clause(m, term, FIRST if where == atom("first") else LAST)))


@builtin("$changeable")
def ensure_changeable(m: Machine, term: Cell) -> Flag:
    module: Cell = atom("user")
    header = header_of(m, strip_goal(m, term, address(module)))
    predicate = resolve(m.program, module, header)
    return (predicate != NULL and predicate.flags & DYNAMIC != 0) or changeable_predicate(m, module, header) != NULL


@builtin("erase")
def erase(m: Machine, reference: Cell) -> Flag:
    clause = referred_clause(m, reference)
    if not clause.predicate.flags & DYNAMIC:
        refuse_change(m, clause.predicate.header)
    before_changing(m, clause.predicate)
    erase_clause(m.program, clause)
    return True


@builtin("$instance")
def instance(m: Machine, reference: Cell, module: Cell, head: Cell, body: Cell) -> Flag:
    clause = referred_clause(m, reference)
    clear_bindings(m, clause.variables)
    roots = build_cells(m, record_of(clause), 0, clause.size)
    return unify(m, module, clause.predicate.module) and unify(m, head, roots) and unify(m, body, roots + 8)


@builtin("$load_clause")
def load_clause(m: Machine, term: Cell, module: Cell, source: Cell, remark: Cell) -> Flag:
    """The remark is [], `discontiguous(Predicate)` or `redefined(Predicate, File)`."""
    program = m.program
    before_restructuring(m)
    body: Cell = 0
    head = split_clause(m, term, address(module), address(body))
    header = header_of(m, head)
    predicate = defined_in(program, module, header)
    if not predicate or not predicate.flags & (DYNAMIC | MULTIFILE):
        predicate = definable_predicate(m, module, header)
        if predicate.flags & (PROTECTED | SPECIAL) or predicate.function:
            refuse_change(m, header)
    clause = new_clause(m, predicate, head, body)
    clause.source = source
    note = EMPTY_LIST
    if predicate.living and not predicate.flags & (DYNAMIC | MULTIFILE):
        if predicate.source != source:
            note = binary(m, atom("redefined"), indicator(m, header), predicate.source)
            erase_clauses(program, predicate, 0)
        elif predicate != program.last_loaded and not predicate.flags & DISCONTIGUOUS:
            note = unary(m, atom("discontiguous"), indicator(m, header))
    predicate.source = source
    program.last_loaded = predicate
    define(program, predicate)
    add_clause(program, clause, LAST)
    return unify(m, remark, note)


@native
def undefine(m: Machine, predicate: Predicate) -> None:
    erase_clauses(m.program, predicate, 0)
    predicate.flags &= ~(DEFINED | DYNAMIC)
    discard_code(m.program, predicate)
    rename_meaning(m.program, predicate, True)


@builtin("$forget_file")
def forget_file(m: Machine, source: Cell) -> Flag:
    before_restructuring(m)
    predicate = m.program.predicates
    while predicate:
        erase_clauses(m.program, predicate, source)
        if predicate.source == source and not predicate.living and not predicate.flags & (DYNAMIC | MULTIFILE):
            undefine(m, predicate)
        predicate = predicate.next
    return True


@native
def named_predicate(m: Machine, term: Cell) -> Predicate:
    """One that is about to be declared or changed."""
    before_restructuring(m)
    module: Cell = atom("user")
    header = header_of(m, strip_goal(m, term, address(module)))
    return definable_predicate(m, module, header)


@builtin("$abolish")
def abolish(m: Machine, term: Cell) -> Flag:
    predicate = named_predicate(m, term)
    if predicate.flags & (DEFINED | DYNAMIC) == DEFINED and (m.program.iso or is_library(m.program, predicate.module)):
        refuse_change(m, predicate.header)
    undefine(m, predicate)
    return True


@total
def flag_named(name: Cell) -> Cell:
    if name == atom("dynamic"):
        return DYNAMIC
    elif name == atom("multifile"):
        return MULTIFILE
    elif name == atom("discontiguous"):
        return DISCONTIGUOUS
    elif name == atom("exported"):
        return EXPORTED
    elif name == atom("iso"):
        return PROTECTED
    elif name == atom("local"):
        return LOCAL
    elif name == atom("scouting"):
        return SCOUTING
    elif name == atom("acting"):
        return ACTING
    return PURE if name == atom("pure") else INSPECTS if name == atom("inspects") else 0


@builtin("$declare")
def declare(m: Machine, term: Cell, name: Cell) -> Flag:
    predicate = named_predicate(m, term)
    flag = flag_named(name)
    if flag & (DYNAMIC | MULTIFILE) and predicate.origin:
        predicate = predicate.origin
    if flag & (DYNAMIC | MULTIFILE | DISCONTIGUOUS):
        if predicate.flags & (PROTECTED | SPECIAL) or predicate.function:
            refuse_change(m, predicate.header)
        define(m.program, predicate)
    if flag & DYNAMIC & ~predicate.flags:
        discard_code(m.program, predicate)
    predicate.flags |= flag
    return True


@builtin("$meta_arguments")
def meta_arguments(m: Machine, term: Cell, places: Cell) -> Flag:
    predicate = named_predicate(m, term)
    if predicate.meta != require_count(m, places):
        predicate.meta = require_count(m, places)
        rename_meaning(m.program, predicate, True)
    return True


@builtin("$import")
def import_predicate(m: Machine, source: Cell, target: Cell) -> Flag:
    """Fails if the target's module has its own predicate, or another import, of that name."""
    origin, predicate = named_predicate(m, source), named_predicate(m, target)
    while origin.origin:
        origin = origin.origin
    if origin == predicate or predicate.origin == origin:
        return True
    if predicate.flags & DEFINED or (predicate.origin and not is_library(m.program, predicate.origin.module)):
        return False
    predicate.origin = origin
    rename_meaning(m.program, predicate, True)
    return True


@builtin("$library")
def library_module(m: Machine, module: Cell, state: Cell) -> Flag:
    """Asks, or for `true` declares."""
    if state == atom("true"):
        roles_of(m.program, require_atom(m, module)).library = True
    return unify(m, state, atom("true") if is_atom(module) and is_library(m.program, module) else atom("false"))


@builtin("$predicate")
def describe_predicate(m: Machine, term: Cell, module: Cell, count: Cell, source: Cell) -> Flag:
    """Of what a goal means: its module, its number of clauses or `native`, and its file or []."""
    context: Cell = atom("user")
    header = header_of(m, strip_goal(m, term, address(context)))
    predicate = resolve(m.program, context, header)
    if not predicate:
        return False
    clauses = atom("native") if predicate.function or predicate.flags & SPECIAL else small(predicate.living)
    file = predicate.source if predicate.source else EMPTY_LIST
    return unify(m, module, predicate.module) and unify(m, count, clauses) and unify(m, source, file)


@builtin("$declared")
def declared(m: Machine, term: Cell, name: Cell) -> Flag:
    context: Cell = atom("user")
    header = header_of(m, strip_goal(m, term, address(context)))
    predicate = resolve(m.program, context, header)
    return predicate != NULL and predicate.flags & flag_named(name) != 0


@builtin("$predicates")
def list_predicates(m: Machine, name: Cell, found: Cell) -> Flag:
    """Each `Module:Name/Arity` that is defined or imported, oldest first; only of one name, if that is given."""
    predicate = namesakes_of(m.program, make_header(name, 0)) if is_atom(name) else m.program.predicates
    made = EMPTY_LIST
    while predicate:
        if (predicate.flags & DEFINED or predicate.origin) and name_of(predicate.header) != atom("$query"):
            entry = binary(m, atom(":"), predicate.module, indicator(m, predicate.header))
            made = binary(m, atom("."), entry, made)
        predicate = predicate.namesake if is_atom(name) else predicate.next
    return unify(m, found, made)
