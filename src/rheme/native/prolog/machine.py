"""The state of one query: a heap, a trail, and a stack of frames and choice points.

Every variable is on the heap. Cells hold offsets and the stack's links are relative, so either can move.
"""

from typing import Final

from ..budget import Budget
from ..containers import Table
from ..memory import Region
from ..prims import Cell, Flag, Ptr, Words, address, cast, native, struct, total
from ..terms.cells import INTEGER
from .generated import inlined
from .libc import rarely
from .parallel.crew import Hand, Plan, Task
from .piles import Pile, Text, bit, larger_size, resize
from .program import MAX_ARITY, Predicate, Program, Stream

MACHINE_CELLS: Final = 128  # the registers follow
REGISTERS: Final = MAX_ARITY + 16
HEAP_MARGIN: Final = 8 * 2048  # bytes that a clause may use without looking
STACK_MARGIN: Final = REGISTERS + 128  # cells
FRAME_CELLS: Final = 2
CHOICE_CELLS: Final = 7
ALWAYS_SAVED: Final = 4  # registers: copying a few too many is quicker than counting
SLICE: Final = 1 << 15  # bytes of the heap between pauses, of which an inference counts as eight
NURSERY: Final = 1 << 21  # bytes: the least that is allocated between two collections
REGISTER_COUNT: Final = 0xFFFF
STAMP_SHIFT: Final = 16
CONDITIONAL: Final = 1  # before the live slots of an alternative that is taken only if a condition fails
TRIPPED: Final = 60  # the bit that is taken from the limit to make the machine pause

# The flags of a poll.
FRAMED: Final = 1
COMMITS: Final = 2  # it is in a guard that ends in a cut

# Offsets in `Program.routines`. Where a routine is a continuation, the live slots of its frame come before it.
SUCCEED: Final = 2
EXHAUST: Final = 4
RESUME: Final = 9
DISCARDED: Final = 10
PROCEED: Final = 12
YIELD: Final = 13
COUNTED: Final = 17
RECOMPUTE: Final = 18
ROUTINE_CELLS: Final = 20

# The arguments of `Machine.notes`.
NAMES_NOTE: Final = 0  # variables that have been written
VERIFIED_NOTE: Final = 1


@struct
class Frame:
    """Its slots come before it."""

    previous: Cell  # how many bytes back
    continuation: Ptr  # the cell before it says which slots of the previous frame are live


@struct
class Choice:
    """The saved registers come before it. It is popped on backtracking, so a clause finds its cut level on entry."""

    previous: Cell
    frame: Cell
    continuation: Ptr
    alternative: Ptr  # an `undo_try`, which backtracking skips
    top: Cell
    trailed: Cell
    count: Cell  # of registers; and above that, once the crew has seen it, a stamp


