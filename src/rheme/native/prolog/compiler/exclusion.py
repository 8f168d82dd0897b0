"""When one clause rules others out: by a cut, or by beginning with the opposite comparison."""

from ...prims import Cell, Flag, Ptr, cast, total
from ...terms.cells import STRUCTURE
from ...terms.store import arity_of, payload
from ..database.buckets import key_of, record_of
from ..generated import atom, functor
from ..heap import cell_at, first_argument, has_tag, is_compound, is_pair, is_small
from ..program import Clause
from .allocation import is_numbered
from .goals import mirrored
from .normalising import outcomes_of


@total
def first_goal(record: Ptr) -> Ptr:
    """Its header and arguments, if it is a compound; else the head's."""
    goal = record[1]
    while has_tag(goal, STRUCTURE) and record[payload(goal)] == functor(",", 2):
        goal = record[payload(goal) + 1]
    return record + payload(goal) if has_tag(goal, STRUCTURE) else record + 2


@total
def always_cuts(clause: Clause) -> Flag:
    record = record_of(clause)
    goal = record[1]
    while (
        has_tag(goal, STRUCTURE) and record[payload(goal)] == functor(",", 2) and record[payload(goal) + 1] != atom("!")
    ):
        goal = record[payload(goal) + 2]
    return goal == atom("!") or (has_tag(goal, STRUCTURE) and record[payload(goal)] == functor(",", 2))


@total
def path_to(record: Ptr, term: Cell, known: Ptr) -> Cell:
    """Names an operand in the same way for every clause: an integer, or a place in the goal. Else 0."""
    if not is_numbered(term):
        return term if is_small(term) else 0
    for index in range(arity_of(record[2])):
        if record[3 + index] == term:
            return index + 1 << 3
    for index in range(arity_of(record[2])):
        part = record[3 + index]
        if is_compound(part) and key_of(cast(Cell, record), part) == known[index]:
            for inner in range(2 if is_pair(part) else arity_of(known[index])):
                if cell_at(cast(Cell, record), first_argument(part))[inner] == term:
                    return inner + 1 << 32 | index + 1 << 3
    return 0


@total
def excludes(first: Clause, second: Clause, known: Ptr) -> Flag:
    """Whether the second must fail if the first's comparison holds for small integers that the call gave."""
    one, other = record_of(first), record_of(second)
    if not arity_of(first.predicate.header):
        return False
    test, opposite = first_goal(one), first_goal(other)
    outcomes, others = outcomes_of(test[0]), outcomes_of(opposite[0])
    if not outcomes or not others or test == one + 2 or opposite == other + 2:
        return False
    left, right = path_to(one, test[1], known), path_to(one, test[2], known)
    other_left, other_right = path_to(other, opposite[1], known), path_to(other, opposite[2], known)
    if left == other_right and right == other_left:
        other_left, other_right, others = left, right, mirrored(others)
    return left != 0 and right != 0 and left == other_left and right == other_right and outcomes & others == 0
