"""Making a program and its machines, and starting a machine afresh."""

from typing import Any, Final

from ..budget import Budget
from ..memory import Region, Workspace, allocate, allocate_zeros
from ..prims import NULL, Cell, Ptr, cast, extension, free, native, new, private, total, width
from ..terms.cells import EMPTY_LIST
from .atoms import grow_symbols, roles_of
from .compiler.assembler import begin_code, emit, finish_code
from .conversion import atom_from_python
from .database.predicates import define, local_predicate
from .database.reclaiming import LEAST_NEW_ATOMS, LEAST_RECLAIMED
from .database.scanning import READING, REFERRING, RETRACTING
from .generated import address_of, atom, builtin_functions, microseconds, op
from .heap import binary, make_header, resize_heap
from .machine import (
    COUNTED,
    DISCARDED,
    EXHAUST,
    FRAME_CELLS,
    HEAP_MARGIN,
    MACHINE_CELLS,
    NURSERY,
    PROCEED,
    RECOMPUTE,
    REGISTERS,
    RESUME,
    ROUTINE_CELLS,
    SLICE,
    STACK_MARGIN,
    SUCCEED,
    YIELD,
    Choice,
    Frame,
    Machine,
    resize_stack,
)
from .parallel.crew import ROOT_TASK
from .parallel.hiring import fresh_state
from .piles import Pile, Text, free_piles, new_pile, new_pool
from .program import MOST_CALL_ARGUMENTS, SPECIAL, Program, Stream
from .slices import begin_slice
from .syntax.streams import BACKED, EOF_RESET, LINE_BUFFERED, READABLE, WRITABLE, open_stream

FAILED: Final = 0
SUCCEEDED: Final = 1
YIELDED: Final = 2
LOCAL_CELLS: Final = 16


@native
def new_program(region: Region, symbol_region: Region) -> Program:
    program = new(Program, region)
    program.pool, program.symbol_pool = new_pool(region), new_pool(symbol_region)
    first = program.free_symbols = new_pile(region, NULL)
    grow_symbols(program)
    program.references, program.retired = new_pile(region, first), new_pile(region, first)
    program.retired.budget = new(Budget, region)  # its own, or a full program could not be emptied
    program.retired.budget.max_bytes = region.budget.max_bytes
    program.variables, program.machines = new_pile(region, first), new_pile(region, first)
    program.atoms_until_collection, program.reclaim_at = LEAST_NEW_ATOMS, LEAST_RECLAIMED
    program.double_quotes = atom("codes")
    program.random_state = microseconds() << 16 ^ cast(Cell, program)
    code = program.routines = allocate_zeros(region, ROUTINE_CELLS)
    code[SUCCEED], code[SUCCEED + 1] = address_of(op("stop")), SUCCEEDED
    code[EXHAUST + 1], code[EXHAUST + 2] = address_of(op("stop")), FAILED
    code[RESUME - 1], code[RESUME] = 1, address_of(op("resume"))
    code[DISCARDED + 1] = address_of(op("backtrack"))
    code[YIELD], code[YIELD + 1] = address_of(op("stop")), YIELDED
    code[COUNTED], code[RECOMPUTE + 1] = address_of(op("counted")), address_of(op("recompute"))
    code[PROCEED] = address_of(op("proceed"))
    return program


@total
def free_program(program: Program) -> None:
    free_piles(program.free_symbols)
    stream = program.streams
    while stream:
        free_piles(cast(Pile, stream.buffer))
        stream = stream.next


