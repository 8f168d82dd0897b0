"""Categories, interned, so that the parser can treat a feature structure as one more grammar symbol."""

from typing import Any, Final

import cython

from rheme.errors import LimitError

from ..budget import tick
from ..containers import Table, Vector, intern, new_table, new_vector, pair_key, push
from ..memory import Region
from ..prims import NULL, Cell, Ptr, cast, locked, native, new, struct
from ..terms.freeze import export_term, freeze, import_term, set_frozen
from ..terms.store import Store
from .checks import Checker, new_checker, quick_check
from .image import Image

MAX_EVALUATED: Final = 100_000  # cells


@struct
class Category:
    number: Cell
    symbol: Cell
    term: Ptr  # frozen; NULL for most words, and in a grammar without features
    check: Ptr
    size: Cell
    faults: Cell  # clashes that were forgiven in building it
    steps: Table  # from the number of an item to the next one, once it has taken this; NULL before the first


@struct
class Categories:
    region: Region
    image: Image
    store: Store
    checker: Checker
    interned: Table
    numbered: Vector
    evaluate: Ptr  # a Python function from a frozen term to the same with its formulas in normal form
    effort: Cell  # in steps, of the last evaluation


@native
def new_categories(region: Region, image: Image, store: Store, evaluate: Ptr) -> Categories:
    categories = new(Categories, region)
    categories.region = region
    categories.image = image
    categories.store = store
    categories.checker = new_checker(region, image)
    categories.interned = new_table(region)
    categories.numbered = new_vector(region)
    categories.evaluate = evaluate
    return categories


@native
def word_category(categories: Categories, symbol: Cell, term: Ptr) -> Category:
    """The category of a symbol with a frozen term, or with NULL for none."""
    set_frozen(categories.store, term)
    return intern_category(categories, symbol, 0)


@native
def evaluated_category(categories: Categories, symbol: Cell, faults: Cell) -> Category:
    """The category of the term frozen last, with its formulas in normal form."""
    store = categories.store
    categories.effort = 0
    if store.frozen_open:
        mark = store.arena.size
        freeze(store, evaluate_formulas(categories))
        store.arena.size = mark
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
    tick(categories.region.budget, key.size)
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
            category.check = quick_check(categories.checker, symbol, entry.cells, NULL)
        push(categories.numbered, cast(Cell, category))
        entry.meaning = cast(Cell, category)
    return cast(Category, entry.meaning)
