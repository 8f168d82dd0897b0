"""Arithmetic: the value of an expression of any depth."""

from typing import Any

from ..budget import tick
from ..containers import mix
from ..prims import Cell, Flag, Real, Words, cast, exp, locked, native, total
from ..terms.cells import EMPTY_LIST, HEADER, INTEGER
from ..terms.store import arity_of, payload
from .atoms import spelling_of
from .boxes import (
    FLOAT,
    LONG,
    SMALL_BITS,
    STRING,
    box_at,
    float_in,
    integer_from_python,
    is_integer,
    is_number,
    kind_of,
    new_float,
)
from .generated import atom, functor, inlined
from .heap import (
    argument,
    deref,
    has_tag,
    header_of,
    indicator,
    is_atom,
    is_pair,
    is_small,
    is_variable,
    make_header,
    name_of,
    small,
)
from .host import call_host
from .integers import integer_operation, long_operation, long_ratio, small_operation
from .libm import (
    is_finite,
    real_acos,
    real_acosh,
    real_asin,
    real_asinh,
    real_atan,
    real_atan2,
    real_atanh,
    real_ceil,
    real_copysign,
    real_cos,
    real_cosh,
    real_floor,
    real_log,
    real_log2,
    real_log10,
    real_pow,
    real_round,
    real_sin,
    real_sinh,
    real_sqrt,
    real_tan,
    real_tanh,
    real_trunc,
)
from .machine import Machine
from .numbers import both_small, compare_numbers, is_exact_as_float, is_nan, short_as_float, small_difference
from .parallel.locking import give_up, is_ahead
from .parallel.sums import unknown_sum
from .piles import bit, stack, stack_two, unstack
from .throwing import evaluation_error, type_error


@native
def next_random(m: Machine) -> Cell:
    """59 bits."""
    if is_ahead(m):
        give_up()
    m.program.random_state += 0x61C88647
    return mix(mix(m.program.random_state)) & bit(SMALL_BITS - 1) - 1


@native
def to_float(m: Machine, number: Cell) -> Cell:
    if kind_of(m, number) == FLOAT:
        return number
    return long_ratio(m, number, small(1)) if kind_of(m, number) == LONG else new_float(m, short_as_float(m, number))


@native
def shortened(m: Machine, number: Cell) -> Cell:
    """Fit for `short_as_float`."""
    return to_float(m, number) if kind_of(m, number) == LONG else number


@inlined
@native
def float_result(m: Machine, value: Real, first: Real, second: Real) -> Cell:
    """An infinity or a NaN is an error unless an operand was one."""
    if not is_finite(value):
        if value != value and first == first and second == second:
            return evaluation_error(m, atom("undefined"))
        if is_finite(first) and is_finite(second):
            return evaluation_error(m, atom("float_overflow"))
    return new_float(m, value)


@locked
def long_from_float(m: Machine, value: Real) -> Cell:
    number: Any = value
    return integer_from_python(m, int(number))


@native
def whole_number(m: Machine, value: Real) -> Cell:
    if not is_finite(value):
        return evaluation_error(m, atom("undefined"))
    return small(cast(Cell, value)) if -bit(SMALL_BITS) <= value < bit(SMALL_BITS) else long_from_float(m, value)


@native
def not_evaluable(m: Machine, header: Cell) -> Flag:
    return type_error(m, atom("evaluable"), indicator(m, header))