@struct
class Machine:
    limit: Cell  # a call or a return pauses if the heap's top is above it; each inference lowers it by a cell

    # From here to `guarded` is what one machine takes over from another.
    continuation: Ptr
    choice: Choice
    boundary: Cell  # variables below it are trailed
    trail: Words  # has a word for each cell of the heap, so it cannot overflow
    trailed: Cell
    floor: Cell  # backtracking leaves the heap below it, where values were assigned for good
    stack_end: Ptr
    tried_top: Cell
    tried_trailed: Cell
    heap: Cell  # these three, and `pc`, are in the emulator's registers while it runs
    top: Cell
    frame: Frame
    heap_size: Cell
    trail_size: Cell
    stack: Ptr
    stack_size: Cell
    woken: Cell  # where on the trail the first attributed variable may have been bound; -1 for nowhere
    woken_level: Cell
    deferred: Cell  # a goal to run before the next one, or 0
    callee: Predicate  # at a pause; NULL on a return
    answer: Cell
    notes: Cell  # a term whose arguments are assigned to
    lineage: Cell  # machines with the same one, if it is not 0, have the same heap below a common choice point

    guarded: Cell  # a cut to below this level may pass a choice point that must be told
    watched_frame: Ptr  # a return to a frame below it pauses
    watched_choice: Ptr  # backtracking to a choice point below it concerns the crew
    opaque: Flag  # attributed variables stand for values that are not yet known
    pc: Ptr

    # Failure goes to `alternative`. Until a clause's guard has passed, that is the next clause, and there is
    # no choice point. Otherwise it is one of the `backtrack` instructions here.
    alternative: Ptr
    retreat: Cell
    woken_retreat: Cell  # goals were woken in a guard, so that committing must cut to `woken_level`
    pausing: Cell  # a `pause` instruction

    culprit: Cell  # the header of the built-in that is running
    collect_at: Cell
    collections: Cell
    slice: Cell  # what the limit was set to
    inferences: Cell  # before that
    deadline: Cell  # in microseconds, or 0
    timeout: Cell  # the same, but Python's, which no catch/3 may take
    tracing: Flag
    throwing: Flag
    aborting: Flag  # no catch/3 takes the ball
    assigned: Flag  # whether nb_setarg/3 may have changed a global variable
    outcome: Cell

    # For parallel execution.
    rank: Cell
    task: Task  # NULL if it works alone
    hand: Hand
    locks: Cell  # how often it has taken the program's
    resumption: Ptr  # where it goes on after yielding,
    next_state: Cell  # in what state it waits,
    awaited: Ptr  # and perhaps for which cell to change
    unwanted: Cell
    branches: Task  # that it has given away, youngest first
    plans: Plan
    stepping: Flag
    prefers_loop: Flag
    has_answer: Flag  # it is blocked at a cut or at the end, so what is left of it will probably not be needed
    base: Cell  # a branch ends when it backtracks to this level
    inherited: Cell  # the top of the heap that it was given
    serial: Cell
    skipping: Cell  # solutions until the first that is the branch's own
    stride: Cell
    loop_level: Cell
    loop_continuation: Ptr
    loop_since: Cell
    loop_seen: Cell
    next_offer: Cell
    pulse: Cell
    prefix: Cell  # the heap below it has the ground values of a plan
    prefix_plan: Cell
    probe: Cell  # its level, or 0
    verdict: Cell
    fuel: Cell  # the count of inferences at which the probe ends, or 0
    blindness: Cell
    summed: Cell  # a bit for each unknown value that has been added to
    reads: Cell
    generation: Cell
    has_read: Flag
    replay: Pile  # while a goal is recomputed: a generation, and each dynamic predicate's clauses in it
    borrowed: Cell  # inferences that others made for it
    work_before: Cell
    path_offset: Cell
    node: Cell
    other_node: Cell
    node_began: Cell
    node_inferences: Cell
    counted_bytes: Cell
    next_spare: "Machine"

    program: Program
    budget: Budget
    scratch: Region
    memo: Table  # in `scratch`
    workshop: Region  # the compiler's
    work: Pile  # of a traversal; the first of the machine's piles
    found: Pile
    marked: Pile
    bindings: Pile
    copy: Pile
    ball: Pile
    bags: Pile
    openings: Pile  # where each open bag begins
    holders: Pile  # of the global variables
    tokens: Pile
    code: Pile
    data: Pile
    labels: Pile
    cuts: Cell
    locals: Ptr  # a few cells for the scan, the reader or the writer
    bitmaps: Ptr  # the collector's
    text: Text
    first_text: Text
    second_text: Text
    words: Text  # the digits of long integers
    view: Text
    source: Stream  # for reading from a text


@inlined
@total
def registers_of(m: Machine) -> Ptr:
    return cast(Ptr, m) + MACHINE_CELLS


@inlined
@total
def level_of(m: Machine, choice: Choice) -> Cell:
    return cast(Cell, choice) - cast(Cell, m.stack) + INTEGER


@inlined
@total
def choice_at(m: Machine, level: Cell) -> Choice:
    return cast(Choice, cast(Cell, m.stack) + level - INTEGER)


