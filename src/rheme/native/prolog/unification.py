"""Unification and the standard order. Neither recurses, and both end on cyclic terms."""

from ..prims import Cell, Flag, Ptr, Words, cast, native, total
from ..terms.cells import LABEL, PAIR, STRUCTURE, TAG_MASK
from ..terms.store import arity_of
from .atoms import spelling_of
from .boxes import FLOAT, STRING, box_at, is_number, kind_of, same_box
from .generated import inlined
from .heap import (
    arguments_of,
    bind_at,
    cell_at,
    deref,
    follow,
    has_tag,
    header_of,
    is_atom,
    is_attributed,
    is_box,
    is_compound,
    is_pair,
    is_small,
    is_variable,
    name_of,
)
from .libc import rarely
from .machine import Machine, choice_at
from .numbers import UNORDERED, compare_numbers, is_nan
from .parallel.locking import give_up
from .piles import heap_up
from .walking import fuel_for, met_before


@inlined
@total
def bind_variables(m: Machine, heap: Cell, first: Cell, second: Cell) -> None:
    """The younger is bound to the older, unless only the younger has attributes."""
    younger, older = max(first, second), min(first, second)
    if rarely(cell_at(heap, younger)[1] == LABEL) and is_attributed(m, younger) and not is_attributed(m, older):
        younger, older = older, younger
    bind_at(m, heap, younger, older)


@inlined
@native
def put_aside(m: Machine, left: Ptr, right: Ptr, count: Cell) -> None:
    entry = heap_up(m.work, 3)
    entry[0] = cast(Cell, left)
    entry[1] = cast(Cell, right)
    entry[2] = count


@inlined
@total
def take_up(m: Machine) -> Ptr:
    m.work.size -= 3
    return m.work.cells + m.work.size


@native
def unify(m: Machine, first: Cell, second: Cell) -> Flag:
    heap = m.heap
    base = m.work.size
    fuel = fuel_for(m)
    left = right = cast(Ptr, heap)
    count = 0
    while True:
        first = follow(heap, first)
        second = follow(heap, second)
        if first == second:
            pass
        elif is_variable(first):
            if is_variable(second):
                bind_variables(m, heap, first, second)
            else:
                bind_at(m, heap, first, second)
        elif is_variable(second):
            bind_at(m, heap, second, first)
        elif (first ^ second) & TAG_MASK:
            break
        elif is_compound(first):
            if not is_pair(first) and cell_at(heap, first - STRUCTURE)[0] != cell_at(heap, second - STRUCTURE)[0]:
                break
            fuel -= 1
            if not (rarely(fuel <= 0) and met_before(m, fuel, first << 32 | second)):
                if count:
                    put_aside(m, left, right, count)
                if is_pair(first):
                    left, right, count = cell_at(heap, first - PAIR), cell_at(heap, second - PAIR), 2
                else:
                    left, right = cell_at(heap, first + 7), cell_at(heap, second + 7)
                    count = arity_of(left[-1])
        elif not is_box(first) or not same_box(box_at(heap, first), box_at(heap, second)):
            break
        if not count:
            if m.work.size == base:
                return True
            entry = take_up(m)
            left, right, count = cast(Ptr, entry[0]), cast(Ptr, entry[1]), entry[2]
        first, second = left[0], right[0]
        left, right, count = left + 1, right + 1, count - 1
    m.work.size = base
    return False


@total
def compare_letters(first: Words, first_size: Cell, second: Words, second_size: Cell) -> Cell:
    for index in range(min(first_size, second_size)):
        if first[index] != second[index]:
            return -1 if first[index] < second[index] else 1
    return first_size - second_size


@total
def compare_atoms(m: Machine, first: Cell, second: Cell) -> Cell:
    left, right = spelling_of(m.program, first), spelling_of(m.program, second)
    return compare_letters(left.letters, left.size, right.letters, right.size)


@total
def rank_of(m: Machine, term: Cell) -> Cell:
    """Variables, numbers, atoms, strings, compounds."""
    if is_variable(term):
        return 0
    if is_number(m, term):
        return 1 if m.program.iso and kind_of(m, term) == FLOAT else 2
    return 3 if is_atom(term) else 4 if is_box(term) else 5


@native
def compare_tops(m: Machine, first: Cell, second: Cell) -> Cell:
    """Two different cells, without looking at any arguments."""
    if (is_small(first) and is_small(second)) or (is_variable(first) and is_variable(second)):
        if m.probe and is_variable(first) and max(first, second) < choice_at(m, m.probe).top:
            give_up()  # the order of the goal's own variables is not part of its memo
        return -1 if first < second else 1
    if is_atom(first) and is_atom(second):
        return compare_atoms(m, first, second)
    if is_compound(first) and is_compound(second):
        left, right = header_of(m, first), header_of(m, second)
        if arity_of(left) != arity_of(right) or left == right:
            return arity_of(left) - arity_of(right)
        return compare_atoms(m, name_of(left), name_of(right))
    if rank_of(m, first) != rank_of(m, second):
        return rank_of(m, first) - rank_of(m, second)
    if kind_of(m, first) == STRING:
        one, other = box_at(m.heap, first), box_at(m.heap, second)
        return compare_letters(cast(Words, one + 2), one[1], cast(Words, other + 2), other[1])
    order = compare_numbers(m, first, second)
    if order == UNORDERED:
        return cast(Cell, is_nan(m, second)) - cast(Cell, is_nan(m, first))
    if order or kind_of(m, first) != kind_of(m, second):
        return order if order else -1 if kind_of(m, first) == FLOAT else 1
    return (box_at(m.heap, first)[1] >> 63) - (box_at(m.heap, second)[1] >> 63)  # -0.0 comes before 0.0


@native
def compare_terms(m: Machine, first: Cell, second: Cell) -> Cell:
    """Negative, zero or positive."""
    base = m.work.size
    fuel = fuel_for(m)
    left = right = cast(Ptr, m.heap)
    count = 0
    while True:
        first = deref(m, first)
        second = deref(m, second)
        if first != second:
            order = compare_tops(m, first, second)
            if order:
                m.work.size = base
                return order
            if is_compound(first):
                fuel -= 1
                if fuel > 0 or not met_before(m, fuel, first << 32 | second):
                    if count:
                        put_aside(m, left, right, count)
                    left, right = arguments_of(m, first), arguments_of(m, second)
                    count = arity_of(left[-1]) if has_tag(first, STRUCTURE) else 2
        if not count:
            if m.work.size == base:
                return 0
            entry = take_up(m)
            left, right, count = cast(Ptr, entry[0]), cast(Ptr, entry[1]), entry[2]
        first, second = left[0], right[0]
        left, right, count = left + 1, right + 1, count - 1


@inlined
@native
def unify_output(m: Machine, output: Cell, value: Cell) -> Flag:
    """Quick for the usual case of a built-in's result: a new variable, and a dereferenced value."""
    if is_variable(output) and not is_variable(value) and cell_at(m.heap, output)[0] == output:
        bind_at(m, m.heap, output, value)
        return True
    return unify(m, output, value)
