"""The table of atoms."""

from typing import Final

from ..containers import mix
from ..prims import NULL, Cell, Flag, Ptr, Words, address, cast, memcpy, memset, native, new, total, width
from ..terms.cells import ATOM
from ..terms.store import payload, tagged
from .generated import inlined
from .piles import Text, give_back, heap_up, obtain_sparingly, same_letters, stack, unstack
from .program import Program, Roles, Symbol

FIRST_TABLE: Final = 1 << 12


@inlined
@total
def symbol_of(program: Program, name: Cell) -> Symbol:
    return cast(Symbol, program.symbols.cells[payload(name)])


@inlined
@total
def spelling_of(program: Program, name: Cell) -> Text:
    return cast(Text, symbol_of(program, name))


@total
def symbol_size(letters: Cell) -> Cell:
    return width(Symbol) + (letters + 1) // 2


@native
def intern_atom(program: Program, letters: Words, size: Cell) -> Cell:
    digest = size
    for index in range(size):
        digest = digest * 0x01000193 + letters[index]
    digest = mix(digest)
    table = program.symbol_table
    if program.symbols.size >= table.size:
        heap_up(table, max(table.size, FIRST_TABLE))
        rehash_atoms(program)
    place = table.cells + (digest & table.size - 1)
    name = place[0]
    while name:
        symbol = symbol_of(program, name)
        if symbol.digest == digest and symbol.size == size and same_letters(symbol.letters, letters, size):
            return name
        name = symbol.collision
    if not program.free_symbols.size:
        stack(program.symbols, 0)
        stack(program.free_symbols, program.symbols.size - 1)
    symbol = cast(Symbol, obtain_sparingly(program.symbol_pool, symbol_size(size)))
    symbol.letters = cast(Words, cast(Ptr, symbol) + width(Symbol))
    symbol.size = size
    symbol.digest = digest
    symbol.collision = place[0]
    symbol.roles = NULL
    if size:
        memcpy(cast(Ptr, symbol.letters), cast(Ptr, letters), 4 * size)
    place[0] = tagged(ATOM, unstack(program.free_symbols))
    program.symbols.cells[payload(place[0])] = cast(Cell, symbol)
    program.atoms_until_collection -= 1 + (size >> 4)
    return place[0]


@native
def letter_atom(program: Program, letter: Cell) -> Cell:
    letter |= letter << 32  # so that it comes first, whatever the order of bytes
    return intern_atom(program, cast(Words, address(letter)), 1)


@total
def rehash_atoms(program: Program) -> None:
    table = program.symbol_table
    memset(table.cells, 0, 8 * table.size)
    for number in range(program.symbols.size):
        symbol = cast(Symbol, program.symbols.cells[number])
        if symbol:
            place = table.cells + (symbol.digest & table.size - 1)
            symbol.collision = place[0]
            place[0] = tagged(ATOM, number)


@native
def drop_atom(program: Program, number: Cell) -> None:
    """The caller rehashes."""
    symbol = cast(Symbol, program.symbols.cells[number])
    stack(program.free_symbols, number)
    program.symbols.cells[number] = 0
    give_back(program.symbol_pool, cast(Ptr, symbol), symbol_size(symbol.size))


@native
def roles_of(program: Program, name: Cell) -> Roles:
    symbol = symbol_of(program, name)
    if not symbol.roles:
        symbol.roles = new(Roles, program.pool.region)
    return symbol.roles


@total
def is_library(program: Program, module: Cell) -> Flag:
    roles = symbol_of(program, module).roles
    return roles != NULL and roles.library


@total
def is_internal(program: Program, name: Cell) -> Flag:
    text = spelling_of(program, name)
    return text.size > 1 and text.letters[0] == ord("$")
