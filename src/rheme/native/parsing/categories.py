"""Categories, interned, so that the parser can treat a feature structure as one more grammar symbol."""

from typing import Any, Final

import cython

from rheme.errors import LimitError

from ..budget import tick
from ..containers import Table, Vector, intern, new_table, new_vector, pair_key, push
from ..memory import Region, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, locked, native, new, struct, total
from ..terms.cells import (
    ATOM,
    INTEGER,
    KIND_MASK,
    NAME_FEATURE,
    RECORD,
    REFERENCE,
    ROOT,
    STRUCTURE,
)
from ..terms.freeze import export_term, freeze, import_term
from ..terms.store import Store, arity_of, payload, tag_of

MAX_EVALUATED: Final = 100_000  # cells
CHECK_SIZE: Final = 8  # cells: a byte for each of the 64 features that rules constrain most


@struct
class Category:
    number: Cell
    symbol: Cell
    term: Ptr  # frozen; NULL for a word, or in a grammar without features
    check: Ptr
    size: Cell
    faults: Cell  # clashes that were forgiven in building it


@struct
class Categories:
    region: Region
    store: Store
    interned: Table
    numbered: Vector
    evaluate: Ptr  # a Python function from a frozen term to the same with its formulas in normal form
    effort: Cell  # in steps, of the last evaluation


@native
def new_categories(region: Region, store: Store, evaluate: Ptr) -> Categories:
    categories = new(Categories, region)
    categories.region = region
    categories.store = store
    categories.interned = new_table(region)
    categories.numbered = new_vector(region)
    categories.evaluate = evaluate
    return categories


@native
def plain_category(categories: Categories, symbol: Cell) -> Category:
    categories.store.frozen.size = 0
    return intern_category(categories, symbol, 0)


@native
def category_of(categories: Categories, symbol: Cell, root: Cell, evaluated: Flag, faults: Cell) -> Category:
    """The category of a term in the arena."""
    tick(categories.region.budget, freeze(categories.store, root).size)
    categories.effort = 0
    if evaluated and categories.store.frozen_open:
        freeze(categories.store, evaluate_formulas(categories))
    return intern_category(categories, symbol, faults)


@locked
def evaluate_formulas(categories: Categories) -> Cell:
    if categories.store.frozen.size > MAX_EVALUATED:
        raise LimitError("formula", MAX_EVALUATED)
    evaluate: Any = cast(object, cast(cython.p_void, categories.evaluate))
    cells, categories.effort = evaluate(export_term(categories.store.frozen.cells))
    return import_term(categories.store, cells)


@native
def intern_category(categories: Categories, symbol: Cell, faults: Cell) -> Category:
    key = categories.store.frozen
    push(key, pair_key(faults, symbol))
    entry = intern(categories.interned, key)
    if not entry.meaning:
        category = new(Category, categories.region)
        category.number = categories.numbered.size
        category.symbol = symbol
        category.faults = faults
        category.size = entry.size - 1
        category.term = NULL
        if category.size:
            category.term = entry.cells
            category.check = quick_check(categories.region, entry.cells, NULL)
        push(categories.numbered, cast(Cell, category))
        entry.meaning = cast(Cell, category)
    return cast(Category, entry.meaning)


@native
def quick_check(region: Region, term: Ptr, bindings: Ptr) -> Ptr:
    """A summary of a record that reveals most clashes at a glance (Kiefer et al., ACL 1999).

    In a feature's byte, a category sets the one bit that its value hashes to. A pattern, which
    comes with the bindings of its variables, sets the other seven. So a bit in common proves a clash.
    """
    check = allocate_zeros(region, CHECK_SIZE)
    record = term + payload(term[ROOT])
    for index in range(1, arity_of(record[0]), 2):
        feature = payload(record[index])
        value = record[index + 1]
        home = term
        if bindings and tag_of(value) == REFERENCE:
            home = bindings
            value = bindings[payload(bindings[ROOT]) + 1 + payload(value)]
        if tag_of(value) == STRUCTURE:
            value = name_of(home, value)
        if feature < 8 * CHECK_SIZE and (tag_of(value) == ATOM or tag_of(value) == INTEGER):
            bits: Cell = 1 << (payload(value) & 7) ^ (255 if bindings else 0)
            check[feature >> 3] |= bits << 8 * (feature & 7)
    return check


@total
def name_of(term: Ptr, structure: Cell) -> Cell:
    """The name of a record in a frozen term; the structure itself if it has none."""
    record = term + payload(structure)
    if record[0] & KIND_MASK == RECORD and arity_of(record[0]) > 0 and record[1] == NAME_FEATURE:
        return record[2]
    return structure


@total
def must_clash(first: Ptr, second: Ptr) -> Flag:
    common: Cell = 0
    for index in range(CHECK_SIZE):
        common |= first[index] & second[index]
    return common != 0


@total
def sure_clashes(first: Ptr, second: Ptr) -> Cell:
    count: Cell = 0
    for index in range(CHECK_SIZE):
        common = first[index] & second[index]
        while common:
            common &= common - 1
            count += 1
    return count
