"""Finding a fact, which is a key, a size, and that many cells. `rheme.grammar.language.facts` writes them."""

from ..containers import Chain, Table, Vector, lookup, mix, push, slot_for
from ..prims import NULL, Cell, Flag, Ptr, cast, native, struct, total
from ..terms.cells import ATOM, CONCEPT, ROOT, SORT_SHIFT
from ..terms.store import payload, tag_of
from .kinds import PARENTS


@struct
class Facts:
    index: Ptr  # by open addressing, the first link of the chain of each key's facts, the last first
    slots: Cell
    meets: Table
    shelves: Table  # from the key of some examples to their index
    interfaces: Table  # from the key of a compiled function to the interface function of its unit
    operations: Ptr  # what generated C calls


@total
def fact_key(kind: Cell, first: Cell, second: Cell) -> Cell:
    return mix(mix(mix(kind) + first) + second) | 1


@total
def facts_about(facts: Facts, kind: Cell, first: Cell, second: Cell) -> Chain:
    """Each link's value points at a fact's size, which its cells follow."""
    link = slot_of(facts, fact_key(kind, first, second))
    return link if link.value else cast(Chain, NULL)


@total
def slot_of(facts: Facts, key: Cell) -> Chain:
    """A slot has no room for its key, which is found in the fact."""
    index: Cell = (key >> 1 & 0x3FFFFFFF) * facts.slots >> 30
    while facts.index[2 * index] and cast(Ptr, facts.index[2 * index])[-1] != key:
        index = index + 1 if index + 1 < facts.slots else 0
    return cast(Chain, facts.index + 2 * index)


@total
def fact_cells(link: Chain) -> Ptr:
    return cast(Ptr, link.value) + 1


@total
def shape_of(term: Ptr) -> Cell:
    """A hash of a frozen term, the same for all terms that differ from it only in their concepts."""
    digest: Cell = 0
    for index in range(ROOT, payload(term[0])):
        digest = mix(digest + (CONCEPT if is_concept(term[index]) else term[index]))
    return digest


@total
def is_concept(cell: Cell) -> Flag:
    return tag_of(cell) == ATOM and cell >> SORT_SHIFT == CONCEPT


@native
def add_ancestors(facts: Facts, heights: Table, side: Cell, concepts: Vector, start: Cell) -> None:
    """Add their ancestors to the concepts from `start` on, and note how far up each is, plus 1.

    `side` keeps several searches apart in `heights`.
    """
    scan = end = start
    for index in range(start, concepts.size):
        slot = slot_for(heights, fact_key(side, concepts.cells[index], 0))
        if not slot[0]:
            slot[0] = 1
            concepts.cells[end] = concepts.cells[index]
            end += 1
    concepts.size = end
    while scan < concepts.size:
        concept = concepts.cells[scan]
        scan += 1
        further = lookup(heights, fact_key(side, concept, 0)) + 1
        link = facts_about(facts, PARENTS, concept, 0)
        while link:
            for index in range(cast(Ptr, link.value)[0]):
                slot = slot_for(heights, fact_key(side, fact_cells(link)[index], 0))
                if not slot[0]:
                    slot[0] = further
                    push(concepts, fact_cells(link)[index])
            link = link.rest
