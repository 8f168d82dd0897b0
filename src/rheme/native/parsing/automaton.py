"""The LR(0) automaton, built as the input calls for it.

Its symbols are categories with their features, so a transition exists only where unification succeeds.
A state is split in two (Aycock and Horspool, 2002). Its kernel is a `State`. Its closure is the set of
symbols predicted at a place in the input, which all the stacks that end there share.
"""

from typing import Final

from ..budget import tick
from ..containers import Table, Vector, has_bit, intern, lookup, new_table, new_vector, pair_key, push, slot_for
from ..memory import Region, allocate_copy, allocate_zeros
from ..prims import Cell, Flag, Ptr, cast, memset, native, new, struct, total
from .categories import Category
from .checks import CHECK_SIZE
from .image import is_complete
from .items import FAILED, Item, Rules, advance, first_item

CELLS_A_STEP: Final = 32  # unifying this many cells counts as one step


@struct
class State:
    number: Cell
    items: Ptr
    size: Cell  # 0 in the state that failed transitions lead to
    expected: Ptr  # the symbols that some item wants next
    expected_count: Cell
    checks: Ptr  # for each of those, what the quick check of any of its items allows; or NULL
    reductions: Ptr  # the complete items, each instantiated rule once
    reduction_count: Cell
    effort: Cell  # the steps charged for a stack node in this state


@struct
class Automaton:
    rules: Rules
    region: Region
    states: Table
    openings: Table
    transitions: Table
    seen: Table
    key: Vector
    members: Vector
    count: Cell


@native
def new_automaton(region: Region, rules: Rules) -> Automaton:
    automaton = new(Automaton, region)
    automaton.rules = rules
    automaton.region = region
    automaton.states = new_table(region)
    automaton.openings = new_table(region)
    automaton.transitions = new_table(region)
    automaton.seen = new_table(region)
    automaton.key = new_vector(region)
    automaton.members = new_vector(region)
    return automaton


@native
def goto(automaton: Automaton, state: State, category: Category) -> State:
    target = cast(State, lookup(automaton.transitions, pair_key(state.number, category.number)))
    return target if target else add_transition(automaton, state, category)


@native
def add_transition(automaton: Automaton, state: State, category: Category) -> State:
    rules = automaton.rules
    tick(automaton.region.budget, state.size)
    automaton.key.size = 0
    for index in range(state.size):
        item = cast(Item, state.items[index])
        if rules.image.bodies[item.position] == category.symbol:
            advanced = advance(rules, item, category)
            if advanced != FAILED:
                push(automaton.key, advanced)
    target = intern_state(automaton)
    slot_for(automaton.transitions, pair_key(state.number, category.number))[0] = cast(Cell, target)
    return target


@native
def opening_state(automaton: Automaton, symbol: Cell, predicted: Ptr) -> State:
    """The part of a closure that matters to `symbol`: the predicted rules that begin with it."""
    image = automaton.rules.image
    index = image.rules_from
    key = automaton.key
    key.size = 0
    push(key, symbol)
    group = index[symbol]
    while group < index[symbol + 1]:  # each group is a mother, a count, and that many rules
        if has_bit(predicted, index[group]):
            push(key, group)
        group += 2 + index[group + 1]
    entry = intern(automaton.openings, key)
    if not entry.meaning:
        key.size = 0
        for chosen in range(1, entry.size):
            group = entry.cells[chosen]
            for member in range(index[group + 1]):
                push(key, cast(Cell, first_item(automaton.rules, index[group + 2 + member])))
        entry.meaning = cast(Cell, intern_state(automaton))
    return cast(State, entry.meaning)


@native
def empty_state(automaton: Automaton) -> State:
    """The state of the rules that have no daughters."""
    empty_rules = automaton.rules.image.empty_rules
    automaton.key.size = 0
    for index in range(empty_rules[0]):
        push(automaton.key, cast(Cell, first_item(automaton.rules, empty_rules[1 + index])))
    return intern_state(automaton)


@native
def intern_state(automaton: Automaton) -> State:
    """The state of the items in `automaton.key`."""
    entry = intern(automaton.states, automaton.key)
    if not entry.meaning:
        state = new(State, automaton.region)
        state.number = automaton.count = automaton.count + 1
        state.items = entry.cells
        state.size = entry.size
        list_expected(automaton, state)
        list_reductions(automaton, state)
        if automaton.rules.image.patterns and not automaton.rules.allowance:
            combine_checks(automaton, state)
        entry.meaning = cast(Cell, state)
    return cast(State, entry.meaning)


@native
def list_expected(automaton: Automaton, state: State) -> None:
    image = automaton.rules.image
    members = automaton.members
    members.size = 0
    for index in range(state.size):
        position = cast(Item, state.items[index]).position
        if not is_complete(image, position) and is_first(automaton, state, 2 * image.bodies[position]):
            push(members, image.bodies[position])
    state.expected = allocate_copy(automaton.region, members.cells, members.size)
    state.expected_count = members.size
    state.effort = 1 + members.size


@native
def combine_checks(automaton: Automaton, state: State) -> None:
    state.checks = allocate_zeros(automaton.region, CHECK_SIZE * state.expected_count)
    for index in range(state.size):
        item = cast(Item, state.items[index])
        if item.check:
            check = check_for(state, automaton.rules.image.bodies[item.position])
            for cell in range(CHECK_SIZE):
                check[cell] |= item.check[cell]
        elif not is_complete(automaton.rules.image, item.position):
            memset(check_for(state, automaton.rules.image.bodies[item.position]), 255, 8 * CHECK_SIZE)


@total
def check_for(state: State, symbol: Cell) -> Ptr:
    """It must expect the symbol."""
    index: Cell = 0
    while state.expected[index] != symbol:
        index += 1
    return state.checks + CHECK_SIZE * index


@native
def list_reductions(automaton: Automaton, state: State) -> None:
    members = automaton.members
    members.size = 0
    for index in range(state.size):
        item = cast(Item, state.items[index])
        # All the items of a state have the same daughters, so without features a mother is a rule.
        if item.mother and is_first(automaton, state, 2 * (item.edge if item.bindings else item.mother.number) + 1):
            push(members, state.items[index])
            state.effort += 1 + item.effort + item.mother.size // CELLS_A_STEP
    state.reductions = allocate_copy(automaton.region, members.cells, members.size)
    state.reduction_count = members.size


@native
def is_first(automaton: Automaton, state: State, key: Cell) -> Flag:
    """Whether this is the first time that the state asks about `key`."""
    if state.size == 1:
        return True
    slot = slot_for(automaton.seen, key + 1)
    first: Flag = slot[0] != state.number
    slot[0] = state.number
    return first
