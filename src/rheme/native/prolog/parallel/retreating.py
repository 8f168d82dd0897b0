"""What a machine that runs ahead does when it can go no further."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, native, total
from ...terms.store import arity_of
from ..generated import atom
from ..heap import is_attributed, is_compound, is_constant
from ..machine import Machine, choice_at, end_try, inferences_of, registers_of
from ..walking import ALL_VARIABLES, find_variables, measure_term, unmark_variables
from .crew import BLOCKED, BRANCH, GIVEN_UP
from .locking import give_up, let_go
from .watching import cut_branches, yield_worker

MOST_BLIND_CELLS: Final = 1 << 24


@total
def abandon_goal(m: Machine, verdict: Cell) -> Flag:
    """Fall back to the probe. A branch, or a machine that has none, ends in vain."""
    let_go(m)
    unmark_variables(m)
    m.work.size = m.found.size = m.deferred = m.replay.size = m.bags.size = m.openings.size = 0
    m.woken = -1
    end_try(m)
    if m.rank == BRANCH or not m.probe:
        return yield_worker(m, NULL, GIVEN_UP)
    cut_branches(m, m.probe)
    if m.verdict == atom("failed"):
        m.verdict = verdict
    m.choice, m.pc = choice_at(m, m.probe), address(m.retreat)
    return False


@total
def leave_to_owner(m: Machine, resumption: Ptr, verdict: Cell) -> Flag:
    """The instruction there is one that the machine may not do."""
    return yield_worker(m, resumption, BLOCKED) if m.rank == BRANCH else abandon_goal(m, verdict)


@native
def keep_blind(m: Machine, term: Cell) -> None:
    """A goal that is run for any value of some variables must not test them. They are the ones with attributes."""
    is_open: Cell = 0
    m.blindness -= measure_term(m, term, MOST_BLIND_CELLS, address(is_open))
    tested: Flag = m.blindness + 4 * inferences_of(m) < 0  # looking for them has come to cost more than the goal
    if is_open and not tested:
        find_variables(m, term, ALL_VARIABLES)
        for index in range(m.found.size):
            tested |= is_attributed(m, m.found.cells[index])
    if tested:
        m.verdict = atom("looked")
        give_up()


@native
def keep_both_blind(m: Machine, first: Cell, second: Cell) -> None:
    """A compound differs from a constant whatever is in it."""
    if not (is_compound(first) and is_constant(second)) and not (is_constant(first) and is_compound(second)):
        keep_blind(m, first)
        keep_blind(m, second)


@native
def keep_builtin_blind(m: Machine, places: Cell, header: Cell) -> None:
    for index in range(arity_of(header)):
        keep_blind(m, registers_of(m)[places >> 8 * index & 255])
