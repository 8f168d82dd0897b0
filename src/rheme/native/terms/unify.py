"""Unification, without recursion or an occurs check.

Two structures are made one, by forwarding, before their arguments are looked at. So each pair is
visited once, and cycles end. Pairs wait in a queue that is never popped: the path to a clash can be
read from it afterwards, at no cost to unifications that nobody asks about.
"""

from typing import Final

from ..containers import Vector, extend, lookup, mix, push, reserve
from ..prims import Cell, Flag, cast, native, struct, total
from .cells import ABSENT, ARITY_SHIFT, FORMULA, KIND_MASK, NAME_FEATURE, RECORD, REFERENCE, SLASH_FEATURE, STRUCTURE
from .choices import expand
from .domains import bind
from .store import Store, arity_of, dereference, is_disjunction, overwrite, payload, tag_of, tagged

PAIR_SIZE: Final = 5
NO_PAIR: Final = -1


@struct
class Pair:
    first: Cell
    second: Cell
    parent: Cell  # the pair whose arguments these are
    step: Cell  # from there: a feature, or the number of an argument
    rigid: Cell  # inside a formula, where nothing is bound


@total
def pair_at(pairs: Vector, offset: Cell) -> Pair:
    return cast(Pair, pairs.cells + offset)


@native
def unify(store: Store, first: Cell, second: Cell) -> Flag:
    """Whether the terms unify, but for pairs left in `store.pending`. The caller undoes the bindings."""
    store.pairs.size = store.clashes.size = 0
    going = meet(store, first, second, NO_PAIR, 0, False)
    offset = 0
    while going and offset < store.pairs.size:
        going = unify_structures(store, offset)
        offset += PAIR_SIZE
    return store.clashes.size == 0


@native
def meet(store: Store, first: Cell, second: Cell, parent: Cell, step: Cell, rigid: Flag) -> Flag:
    """Settle two values, or queue them if both are structures. Returns whether to go on."""
    first = dereference(store, first)
    second = dereference(store, second)
    if first == second:
        return True
    if not rigid and tag_of(second) == REFERENCE and (tag_of(first) != REFERENCE or first < second):
        return bind(store, second, first) or clash(store, first, second, parent, step)  # the younger of two
    if not rigid and tag_of(first) == REFERENCE:
        return bind(store, first, second) or clash(store, first, second, parent, step)
    if tag_of(first) == tag_of(second) == STRUCTURE or is_disjunction(store, first) or is_disjunction(store, second):
        add_pair(store.pairs, first, second, parent, step, rigid)
        return True
    return clash(store, first, second, parent, step)


@native
def add_pair(pairs: Vector, first: Cell, second: Cell, parent: Cell, step: Cell, rigid: Flag) -> None:
    pair = cast(Pair, extend(pairs, PAIR_SIZE))
    pair.first = first
    pair.second = second
    pair.parent = parent
    pair.step = step
    pair.rigid = rigid


@native
def clash(store: Store, first: Cell, second: Cell, parent: Cell, step: Cell) -> Flag:
    add_pair(store.clashes, first, second, parent, step, False)
    return store.tolerant


@native
def unify_structures(store: Store, offset: Cell) -> Flag:
    pair = pair_at(store.pairs, offset)
    first = dereference(store, pair.first)
    second = dereference(store, pair.second)
    if first == second:
        return True
    if is_disjunction(store, first) or is_disjunction(store, second):
        if store.eager or store.tolerant:
            return meet(store, expand(store, first), expand(store, second), pair.parent, pair.step, False)
        push(store.pending, first)
        push(store.pending, second)
        return True
    if tag_of(first) != STRUCTURE or tag_of(second) != STRUCTURE:  # a disjunction that has been decided since
        return meet(store, first, second, pair.parent, pair.step, False)
    rigid: Flag = pair.rigid != 0
    left = store.arena.cells + payload(first)
    right = store.arena.cells + payload(second)
    header = left[0]
    if header & KIND_MASK == RECORD and right[0] & KIND_MASK == RECORD and not rigid:
        return merge_records(store, first, second, offset)
    if header != right[0]:
        return clash(store, first, second, pair.parent, pair.step)
    start = 0
    if header & KIND_MASK == FORMULA:
        # Each keeps its spelling. A cycle through a formula passes through a record too, and ends there.
        rigid = True
        start = 1
    else:
        overwrite(store, second, first)
    for index in range(start, arity_of(header)):
        if not meet(store, left[1 + index], right[1 + index], offset, index, rigid):
            return False
    return True


@native
def merge_records(store: Store, first: Cell, second: Cell, offset: Cell) -> Flag:
    """Forward both records to one that has the features of either."""
    arena = store.arena
    left_size = arity_of(arena.cells[payload(first)])
    right_size = arity_of(arena.cells[payload(second)])
    reserve(arena, 1 + left_size + right_size)
    left = arena.cells + payload(first) + 1
    right = arena.cells + payload(second) + 1
    merged = arena.cells + arena.size + 1
    i = j = size = 0
    while i < left_size or j < right_size:
        going: Flag = True
        if j == right_size or (i < left_size and left[i] < right[j]):
            feature, value = left[i], left[i + 1]
            i += 2
            if feature == SLASH_FEATURE:
                going = clash(store, value, ABSENT, offset, feature)
        elif i == left_size or right[j] < left[i]:
            feature, value = right[j], right[j + 1]
            j += 2
            if feature == SLASH_FEATURE:
                going = clash(store, ABSENT, value, offset, feature)
        else:
            feature, value = left[i], left[i + 1]
            if feature == NAME_FEATURE and store.meets and value != right[j + 1]:
                subtype = lookup(store.meets, meet_key(value, right[j + 1]))
                going = subtype != 0 or clash(store, value, right[j + 1], offset, feature)
                value = subtype if subtype else value
            else:
                going = meet(store, value, right[j + 1], offset, feature, False)
            i += 2
            j += 2
        if not going:
            return False
        merged[size] = feature
        merged[size + 1] = value
        size += 2
    if size == left_size and (not size or not store.meets or merged[1] == left[1]):
        overwrite(store, second, first)
    elif size == right_size and (not store.meets or merged[1] == right[1]):
        overwrite(store, first, second)
    else:
        merged[-1] = size << ARITY_SHIFT | RECORD
        overwrite(store, first, tagged(STRUCTURE, arena.size))
        overwrite(store, second, tagged(STRUCTURE, arena.size))
        arena.size += 1 + size
    return True


@total
def meet_key(first: Cell, second: Cell) -> Cell:
    return (mix(first) + mix(second)) | 1
