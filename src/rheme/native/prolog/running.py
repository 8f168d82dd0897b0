"""Running a query's machine until it has an answer, or has none."""

from typing import Final

import cython

from rheme.errors import LimitError

from ..prims import Cell, Flag, private
from .builtins.variables import share_variables
from .control import unwind
from .generated import atom, emulate
from .heap import binary, new_variable, unary
from .machine import Machine, trip
from .parallel.locking import let_go
from .parallel.sharing import stop_work_ahead
from .parallel.staffing import Staff, lend_thread
from .piles import shrink_pile
from .setting_up import YIELDED
from .syntax.streams import flush_streams
from .throwing import Thrown, store_ball

GRACE_BYTES: Final = 1 << 20  # for handling a resource error


@private
def store_resource_error(m: Machine, exhausted: Cell) -> None:
    m.work.size = m.found.size = m.copy.size = m.tokens.size = m.bindings.size = 0
    m.text.size = m.first_text.size = m.second_text.size = 0
    pile = m.work
    while pile:
        shrink_pile(pile)
        pile = pile.sibling
    m.budget.max_bytes += GRACE_BYTES
    store_ball(m, binary(m, atom("error"), unary(m, atom("resource_error"), exhausted), new_variable(m)))
    m.budget.max_bytes -= GRACE_BYTES
    m.collect_at = m.program.reclaim_at = 0
    m.program.atoms_until_collection = -1
    trip(m)


@private
def run_machine(m: Machine, staff: Staff) -> None:
    """An exception of Python's, such as Ctrl-C, unwinds through cleanups only, and is then raised again."""
    interruption = None
    leading: Flag = staff.lead(m)
    staff.depth += 1
    try:
        while True:
            try:
                with cython.nogil:
                    emulate(m)
                    while m.outcome == YIELDED:
                        lend_thread(m)
                        emulate(m)
                break
            except Thrown:
                let_go(m)
            except LimitError:
                let_go(m)
                stop_work_ahead(m)
                store_resource_error(m, atom("memory"))
            except BaseException as error:
                let_go(m)
                stop_work_ahead(m)
                interruption = error
                m.aborting = True
                store_ball(m, atom("$aborted"))
            unwind(m)
    finally:
        staff.depth -= 1
        if leading:
            staff.dismiss_crew(m)
    share_variables(m)
    flush_streams(m)
    if interruption is not None:
        raise interruption
