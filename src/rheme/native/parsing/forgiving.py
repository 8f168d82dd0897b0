"""Which clashes a relaxed parse may forgive."""

from ..containers import Table, lookup, new_table, slot_for
from ..memory import Region, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, new, private, struct, total
from ..terms.cells import NAME_FEATURE, SLASH_FEATURE
from ..terms.store import Store
from ..terms.unify import NO_PAIR, PAIR_SIZE, Pair, pair_at
from .checks import CHECK_SIZE, Checker, empty_lanes


@struct
class Pardon:
    features: Table  # each plus 1; NULL for all but the name of a category and its gap


@private
def new_pardon(region: Region, checker: Checker, features: list[int] | None) -> Pardon:
    pardon = new(Pardon, region)
    if features is not None:
        pardon.features = checker.pardoned = new_table(region)
        checker.masks = allocate_zeros(region, CHECK_SIZE * checker.image.symbols)
        feature: Cell
        for feature in features:
            slot_for(pardon.features, feature + 1)[0] = 1
    return pardon


@total
def is_past_pardon(checker: Checker, symbol: Cell, first: Ptr, second: Ptr) -> Flag:
    """Whether two quick checks show a clash that is not forgiven."""
    empty: Cell = 0
    for index in range(CHECK_SIZE if checker.masks else 0):
        empty |= empty_lanes(first[index] & second[index] | checker.masks[CHECK_SIZE * symbol + index])
    return empty != 0


@total
def pardons_clashes(pardon: Pardon, store: Store) -> Flag:
    """Those of the last unification. Without a pardon to say which, any clash is forgiven."""
    index: Cell = 0
    while pardon and index < store.clashes.size:
        if not pardons_path(pardon, store, pair_at(store.clashes, index)):
            return False
        index += PAIR_SIZE
    return True


@total
def pardons_path(pardon: Pardon, store: Store, pair: Pair) -> Flag:
    while pair.parent != NO_PAIR:
        if pardon.features is NULL:
            if pair.step == NAME_FEATURE or pair.step == SLASH_FEATURE:
                return False
        elif lookup(pardon.features, pair.step + 1):
            return True
        pair = pair_at(store.pairs, pair.parent)
    return pardon.features is NULL
