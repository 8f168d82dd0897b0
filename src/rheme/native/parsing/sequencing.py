"""Pruning a lattice by sequencing rules (Duan, Franz and Horiguchi, section 3.3).

The image has only the rules of paradigms, which begin with a word, and the sequencing rules, which have two
categories. A word is bound if its category comes second in one of those.
"""

from ..budget import spend
from ..containers import Chain, chain
from ..memory import Region, allocate_zeros
from ..prims import Cell, Flag, Ptr, cast, native, total
from .categories import Category, word_category
from .flags import KEPT, REACHED
from .glr import Arcs
from .image import Image
from .items import FAILED, Item, Rules, advance, first_item


@native
def mark_paths(rules: Rules, region: Region, arcs: Arcs) -> Ptr:
    """By arc: KEPT if it lies on a path that the rules permit, REACHED if only the way to it is permitted, or 0.

    The arcs are in order of their starts.
    """
    marks = allocate_zeros(region, arcs.count)
    before = allocate_zeros(region, arcs.count)  # the reached arcs that each may follow
    categories = allocate_zeros(region, arcs.count)
    arriving = allocate_zeros(region, arcs.last_column + 1)
    for arc in range(arcs.count):
        categories[arc] = lexical_category(rules, arcs.words[arc], cast(Ptr, arcs.terms[arc]))
        category = cast(Category, categories[arc])
        is_free: Flag = not category or not is_bound(rules.image, category.symbol)
        other = cast(Chain, arriving[arcs.starts[arc]])
        while other:
            spend(region.budget, 1)
            if (
                is_free
                or arcs.words[other.value] < 0
                or may_follow(rules, cast(Category, categories[other.value]), category)
            ):
                before[arc] = cast(Cell, chain(region, other.value, cast(Chain, before[arc])))
            other = other.rest
        if before[arc] or (is_free and not arcs.starts[arc]):
            marks[arc] = KEPT if arcs.ends[arc] == arcs.last_column else REACHED
            arriving[arcs.ends[arc]] = cast(Cell, chain(region, arc, cast(Chain, arriving[arcs.ends[arc]])))
    for arc in range(arcs.count - 1, -1, -1):
        other = cast(Chain, before[arc] if marks[arc] == KEPT else 0)
        while other:
            marks[other.value] = KEPT
            other = other.rest
    return marks


@native
def lexical_category(rules: Rules, word: Cell, term: Ptr) -> Cell:
    """Its address; 0 for a word without a paradigm."""
    index = rules.image.rules_from
    if word < 0 or index[word] == index[word + 1]:
        return 0
    item = advance(rules, first_item(rules, index[index[word] + 2]), word_category(rules.categories, word, term))
    return 0 if item == FAILED else cast(Cell, cast(Item, item).mother)


@total
def is_bound(image: Image, symbol: Cell) -> Flag:
    return image.preceding[symbol] != image.preceding[symbol + 1]


@native
def may_follow(rules: Rules, first: Category, second: Category) -> Flag:
    image = rules.image
    index = image.rules_from
    if not first or index[first.symbol] == index[first.symbol + 1]:
        return False
    group = index[first.symbol]  # the only one, because all sequencing rules have the same mother
    for member in range(index[group + 1]):
        rule = index[group + 2 + member]
        if image.bodies[image.openings[rule] + 1] == second.symbol:
            item = advance(rules, first_item(rules, rule), first)
            if item != FAILED and advance(rules, cast(Item, item), second) != FAILED:
                return True
    return False
