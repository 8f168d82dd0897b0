"""Whether the goal that a machine is about to call is the goal of a memo.

They must be the same up to the names of variables. That is the whole test of independence: if an earlier goal has
bound a variable that the scout thought free, the memo is simply not used.
"""

from typing import Final

from ...prims import Cell, Flag, Ptr, cast, native, total, width
from ...terms.cells import EMPTY_LIST, NUMBERED, TAG_MASK
from ...terms.store import arity_of, payload, tagged
from ..boxes import box_at, same_box
from ..generated import atom
from ..heap import (
    argument,
    assign,
    binary,
    cell_at,
    deref,
    first_argument,
    has_tag,
    is_attributed,
    is_box,
    is_constant,
    is_pair,
    is_variable,
    small,
    ternary,
)
from ..machine import VERIFIED_NOTE, Machine, registers_of
from ..piles import bit, stack, stack_two, unstack
from ..records import PREFIX_BIT, clear_bindings
from ..walking import unmark_variables
from .crew import Effort, Memo, Plan

LARGE_TERM: Final = 256  # cells that are worth remembering to be the same
REMEMBERED: Final = 8


@total
def goal_of(memo: Memo) -> Ptr:
    return cast(Ptr, memo) + width(Memo) + width(Effort)


@native
def same_top(m: Machine, base: Cell, pattern: Cell, term: Cell) -> Flag:
    """Pairs of arguments are left on `m.work`."""
    if is_constant(pattern) or (pattern ^ term) & TAG_MASK:
        return pattern == term
    if is_box(pattern):
        return same_box(box_at(base, pattern), box_at(m.heap, term))
    patterns, terms = cell_at(base, first_argument(pattern)), cell_at(m.heap, first_argument(term))
    if not is_pair(term) and patterns[-1] != terms[-1]:
        return False
    for index in range(1 if is_pair(term) else arity_of(terms[-1]) - 1, -1, -1):
        if patterns[index] != terms[index] or not is_constant(terms[index]):
            stack_two(m.work, terms[index], patterns[index])
    return True


@native
def same_ground(m: Machine, plan: Plan, pattern: Cell, term: Cell) -> Flag:
    """With a part of the plan's ground values. A large one is compared once, until backtracking undoes the note."""
    notes = argument(m, m.notes, VERIFIED_NOTE)
    known = 0
    while is_pair(notes) and argument(m, argument(m, notes, 0), 0) == small(plan.serial):
        if argument(m, argument(m, notes, 0), 1) == small(pattern) and argument(m, argument(m, notes, 0), 2) == term:
            return True
        notes, known = argument(m, notes, 1), known + 1
    base = m.work.size
    steps = 0
    stack_two(m.work, term, pattern)
    while m.work.size > base:
        part = unstack(m.work)
        if not same_top(m, cast(Cell, plan.ground + 2), part, deref(m, unstack(m.work))):
            return False
        steps += 1
    if steps > LARGE_TERM:
        notes = argument(m, m.notes, VERIFIED_NOTE) if 0 < known < REMEMBERED else EMPTY_LIST
        note = ternary(m, atom("$same"), small(plan.serial), small(pattern), term)
        assign(m, first_argument(m.notes) + 8 * VERIFIED_NOTE, binary(m, atom("."), note, notes))
    return True


@native
def same_variable(m: Machine, memo: Memo, number: Cell, term: Cell) -> Flag:
    binding = m.bindings.cells + number
    if number < 63 and memo.wild & bit(number):
        if not binding[0]:
            binding[0] = term
        return binding[0] == term and not has_tag(term, NUMBERED)
    if binding[0] or not is_variable(term) or is_attributed(m, term):
        return term == tagged(NUMBERED, number)
    binding[0] = term
    stack(m.marked, term)
    cell_at(m.heap, term)[0] = tagged(NUMBERED, number)
    return True


@native
def is_goal_of(m: Machine, plan: Plan, memo: Memo) -> Flag:
    """Leaves in `m.bindings` what each variable of the memo stands for."""
    record = goal_of(memo)
    clear_bindings(m, memo.variables)
    base = m.work.size
    for index in range(arity_of(memo.predicate.header) - 1, -1, -1):
        stack_two(m.work, registers_of(m)[index], record[index])
    same: Flag = True
    while same and m.work.size > base:
        pattern = unstack(m.work)
        term = deref(m, unstack(m.work))
        if has_tag(pattern, NUMBERED):
            same = same_variable(m, memo, payload(pattern), term)
        elif pattern < 0 and not is_constant(pattern):
            same = same_ground(m, plan, pattern + bit(PREFIX_BIT) - 8, term)
        else:
            same = same_top(m, cast(Cell, record), pattern, term)
    m.work.size = base
    unmark_variables(m)
    return same
