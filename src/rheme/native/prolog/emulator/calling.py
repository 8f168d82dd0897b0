"""Instructions that call and return."""

from ...prims import NULL, Cell, Flag, Ptr, address, cast, native, total
from ..compiler.selection import compile_predicate
from ..control import divert_call, prepare_call, unwind
from ..database.predicates import resolve
from ..database.scanning import RUNNING, begin_inspection, begin_scan, continue_scan
from ..generated import Builtin, Label, atom, inlined, instruction
from ..heap import arguments_of, count_arguments, is_variable
from ..libc import rarely
from ..machine import Machine, older_frame, push_frame
from ..pausing import pause_at_call, pause_in_clause
from ..program import DEFINED, Predicate
from ..throwing import instantiation_error, store_ball
from .registers import Registers, park, refuse, unpark, value_in, x_of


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
def go_or_pause(r: Registers, code: Ptr, limit: Cell, callee: Predicate) -> Flag:
    r.pc = code
    if rarely(r.top > limit):
        r.machine.callee = callee
        r.pc = address(r.machine.pausing)
    return False


@instruction
def execute(r: Registers, predicate: Predicate) -> Flag:
    r.machine.limit -= 8
    return go_or_pause(r, predicate.entry, r.machine.limit, predicate)


@instruction
def call(r: Registers, predicate: Predicate, live_slots: Cell) -> Flag:
    r.machine.continuation = r.pc
    return execute(r, predicate)


@instruction
def proceed(r: Registers) -> Flag:
    return go_or_pause(r, r.machine.continuation, r.machine.limit, NULL)


@instruction
def jump(r: Registers, target: Label) -> Flag:
    r.pc = target
    return False


@instruction
def liveness(r: Registers, live_slots: Cell) -> Flag:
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
    succeeded: Flag = function(r.machine, places)
    r.heap = r.machine.heap
    r.top = r.machine.top
    return succeeded or refuse(r, otherwise)


@native
def entry_of(m: Machine, predicate: Predicate) -> Ptr:
    if predicate.flags & DEFINED:
        return compile_predicate(m, predicate)
    meant = resolve(m.program, predicate.module, predicate.header)
    return divert_call(m, predicate, atom("call") if meant else atom("$undefined")).entry


@instruction
def enter(r: Registers, predicate: Predicate) -> Flag:
    """The entry of a predicate that has no code."""
    park(r)
    r.machine.pc = entry_of(r.machine, predicate)
    return unpark(r)


@instruction
def scan(r: Registers, predicate: Predicate) -> Flag:
    park(r)
    begin_scan(r.machine, predicate, RUNNING)
    return unpark(r)


@instruction
def rescan(r: Registers, predicate: Predicate) -> Flag:
    park(r)
    continue_scan(r.machine, predicate)
    return unpark(r)


@instruction
def inspect(r: Registers, purpose: Cell) -> Flag:
    park(r)
    begin_inspection(r.machine, purpose)
    return unpark(r)


@instruction
def call_goal(r: Registers, extra: Cell, has_module: Cell) -> Flag:
    park(r)
    predicate = prepare_call(r.machine, extra, value_in(r, extra + 1) if has_module else atom("user"))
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
