"""Instructions that call and return."""

from ...prims import NULL, Cell, Flag, Ptr, address, cast, native, total
from ...terms.cells import INTEGER
from ...terms.store import arity_of, payload
from ..compiler.selection import compile_predicate
from ..control import divert_call, prepare_call, unwind
from ..database.predicates import entry_of, resolve
from ..database.scanning import READING, RUNNING, begin_inspection, begin_scan, continue_scan, may_scan
from ..generated import Builtin, Label, atom, inlined, instruction
from ..heap import arguments_of, count_arguments, is_variable
from ..libc import rarely
from ..machine import Machine, older_frame, push_frame
from ..parallel.crew import ROOT_TASK
from ..parallel.following import begin_recomputation
from ..parallel.locking import is_ahead, lock_program, unlock_program
from ..parallel.retreating import keep_builtin_blind, leave_to_owner
from ..pausing import pause_at_call, pause_in_clause
from ..program import DEFINED, ENTER, SCAN_STATE, Predicate
from ..throwing import instantiation_error, store_ball
from .registers import Registers, fail, park, refuse, unpark, value_in, x_of


@instruction
def allocate_frame(r: Registers, slots: Cell) -> Flag:
    r.frame = push_frame(r.machine, r.frame, slots)
    return True


@instruction
def deallocate_frame(r: Registers) -> Flag:
    r.machine.continuation = r.frame.continuation
    r.frame = older_frame(r.frame)
    return True


@inlined
@total
def go_or_pause(r: Registers, code: Ptr, pausing: Flag, callee: Predicate) -> Flag:
    r.pc = code
    if rarely(pausing):
        r.machine.callee = callee
        r.pc = address(r.machine.pausing)
    return False


@instruction
def execute(r: Registers, predicate: Predicate) -> Flag:
    limit = r.machine.limit = r.machine.limit - 8
    return go_or_pause(r, entry_of(predicate), r.top > limit, predicate)


@instruction
def call(r: Registers, predicate: Predicate, site: Label, live_slots: Cell) -> Flag:
    r.machine.continuation = r.pc
    return execute(r, predicate)


@instruction
def proceed(r: Registers) -> Flag:
    m = r.machine
    return go_or_pause(r, m.continuation, r.top > m.limit or cast(Ptr, r.frame) < m.watched_frame, NULL)


@instruction
def jump(r: Registers, target: Label) -> Flag:
    r.pc = target
    return False


@instruction
def liveness(r: Registers, conditional: Cell, live_slots: Cell) -> Flag:
    """Never run: the collector reads its operand, as it does a call's."""
    return True


@instruction
def stop(r: Registers, outcome: Cell) -> Flag:
    r.machine.outcome = outcome
    park(r)
    return True


@instruction
def pause(r: Registers) -> Flag:
    park(r)
    pause_at_call(r.machine)
    return unpark(r)


@instruction
def poll_goals(r: Registers, live: Cell, flags: Cell, live_slots: Cell) -> Flag:
    if rarely(r.machine.limit < 0):
        park(r)
        pause_in_clause(r.machine, live, flags)
        return unpark(r)
    return True


@instruction
def resume(r: Registers) -> Flag:
    """After `interrupt`."""
    m = r.machine
    slots = cast(Ptr, r.frame)
    for index in range(count_arguments(m, slots[-1])):
        x_of(r)[index] = arguments_of(m, slots[-1])[index]
    r.pc = cast(Ptr, slots[-2])
    if slots[-3]:
        m.woken_level = slots[-3]
        m.alternative = address(m.woken_retreat)
    deallocate_frame(r)
    return False


@instruction
def run_builtin(r: Registers, function: Builtin, places: Cell, header: Cell, otherwise: Label) -> Flag:
    r.machine.culprit = header
    park(r)
    if rarely(r.machine.opaque):
        keep_builtin_blind(r.machine, places, header)
    succeeded: Flag = function(r.machine, places)
    r.heap = r.machine.heap
    r.top = r.machine.top
    return succeeded or refuse(r, otherwise)


@instruction
def run_effect(r: Registers, function: Builtin, places: Cell, header: Cell, rank: Cell) -> Flag:
    """A built-in that only a machine of that rank may run."""
    m = r.machine
    m.culprit = header
    park(r)
    if rarely(m.rank < rank):
        leave_to_owner(m, r.pc - 5, atom("acts"))
        return unpark(r)
    if rank == ROOT_TASK:
        lock_program(m)
    succeeded: Flag = function(m, places)
    unlock_program(m)
    r.heap = m.heap
    r.top = m.top
    return succeeded or fail(r)


@native
def first_entry(m: Machine, predicate: Predicate) -> Ptr:
    if not predicate.flags & DEFINED:
        meant = resolve(m.program, predicate.module, predicate.header)
        return entry_of(divert_call(m, predicate, atom("call") if meant else atom("$undefined")))
    lock_program(m)
    code = compile_predicate(m, predicate) if predicate.entry == predicate.stubs + ENTER else predicate.entry
    unlock_program(m)
    return code


@instruction
def enter(r: Registers, predicate: Predicate) -> Flag:
    """The entry of a predicate that has no code."""
    park(r)
    r.machine.pc = first_entry(r.machine, predicate)
    return unpark(r)


@instruction
def scan(r: Registers, predicate: Predicate) -> Flag:
    park(r)
    if may_scan(r.machine, predicate, RUNNING):
        begin_scan(r.machine, predicate, RUNNING)
    else:
        leave_to_owner(r.machine, r.pc - 2, atom("stuck"))
    return unpark(r)


@instruction
def rescan(r: Registers, predicate: Predicate) -> Flag:
    park(r)
    if may_scan(r.machine, predicate, payload(x_of(r)[arity_of(predicate.header) + SCAN_STATE - 1])):
        continue_scan(r.machine, predicate)
    else:
        leave_to_owner(r.machine, r.pc - 2, atom("stuck"))
    return unpark(r)


@instruction
def inspect(r: Registers, purpose: Cell) -> Flag:
    park(r)
    if purpose == READING or not is_ahead(r.machine):
        begin_inspection(r.machine, purpose)
    else:
        leave_to_owner(r.machine, r.pc - 2, atom("acts"))
    return unpark(r)


@instruction
def call_goal(r: Registers, extra: Cell, has_module: Cell) -> Flag:
    park(r)
    predicate = prepare_call(r.machine, extra, value_in(r, extra + 1) if has_module else atom("user"))
    unpark(r)
    return execute(r, predicate)


@instruction
def call_known(r: Registers) -> Flag:
    """The registers have a predicate and a goal for it."""
    predicate, goal = cast(Predicate, value_in(r, 0) - INTEGER), value_in(r, 1)
    for index in range(arity_of(predicate.header)):
        x_of(r)[index] = arguments_of(r.machine, goal)[index]
    return execute(r, predicate)


@instruction
def recompute(r: Registers) -> Flag:
    park(r)
    predicate = begin_recomputation(r.machine)
    unpark(r)
    return execute(r, predicate)


@instruction
def throw(r: Registers) -> Flag:
    park(r)
    if is_variable(value_in(r, 0)):
        r.machine.culprit = 0
        instantiation_error(r.machine)
    store_ball(r.machine, x_of(r)[0])
    unwind(r.machine)
    return unpark(r)
