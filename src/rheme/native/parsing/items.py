"""Applying rules, one daughter at a time.

An item is a rule, a position in it, and the values that its variables have so far. Items are
interned like categories, so each unification is done once however often a sentence calls for it.
"""

from typing import Final

from ..budget import tick
from ..containers import Table, Vector, extend, intern, new_table, new_vector, pair_key, push, slot_for
from ..memory import Region, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, memcpy, native, new, struct, total
from ..terms.cells import ROOT
from ..terms.freeze import freeze, instantiate, thaw
from ..terms.store import Store, new_store, payload
from ..terms.unify import PAIR_SIZE, unify
from .categories import (
    Categories,
    Category,
    category_of,
    must_clash,
    name_of,
    new_categories,
    plain_category,
    quick_check,
    sure_clashes,
)
from .flags import EVERY_CLASH, TWIN_SHIFT, VERBATIM
from .image import Image, is_complete, is_word, pattern_of, rule_ending_at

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
    items: Table
    edges: Table
    steps: Table  # from an item and a category to the next item
    first_items: Ptr  # by rule
    key: Vector
    count: Cell  # of items and edges
    allowance: Cell  # how many clashes a constituent may hold
    collecting: Flag  # whether an attempt returns its memory; off only to measure what that saves
    peak: Cell  # of the arena, in cells


@native
def new_rules(region: Region, image: Image, evaluate: Ptr) -> Rules:
    rules = new(Rules, region)
    rules.image = image
    rules.region = region
    rules.store = new_store(region)
    rules.categories = new_categories(region, rules.store, evaluate)
    rules.items = new_table(region)
    rules.edges = new_table(region)
    rules.steps = new_table(region)
    rules.first_items = allocate_zeros(region, image.rules)
    rules.key = new_vector(region)
    rules.collecting = True
    return rules


@native
def first_item(rules: Rules, rule: Cell) -> Item:
    if not rules.first_items[rule]:
        image = rules.image
        rules.store.frozen.size = 0
        if image.patterns:
            set_frozen(rules.store, image.patterns + image.variables_at[rule])
        rules.first_items[rule] = cast(Cell, intern_item(rules, image.openings[rule], 0))
    return cast(Item, rules.first_items[rule])


@native
def advance(rules: Rules, item: Item, category: Category) -> Cell:
    """The item after taking `category` as its next daughter, or FAILED."""
    store = rules.store
    if not category.term:
        store.frozen.size = 0
        if item.bindings:
            set_frozen(store, item.bindings)
        return cast(Cell, intern_item(rules, item.position + 1, item.faults))
    faults = item.faults + category.faults
    spare = rules.allowance - faults
    if spare < 0 or (
        must_clash(item.check, category.check) and sure_clashes(item.check, category.check) > spare
    ):
        return FAILED
    slot = slot_for(rules.steps, pair_key(item.number, category.number))
    if not slot[0]:
        bindings = thaw(store, item.bindings)
        unify(store, daughter(rules, item.position, bindings), thaw(store, category.term))
        if rules.allowance != EVERY_CLASH:
            faults += store.clashes.size // PAIR_SIZE
        if faults <= rules.allowance:
            freeze(store, bindings)
        end_attempt(rules)
        slot[0] = (
            cast(Cell, intern_item(rules, item.position + 1, faults)) if faults <= rules.allowance else FAILED
        )
    return slot[0]


@native
def daughter(rules: Rules, position: Cell, bindings: Cell) -> Cell:
    """Build the category at a position of a rule, over the variables that `bindings` holds."""
    return instantiate(rules.store, pattern_of(rules.image, position), payload(bindings) + 1)


@native
def end_attempt(rules: Rules) -> None:
    """Return all that an attempt used. What it made is frozen by now, and nothing older is in use."""
    arena = rules.store.arena
    rules.store.trail.size = 0
    rules.peak = max(rules.peak, arena.size)
    if rules.collecting:
        tick(rules.region.budget, arena.size)
        arena.size = 0


@native
def set_frozen(store: Store, term: Ptr) -> None:
    store.frozen.size = 0
    memcpy(extend(store.frozen, payload(term[0])), term, 8 * payload(term[0]))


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
        elif image.patterns and not is_word(image, image.bodies[position]):
            item.check = quick_check(rules.region, pattern_of(image, position), item.bindings)
        entry.meaning = cast(Cell, item)
    return cast(Item, entry.meaning)


@native
def complete(rules: Rules, item: Item) -> None:
    """Build the mother. It stays NULL if a variable names it, and has not come to name this rule's symbol."""
    image = rules.image
    rule = rule_ending_at(image, item.position)
    if not image.patterns:
        item.mother = plain_category(rules.categories, image.mothers[rule])
        return
    bindings = thaw(rules.store, item.bindings)
    root = daughter(rules, item.position, bindings)
    mother = category_of(
        rules.categories, image.mothers[rule], root, not image.flags[rule] & VERBATIM, item.faults
    )
    item.effort = rules.categories.effort
    if is_named(image, mother):
        item.mother = mother
    if image.flags[rule] >> TWIN_SHIFT:
        item.edge = instantiated_rule(rules, rule, bindings, mother)
    end_attempt(rules)


@total
def is_named(image: Image, category: Category) -> Flag:
    return name_of(category.term, category.term[ROOT]) == image.names[category.symbol]


@native
def instantiated_rule(rules: Rules, rule: Cell, bindings: Cell, mother: Category) -> Cell:
    """A number for the rule as its bindings leave it. NLTK counts rules that end up alike as one."""
    image = rules.image
    rules.key.size = 0
    push(rules.key, image.flags[rule])
    push(rules.key, mother.number)
    position = image.openings[rule]
    while not is_complete(image, position):
        symbol = image.bodies[position]
        if is_word(image, symbol):
            push(rules.key, -symbol)
        else:
            push(
                rules.key,
                category_of(rules.categories, symbol, daughter(rules, position, bindings), True, 0).number,
            )
        position += 1
    entry = intern(rules.edges, rules.key)
    if not entry.meaning:
        entry.meaning = rules.count = rules.count + 1
    return entry.meaning
