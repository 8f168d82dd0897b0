"""Finding every way in which what a finished rule asserts is true of the meaning."""

from ..budget import spend
from ..containers import has_bit, push, set_bit
from ..parsing.categories import Category
from ..parsing.flags import ROOT_RULE
from ..parsing.graph import add_link
from ..prims import NULL, Cell, Flag, Ptr, cast, memcpy, native, total
from ..terms.cells import ABSENT, ATOM, INTEGER, KIND_MASK, RECORD, ROOT, STRUCTURE
from ..terms.store import arity_of, payload, tag_of
from .edges import Agenda, constituent_edge, fined
from .literals import Assertion, assertion_at, hooks_of, literal_at, read_at
from .sorts import FREE, HAS_PART, HAS_SLOT_VALUE, HAS_VALUE, VOID


@total
def read_features(agenda: Agenda, part: Cell, category: Category) -> None:
    for index in range(agenda.program.reads):
        read = read_at(agenda.program, index)
        if read.part == part:
            agenda.bound[read.slot] = constant_at(category.term, read.feature)


@total
def constant_at(term: Ptr, feature: Cell) -> Cell:
    if term and tag_of(term[ROOT]) == STRUCTURE and term[payload(term[ROOT])] & KIND_MASK == RECORD:
        record = term + payload(term[ROOT])
        for index in range(1, arity_of(record[0]), 2):
            value = record[index + 1]
            if record[index] == feature and value != ABSENT and (tag_of(value) == ATOM or tag_of(value) == INTEGER):
                return value
    return FREE


@native
def satisfy(agenda: Agenda, index: Cell) -> None:
    """Go on from an assertion, by backtracking. The bindings and the coverage are left as they were."""
    if index == agenda.program.assertions:
        bind_shared_hooks(agenda)
        return
    message, bound = agenda.message, agenda.bound
    assertion = assertion_at(agenda.program, index)
    owner = bound[assertion.owner]
    wanted = assertion.value if assertion.sort == HAS_VALUE else bound[assertion.value]
    may_be_void: Flag = assertion.sort != HAS_VALUE and VOID <= wanted <= FREE
    if owner == FREE and may_be_void:
        for node in range(message.nodes + 1):
            bound[assertion.owner] = node if node < message.nodes else VOID
            satisfy(agenda, index)
        bound[assertion.owner] = FREE
        return
    spend(agenda.region.budget, 1 + message.count // 8)
    for number in range(message.count):
        literal = literal_at(message, number)
        if literal.feature == assertion.feature and (owner == FREE or owner == literal.owner):
            may_be_void = may_be_void and assertion.sort != HAS_PART
            if wanted == FREE or wanted == literal.value:
                express(agenda, index, assertion, number)
    if may_be_void:
        bound[assertion.value] = wanted if assertion.sort == HAS_SLOT_VALUE else VOID
        satisfy(agenda, index + 1)
        bound[assertion.value] = wanted


@native
def express(agenda: Agenda, index: Cell, assertion: Assertion, number: Cell) -> None:
    """Nothing is said twice, but several rules may name the same part."""
    literal = literal_at(agenda.message, number)
    covered, bound = agenda.covered, agenda.bound
    if assertion.sort != HAS_PART and has_bit(covered, number):
        return
    if literal.after >= 0 and not has_bit(covered, literal.after):
        return
    slot = assertion.value if literal.is_link else assertion.owner
    before, owner, part = covered[number >> 6], bound[assertion.owner], bound[slot]
    stack = agenda.stack
    if literal.is_assumed:
        agenda.stack = fined(agenda, stack, literal.fine)
    set_bit(covered, number)
    bound[slot] = literal.value
    bound[assertion.owner] = literal.owner
    satisfy(agenda, index + 1)
    agenda.stack = stack
    covered[number >> 6], bound[slot], bound[assertion.owner] = before, part, owner


@total
def mother_hooks(agenda: Agenda) -> Ptr:
    daughters = agenda.item.position - agenda.rules.image.openings[agenda.rule]
    return hooks_of(agenda.program, daughters, agenda.hooks)


@native
def bind_shared_hooks(agenda: Agenda) -> None:
    """A constituent cannot record that two free hooks are the same, so those try every node."""
    hooks = mother_hooks(agenda)
    for hook in range(agenda.hooks):
        slot = hooks[hook]
        for other in range(hook if slot >= 0 and agenda.bound[slot] == FREE else 0):
            if hooks[other] == slot:
                for node in range(agenda.message.nodes + 1):
                    agenda.bound[slot] = node if node < agenda.message.nodes else VOID
                    bind_shared_hooks(agenda)
                agenda.bound[slot] = FREE
                return
    agenda.key.size = 0
    for hook in range(agenda.hooks):
        push(agenda.key, agenda.bound[hooks[hook]] if hooks[hook] >= 0 else FREE)
    width, stack = agenda.message.width, agenda.stack
    memcpy(agenda.spare, agenda.covered, 8 * width)
    is_whole: Flag = True
    for slot in range(agenda.program.slots - agenda.program.reads):
        is_whole = is_whole and not (agenda.bound[slot] >= 0 and is_cut_short(agenda, hooks, slot))
    if is_whole:
        for cell in range(width):
            given_up = agenda.covered[cell] & ~agenda.spare[cell]
            for number in range(64 * cell, min(agenda.message.count, 64 * cell + 64) if given_up else 0):
                if given_up >> (number & 63) & 1 and not literal_at(agenda.message, number).is_assumed:
                    stack = fined(agenda, stack, literal_at(agenda.message, number).fine)
        mother = agenda.root if agenda.rule == ROOT_RULE else constituent_edge(agenda, agenda.item.mother).node
        add_link(agenda.graph, mother, stack, NULL, agenda.rule, agenda.item.edge)
    memcpy(agenda.covered, agenda.spare, 8 * width)


@total
def slot_bit(slot: Cell) -> Cell:
    return cast(Cell, 1) << (slot & 63)


@total
def are_tied(agenda: Agenda, first: Cell, second: Cell) -> Flag:
    return agenda.bound[agenda.program.slots - 1] & (slot_bit(first) | slot_bit(second)) == 0


@total
def is_cut_short(agenda: Agenda, hooks: Ptr, slot: Cell) -> Flag:
    """Whether a node that the mother no longer points at has more to be said of it (Kay, ACL 1996).

    What need not be said of it is given up, and counts as covered.
    """
    width, below, node = agenda.message.width, agenda.message.below, agenda.bound[slot]
    for hook in range(agenda.hooks):
        if hooks[hook] == slot or (agenda.key.cells[hook] == node and are_tied(agenda, slot, hooks[hook])):
            return False
    for cell in range(width):
        missing = below[width * node + cell] & ~agenda.covered[cell]
        for hook in range(agenda.hooks if missing else 0):
            kept = agenda.key.cells[hook]
            if 0 <= kept < node:  # so it is not an ancestor
                missing &= ~below[width * kept + cell]
        if missing & ~agenda.message.optional[cell]:
            return True
        agenda.covered[cell] |= missing
    return False