@native
def constant_value(m: Machine, name: Cell) -> Cell:
    huge: Real = 1e308
    if name == atom("pi"):
        return new_float(m, real_acos(-1))
    elif name == atom("e"):
        return new_float(m, exp(1))
    elif name in (atom("inf"), atom("infinite")):
        return new_float(m, huge * huge)
    elif name == atom("nan"):
        return new_float(m, real_copysign(huge * huge * 0, 1))
    elif name == atom("epsilon"):
        return new_float(m, real_pow(2, -52))
    elif name in (atom("max_integer"), atom("min_integer")):
        lowest = long_operation(m, atom("<<"), small(-1), small(63))
        return lowest if name == atom("min_integer") else long_operation(m, atom("-"), small(-1), lowest)
    elif name == atom("max_tagged_integer"):
        return small(bit(SMALL_BITS) - 1)
    elif name == atom("min_tagged_integer"):
        return small(-bit(SMALL_BITS))
    elif name in (atom("random"), atom("random_float")):
        return new_float(m, cast(Real, next_random(m) >> 6 | 1) / bit(53))
    elif name in (atom("cputime"), atom("realtime")):
        return give_up() if is_ahead(m) else call_host(m, name, EMPTY_LIST)
    return not_evaluable(m, make_header(name, 0))


@native
def apply_real(m: Machine, name: Cell, x: Real) -> Cell:
    value: Real
    if name in (atom("log"), atom("log2"), atom("log10")):
        if x <= 0:
            return evaluation_error(m, atom("undefined"))
        value = real_log(x) if name == atom("log") else real_log2(x) if name == atom("log2") else real_log10(x)
    elif name == atom("sqrt"):
        value = real_sqrt(x)
    elif name == atom("exp"):
        value = exp(x)
    elif name in (atom("sin"), atom("cos"), atom("tan")):
        value = real_sin(x) if name == atom("sin") else real_cos(x) if name == atom("cos") else real_tan(x)
    elif name in (atom("asin"), atom("acos"), atom("atan")):
        value = real_asin(x) if name == atom("asin") else real_acos(x) if name == atom("acos") else real_atan(x)
    elif name in (atom("sinh"), atom("cosh"), atom("tanh")):
        value = real_sinh(x) if name == atom("sinh") else real_cosh(x) if name == atom("cosh") else real_tanh(x)
    elif name in (atom("asinh"), atom("acosh"), atom("atanh")):
        value = real_asinh(x) if name == atom("asinh") else real_acosh(x) if name == atom("acosh") else real_atanh(x)
    elif name == atom("cot"):
        if x == 0:
            return evaluation_error(m, atom("undefined"))
        value = 1 / real_tan(x)
    elif name == atom("acot"):
        value = real_atan(1 / x)
    elif name == atom("float_integer_part"):
        value = real_trunc(x)
    elif name == atom("float_fractional_part"):
        value = x - real_trunc(x)
    else:
        return not_evaluable(m, make_header(name, 1))
    return float_result(m, value, x, 0)


@native
def apply_unary(m: Machine, name: Cell, number: Cell) -> Cell:
    whole: Flag = is_integer(m, number)
    x: Real = 0 if whole else float_in(m, number)
    if name == atom("-"):
        return integer_operation(m, name, small(0), number) if whole else new_float(m, -x)
    elif name in (atom("+"), atom("eval")):
        return number
    elif name == atom("abs"):
        if not whole:
            return new_float(m, real_copysign(x, 1))
        return apply_unary(m, atom("-"), number) if compare_numbers(m, number, small(0)) < 0 else number
    elif name == atom("sign"):
        if whole:
            return small(compare_numbers(m, number, small(0)))
        return number if x == 0 or x != x else new_float(m, real_copysign(1, x))
    elif name == atom("\\"):
        return integer_operation(m, atom("xor"), number, small(-1))
    elif name == atom("succ"):
        return integer_operation(m, atom("+"), number, small(1))
    elif name in (atom("msb"), atom("random")):
        if not whole or compare_numbers(m, number, small(0)) <= 0:
            return type_error(m, atom("not_less_than_one") if whole else atom("integer"), number)
        if name == atom("random") and is_small(number) and payload(number) < bit(32):
            return small(next_random(m) % payload(number))
        return long_operation(m, name, number, small(next_random(m) if name == atom("random") else 0))
    elif name == atom("float"):
        return to_float(m, number)
    elif name in (atom("integer"), atom("round")):
        return number if whole else whole_number(m, real_round(x))
    elif name in (atom("truncate"), atom("trunc")):
        return number if whole else whole_number(m, real_trunc(x))
    elif name == atom("floor"):
        return number if whole else whole_number(m, real_floor(x))
    elif name == atom("ceiling"):
        return number if whole else whole_number(m, real_ceil(x))
    number = shortened(m, number)
    return apply_real(m, name, short_as_float(m, number))


