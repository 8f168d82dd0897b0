"""Work, the critical path, and a log of who did what when.

A machine's run is cut into nodes wherever it hands work over or takes a result. A node follows the one before it on
its machine, and perhaps one on another.
"""

from typing import Final

from ...prims import Cell, Flag, address, total
from ..generated import microseconds
from ..libc import lowest_bit
from ..machine import Machine, inferences_of
from .atomics import increase, observe
from .crew import ROOT_TASK, Crew, Effort

NODE_CELLS: Final = 7  # the node before, the other that it follows, the worker, the kind, start, end, inferences
MOST_NODES: Final = 1 << 20

# What a crew counts.
BRANCHES_TAKEN: Final = 0
MEMOS_USED: Final = 1
STREAMED: Final = 2
OFFERS: Final = 3
ALL_WORK: Final = 4
LONGEST_PATH: Final = 5
CELLS_COPIED: Final = 6
COUNTS: Final = 7

INFERENCES_A_MICROSECOND: Final = 200  # roughly


@total
def count(crew: Crew, what: Cell, amount: Cell) -> None:
    increase(crew.counts + what, amount)


@total
def path_of(m: Machine) -> Cell:
    return inferences_of(m) + m.path_offset


@total
def work_of(m: Machine) -> Cell:
    return inferences_of(m) + m.borrowed


@total
def open_node(m: Machine) -> None:
    if m.program.crew.log:
        m.node_began, m.node_inferences = microseconds(), inferences_of(m)


@total
def close_node(m: Machine) -> Cell:
    """Returns its number, from 1; or 0 if there is no log."""
    crew = m.program.crew
    number = increase(address(crew.nodes), 1) if crew.log else MOST_NODES
    if number >= MOST_NODES:
        return 0
    node = crew.log + NODE_CELLS * number
    node[0], node[1], node[2], node[3] = m.node, m.other_node, m.hand.number if m.hand else 0, m.rank
    node[4], node[5], node[6] = m.node_began, microseconds(), inferences_of(m) - m.node_inferences
    m.node, m.other_node = number, 0
    open_node(m)
    return number


@total
def begin_effort(m: Machine, path: Cell, node: Cell) -> None:
    m.path_offset = path - inferences_of(m)
    m.node, m.other_node = 0, node
    m.reads = m.summed = 0


@total
def note_effort(m: Machine, effort: Effort, work_before: Cell) -> None:
    effort.work, effort.path, effort.node = work_of(m) - work_before, path_of(m), close_node(m)
    effort.reads, effort.generation, effort.summed = m.reads, m.generation, m.summed


@total
def is_current(crew: Crew, reads: Cell, generation: Cell) -> Flag:
    """Whether the dynamic predicates that were read are still as they were."""
    while reads and observe(crew.changed_at + lowest_bit(reads)) <= generation:
        reads &= reads - 1
    return reads == 0


@total
def take_effort(m: Machine, effort: Effort) -> None:
    close_node(m)
    m.other_node = effort.node
    m.borrowed += effort.work
    m.path_offset += max(effort.path - path_of(m), 0)
    if effort.reads and m.rank != ROOT_TASK:
        m.has_read = True
        m.generation = min(m.generation, effort.generation) if m.reads else effort.generation
        m.reads |= effort.reads


@total
def settle_debt(crew: Crew, cost: Cell, gain: Cell) -> Flag:
    """Of an offer that has run its course. Returns whether it paid."""
    saved = gain // INFERENCES_A_MICROSECOND
    increase(address(crew.debt), max(cost - saved // 4, -observe(address(crew.debt))))
    return saved > 2 * cost
