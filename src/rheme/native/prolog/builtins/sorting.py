"""Lists: their length, and a stable merge sort."""

from ...budget import tick
from ...prims import Cell, Flag, Ptr, address, memcpy, native
from ...terms.cells import EMPTY_LIST, PAIR
from ..generated import atom, builtin, functor, inlined
from ..heap import (
    argument,
    cell_at,
    count_arguments,
    defer,
    header_of,
    is_compound,
    is_variable,
    new_list,
    skip_list,
    small,
    ternary,
)
from ..machine import Machine
from ..numbers import both_small
from ..piles import bit, heap_up
from ..throwing import (
    domain_error,
    require_atom,
    require_count,
    require_list,
    require_partial_list,
    throw_error,
    type_error,
)
from ..unification import compare_terms, unify, unify_output


@builtin("is_list")
def is_list(m: Machine, term: Cell) -> Flag:
    length: Cell = 0
    return skip_list(m, term, address(length)) == EMPTY_LIST


@builtin("$skip_list")
def list_and_tail(m: Machine, count: Cell, term: Cell, tail: Cell) -> Flag:
    length: Cell = 0
    end = skip_list(m, term, address(length))
    return unify_output(m, count, small(length)) and unify(m, tail, end)


@builtin("length")
def length_of(m: Machine, term: Cell, count: Cell) -> Flag:
    length: Cell = 0
    end = skip_list(m, term, address(length))
    wanted = -1 if is_variable(count) else require_count(m, count)
    if end == EMPTY_LIST:
        return unify_output(m, count, small(length))
    if not is_variable(end):
        type_error(m, atom("list"), term)
    if wanted < 0:
        return end != count and defer(m, ternary(m, atom("$each_length"), end, small(length), count))
    if wanted < length:
        return False
    made = new_list(m, min(wanted - length, bit(40)), EMPTY_LIST)
    for index in range(wanted - length):
        cell_at(m.heap, made - PAIR)[2 * index] = made - PAIR + 16 * index
    return unify_output(m, end, made)


@inlined
@native
def compare_keys(m: Machine, first: Cell, second: Cell) -> Cell:
    return (first >> 1) - (second >> 1) if both_small(first, second) else compare_terms(m, first, second)


@native
def merge_sort(m: Machine, entries: Ptr, spare: Ptr, count: Cell, direction: Cell) -> None:
    """An entry is a key and an element."""
    if count < 2:
        return
    half = count // 2
    merge_sort(m, entries, spare, half, direction)
    merge_sort(m, entries + 2 * half, spare, count - half, direction)
    if compare_keys(m, entries[2 * half - 2], entries[2 * half]) * direction <= 0:
        return
    tick(m.budget, count)
    memcpy(spare, entries, 16 * half)
    left, right, end = spare, entries + 2 * half, entries + 2 * count
    while entries < right:
        if right == end or compare_keys(m, left[0], right[0]) * direction <= 0:
            entries[0], entries[1] = left[0], left[1]
            left += 2
        else:
            entries[0], entries[1] = right[0], right[1]
            right += 2
        entries += 2


@native
def sort_key(m: Machine, element: Cell, key: Cell) -> Cell:
    """An argument of the element; for 0 all of it, and for -1 the key of a pair."""
    if key < 0 and header_of(m, element) != functor("-", 2):
        type_error(m, atom("pair"), element)
    if key > 0 and not is_compound(element):
        type_error(m, atom("compound"), element)
    if key > count_arguments(m, element):
        throw_error(m, ternary(m, atom("existence_error"), atom("argument"), small(key), element))
    return argument(m, element, max(key - 1, 0)) if key else element


@native
def sort_list(m: Machine, elements: Cell, key: Cell, direction: Cell, unique: Flag, result: Cell) -> Flag:
    count = require_list(m, elements)
    require_partial_list(m, result)
    m.bindings.size = 0
    entries = heap_up(m.bindings, 3 * count)
    for index in range(count):
        entries[2 * index + 1] = argument(m, elements, 0)
        entries[2 * index] = sort_key(m, entries[2 * index + 1], key)
        elements = argument(m, elements, 1)
    merge_sort(m, entries, entries + 2 * count, count, direction)
    kept = 0
    for index in range(count):
        if not unique or not kept or compare_keys(m, entries[2 * kept - 2], entries[2 * index]):
            entries[2 * kept], entries[2 * kept + 1] = entries[2 * index], entries[2 * index + 1]
            kept += 1
    made = new_list(m, kept, EMPTY_LIST)
    for index in range(kept):
        cell_at(m.heap, made - PAIR)[2 * index] = entries[2 * index + 1]
    return unify_output(m, result, made)


@builtin("sort")
def sort_set(m: Machine, elements: Cell, result: Cell) -> Flag:
    return sort_list(m, elements, 0, 1, True, result)


@builtin("msort")
def msort(m: Machine, elements: Cell, result: Cell) -> Flag:
    return sort_list(m, elements, 0, 1, False, result)


@builtin("keysort")
def keysort(m: Machine, elements: Cell, result: Cell) -> Flag:
    return sort_list(m, elements, -1, 1, False, result)


@builtin("sort")
def sort_on(m: Machine, key: Cell, order: Cell, elements: Cell, result: Cell) -> Flag:
    if require_atom(m, order) not in (atom("@<"), atom("@=<"), atom("@>"), atom("@>=")):
        domain_error(m, atom("order"), order)
    direction = 1 if order in (atom("@<"), atom("@=<")) else -1
    return sort_list(m, elements, require_count(m, key), direction, order in (atom("@<"), atom("@>")), result)
