"""Reading and changing feature structures. A change forwards the old record, so every pointer sees it."""

from ..containers import clear_table, lookup, pair_key, pop, push, slot_for
from ..prims import Cell, Flag, Ptr, Test, cast, native
from ..terms.cells import ABSENT, NAME_FEATURE, RECORD, REFERENCE, STRUCTURE
from ..terms.choices import expand
from ..terms.disjunctions import push_arguments
from ..terms.freeze import freeze, thaw
from ..terms.store import arity_of, cells_at, dereference, is_record, new_structure, overwrite, payload, tag_of, tagged
from ..terms.unify import meet_key, unify
from .action import Action, body_step, body_value, refusal, truth


@native
def body_get(action: Action, record: Cell, feature: Cell) -> Cell:
    """What a feature holds, still packed; ABSENT if there is no such feature."""
    store = action.store
    record = expand(store, record)
    if is_record(store, record):
        cells = cells_at(store, record)
        for index in range(1, arity_of(cells[0]), 2):
            if cells[index] == feature:
                return dereference(store, cells[index + 1])
    return ABSENT


@native
def body_record(action: Action, kind: Cell) -> Cell:
    record = new_structure(action.store, RECORD, 2)
    cells_at(action.store, record)[1] = NAME_FEATURE
    cells_at(action.store, record)[2] = kind
    return record


@native
def body_set(action: Action, record: Cell, feature: Cell, value: Cell) -> Cell:
    """Setting ABSENT deletes the feature."""
    store = action.store
    record = expand(store, record)
    if not is_record(store, record):
        return refusal()
    size = arity_of(cells_at(store, record)[0])
    present: Flag = body_get(action, record, feature) != ABSENT
    changed = new_structure(store, RECORD, size + 2 * (value != ABSENT) - 2 * present)
    old, target = cells_at(store, record), cells_at(store, changed) + 1
    for index in range(1, size + 2, 2):
        if value != ABSENT and (index > size or old[index] >= feature):
            target[0], target[1] = feature, value
            target = target + 2
            value = ABSENT
        if index < size and old[index] != feature:
            target[0], target[1] = old[index], old[index + 1]
            target = target + 2
    overwrite(store, record, changed)
    return ABSENT


@native
def body_slot(action: Action, record: Cell, feature: Cell) -> Cell:
    """Like `body_get`, but a missing feature is added, with a variable."""
    value = body_get(action, record, feature)
    if value == ABSENT:
        value = tagged(REFERENCE, action.store.arena.size)
        push(action.store.arena, value)
        if body_set(action, record, feature, value) == refusal():
            return refusal()
    return value


@native
def body_unify(action: Action, first: Cell, second: Cell) -> Cell:
    """Something that is missing says nothing."""
    return ABSENT if first == ABSENT or second == ABSENT or unify(action.store, first, second) else refusal()


@native
def body_open(action: Action, value: Cell, kind: Cell) -> Cell:
    """Make a value a record of a type, so that its features can be set."""
    if value == ABSENT or body_unify(action, value, body_record(action, kind)) == refusal():
        return refusal()
    return value


@native
def body_is(action: Action, value: Cell, kind: Cell) -> Cell:
    own = body_get(action, value, NAME_FEATURE)
    return truth(own == kind or lookup(action.facts.meets, meet_key(own, kind)) == own)


@native
def expand_within(action: Action, root: Cell) -> Cell:
    """Decide every set and disjunction in a term. Its structures are left in `action.work`, the nearest first."""
    store, work = action.store, action.work
    clear_table(store.visited)
    start = kept = scan = work.size
    push(work, root)
    while scan < work.size:
        body_step(action)
        cell = body_value(action, work.cells[scan])
        scan += 1
        if tag_of(cell) == STRUCTURE and not lookup(store.visited, cell):
            slot_for(store.visited, cell)[0] = 1
            work.cells[kept] = cell
            kept += 1
            push_arguments(store, work, cell)
    work.size = kept
    return start


@native
def freeze_expanded(action: Action, value: Cell) -> Ptr:
    action.work.size = expand_within(action, value)
    return freeze(action.store, value).cells


@native
def body_copy(action: Action, value: Cell) -> Cell:
    """The copy of a disjunction must go the same way as the original, so both are decided."""
    return thaw(action.store, freeze_expanded(action, value))


@native
def body_equal(action: Action, first: Cell, second: Cell) -> Cell:
    """Structures are equal if they have the same features with equal values, shared or not."""
    store, work = action.store, action.work
    start = work.size
    same: Flag = True
    clear_table(store.visited)
    push(work, first)
    push(work, second)
    while same and work.size > start:
        body_step(action)
        second, first = body_value(action, pop(work)), body_value(action, pop(work))
        if first == second or not is_record(store, first) or not is_record(store, second):
            same = first == second
        elif not lookup(store.visited, pair_key(payload(first), payload(second))):
            slot_for(store.visited, pair_key(payload(first), payload(second)))[0] = 1
            push_feature_pairs(action, first, second)
            push_feature_pairs(action, second, first)
    work.size = start
    return truth(same)


@native
def push_feature_pairs(action: Action, record: Cell, other: Cell) -> None:
    for index in range(1, arity_of(cells_at(action.store, record)[0]), 2):
        push(action.work, cells_at(action.store, record)[index + 1])
        push(action.work, body_get(action, other, cells_at(action.store, record)[index]))


@native
def passes(action: Action, test: Test, frame: Ptr, candidate: Cell) -> Flag:
    """A test that fails on the way, say by adding to a missing number, is false."""
    return test(cast(Ptr, action), frame, candidate) == truth(True)


@native
def body_bind(action: Action, value: Cell, test: Test, frame: Ptr) -> Cell:
    """The value if it is there and passes the test; otherwise ABSENT."""
    value = body_value(action, value)
    return value if value != ABSENT and passes(action, test, frame, value) else ABSENT


@native
def body_rename(action: Action, record: Cell, old: Cell, new_name: Cell, test: Test, frame: Ptr) -> Cell:
    value = body_bind(action, body_get(action, record, old), test, frame)
    if value == ABSENT:
        return ABSENT
    body_set(action, record, old, ABSENT)
    return body_set(action, record, new_name, value)


@native
def body_find(action: Action, root: Cell, test: Test, frame: Ptr) -> Cell:
    """The structure nearest to the root, which may be the root, that passes the test; otherwise ABSENT."""
    work = action.work
    start = expand_within(action, root)
    found: Cell = ABSENT
    for index in range(start, work.size):
        if passes(action, test, frame, work.cells[index]):
            found = work.cells[index]
            break
    work.size = start
    return found
