"""The quick check: a summary of a record that reveals most clashes at a glance (Kiefer et al., ACL 1999).

Each of 64 features has a byte, in which each value that is still possible sets the bit that it hashes to.
Two records whose bytes for some feature have no bit in common cannot unify.
"""

from typing import Final

from ..containers import lookup
from ..memory import Region, allocate
from ..prims import NULL, Cell, Flag, Ptr, memset, native, total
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

CHECK_SIZE: Final = 8  # cells


@native
def quick_check(region: Region, image: Image, term: Ptr, bindings: Ptr) -> Ptr:
    """For a category, or for a pattern with the bindings of its variables."""
    check = allocate(region, CHECK_SIZE)
    memset(check, 255, 8 * CHECK_SIZE)
    if bindings and heads_disjunction(bindings[payload(bindings[ROOT])]):
        return check
    root = term[ROOT]
    if bindings and tag_of(root) == REFERENCE:
        root, term, bindings = bound_value(bindings, root), bindings, NULL
    if tag_of(root) != STRUCTURE or term[payload(root)] & KIND_MASK != RECORD:
        return check
    record = term + payload(root)
    for index in range(1, arity_of(record[0]), 2):
        byte = lookup(image.checked, record[index]) - 1
        if byte >= 0:
            value = record[index + 1]
            if bindings and tag_of(value) == REFERENCE:
                possible = possible_bits(image, bindings, bound_value(bindings, value))
            else:
                possible = possible_bits(image, term, value)
            check[byte >> 3] ^= (255 ^ possible) << 8 * (byte & 7)
    return check


@total
def bound_value(bindings: Ptr, variable: Cell) -> Cell:
    return bindings[payload(bindings[ROOT]) + 1 + payload(variable)]


@total
def possible_bits(image: Image, term: Ptr, value: Cell) -> Cell:
    if tag_of(value) == STRUCTURE and image.names:  # types may differ and still unify, but names may not
        value = name_of(term, value)
    if tag_of(value) == ATOM or tag_of(value) == INTEGER:
        return 1 << (payload(value) & 7)
    following = payload(value) + 1
    is_variable: Flag = tag_of(value) == REFERENCE or tag_of(value) == OWN_VARIABLE
    if is_variable and following < payload(term[0]) and term[following] & DOMAIN_MASK == DOMAIN:
        members = term[following] >> FUNCTOR_SHIFT
        return (members | members >> 8 | members >> 16 | members >> 24) & 255
    return 255


@total
def name_of(term: Ptr, structure: Cell) -> Cell:
    """The name of a record in a frozen term; the structure itself if it has none."""
    record = term + payload(structure)
    if record[0] & KIND_MASK == RECORD and arity_of(record[0]) > 0 and record[1] == NAME_FEATURE:
        return record[2]
    return structure


@total
def empty_bytes(cell: Cell) -> Cell:
    """The top bit of each byte that is 0."""
    low: Cell = 0x7F7F7F7F7F7F7F7F
    return ~((cell & low) + low | cell | low)


@total
def must_clash(first: Ptr, second: Ptr) -> Flag:
    empty: Cell = 0
    for index in range(CHECK_SIZE):
        empty |= empty_bytes(first[index] & second[index])
    return empty != 0


@total
def sure_clashes(first: Ptr, second: Ptr) -> Cell:
    count: Cell = 0
    for index in range(CHECK_SIZE):
        empty = empty_bytes(first[index] & second[index])
        while empty:
            empty &= empty - 1
            count += 1
    return count
