"""Applying rules, one daughter at a time.

An item is a rule, a position in it, and the values that its variables have so far. Items are
interned like categories, so each unification is done once however often a sentence calls for it.
"""

from typing import Final

from ..bodies.action import Action, new_action, refusal, run_body
from ..bodies.lingware import Facts
from ..containers import Table, Vector, intern, new_table, new_vector, pair_key, push, slot_for, table_of
from ..memory import Region, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, native, new, struct, total
from ..terms.cells import ABSENT, COMPOUND, REFERENCE, ROOT
from ..terms.choices import begin_search, end_search, expand, keep_result, next_attempt
from ..terms.disjunctions import unify_packed
from ..terms.freeze import freeze, instantiate, set_frozen, thaw
from ..terms.store import Store, arity_of, cells_at, new_store, new_structure, payload, tag_of
from ..terms.unify import PAIR_SIZE
from .categories import Categories, Category, evaluated_category, intern_category, new_categories, word_category
from .checks import must_clash, name_of, quick_check, sure_clashes
from .flags import ACTIONS_A_RULE, ANALYSIS, EVERY_CLASH, GENERATION, TEST, TWIN_SHIFT, VERBATIM
from .forgiving import Pardon, is_past_pardon, pardons_clashes
from .image import Image, has_pattern, is_complete, pattern_of, rule_ending_at

FAILED: Final = -1


@struct
class Item:
    number: Cell
    position: Cell
    bindings: Ptr  # frozen: a compound whose arguments are the rule's variables
    check: Ptr  # for the next daughter
    faults: Cell
    # Once complete:
    mother: Category
    edge: Cell  # the same for two items if they are the same instantiated rule
    effort: Cell


@struct
class Rules:
    image: Image
    region: Region
    store: Store
    categories: Categories
    action: Action  # NULL without lingware
    items: Table
    edges: Table
    first_items: Ptr  # by rule
    key: Vector
    count: Cell  # of items and edges
    allowance: Cell  # how many clashes a constituent may hold
    pardon: Pardon  # which ones; NULL for any
    excused: Cell  # a refusal by a body of a kind before this one counts as a clash


@native
def new_rules(region: Region, image: Image, evaluate: Ptr, facts: Facts) -> Rules:
    rules = new(Rules, region)
    rules.image = image
    rules.region = region
    rules.store = new_store(region)
    if facts:
        rules.store.meets = facts.meets
        rules.action = new_action(rules.store, facts)
    rules.categories = new_categories(region, image, rules.store, evaluate)
    rules.items = new_table(region)
    rules.edges = new_table(region)
    rules.first_items = allocate_zeros(region, image.rules)
    rules.key = new_vector(region)
    rules.excused = GENERATION
    return rules


@native
def first_item(rules: Rules, rule: Cell) -> Item:
    if not rules.first_items[rule]:
        image = rules.image
        set_frozen(rules.store, image.patterns + image.variables_at[rule] if image.patterns else cast(Ptr, NULL))
        rules.first_items[rule] = cast(Cell, intern_item(rules, image.openings[rule], 0))
    return cast(Item, rules.first_items[rule])


@native
def advance(rules: Rules, item: Item, category: Category) -> Cell:
    """The item after taking `category` as its next daughter, or FAILED."""
    if not item.check or not category.term:
        set_frozen(rules.store, item.bindings)
        return cast(Cell, intern_item(rules, item.position + 1, item.faults))
    spare = rules.allowance - item.faults - category.faults
    if spare < 0:
        return FAILED
    if must_clash(item.check, category.check) and (
        not spare
        or is_past_pardon(rules.categories.checker, category.symbol, item.check, category.check)
        or (rules.image.names and sure_clashes(item.check, category.check) > spare)
    ):
        return FAILED
    if not category.steps:
        category.steps = table_of(rules.region, 8)
    slot = slot_for(category.steps, item.number)
    if not slot[0]:
        faults = take_daughter(rules, item, category)
        slot[0] = FAILED
        if 0 <= faults <= spare:
            slot[0] = cast(Cell, intern_item(rules, item.position + 1, item.faults + category.faults + faults))
    return slot[0]


@native
def take_daughter(rules: Rules, item: Item, category: Category) -> Cell:
    """Freeze the new bindings, and return how many clashes that took; or -1."""
    store = rules.store
    begin_search(store)
    while True:
        bindings = expand(store, thaw(store, item.bindings))
        pattern = daughter(rules, item.position, bindings)
        if unify_packed(store, pattern, thaw(store, category.term), bindings) or (
            store.tolerant and pardons_clashes(rules.pardon, store)
        ):
            faults = store.clashes.size // PAIR_SIZE if 0 < rules.allowance < EVERY_CLASH else 0
            keep_result(store, still_needed(rules, item.position, bindings), faults)
        if not next_attempt(store):
            return end_search(store)


