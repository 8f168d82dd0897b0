"""Where each variable is, on the path through a clause that is being compiled.

Instructions work on registers. A variable is saved in a slot of the frame only when a call is about to lose it.
"""

from typing import Final

from ...memory import allocate_copy
from ...prims import Cell, Flag, Ptr, native, new, struct, total
from ...terms.cells import NUMBERED
from ...terms.store import payload
from ..generated import functor, op
from ..heap import argument, count_arguments, has_tag, header_of, is_compound, is_pair
from ..libc import count_ones, lowest_bit
from ..machine import COMMITS, FRAMED, Machine
from ..piles import bit
from ..program import Clause
from .assembler import emit, emit_wide
from .normalising import is_call

UNSEEN: Final = -2
NOWHERE: Final = -1  # but in its slot
USABLE: Final = 63  # registers, and slots: a set of either is one cell


@struct
class Compiler:
    m: Machine
    variables: Cell
    place: Ptr  # for each variable: its register, UNSEEN or NOWHERE
    remaining: Ptr  # its occurrences in the rest of the path
    slot: Ptr  # from 1; 0 for none yet
    home: Ptr  # the register in which branches must leave it, or NOWHERE
    later: Ptr  # while arguments are placed: its occurrences after the call
    slots: Cell
    saved: Cell  # the slots that are filled
    framed: Flag
    last_frame: Cell  # the operands that want the frame's size are linked through the code
    pinned: Cell  # registers that are in use, though no variable is there
    first_temporary: Cell
    upcoming: Cell  # the goals
    unsettled: Flag  # whether goals may be pending
    overflow: Flag

    # For the sites of calls that others follow.
    clause: Clause
    layout: Cell  # its place in the data, plus 1; or 0
    ordinal: Cell
    followed: Flag  # whether calls come after the conditionals that are being compiled

    # A guard is a head and the goals after it that need no choice point, or such goals as a condition.
    guarding: Flag
    commits: Flag  # whether a cut ends it
    otherwise: Cell  # the label of what comes if it fails, or 0
    tried: Flag  # whether there may be something to undo
    jumps: Flag  # whether the second label is used
    polled: Flag
    protected: Cell  # the registers that the alternative needs


@struct
class Path:
    place: Ptr
    saved: Cell
    framed: Flag
    unsettled: Flag


@native
def remember_path(c: Compiler) -> Path:
    path = new(Path, c.m.workshop)
    path.place = allocate_copy(c.m.workshop, c.place, c.variables)
    path.saved, path.framed, path.unsettled = c.saved, c.framed, c.unsettled
    return path


@total
def return_to(c: Compiler, path: Path) -> None:
    for variable in range(c.variables):
        c.place[variable] = path.place[variable]
    c.saved, c.framed, c.unsettled = path.saved, path.framed, path.unsettled


@total
def is_numbered(term: Cell) -> Flag:
    return has_tag(term, NUMBERED)


@total
def is_unseen(c: Compiler, term: Cell) -> Flag:
    return is_numbered(term) and c.place[payload(term)] == UNSEEN


@total
def count_occurrences(m: Machine, term: Cell, counts: Ptr, step: Cell) -> None:
    if is_numbered(term):
        counts[payload(term)] += step
    elif is_compound(term):
        for index in range(count_arguments(m, term)):
            count_occurrences(m, argument(m, term, index), counts, step)


@total
def live_registers(c: Compiler) -> Cell:
    live = c.protected
    for variable in range(c.variables):
        if c.place[variable] >= 0 and c.remaining[variable]:
            live |= bit(c.place[variable])
    return live


@total
def busy_registers(c: Compiler) -> Cell:
    return live_registers(c) | c.pinned


@total
def is_saved(c: Compiler, variable: Cell) -> Flag:
    return c.slot[variable] != 0 and c.saved & bit(c.slot[variable] - 1) != 0


@total
def live_slots(c: Compiler) -> Cell:
    live = 0
    for variable in range(c.variables):
        if c.remaining[variable] and is_saved(c, variable):
            live |= bit(c.slot[variable] - 1)
    return live


