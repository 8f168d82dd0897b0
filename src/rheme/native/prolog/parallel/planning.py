"""And-parallelism on the owner's side: handing a frame to a scout, and feeding it a list that is still being made."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, free, malloc, memcpy, native, total, width
from ...terms.cells import EMPTY_LIST
from ..generated import atom, microseconds
from ..heap import argument, binary, deref, is_pair, is_variable, list_from, skip_list, small, unary
from ..libc import calloc, lowest_bit
from ..machine import Frame, Machine, frame_of, level_of, older_choice, older_frame
from ..piles import bit, stack
from ..program import Predicate
from ..records import record_term
from ..walking import measure_term
from .accounting import OFFERS, STREAMED, close_node, count, path_of
from .atomics import announce, increase
from .crew import SCOUT, Layout, Plan, Site, Task
from .tasks import lock_crew, new_task, next_serial, unlock_crew
from .watching import offset_of, set_watches

LEAST_SITE: Final = 4096  # what comes before other continuations is not an address
MOST_FED: Final = 1 << 16  # cells at a time
FEW_ELEMENTS: Final = 64  # at first; then as many again as the scout has had
LONG_LIST: Final = 1 << 13  # cells
HUNGER_BITS: Final = 6  # for the slot


@total
def site_of(continuation: Ptr) -> Site:
    site: Site = NULL
    return cast(Site, continuation[-2]) if continuation[-2] > LEAST_SITE else site


@total
def layout_of(site: Site) -> Layout:
    return cast(Layout, cast(Ptr, site) - site.layout)


@total
def unfolding_bit(predicate: Predicate) -> Cell:
    return bit(predicate.number % 63)


@native
def kept_record(m: Machine, term: Cell, manner: Cell) -> Cell:
    """A block for the caller to free, or 0."""
    m.copy.size = 0
    record_term(m, m.copy, term, manner)
    block = malloc(8 * m.copy.size)
    if block:
        memcpy(block, m.copy.cells, 8 * m.copy.size)
    return cast(Cell, block)


@total
def last_choice_outside(m: Machine, frame: Frame, continuation: Ptr) -> Cell:
    """The level of the youngest choice point that is older than a call."""
    choice = m.choice
    while cast(Ptr, frame) < cast(Ptr, choice):
        own = frame_of(choice)
        if cast(Ptr, own) < cast(Ptr, frame) or (own == frame and choice.continuation != continuation):
            break
        choice = older_choice(choice)
    return level_of(m, choice)


@native
def record_frame(m: Machine, plan: Plan, frame: Frame, live: Cell, most_cells: Cell) -> Flag:
    """As two lists of `Slot-Value`, or for a long list `fed(Slot)` or `growing(Slot)`.

    False if that would take too long.
    """
    top = m.top
    ground = rest = EMPTY_LIST
    is_open: Cell = 0
    length: Cell = 0
    while live and most_cells >= 0:
        value = cast(Ptr, frame)[-1 - lowest_bit(live)]
        slot = 1 + lowest_bit(live)
        lazy: Flag = not plan.lazy and layout_of(plan.site).tails & bit(slot - 1) != 0 and is_pair(deref(m, value))
        if lazy and measure_term(m, value, LONG_LIST, address(is_open)) > LONG_LIST:
            plan.lazy, plan.tap, plan.tapped, is_open = slot, value, slot, True
            entry = unary(m, atom("fed"), small(slot))
        elif is_variable(skip_list(m, deref(m, value), address(length))) and length > FEW_ELEMENTS:
            entry, is_open = unary(m, atom("growing"), small(slot)), True
        else:
            most_cells -= measure_term(m, value, most_cells, address(is_open))
            entry = binary(m, atom("-"), small(slot), value)
        if is_open:
            rest = binary(m, atom("."), entry, rest)
        else:
            ground = binary(m, atom("."), entry, ground)
        live &= live - 1
    if most_cells >= 0:
        plan.ground, plan.rest = cast(Ptr, kept_record(m, ground, 0)), cast(Ptr, kept_record(m, rest, 0))
    m.top = top
    if plan.lazy:
        m.floor = m.boundary = m.top  # so that backtracking cannot take the tap away
    return cast(Cell, plan.ground) != 0 and cast(Cell, plan.rest) != 0


@native
def offer_plan(m: Machine, frame: Frame, continuation: Ptr, most_cells: Cell, now: Cell) -> Flag:
    crew = m.program.crew
    site = site_of(continuation)
    plan = cast(Plan, calloc(width(Plan), 8))
    if not plan:
        return False
    task: Task = NULL
    plan.site, plan.tap = site, EMPTY_LIST
    if record_frame(m, plan, frame, continuation[-1], most_cells):
        plan.serial, plan.users, plan.outer = next_serial(crew), 2, m.plans
        plan.scope, plan.frame = offset_of(m, older_frame(frame)), offset_of(m, frame)
        plan.choice = last_choice_outside(m, frame, continuation)
        plan.bytes, plan.cost = plan.ground[0] + plan.rest[0], microseconds() - now + 4
        plan.unfolded, plan.offered_at = unfolding_bit(layout_of(site).predicate), now
        node = close_node(m)
        lock_crew(crew)
        task = plan.scout = new_task(crew, SCOUT, NULL)
        if task:
            task.plan, task.effort.path, task.effort.node = plan, path_of(m), node
            plan.next, crew.plans = crew.plans, plan
            crew.bytes += plan.bytes
            m.plans = plan
        unlock_crew(crew)
    if not task:
        announce(address(site.retry_at), now + 3 * (now - crew.began))
        increase(address(crew.debt), (microseconds() - now) // 4)
        free(plan.ground)
        free(plan.rest)
        free(cast(Ptr, plan))
        return True
    count(crew, OFFERS, 1)
    set_watches(m)
    return True


@total
def list_in_slot(m: Machine, plan: Plan, slot: Cell, skipped: Cell) -> Cell:
    """What follows so many elements; [] if the frame is no longer there."""
    frame, continuation = m.frame, m.continuation
    while offset_of(m, frame) > plan.frame:
        frame, continuation = older_frame(frame), frame.continuation
    if offset_of(m, frame) != plan.frame or site_of(continuation) != plan.site:
        return EMPTY_LIST
    rest = deref(m, cast(Ptr, frame)[-slot])
    while skipped and is_pair(rest):
        rest, skipped = argument(m, rest, 1), skipped - 1
    return rest if not skipped else EMPTY_LIST


@native
def feed_scout(m: Machine, plan: Plan, hunger: Cell) -> None:
    """With the elements that the running goal has finished. An empty batch says that no more will come."""
    crew = m.program.crew
    rest = EMPTY_LIST
    if plan.tapped == hunger and (plan.lazy == hunger & 63 or not plan.begun):
        rest = deref(m, plan.tap)
    elif not plan.begun:
        rest = list_in_slot(m, plan, hunger & 63, hunger >> HUNGER_BITS)
    m.found.size = cells = 0
    is_open: Cell = 0
    while is_pair(rest) and cells < MOST_FED and m.found.size < FEW_ELEMENTS + (hunger >> HUNGER_BITS):
        size = measure_term(m, argument(m, rest, 0), 16 * MOST_FED, address(is_open))
        if size > 16 * MOST_FED:
            rest = EMPTY_LIST
        elif is_open and is_variable(argument(m, rest, 1)):
            break
        else:
            stack(m.found, argument(m, rest, 0))
            rest, cells = argument(m, rest, 1), cells + size + 2
    fed = m.found.size
    if fed or plan.tapped != hunger:
        plan.tap, plan.tapped = rest, hunger + (fed << HUNGER_BITS)
        m.floor = m.boundary = m.top
    if fed or not (is_pair(rest) or is_variable(rest)):
        top = m.top
        batch = kept_record(m, list_from(m, m.found, 0, EMPTY_LIST), 0)
        m.top = top
        node = close_node(m)
        lock_crew(crew)
        announce(address(plan.hunger), 0)
        plan.feed, plan.fed_path, plan.fed_node = cast(Ptr, batch), path_of(m), node
        plan.fed = True
        unlock_crew(crew)
        count(crew, STREAMED, fed)