@native
def still_needed(rules: Rules, position: Cell, bindings: Cell) -> Cell:
    """The bindings without the variables that nothing after a position has, so that more items are the same.

    Bodies may look at any, and NLTK tells rules apart by them.
    """
    image, store = rules.image, rules.store
    end = position
    while not is_complete(image, end):
        end += 1
    rule = rule_ending_at(image, end)
    if not image.actions or action_of(image, rule, TEST) or action_of(image, rule, ANALYSIS):
        return bindings
    count = arity_of(cells_at(store, bindings)[0])
    needed = new_structure(store, COMPOUND, count)
    old, kept = cells_at(store, bindings) + 1, cells_at(store, needed) + 1
    for variable in range(count):
        kept[variable] = ABSENT
    for later in range(position + 1, end + 1):
        pattern = pattern_of(image, later)
        for index in range(payload(pattern[0]) if has_pattern(image, later) else 0):
            if tag_of(pattern[index]) == REFERENCE:
                kept[payload(pattern[index])] = old[payload(pattern[index])]
    return needed


@native
def daughter(rules: Rules, position: Cell, bindings: Cell) -> Cell:
    """Build the category at a position of a rule, over the variables that `bindings` holds."""
    return instantiate(rules.store, pattern_of(rules.image, position), payload(bindings) + 1)


@native
def intern_item(rules: Rules, position: Cell, faults: Cell) -> Item:
    """The item at a position whose bindings were frozen last."""
    image = rules.image
    push(rules.store.frozen, pair_key(faults, position))
    entry = intern(rules.items, rules.store.frozen)
    if not entry.meaning:
        item = new(Item, rules.region)
        item.number = item.edge = rules.count = rules.count + 1
        item.position = position
        item.faults = faults
        item.bindings = entry.cells if image.patterns else NULL
        if is_complete(image, position):
            complete(rules, item)
        elif has_pattern(image, position):
            pattern = pattern_of(image, position)
            item.check = quick_check(rules.categories.checker, image.bodies[position], pattern, item.bindings)
        entry.meaning = cast(Cell, item)
    return cast(Item, entry.meaning)


@native
def complete(rules: Rules, item: Item) -> None:
    """Build the mother. It stays NULL if a body refuses, or if a variable names it as another symbol."""
    image = rules.image
    rule = rule_ending_at(image, item.position)
    symbol = image.mothers[rule]
    if not image.patterns:
        item.mother = word_category(rules.categories, symbol, NULL)
        return
    faults = item.faults
    if not build_mother(rules, item, TEST):
        faults += 1
        if faults > rules.allowance or rules.excused == TEST or not build_mother(rules, item, rules.excused):
            return
    if image.flags[rule] & VERBATIM:
        mother = intern_category(rules.categories, symbol, faults)
    else:
        mother = evaluated_category(rules.categories, symbol, faults)
        item.effort += rules.categories.effort
    if not image.names or name_of(mother.term, mother.term[ROOT]) == image.names[symbol]:
        item.mother = mother
    if image.flags[rule] >> TWIN_SHIFT:
        item.edge = instantiated_rule(rules, rule, item, mother)


@native
def build_mother(rules: Rules, item: Item, first_body: Cell) -> Flag:
    """Whether there is one, which is then frozen. The bodies of kinds before `first_body` are not run."""
    store = rules.store
    rule = rule_ending_at(rules.image, item.position)
    if rules.action:
        rules.action.steps = 0
    begin_search(store)
    while True:
        bindings = expand(store, thaw(store, item.bindings))
        mother = daughter(rules, item.position, bindings)
        kind = first_body
        while kind < GENERATION and run_action(rules, rule, kind, bindings):
            kind += 1
        if kind == GENERATION:
            keep_result(store, mother, 0)
        if not next_attempt(store):
            break
    if rules.action:
        item.effort += 4 * rules.action.steps + 32 * (store.attempts - store.attempts_before - 1)
    return end_search(store) >= 0


@total
def action_of(image: Image, rule: Cell, kind: Cell) -> Cell:
    """The key of one of a rule's bodies, or 0."""
    return image.actions[ACTIONS_A_RULE * rule + kind] if image.actions else 0


@native
def run_action(rules: Rules, rule: Cell, kind: Cell, bindings: Cell) -> Flag:
    """The categories that a body names are the first of the rule's variables."""
    entry = action_of(rules.image, rule, kind)
    return not entry or run_body(rules.action, entry, cells_at(rules.store, bindings) + 1) != refusal()


@native
def instantiated_rule(rules: Rules, rule: Cell, item: Item, mother: Category) -> Cell:
    """A number for the rule as its bindings leave it. NLTK counts rules that end up alike as one."""
    image, store = rules.image, rules.store
    mark = store.arena.size
    bindings = thaw(store, item.bindings)
    rules.key.size = 0
    push(rules.key, image.flags[rule])
    push(rules.key, mother.number)
    for position in range(image.openings[rule], item.position):
        if has_pattern(image, position):
            freeze(store, daughter(rules, position, bindings))
            push(rules.key, evaluated_category(rules.categories, image.bodies[position], 0).number)
    store.arena.size = mark
    entry = intern(rules.edges, rules.key)
    if not entry.meaning:
        entry.meaning = rules.count = rules.count + 1
    return entry.meaning
