"""Integers. Division rounds down, as in Python. Calculating with what is missing fails the rule."""

from ..prims import Cell, Real, cast, native
from ..terms.cells import INTEGER, INTEGER_BITS
from ..terms.store import payload, tag_of, tagged
from .action import Action, bad_arithmetic, body_value, refusal, truth
from .kinds import ADD, DIVIDE, LESS, MULTIPLY, SUBTRACT


@native
def body_calculate(action: Action, operator: Cell, first: Cell, second: Cell) -> Cell:
    first, second = body_value(action, first), body_value(action, second)
    if tag_of(first) != INTEGER or tag_of(second) != INTEGER:
        return refusal()
    left, right = payload(first), payload(second)
    bound = cast(Cell, 1) << INTEGER_BITS
    if operator == LESS:
        return truth(left < right)
    if operator == ADD:
        result = left + right
    elif operator == SUBTRACT:
        result = left - right
    elif operator == MULTIPLY:
        estimate = cast(Real, left) * cast(Real, right)
        result = left * right if -2.0 * bound < estimate < 2.0 * bound else bound
    else:
        if not right:
            bad_arithmetic(action, 0)
        remainder = left % right
        if remainder and (remainder < 0) != (right < 0):
            remainder += right
        result = (left - remainder) // right if operator == DIVIDE else remainder
    if not -bound < result < bound:
        bad_arithmetic(action, 1)
    return tagged(INTEGER, result)
