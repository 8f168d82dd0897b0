"""The engine's own settings and counters, and calls to Python."""

from ...prims import Cell, Flag, address
from ..database.predicates import qualified, strip_module
from ..database.reclaiming import stack_cells
from ..generated import atom, builtin
from ..heap import small
from ..host import call_host
from ..machine import Machine, trip
from ..parallel.accounting import work_of
from ..parallel.sharing import stop_work_ahead
from ..pausing import attend
from ..syntax.streams import flush_standard_output
from ..throwing import require_atom, require_count, require_integer, require_list
from ..unification import unify, unify_output
from .variables import share_variables


@builtin("$host")
def host_function(m: Machine, name: Cell, arguments: Cell, result: Cell) -> Flag:
    require_list(m, arguments)
    value = call_host(m, require_atom(m, name), arguments)
    return value != 0 and unify(m, result, value)


@builtin("$publish")
def publish(m: Machine) -> Flag:
    """Before a Python predicate, which may print, or run queries of its own."""
    flush_standard_output(m)
    share_variables(m)
    return True


@builtin("$attend")
def attend_now(m: Machine) -> Flag:
    attend(m)
    return True


@builtin("$qualify")
def qualify(m: Machine, module: Cell, term: Cell, result: Cell) -> Flag:
    return unify_output(m, result, qualified(m, module, term))


@builtin("strip_module")
def strip_qualifiers(m: Machine, term: Cell, module: Cell, plain: Cell) -> Flag:
    found: Cell = atom("user")
    term = strip_module(m, term, address(found))
    return unify_output(m, module, found) and unify_output(m, plain, term)


@builtin("garbage_collect")
def garbage_collect(m: Machine) -> Flag:
    m.collect_at = 0
    trip(m)
    return True


@builtin("$setting")
def change_setting(m: Machine, name: Cell, value: Cell) -> Flag:
    if name != atom("double_quotes"):
        stop_work_ahead(m)
    if name == atom("iso"):
        m.program.iso = value == atom("true")
    elif name == atom("double_quotes"):
        m.program.notation_changed |= m.program.double_quotes != value
        m.program.double_quotes = value
    elif name == atom("seed"):
        m.program.random_state = require_integer(m, value)
    elif name == atom("stack_limit"):
        m.program.stack_limit = m.budget.max_bytes = require_count(m, value)
    elif name == atom("tracing"):
        m.tracing = value == atom("true")
        trip(m)
    return True


@builtin("$counter")
def read_counter(m: Machine, name: Cell, value: Cell) -> Flag:
    program = m.program
    if name == atom("inferences"):
        count = program.inferences + work_of(m)
    elif name == atom("globalused"):
        count = m.top
    elif name == atom("localused"):
        count = 8 * stack_cells(m)
    elif name == atom("trailused"):
        count = 4 * m.trailed
    elif name == atom("stack"):
        count = m.budget.bytes_held
    elif name == atom("stack_limit"):
        count = m.budget.max_bytes
    elif name == atom("program_space"):
        count = program.pool.region.budget.bytes_held
    elif name == atom("collections"):
        count = program.collections + m.collections
    elif name == atom("atoms"):
        count = program.symbol_count - program.free_symbols.size
    else:
        return False
    return unify(m, value, small(count))
