"""Vectors, chains, hash tables and bit sets that live in a region."""

from .memory import Region, allocate, allocate_copy, allocate_zeros
from .prims import Cell, Flag, Ptr, cast, memcmp, memcpy, memset, native, new, struct, total


@struct
class Vector:
    cells: Ptr  # moves when the vector grows
    size: Cell
    capacity: Cell
    region: Region


@native
def new_vector(region: Region) -> Vector:
    vector = new(Vector, region)
    vector.region = region
    vector.capacity = 32
    vector.cells = allocate(region, vector.capacity)
    return vector


@native
def reserve(vector: Vector, more: Cell) -> None:
    if vector.size + more > vector.capacity:
        grow_vector(vector, more)


@native
def grow_vector(vector: Vector, more: Cell) -> None:
    capacity = max(2 * vector.capacity, vector.size + more)
    cells = allocate(vector.region, capacity)
    memcpy(cells, vector.cells, 8 * vector.size)
    vector.cells = cells
    vector.capacity = capacity


@native
def extend(vector: Vector, more: Cell) -> Ptr:
    """Add cells for the caller to fill."""
    reserve(vector, more)
    vector.size += more
    return vector.cells + (vector.size - more)


@native
def push(vector: Vector, cell: Cell) -> None:
    extend(vector, 1)[0] = cell


@total
def pop(vector: Vector) -> Cell:
    vector.size -= 1
    return vector.cells[vector.size]


@struct
class Chain:
    value: Cell
    rest: "Chain"


@native
def chain(region: Region, value: Cell, rest: Chain) -> Chain:
    link = new(Chain, region)
    link.value = value
    link.rest = rest
    return link


@struct
class Table:
    """Maps keys other than 0 to cells, by open addressing."""

    slots: Ptr  # key, value, key, value, ...
    mask: Cell
    count: Cell
    region: Region


@native
def new_table(region: Region) -> Table:
    return table_of(region, 128)


@native
def table_of(region: Region, slots: Cell) -> Table:
    """The slots are a power of two."""
    table = new(Table, region)
    table.region = region
    table.mask = slots - 1
    table.slots = allocate_zeros(region, 2 * (table.mask + 1))
    return table


@total
def pair_key(first: Cell, second: Cell) -> Cell:
    return (first + 1) << 32 | second


@total
def mix(key: Cell) -> Cell:
    multiplier: Cell = 0x2545F4914F6CDD1D
    key = (key ^ key >> 29) * multiplier
    return key ^ key >> 32


@total
def probe(table: Table, key: Cell) -> Ptr:
    index = mix(key) & table.mask
    while table.slots[2 * index] != key and table.slots[2 * index] != 0:
        index = index + 1 & table.mask
    return table.slots + 2 * index


@total
def lookup(table: Table, key: Cell) -> Cell:
    """The key's value, or 0."""
    return probe(table, key)[1]


@native
def slot_for(table: Table, key: Cell) -> Ptr:
    """Where the key's value is, 0 at first. The place is good until another key is added."""
    slot = probe(table, key)
    if slot[0] == 0:
        table.count += 1
        if 2 * table.count > table.mask:
            reserve_table(table, table.count)
            slot = probe(table, key)
        slot[0] = key
    return slot + 1


@native
def reserve_table(table: Table, keys: Cell) -> None:
    old = table.slots
    capacity = table.mask + 1
    mask = table.mask
    while 2 * keys > mask:
        mask = 2 * mask + 1
    table.slots = allocate_zeros(table.region, 2 * (mask + 1))
    table.mask = mask
    for index in range(capacity):
        if old[2 * index]:
            memcpy(probe(table, old[2 * index]), old + 2 * index, 16)


@total
def clear_table(table: Table) -> None:
    if table.count:
        memset(table.slots, 0, 16 * (table.mask + 1))
        table.count = 0


@struct
class Interned:
    """The one copy of a sequence of cells, with what its user has made of it."""

    cells: Ptr
    size: Cell
    meaning: Cell  # 0 at first
    collision: "Interned"


@native
def intern(table: Table, key: Vector) -> Interned:
    digest = key.size
    for index in range(key.size):
        digest = digest * 0x01000193 + mix(key.cells[index])
    slot = slot_for(table, digest | 1)
    entry = cast(Interned, slot[0])
    while entry:
        if entry.size == key.size and memcmp(entry.cells, key.cells, 8 * key.size) == 0:
            return entry
        entry = entry.collision
    entry = new(Interned, table.region)
    entry.cells = allocate_copy(table.region, key.cells, key.size)
    entry.size = key.size
    entry.collision = cast(Interned, slot[0])
    slot[0] = cast(Cell, entry)
    return entry


@total
def has_bit(bits: Ptr, index: Cell) -> Flag:
    return bits[index >> 6] >> (index & 63) & 1 != 0


@total
def set_bit(bits: Ptr, index: Cell) -> None:
    bits[index >> 6] |= cast(Cell, 1) << (index & 63)


@total
def add_bits(bits: Ptr, others: Ptr, size: Cell) -> None:
    for index in range(size):
        bits[index] |= others[index]
