"""A meaning as a flat set of literals, and what rules and words say about it."""

from ..containers import add_bits, has_bit, mix, set_bit
from ..memory import Region, allocate_zeros
from ..prims import Cell, Flag, Ptr, cast, native, new, struct, total
from .sorts import ASSERTION_SIZE, FREE, HAS_PART, HAS_VALUE, LITERAL_SIZE, NO_FINE, PROGRAM_HEAD, READ_SIZE


@struct
class Literal:
    """One feature of one node."""

    owner: Cell
    feature: Cell
    value: Cell
    is_link: Cell  # whether the value is a node
    after: Cell  # a literal that must be expressed first, or -1
    fine: Cell  # NO_FINE, unless it need not be expressed
    is_assumed: Cell  # whether the fine is for expressing it, rather than for not doing so


@struct
class Message:
    """Nodes are numbered in postorder, and the literals of a node come before the link to it."""

    literals: Ptr
    count: Cell
    nodes: Cell
    width: Cell  # cells in a set of literals
    below: Ptr  # by node, the set of its literals and those of its parts
    optional: Ptr  # the set of literals that need not be expressed
    summary: Ptr  # a Bloom filter of the features, alone and with their values


@struct
class Program:
    """Followed by its assertions, its reads, and the slot of each hook of each daughter and of the mother.

    The slots of reads come last. The very last has a bit for each slot, cleared if a daughter tied it to another.
    """

    slots: Cell
    assertions: Cell
    reads: Cell


@struct
class Assertion:
    owner: Cell  # a slot
    feature: Cell
    sort: Cell
    value: Cell  # a slot, unless it is a constant
    is_needed: Cell  # whether the value can never be void


@struct
class Read:
    """A feature of a category that goes into the meaning."""

    part: Cell
    feature: Cell
    slot: Cell


@native
def new_message(region: Region, literals: Ptr, count: Cell, nodes: Cell) -> Message:
    message = new(Message, region)
    message.literals = literals
    message.count = count
    message.nodes = nodes
    width = message.width = (count + 63) // 64
    message.below = allocate_zeros(region, nodes * width + 1)
    message.summary = allocate_zeros(region, 16)
    message.optional = allocate_zeros(region, width + 1)
    for index in range(count):
        literal = literal_at(message, index)
        if literal.fine != NO_FINE:
            set_bit(message.optional, index)
        set_bit(message.below + width * literal.owner, index)
        set_bit(message.summary, summary_bit(literal.feature, FREE))
        if literal.is_link:
            add_bits(message.below + width * literal.owner, message.below + width * literal.value, width)
        else:
            set_bit(message.summary, summary_bit(literal.feature, literal.value))
    return message


@total
def summary_bit(feature: Cell, value: Cell) -> Cell:
    return mix(feature + 31 * value) & 1023


@total
def literal_at(message: Message, index: Cell) -> Literal:
    return cast(Literal, message.literals + LITERAL_SIZE * index)


@total
def assertion_at(program: Program, index: Cell) -> Assertion:
    return cast(Assertion, cast(Ptr, program) + PROGRAM_HEAD + ASSERTION_SIZE * index)


@total
def read_at(program: Program, index: Cell) -> Read:
    return cast(Read, cast(Ptr, assertion_at(program, program.assertions)) + READ_SIZE * index)


@total
def hooks_of(program: Program, part: Cell, hooks: Cell) -> Ptr:
    """The slot that each hook of a part points at, or -1."""
    return cast(Ptr, read_at(program, program.reads)) + hooks * part


@total
def may_apply(message: Message, program: Program) -> Flag:
    """False if it needs a feature or a constant that the meaning certainly lacks."""
    for index in range(program.assertions):
        assertion = assertion_at(program, index)
        bit = summary_bit(assertion.feature, assertion.value if assertion.sort == HAS_VALUE else FREE)
        if assertion.is_needed and not has_bit(message.summary, bit):
            return False
    return True


@total
def may_go_on(message: Message, program: Program, bound: Ptr, covered: Ptr) -> Flag:
    """Whether each assertion that must hold still has a literal to express, given what the daughters so far do."""
    for index in range(program.assertions):
        assertion = assertion_at(program, index)
        owner = bound[assertion.owner]
        wanted = assertion.value if assertion.sort == HAS_VALUE else bound[assertion.value]
        if assertion.is_needed or (assertion.sort != HAS_VALUE and wanted >= 0):
            number: Cell = 0
            while number < message.count:
                literal = literal_at(message, number)
                if (
                    literal.feature == assertion.feature
                    and (owner == FREE or owner == literal.owner)
                    and (wanted == FREE or wanted == literal.value)
                    and (assertion.sort == HAS_PART or not has_bit(covered, number))
                ):
                    break
                number += 1
            if number == message.count:
                return False
    return True
