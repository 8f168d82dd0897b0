"""Sets of values: a variable whose label says which values of an enumeration it may still take."""

from ..prims import Cell, Flag, cast, native, total
from .cells import ATOM, DOMAIN, DOMAIN_MASK, ENUMERATED, FUNCTOR_SHIFT, INDEX_BITS, MOST_VALUES, REFERENCE, SORT_SHIFT
from .store import Store, arity_of, overwrite, payload, tag_of, tagged


@total
def domain_of(store: Store, variable: Cell) -> Cell:
    """Its label, or 0 if it may take any value."""
    following = payload(variable) + 1
    if following < store.arena.size and store.arena.cells[following] & DOMAIN_MASK == DOMAIN:
        return store.arena.cells[following]
    return 0


@total
def enumerated(enumeration: Cell, index: Cell) -> Cell:
    return cast(Cell, ENUMERATED) << SORT_SHIFT | tagged(ATOM, enumeration << INDEX_BITS | index)


@total
def nth_member(domain: Cell, skipped: Cell) -> Cell:
    index: Cell = -1
    while skipped >= 0:
        index += 1
        skipped -= domain >> FUNCTOR_SHIFT + index & 1
    return enumerated(arity_of(domain), index)


@total
def count_members(domain: Cell) -> Cell:
    members, count = domain >> FUNCTOR_SHIFT, 0
    while members:
        members &= members - 1
        count += 1
    return count


@native
def bind(store: Store, variable: Cell, value: Cell) -> Flag:
    """Bind a variable, if its domain allows the value."""
    domain = domain_of(store, variable)
    if domain and tag_of(value) == REFERENCE:
        other = domain_of(store, value)
        if not other:
            overwrite(store, value, variable)
            return True
        common = domain & other
        if arity_of(domain) != arity_of(other) or not common >> FUNCTOR_SHIFT:
            return False
        if count_members(common) == 1:
            overwrite(store, value, nth_member(common, 0))
        else:
            overwrite(store, tagged(REFERENCE, payload(value) + 1), common)
    elif domain:
        index = payload(value) & (1 << INDEX_BITS) - 1
        if index >= MOST_VALUES or value != enumerated(arity_of(domain), index):
            return False
        if not domain >> FUNCTOR_SHIFT + index & 1:
            return False
    overwrite(store, variable, value)
    return True