@native
def apply_reals(m: Machine, name: Cell, x: Real, y: Real) -> Cell:
    value: Real
    if name == atom("+"):
        value = x + y
    elif name == atom("-"):
        value = x - y
    elif name == atom("*"):
        value = x * y
    elif name == atom("/"):
        if y == 0 and x == x:
            return evaluation_error(m, atom("zero_divisor") if x else atom("undefined"))
        value = x / y
    elif name in (atom("**"), atom("^")):
        if x == 0 and y < 0:
            return evaluation_error(m, atom("zero_divisor"))
        value = real_pow(x, y)
    elif name in (atom("atan2"), atom("atan")):
        if x == 0 and y == 0 and m.program.iso:
            return evaluation_error(m, atom("undefined"))
        value = real_atan2(x, y)
    elif name == atom("copysign"):
        value = real_copysign(x, y)
    elif name == atom("log"):
        if x <= 0 or y <= 0:
            return evaluation_error(m, atom("undefined"))
        value = real_log(y) / real_log(x)
    else:
        return not_evaluable(m, make_header(name, 2))
    return float_result(m, value, x, y)


@native
def integer_power(m: Machine, name: Cell, base: Cell, exponent: Cell) -> Cell:
    """0 where the result is a float."""
    if name == atom("**") and m.program.iso:
        return 0
    if base in (small(1), small(-1)):
        return base if integer_operation(m, atom("/\\"), exponent, small(1)) == small(1) else small(1)
    if compare_numbers(m, exponent, small(0)) >= 0:
        return integer_operation(m, atom("^"), base, exponent)
    return type_error(m, atom("float"), base) if m.program.iso and base != small(0) else 0


@total
def needs_integers(name: Cell) -> Flag:
    if name in (atom("//"), atom("mod"), atom("rem"), atom("div"), atom("gcd"), atom("lcm")):
        return True
    return name in (atom("/\\"), atom("\\/"), atom("xor"), atom("<<"))


@native
def apply_binary(m: Machine, name: Cell, left: Cell, right: Cell) -> Cell:
    whole: Flag = is_integer(m, left) and is_integer(m, right)
    if name in (atom("+"), atom("-"), atom("*")):
        if whole:
            return integer_operation(m, name, left, right)
    elif needs_integers(name):
        return integer_operation(m, name, left, right)
    elif name == atom(">>"):
        return integer_operation(m, atom("<<"), left, apply_unary(m, atom("-"), right) if whole else right)
    elif name == atom("plus"):
        return apply_binary(m, atom("+"), left, right)
    elif name in (atom("min"), atom("max")):
        if is_nan(m, left) or is_nan(m, right):
            return left if is_nan(m, left) else right
        order = compare_numbers(m, left, right)
        if order == 0:
            return left if kind_of(m, left) == FLOAT else right
        return left if (order < 0) == (name == atom("min")) else right
    elif name == atom("/") and whole and (left != small(0) or right != small(0)):
        if integer_operation(m, atom("rem"), left, right) == small(0) and not m.program.iso:
            return integer_operation(m, atom("//"), left, right)
        if not is_exact_as_float(m, left) or not is_exact_as_float(m, right):
            return long_ratio(m, left, right)
    elif name in (atom("**"), atom("^")) and whole:
        power = integer_power(m, name, left, right)
        if power:
            return power
    left, right = shortened(m, left), shortened(m, right)
    return apply_reals(m, name, short_as_float(m, left), short_as_float(m, right))


