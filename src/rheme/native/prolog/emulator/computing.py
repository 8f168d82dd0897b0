"""Instructions for arithmetic and tests. Only small integers are handled in line."""

from ...prims import Cell, Flag, cast, native, total
from ...terms.cells import INTEGER
from ..boxes import kind_of
from ..evaluation import compare_values, compute, quick_value
from ..generated import Label, functor, inlined, instruction
from ..heap import follow, is_constant, is_small, is_variable, small
from ..libc import lowest_bit, never_reached, rarely, usually
from ..machine import begin_try
from ..numbers import both_small, small_difference, small_modulus, small_product, small_quotient, small_sum
from ..parallel.retreating import keep_blind, keep_both_blind
from ..unification import compare_terms
from .registers import Registers, park, refuse, unpark, value_in, x_of


@inlined
@total
def number_in(r: Registers, register: Cell) -> Cell:
    cell = x_of(r)[register]
    return cell if usually(is_small(cell)) else follow(r.heap, cell)


@inlined
@native
def finish(r: Registers, result: Cell, header: Cell, left: Cell, right: Cell, target: Cell) -> Flag:
    if rarely(result == 0):
        park(r)
        result = compute(r.machine, header, left, right)
        unpark(r)
    x_of(r)[target] = result
    return True


@instruction
def add_constant(r: Registers, first: Cell, constant: Cell, target: Cell) -> Flag:
    left = number_in(r, first)
    if not is_small(constant):
        never_reached()
    return finish(r, small_sum(left, constant), functor("+", 2), left, constant, target)


@instruction
def add(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, small_sum(left, right), functor("+", 2), left, right, target)


@instruction
def subtract(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, small_difference(left, right), functor("-", 2), left, right, target)


@instruction
def multiply(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, small_product(left, right), functor("*", 2), left, right, target)


@instruction
def divide(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, small_quotient(left, right), functor("//", 2), left, right, target)


@instruction
def modulo(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, small_modulus(left, right), functor("mod", 2), left, right, target)


@instruction
def low_bits(r: Registers, first: Cell, power: Cell, target: Cell) -> Flag:
    """`mod` by a power of two."""
    left = number_in(r, first)
    return finish(r, left & power - 8 if is_small(left) else 0, functor("mod", 2), left, power, target)


@instruction
def high_bits(r: Registers, first: Cell, power: Cell, target: Cell) -> Flag:
    """`//` by a power of two."""
    left = number_in(r, first)
    result = small(left >> lowest_bit(power - INTEGER)) if is_small(left) and left > 0 else 0
    return finish(r, result, functor("//", 2), left, power, target)


@instruction
def minimum(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, min(left, right) if both_small(left, right) else 0, functor("min", 2), left, right, target)


@instruction
def maximum(r: Registers, first: Cell, second: Cell, target: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, max(left, right) if both_small(left, right) else 0, functor("max", 2), left, right, target)


@instruction
def apply(r: Registers, first: Cell, second: Cell, target: Cell, header: Cell) -> Flag:
    left, right = number_in(r, first), number_in(r, second)
    return finish(r, quick_value(header, left, right), header, left, right, target)


@inlined
@total
def holds(outcomes: Cell, left: Cell, right: Cell) -> Flag:
    return outcomes >> cast(Cell, left > right) + cast(Cell, left >= right) & 1 != 0


@inlined
@native
def compare_in_line(r: Registers, left: Cell, right: Cell, outcomes: Cell, otherwise: Label) -> Flag:
    if usually(both_small(left, right)):
        return holds(outcomes, left, right) or refuse(r, otherwise)
    park(r)
    order = compare_values(r.machine, left, right)
    unpark(r)
    return outcomes >> order + 1 & 1 != 0 or refuse(r, otherwise)


@instruction
def test_order(r: Registers, first: Cell, second: Cell, outcomes: Cell, otherwise: Label) -> Flag:
    return compare_in_line(r, number_in(r, first), number_in(r, second), outcomes, otherwise)


@instruction
def test_constant(r: Registers, first: Cell, constant: Cell, outcomes: Cell, otherwise: Label) -> Flag:
    if not is_small(constant):
        never_reached()
    return compare_in_line(r, number_in(r, first), constant, outcomes, otherwise)


@instruction
def refute(r: Registers, first: Cell, second: Cell, outcomes: Cell, otherwise: Label) -> Flag:
    """Leave a clause whose comparison is bound to fail."""
    left, right = number_in(r, first), number_in(r, second)
    return not both_small(left, right) or holds(outcomes, left, right) or refuse(r, otherwise)


@instruction
def decide(r: Registers, first: Cell, second: Cell, outcomes: Cell, alternative: Label) -> Flag:
    """Like `refute` and `try_else`, but a comparison that is bound to hold rules the alternative out."""
    left, right = number_in(r, first), number_in(r, second)
    if usually(both_small(left, right)):
        return holds(outcomes, left, right) or refuse(r, alternative + 1)
    begin_try(r.machine, alternative, r.top)
    return True


@instruction
def test_kind(r: Registers, source: Cell, kinds: Cell, otherwise: Label) -> Flag:
    term = value_in(r, source)
    if rarely(r.machine.opaque) and is_variable(term):
        park(r)
        keep_blind(r.machine, term)
    return kinds >> kind_of(r.machine, term) & 1 != 0 or refuse(r, otherwise)


@instruction
def test_identity(r: Registers, first: Cell, second: Cell, wanted: Cell, otherwise: Label) -> Flag:
    left, right = value_in(r, first), value_in(r, second)
    same: Flag = left == right
    if rarely(r.machine.opaque) and not same and not (is_constant(left) and is_constant(right)):
        park(r)
        keep_both_blind(r.machine, left, right)
    if not same and (left ^ right) & 7 == 0 and not is_constant(left) and not is_variable(left):
        park(r)
        same = compare_terms(r.machine, left, right) == 0
    return same == wanted or refuse(r, otherwise)
