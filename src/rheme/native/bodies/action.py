"""One run of a compiled body, and what its operations share."""

from typing import Final

from rheme.errors import BodyError, LimitError

from ..budget import tick
from ..containers import Table, Vector, lookup, new_table, new_vector, push
from ..prims import Cell, Flag, Interface, Ptr, cast, locked, native, new, struct, total
from ..terms.cells import ABSENT, REFERENCE
from ..terms.choices import choose, expand
from ..terms.domains import count_members, domain_of, enumerated, nth_member
from ..terms.store import Store, overwrite, tag_of
from .facts import Facts

MAX_BODY_STEPS: Final = 50_000_000
MAX_CALL_DEPTH: Final = 1_000


@struct
class Action:
    # Generated C knows these two.
    operations: Ptr
    place: Cell  # of the statement being run: a module's number and a line
    store: Store
    facts: Facts
    variables: Vector  # the globals that have been used: key, value, ...
    work: Vector
    distances: Table  # from the concepts of a query
    queries: Cell  # how often `distances` has been cleared
    ancestry: Table  # for `is_a`
    transfers: Cell  # how many are under way
    served: Vector  # in those: a depth, then a rule's name and -1, or a frozen example and its distance, ...
    stuck: Vector  # a frozen part that no rule could transfer
    steps: Cell
    depth: Cell


@native
def new_action(store: Store, facts: Facts) -> Action:
    action = new(Action, store.region)
    action.operations = facts.operations
    action.store = store
    action.facts = facts
    action.variables = new_vector(store.region)
    action.work = new_vector(store.region)
    action.distances = new_table(store.region)
    action.ancestry = new_table(store.region)
    action.served = new_vector(store.region)
    action.stuck = new_vector(store.region)
    return action


@total
def refusal() -> Cell:
    """What an operation, and then the whole body, returns when the rule does not apply."""
    return (cast(Cell, 1) << 63) + 2


@total
def truth(holds: Flag) -> Cell:
    return enumerated(0, holds)


@native
def run_body(action: Action, entry: Cell, arguments: Ptr) -> Cell:
    """Every run begins with the globals as they were declared, so a rule depends on its daughters alone."""
    store = action.store
    tolerant = store.tolerant
    store.tolerant, store.eager = False, True
    action.variables.size = action.work.size = action.served.size = action.stuck.size = 0
    result = body_call(action, entry, arguments)
    store.tolerant, store.eager = tolerant, False
    return result


@native
def body_call(action: Action, entry: Cell, arguments: Ptr) -> Cell:
    body_step(action)
    action.depth += 1
    if action.depth > MAX_CALL_DEPTH:
        exceed_body(action)
    place = action.place
    result = cast(Interface, lookup(action.facts.interfaces, entry))(cast(Ptr, action), entry, arguments)
    if result != refusal():
        action.place = place
    action.depth -= 1
    return result


@native
def body_step(action: Action) -> Cell:
    action.steps += 1
    if action.steps > MAX_BODY_STEPS:
        exceed_body(action)
    tick(action.store.region.budget, 4)
    return ABSENT


@native
def body_value(action: Action, cell: Cell) -> Cell:
    """A value to be looked at: one of a set or a disjunction, and ABSENT for a variable."""
    store = action.store
    cell = expand(store, cell)
    if tag_of(cell) != REFERENCE:
        return cell
    domain = domain_of(store, cell)
    if not domain:
        return ABSENT
    member = nth_member(domain, choose(store, count_members(domain)))
    overwrite(store, cell, member)
    return member


@native
def note_served(action: Action, what: Cell, distance: Cell) -> None:
    if action.transfers:
        push(action.served, action.transfers - 1)
        push(action.served, what)
        push(action.served, distance)


@locked
def exceed_body(action: Action) -> None:
    if action.depth > MAX_CALL_DEPTH:
        raise LimitError("calls", MAX_CALL_DEPTH)
    raise LimitError("body", MAX_BODY_STEPS)


@locked
def bad_arithmetic(action: Action, divisor: Cell) -> None:
    raise BodyError("a division by zero" if divisor == 0 else "an integer that is too large", action.place)