@total
def temporary(c: Compiler) -> Cell:
    register = lowest_bit(~busy_registers(c) & -bit(c.first_temporary))
    c.overflow |= register == USABLE
    return min(register, USABLE - 1)


@total
def wanted_in(m: Machine, goals: Cell, term: Cell) -> Cell:
    """The argument of the next call that a variable is, or NOWHERE."""
    while is_pair(goals):
        goal = argument(m, goals, 0)
        if is_call(m, goal):
            for index in range(count_arguments(m, argument(m, goal, 1))):
                if argument(m, argument(m, goal, 1), index) == term:
                    return index
            break
        if header_of(m, goal) == functor("$if", 3):
            for branch in range(2, 0, -1):
                if wanted_in(m, argument(m, goal, branch), term) != NOWHERE:
                    return wanted_in(m, argument(m, goal, branch), term)
        goals = argument(m, goals, 1)
    return NOWHERE


@total
def register_for(c: Compiler, term: Cell) -> Cell:
    """A free register for a variable: if possible the one where it will be wanted."""
    if c.home[payload(term)] != NOWHERE:
        return c.home[payload(term)]
    register = wanted_in(c.m, c.upcoming, term)
    return register if register != NOWHERE and not busy_registers(c) & bit(register) else temporary(c)


@total
def fill_slot(c: Compiler, variable: Cell) -> Cell:
    """Returns the operand for it."""
    if not c.slot[variable]:
        c.overflow |= c.slots == USABLE
        c.slot[variable] = c.slots = min(c.slots + 1, USABLE)
    c.saved |= bit(c.slot[variable] - 1)
    return -c.slot[variable]


@native
def ensure_frame(c: Compiler) -> None:
    if not c.framed:
        c.framed = True
        emit(c.m, op("allocate_frame"), c.last_frame, 0)
        c.last_frame = c.m.code.size - 1


@native
def save_live_variables(c: Compiler) -> None:
    ensure_frame(c)
    for variable in range(c.variables):
        if c.place[variable] >= 0 and c.remaining[variable] and not is_saved(c, variable):
            emit(c.m, op("save"), c.place[variable], fill_slot(c, variable))


@total
def lose_registers(c: Compiler) -> None:
    for variable in range(c.variables):
        c.place[variable] = min(c.place[variable], NOWHERE)


@native
def settle(c: Compiler) -> None:
    """Pending goals must run before anything that could tell whether they have."""
    if c.unsettled:
        c.unsettled = False
        c.polled = True
        flags = (FRAMED if c.framed else 0) | (COMMITS if c.guarding and c.commits else 0)
        emit_wide(c.m, op("poll_goals"), live_registers(c), flags, live_slots(c), 0)


@total
def open_guard(c: Compiler, otherwise: Cell, protected: Cell, commits: Flag) -> None:
    c.guarding, c.commits = True, commits
    c.otherwise, c.protected = otherwise, protected
    c.tried = c.jumps = c.polled = False


@total
def failure_label(c: Compiler) -> Cell:
    """For a test."""
    if c.guarding and c.otherwise and not c.tried:
        c.jumps = True
        return c.otherwise + 1
    return 0


@native
def ensure_tried(c: Compiler) -> None:
    if c.guarding and c.otherwise and not c.tried:
        c.tried = True
        emit(c.m, op("try_else"), c.otherwise, 0)


@native
def may_bind(c: Compiler) -> None:
    """To be called before an instruction that unifies."""
    ensure_tried(c)
    c.unsettled = True


@native
def close_guard(c: Compiler) -> None:
    if c.guarding:
        if c.commits:
            settle(c)
            if c.tried or c.polled:
                emit(c.m, op("commit"), 0, 0)
        else:
            ensure_tried(c)
            if c.tried:
                emit(c.m, op("neck"), count_ones(c.protected), 0)
        c.guarding = False
        c.protected = 0