@extension
class Worker:
    """Owns a machine."""

    workspace: Workspace
    machine: Machine

    def __init__(self, limits: Any) -> None:
        self.workspace = Workspace(limits)
        region = self.workspace.home
        assert width(Machine) <= MACHINE_CELLS
        m = self.machine = cast(Machine, allocate_zeros(region, MACHINE_CELLS + REGISTERS))
        m.budget = self.workspace.budget
        m.scratch, m.workshop = self.workspace.add_region(), self.workspace.add_region()
        m.retreat = m.woken_retreat = address_of(op("backtrack"))
        m.pausing = address_of(op("pause"))
        m.locals = allocate(region, LOCAL_CELLS)
        m.source, m.view = new(Stream, region), new(Text, region)
        work = m.work = new_pile(region, NULL)
        m.found, m.marked, m.bindings = new_pile(region, work), new_pile(region, work), new_pile(region, work)
        m.copy, m.ball, m.holders = new_pile(region, work), new_pile(region, work), new_pile(region, work)
        m.bags, m.openings, m.tokens = new_pile(region, work), new_pile(region, work), new_pile(region, work)
        m.code, m.data, m.labels = new_pile(region, work), new_pile(region, work), new_pile(region, work)
        m.replay = new_pile(region, work)
        m.text, m.words = cast(Text, new_pile(region, work)), cast(Text, new_pile(region, work))
        m.first_text, m.second_text = cast(Text, new_pile(region, work)), cast(Text, new_pile(region, work))
        resize_heap(m, 2 * (SLICE + HEAP_MARGIN))
        resize_stack(m, 8 * 4 * STACK_MARGIN)

    def __dealloc__(self) -> None:
        m = self.machine
        if m:
            free_piles(m.work)
            free(cast(Ptr, m.heap))
            free(cast(Ptr, m.trail))
            free(m.stack)
            free(m.bitmaps)


@native
def reset_machine(m: Machine, program: Program) -> None:
    """For a query."""
    m.program = program
    m.budget.max_bytes = program.stack_limit
    m.prefix = 8
    fresh_state(m, ROOT_TASK)
    clear_stacks(m)
    begin_slice(m)


@native
def clear_stacks(m: Machine) -> None:
    program = m.program
    cast(Ptr, m.heap)[0] = m.answer = EMPTY_LIST
    m.top = m.prefix
    m.notes = binary(m, atom("$notes"), EMPTY_LIST, EMPTY_LIST)
    m.floor = m.boundary = m.top
    m.trailed = m.holders.size = m.lineage = 0
    m.collect_at = m.top + NURSERY
    m.frame = cast(Frame, m.stack)
    m.frame.previous = 0
    m.continuation = m.pc = program.routines + SUCCEED
    choice = m.choice = cast(Choice, m.stack + FRAME_CELLS + 4)
    choice.previous = choice.trailed = choice.count = 0
    choice.frame = cast(Cell, choice) - cast(Cell, m.frame)
    choice.continuation, choice.alternative, choice.top = m.continuation, program.routines + EXHAUST, m.top


@native
def define_special(m: Machine, name: Cell, arity: Cell, operation: Cell, first: Cell, second: Cell) -> None:
    predicate = local_predicate(m, atom("system"), make_header(name, arity))
    begin_code(m)
    emit(m, operation, first, second)
    predicate.entry = finish_code(m, NULL)
    predicate.flags |= SPECIAL
    define(m.program, predicate)


@native
def standard_stream(m: Machine, alias: Cell, mode: Cell) -> Stream:
    stream = open_stream(m, BACKED | mode)
    roles_of(m.program, alias).stream = stream.number + 1
    return stream


@private
def install_natives(m: Machine) -> None:
    program = m.program
    roles_of(program, atom("system")).library = True
    for name, arity, function in builtin_functions():
        predicate = local_predicate(m, atom("system"), make_header(atom_from_python(m, name), arity))
        predicate.function = function
        define(program, predicate)
    for extra in range(MOST_CALL_ARGUMENTS):
        define_special(m, atom("call"), extra + 1, op("call_goal"), extra, False)
        define_special(m, atom("$meta"), extra + 2, op("call_goal"), extra, True)
    define_special(m, atom("$run"), 2, op("call_known"), 0, 0)
    define_special(m, atom("throw"), 1, op("throw"), 0, 0)
    define_special(m, atom("retract"), 1, op("inspect"), RETRACTING, 0)
    define_special(m, atom("clause"), 2, op("inspect"), READING, 0)
    define_special(m, atom("$clause"), 3, op("inspect"), REFERRING, 0)
    program.input = standard_stream(m, atom("user_input"), READABLE | EOF_RESET)
    program.output = program.standard_output = standard_stream(m, atom("user_output"), WRITABLE)
    program.standard_error = standard_stream(m, atom("user_error"), WRITABLE | LINE_BUFFERED)
