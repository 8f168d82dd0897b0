"""A grammar's facts: its lexicon, dictionaries, hierarchy, examples and types, all in one index."""

from typing import Any

from ..containers import chain, mix, new_table, slot_for
from ..memory import Workspace, allocate, allocate_zeros, bytes_of, cells_of, clear_region
from ..prims import Cell, Ptr, cast, extension, new, private
from ..terms.cells import SORT_SHIFT, TAG_BITS
from ..terms.unify import meet_key
from .facts import Facts as Facts
from .facts import fact_cells as fact_cells
from .facts import fact_key, shape_of, slot_of
from .facts import facts_about as facts_about
from .kinds import MEETS
from .shelves import shelve_examples


def key_of(kind: Cell, first: Cell, second: Cell = 0) -> int:
    return fact_key(kind, first, second)


def shape_key(term: bytes) -> int:
    return shape_of(cells_of(term))


def hash_name(name: str) -> int:
    """A number of as many bits as an atom has room for. It is the same on every machine."""
    digest: Cell = len(name)
    for letter in name:
        digest = mix(digest + ord(letter))
    return mix(digest) & (cast(Cell, 1) << SORT_SHIFT - TAG_BITS) - 1


@extension
class Lingware:
    """It does not change, so all machines share it. It points into `blocks`, and keeps them alive."""

    workspace: Workspace
    facts: Facts
    kept: object

    def __init__(self, blocks: list[bytes], limits: Any, operations: list[int], interfaces: dict[int, int]) -> None:
        self.kept = tuple(blocks)
        self.workspace = Workspace(limits)
        region = self.workspace.home
        facts = self.facts = new(Facts, region)
        facts.meets = new_table(region)
        facts.interfaces = new_table(region)
        facts.operations = allocate(region, len(operations))
        for number in range(len(operations)):
            facts.operations[number] = operations[number]
        for key, address in interfaces.items():
            slot_for(facts.interfaces, key)[0] = address
        facts.slots = sum([cells_of(block)[0] for block in blocks]) * 4 // 3 + 2
        facts.index = allocate_zeros(region, 2 * facts.slots)
        for block in blocks:
            self.add_block(cells_of(block))
        link = facts_about(facts, MEETS, 0, 0)
        while link:
            slot_for(facts.meets, meet_key(fact_cells(link)[0], fact_cells(link)[1]))[0] = fact_cells(link)[2]
            link = link.rest
        scratch = self.workspace.add_region()
        shelve_examples(facts, region, scratch)
        clear_region(scratch, 0)

    @private
    def add_block(self, block: Ptr) -> None:
        """A block is a count, and that many facts."""
        fact = block + 1
        for _ in range(block[0]):
            link = slot_of(self.facts, fact[0])
            if link.value:
                link.rest = chain(self.workspace.home, link.value, link.rest)
            link.value = cast(Cell, fact + 1)
            fact = fact + 2 + fact[1]

    def find(self, kind: Cell, first: Cell, second: Cell = 0) -> list[bytes]:
        """The facts with a key, in the order in which they were written."""
        found = []
        link = facts_about(self.facts, kind, first, second)
        while link:
            found.append(bytes_of(fact_cells(link), cast(Ptr, link.value)[0]))
            link = link.rest
        return found[::-1]
