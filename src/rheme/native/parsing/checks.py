"""The quick check: a summary of a record that reveals most clashes at a glance (Kiefer et al., ACL 1999).

Each symbol has a lane of 16 bits for each of the first paths at which its categories turn out to have a value. In it,
each value that is still possible sets the bit that it hashes to. Two records whose lanes for some path have no bit in
common cannot unify.
"""

from typing import Final

from ..containers import Table, lookup, mix, new_table, slot_for
from ..memory import Region, allocate, allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, cast, memset, native, new, struct, total
from ..terms.cells import (
    ATOM,
    DOMAIN,
    DOMAIN_MASK,
    FUNCTOR_SHIFT,
    INTEGER,
    KIND_MASK,
    NAME_FEATURE,
    OWN_VARIABLE,
    RECORD,
    REFERENCE,
    ROOT,
    STRUCTURE,
)
from ..terms.store import arity_of, heads_disjunction, payload, tag_of
from .image import Image

CHECK_SIZE: Final = 12  # cells
LANES: Final = 48
ANY_VALUE: Final = 0xFFFF
LONGEST_PATH: Final = 3


@struct
class Checker:
    region: Region
    image: Image
    lanes: Table  # from a symbol and a path to the lane, plus 1
    used: Ptr  # by symbol, how many lanes it has
    pardoned: Table  # the features under which a clash may be forgiven, each plus 1; or NULL
    masks: Ptr  # by symbol, the lanes under those
    # Of the check that is being made:
    symbol: Cell
    check: Ptr
    bindings: Ptr
    spare: Ptr


@native
def new_checker(region: Region, image: Image) -> Checker:
    checker = new(Checker, region)
    checker.region, checker.image = region, image
    checker.lanes, checker.used = new_table(region), allocate_zeros(region, image.symbols)
    checker.spare = allocate(region, CHECK_SIZE)
    return checker


@native
def quick_check(checker: Checker, symbol: Cell, term: Ptr, bindings: Ptr) -> Ptr:
    """For a category, or for a pattern with the bindings of its variables. Either may be a disjunction."""
    check = allocate_zeros(checker.region, CHECK_SIZE)
    checker.symbol, checker.bindings, checker.check = symbol, bindings, checker.spare
    whole = bindings if bindings else term
    cases, count = whole + ROOT, cast(Cell, 1)
    if tag_of(whole[ROOT]) == STRUCTURE and heads_disjunction(whole[payload(whole[ROOT])]):
        cases, count = whole + payload(whole[ROOT]) + 1, arity_of(whole[payload(whole[ROOT])])
    for case in range(count):
        memset(checker.check, 255, 8 * CHECK_SIZE)
        if bindings:
            note_value(checker, term, term[ROOT], bindings + payload(cases[case]) + 1, symbol, 0, False)
        else:
            note_value(checker, term, cases[case], NULL, symbol, 0, False)
        for cell in range(CHECK_SIZE):
            check[cell] |= checker.check[cell]
    return check


@native
def note_value(
    checker: Checker, term: Ptr, value: Cell, variables: Ptr, path: Cell, length: Cell, is_pardoned: Flag
) -> None:
    """With `variables`, the term is a pattern."""
    if variables and tag_of(value) == REFERENCE:
        term, value, variables = checker.bindings, variables[payload(value)], NULL
    is_typed: Flag = not checker.image.names
    if tag_of(value) == STRUCTURE and term[payload(value)] & KIND_MASK == RECORD:
        record = term + payload(value)
        if length < (LONGEST_PATH if is_typed else 1):
            for index in range(1, arity_of(record[0]), 2):
                feature = record[index]
                if feature != NAME_FEATURE or not is_typed:  # types may differ and still unify, but names may not
                    pardoned: Flag = is_pardoned or (
                        checker.masks is not NULL and lookup(checker.pardoned, feature + 1) != 0
                    )
                    note_value(checker, term, record[index + 1], variables, mix(path) + feature, length + 1, pardoned)
            return
        value = value if is_typed else name_of(term, value)
    possible = possible_bits(term, value)
    if possible != ANY_VALUE and length:
        lane = lane_of(checker, path, is_pardoned)
        if lane < LANES:
            checker.check[lane >> 2] &= ~((ANY_VALUE ^ possible) << 16 * (lane & 3))


@native
def lane_of(checker: Checker, path: Cell, is_pardoned: Flag) -> Cell:
    slot = slot_for(checker.lanes, mix(path) | 1)
    if not slot[0]:
        lane = checker.used[checker.symbol]
        slot[0] = checker.used[checker.symbol] = lane + 1
        if is_pardoned and lane < LANES:
            checker.masks[CHECK_SIZE * checker.symbol + (lane >> 2)] |= cast(Cell, ANY_VALUE) << 16 * (lane & 3)
    return slot[0] - 1


@total
def possible_bits(term: Ptr, value: Cell) -> Cell:
    if tag_of(value) == ATOM or tag_of(value) == INTEGER:
        return 1 << (payload(value) & 15)
    following = payload(value) + 1
    is_variable: Flag = tag_of(value) == REFERENCE or tag_of(value) == OWN_VARIABLE
    if is_variable and following < payload(term[0]) and term[following] & DOMAIN_MASK == DOMAIN:
        members = term[following] >> FUNCTOR_SHIFT
        return (members | members >> 16) & ANY_VALUE
    return ANY_VALUE


@total
def name_of(term: Ptr, structure: Cell) -> Cell:
    """The name of a record in a frozen term; the structure itself if it has none."""
    record = term + payload(structure)
    if record[0] & KIND_MASK == RECORD and arity_of(record[0]) > 0 and record[1] == NAME_FEATURE:
        return record[2]
    return structure


@total
def empty_lanes(cell: Cell) -> Cell:
    """The top bit of each lane that is 0."""
    low: Cell = 0x7FFF7FFF7FFF7FFF
    return ~((cell & low) + low | cell | low)


@total
def must_clash(first: Ptr, second: Ptr) -> Flag:
    empty: Cell = 0
    for index in range(CHECK_SIZE):
        empty |= empty_lanes(first[index] & second[index])
    return empty != 0


@total
def sure_clashes(first: Ptr, second: Ptr) -> Cell:
    """Not for a typed grammar, whose paths may lead to one and the same value."""
    count: Cell = 0
    for index in range(CHECK_SIZE):
        empty = empty_lanes(first[index] & second[index])
        while empty:
            empty &= empty - 1
            count += 1
    return count