@inlined
@total
def older_choice(choice: Choice) -> Choice:
    """The oldest is its own."""
    return cast(Choice, cast(Cell, choice) - choice.previous)


@inlined
@total
def older_frame(frame: Frame) -> Frame:
    return cast(Frame, cast(Cell, frame) - frame.previous)


@inlined
@total
def frame_of(choice: Choice) -> Frame:
    return cast(Frame, cast(Cell, choice) - choice.frame)


@inlined
@total
def saved_register(choice: Choice, index: Cell) -> Cell:
    return cast(Ptr, choice)[-1 - index]


@inlined
@total
def stack_top(m: Machine, frame: Frame) -> Ptr:
    return cast(Ptr, max(cast(Cell, frame) + 8 * FRAME_CELLS, cast(Cell, m.choice) + 8 * CHOICE_CELLS))


@inlined
@native
def push_frame(m: Machine, previous: Frame, slots: Cell) -> Frame:
    frame = cast(Frame, stack_top(m, previous) + slots)
    frame.previous = cast(Cell, frame) - cast(Cell, previous)
    frame.continuation = m.continuation
    if rarely(m.stack_end < cast(Ptr, frame)):
        return grow_stack(m, frame)
    return frame


@inlined
@native
def push_choice(m: Machine, frame: Frame, count: Cell, alternative: Ptr, top: Cell, trailed: Cell) -> Frame:
    """Returns where the frame now is."""
    x = registers_of(m)
    saved = stack_top(m, frame) + max(count, ALWAYS_SAVED)
    saved[-1] = x[0]
    saved[-2] = x[1]
    saved[-3] = x[2]
    saved[-4] = x[3]
    for index in range(4, count):
        saved[-1 - index] = x[index]
    choice = cast(Choice, saved)
    choice.previous = cast(Cell, choice) - cast(Cell, m.choice)
    choice.frame = cast(Cell, choice) - cast(Cell, frame)
    choice.continuation = m.continuation
    choice.alternative = alternative
    choice.top = top
    choice.trailed = trailed
    choice.count = count
    m.choice = choice
    if rarely(m.stack_end < saved):
        return grow_stack(m, frame)
    return frame


@native
def grow_stack(m: Machine, frame: Frame) -> Frame:
    m.frame = frame
    resize_stack(m, larger_size(m.budget, m.stack_size, m.stack_size + 8 * STACK_MARGIN))
    return m.frame


@native
def resize_stack(m: Machine, size: Cell) -> None:
    old = cast(Cell, m.stack)
    m.stack = resize(m.budget, m.stack, m.stack_size, size)
    m.stack_size = size
    m.stack_end = m.stack + size // 8 - 2 * STACK_MARGIN
    m.frame = cast(Frame, cast(Cell, m.frame) - old + cast(Cell, m.stack))
    m.choice = cast(Choice, cast(Cell, m.choice) - old + cast(Cell, m.stack))
    m.watched_choice = cast(Ptr, cast(Cell, m.watched_choice) - old + cast(Cell, m.stack))
    if m.watched_frame:
        m.watched_frame = cast(Ptr, cast(Cell, m.watched_frame) - old + cast(Cell, m.stack))


@inlined
@total
def begin_try(m: Machine, alternative: Ptr, top: Cell) -> None:
    m.alternative = alternative
    m.boundary = m.tried_top = top
    m.tried_trailed = m.trailed


@inlined
@total
def end_try(m: Machine) -> None:
    m.alternative = address(m.retreat)


@inlined
@total
def is_trying(m: Machine) -> Flag:
    return m.alternative != address(m.retreat)


@total
def trip(m: Machine) -> None:
    """Pause at the next call, return or poll."""
    if m.limit >= 0:
        m.limit -= bit(TRIPPED)


@total
def inferences_of(m: Machine) -> Cell:
    return m.inferences + (m.slice - (m.limit & bit(TRIPPED) - 1)) // 8