@native
def only_code(m: Machine, term: Cell) -> Cell:
    """The value of "a", whichever way double quotes are read."""
    if not is_pair(term):
        cells = box_at(m.heap, term)
        return small(cast(Words, cells + 2)[0]) if cells[1] == 1 else type_error(m, atom("character"), term)
    if argument(m, term, 1) != EMPTY_LIST:
        return not_evaluable(m, functor(".", 2))
    term = argument(m, term, 0)
    if is_atom(term) and spelling_of(m.program, term).size == 1:
        return small(spelling_of(m.program, term).letters[0])
    return term if is_small(term) or is_variable(term) else type_error(m, atom("character"), term)


@inlined
@native
def evaluate(m: Machine, term: Cell) -> Cell:
    term = deref(m, term)
    return term if is_number(m, term) else evaluate_expression(m, term)


@native
def evaluate_expression(m: Machine, term: Cell) -> Cell:
    # Operators wait on `work` as headers, and values on `found`.
    base = m.work.size
    stack(m.work, term)
    while m.work.size > base:
        term = deref(m, unstack(m.work))
        if has_tag(term, HEADER):
            value = unstack(m.found)
            if arity_of(term) == 1:
                value = apply_unary(m, name_of(term), value)
            else:
                value = apply_binary(m, name_of(term), unstack(m.found), value)
            stack(m.found, value)
        elif is_number(m, term):
            stack(m.found, term)
        elif is_atom(term):
            stack(m.found, constant_value(m, term))
        elif is_pair(term) or kind_of(m, term) == STRING:
            tick(m.budget, 1)
            stack(m.work, only_code(m, term))
        else:
            tick(m.budget, 1)
            header = header_of(m, term)
            if not header or arity_of(header) > 2:
                type_error(m, atom("evaluable"), indicator(m, header) if header else term)
            stack_two(m.work, header, argument(m, term, arity_of(header) - 1))
            if arity_of(header) == 2:
                stack(m.work, argument(m, term, 0))
    return unstack(m.found)


@inlined
@total
def are_reals(m: Machine, left: Cell, right: Cell) -> Flag:
    """A float, and a float or a small integer."""
    kinds = bit(kind_of(m, left)) | bit(kind_of(m, right))
    return kinds & ~bit(INTEGER) == bit(FLOAT)


@native
def compute(m: Machine, header: Cell, left: Cell, right: Cell) -> Cell:
    """For an instruction whose operands are not both small integers."""
    m.culprit = header
    unknown = unknown_sum(m, header, left, right) if m.opaque else 0
    if unknown:
        return unknown
    if header in (functor("+", 2), functor("-", 2), functor("*", 2), functor("/", 2)) and are_reals(m, left, right):
        return apply_reals(m, name_of(header), short_as_float(m, left), short_as_float(m, right))
    left = evaluate(m, left)
    if arity_of(header) == 1:
        return apply_unary(m, name_of(header), left)
    return apply_binary(m, name_of(header), left, evaluate(m, right))


@native
def compare_values(m: Machine, left: Cell, right: Cell) -> Cell:
    m.culprit = 0
    left = evaluate(m, left)
    return compare_numbers(m, left, evaluate(m, right))


@total
def quick_value(header: Cell, left: Cell, right: Cell) -> Cell:
    """Of the commoner operations on small integers; otherwise 0."""
    name = name_of(header)
    if not both_small(left, right):
        return 0
    if arity_of(header) == 1:
        if name == atom("-") or (name == atom("abs") and left < 0):
            return small_difference(small(0), left)
        return left if name in (atom("eval"), atom("abs")) else 0
    if name == atom(">>"):
        return small_operation(atom("<<"), left, small_difference(small(0), right))
    return small_operation(name, left, right) if right > small(0) else 0
