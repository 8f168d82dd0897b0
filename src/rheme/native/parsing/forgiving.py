"""Which clashes a relaxed parse may forgive."""

from ..containers import Table, lookup, new_table, slot_for
from ..memory import Region, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, new, private, struct, total
from ..terms.cells import NAME_FEATURE, SLASH_FEATURE
from ..terms.store import Store
from ..terms.unify import NO_PAIR, PAIR_SIZE, Pair, pair_at
from .checks import CHECK_SIZE, empty_bytes
from .image import Image


@struct
class Pardon:
    features: Table  # each plus 1; NULL for all but the name of a category and its gap
    mask: Ptr  # their bytes in the quick check


@private
def new_pardon(region: Region, image: Image, features: list[int] | None) -> Pardon:
    pardon = new(Pardon, region)
    if features is not None:
        pardon.features = new_table(region)
        pardon.mask = allocate_zeros(region, CHECK_SIZE)
        feature: Cell
        for feature in features:
            slot_for(pardon.features, feature + 1)[0] = 1
            byte: Cell = lookup(image.checked, feature) - 1
            if byte >= 0:
                pardon.mask[byte >> 3] |= cast(Cell, 255) << 8 * (byte & 7)
    return pardon


@total
def is_past_pardon(pardon: Pardon, first: Ptr, second: Ptr) -> Flag:
    """Whether two quick checks show a clash that is not forgiven."""
    empty: Cell = 0
    for index in range(CHECK_SIZE if pardon and pardon.mask else 0):
        empty |= empty_bytes(first[index] & second[index] | pardon.mask[index])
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
