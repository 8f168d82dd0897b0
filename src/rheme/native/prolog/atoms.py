"""The table of atoms. Looking one up takes no lock: a table that is outgrown is replaced, and the old one is kept."""

from typing import Final

from ..containers import mix
from ..memory import allocate_zeros
from ..prims import NULL, Cell, Flag, Ptr, Words, address, cast, memcpy, memset, native, new, place_of, total, width
from ..terms.cells import ATOM
from ..terms.store import payload, tagged
from .generated import atom, inlined
from .machine import Machine
from .parallel.atomics import announce, increase, observe
from .parallel.locking import give_up, is_ahead, lock_program, unlock_program
from .piles import Text, give_back, obtain_sparingly, same_letters, stack, unstack
from .program import Program, Roles, Symbol

FIRST_SYMBOLS: Final = 1 << 12


@inlined
@total
def symbol_of(program: Program, name: Cell) -> Symbol:
    return cast(Symbol, cast(Ptr, observe(place_of(program.symbols)))[payload(name)])


@inlined
@total
def spelling_of(program: Program, name: Cell) -> Text:
    return cast(Text, symbol_of(program, name))


@inlined
@total
def known_roles(program: Program, name: Cell) -> Roles:
    """Or NULL."""
    return cast(Roles, observe(place_of(symbol_of(program, name).roles)))


@total
def symbol_size(letters: Cell) -> Cell:
    return width(Symbol) + (letters + 1) // 2


@total
def place_for(program: Program, table: Ptr, digest: Cell, letters: Words, size: Cell, found: Ptr) -> Ptr:
    """A table is its mask, and then atoms. Leaves in `found` the atom, or 0."""
    index = digest & table[0]
    while True:
        name = found[0] = observe(table + 1 + index)
        if not name:
            return table + 1 + index
        symbol = symbol_of(program, name)
        if symbol.digest == digest and symbol.size == size and same_letters(symbol.letters, letters, size):
            return table + 1 + index
        index = index + 1 & table[0]


@total
def fill_table(program: Program, table: Ptr) -> None:
    memset(table + 1, 0, 8 * (table[0] + 1))
    for number in range(program.symbol_count):
        if program.symbols[number]:
            index = cast(Symbol, program.symbols[number]).digest & table[0]
            while table[1 + index]:
                index = index + 1 & table[0]
            table[1 + index] = tagged(ATOM, number)


@native
def grow_symbols(program: Program) -> None:
    capacity = max(2 * program.symbol_count, FIRST_SYMBOLS)
    symbols = allocate_zeros(program.symbol_pool.region, capacity)
    table = allocate_zeros(program.symbol_pool.region, 1 + 2 * capacity)
    if program.symbol_count:
        memcpy(symbols, program.symbols, 8 * program.symbol_count)
    announce(place_of(program.symbols), cast(Cell, symbols))
    table[0] = 2 * capacity - 1
    fill_table(program, table)
    announce(place_of(program.symbol_table), cast(Cell, table))


@native
def add_atom(m: Machine, digest: Cell, letters: Words, size: Cell) -> Cell:
    program = m.program
    budget = program.pool.region.budget
    if is_ahead(m) and budget.bytes_held + 4 * size > budget.max_bytes // 2:
        give_up()
    if not program.free_symbols.size:
        if 2 * program.symbol_count > program.symbol_table[0]:
            grow_symbols(program)
        stack(program.free_symbols, program.symbol_count)
        program.symbol_count += 1
    name: Cell = 0
    place = place_for(program, program.symbol_table, digest, letters, size, address(name))
    if not name:
        symbol = cast(Symbol, obtain_sparingly(program.symbol_pool, symbol_size(size)))
        symbol.letters = cast(Words, cast(Ptr, symbol) + width(Symbol))
        symbol.size, symbol.digest, symbol.roles = size, digest, NULL
        if size:
            memcpy(cast(Ptr, symbol.letters), cast(Ptr, letters), 4 * size)
        name = tagged(ATOM, unstack(program.free_symbols))
        program.symbols[payload(name)] = cast(Cell, symbol)
        announce(place, name)
        increase(address(program.atoms_until_collection), -1 - (size >> 4))
    return name


@native
def intern_atom(m: Machine, letters: Words, size: Cell) -> Cell:
    program = m.program
    digest = size
    for index in range(size):
        digest = digest * 0x01000193 + letters[index]
    digest = mix(digest)
    name: Cell = 0
    place_for(program, cast(Ptr, observe(place_of(program.symbol_table))), digest, letters, size, address(name))
    if not name:
        lock_program(m)
        name = add_atom(m, digest, letters, size)
        unlock_program(m)
    if name in (atom("setarg"), atom("nb_setarg")):
        announce(address(program.mutable), True)
    return name


@native
def letter_atom(m: Machine, letter: Cell) -> Cell:
    letter |= letter << 32  # so that it comes first, whatever the order of bytes
    return intern_atom(m, cast(Words, address(letter)), 1)


@native
def drop_atom(program: Program, number: Cell) -> None:
    """The caller fills the table again."""
    symbol = cast(Symbol, program.symbols[number])
    stack(program.free_symbols, number)
    program.symbols[number] = 0
    give_back(program.symbol_pool, cast(Ptr, symbol), symbol_size(symbol.size))


@native
def roles_of(program: Program, name: Cell) -> Roles:
    """The caller has locked the program."""
    symbol = symbol_of(program, name)
    if not symbol.roles:
        announce(place_of(symbol.roles), cast(Cell, new(Roles, program.pool.region)))
    return symbol.roles


@total
def is_library(program: Program, module: Cell) -> Flag:
    roles = known_roles(program, module)
    return roles != NULL and roles.library


@total
def is_internal(program: Program, name: Cell) -> Flag:
    text = spelling_of(program, name)
    return text.size > 1 and text.letters[0] == ord("$")
