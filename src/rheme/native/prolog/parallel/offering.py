"""Choosing what to give an idle worker. Offers that bring nothing may take only a small part of the time."""

from typing import Final

from ...containers import mix
from ...prims import NULL, Cell, Flag, address, native, total
from ..control import is_handler
from ..generated import atom, microseconds
from ..machine import (
    CONDITIONAL,
    ROUTINE_CELLS,
    STAMP_SHIFT,
    Choice,
    Frame,
    Machine,
    choice_at,
    level_of,
    older_choice,
    older_frame,
)
from ..piles import bit
from .atomics import observe
from .branching import offer_branch
from .crew import RUNNER, SCOUT
from .planning import LEAST_SITE, layout_of, offer_plan, site_of
from .tasks import has_room
from .watching import offset_of

OLD_CHOICE: Final = 400  # microseconds
FREE_CREDIT: Final = 150
IDLE_SHARE: Final = 64  # one part of the time in so many may be spent in vain
CELLS_A_MICROSECOND: Final = 200
WORKER_BITS: Final = 8
STAMP_BITS: Final = 39


@total
def chance(m: Machine, odds: Cell) -> Cell:
    m.hand.chance += 1
    return (mix(mix(m.hand.chance)) & 0xFFFFFF) % odds


@total
def age_of(choice: Choice, now: Cell) -> Cell:
    age = now - (choice.count >> STAMP_SHIFT + WORKER_BITS) & bit(STAMP_BITS) - 1
    return age if age < bit(STAMP_BITS - 1) else 0


@total
def stamp_choices(m: Machine, now: Cell) -> None:
    """A stamp tells a choice point's age, and that it is the same one in two copies.

    The oldest that is new may be one that a loop makes again and again.
    """
    hand = m.hand
    hand.clock = max(now, hand.clock + 1)
    choice, lowest = m.choice, m.choice
    while not choice.count >> STAMP_SHIFT:
        choice.count |= ((hand.clock & bit(STAMP_BITS) - 1) << WORKER_BITS | hand.number) << STAMP_SHIFT
        lowest, choice = choice, older_choice(choice)
    level = level_of(m, lowest)
    if lowest != choice and (level <= m.loop_level or now > m.loop_seen + OLD_CHOICE):
        if level != m.loop_level or lowest.continuation != m.loop_continuation:
            m.loop_level, m.loop_continuation, m.loop_since = level, lowest.continuation, now
        m.loop_seen = now


@total
def is_worth_giving(m: Machine, choice: Choice) -> Flag:
    """The other alternatives are those of conditions and of the system's own choice points."""
    code = choice.alternative
    if code == choice.continuation and code[-2] == CONDITIONAL:
        return False
    if not code < m.program.routines and code < m.program.routines + ROUTINE_CELLS:
        return False
    return not is_handler(choice, atom("$catching")) and not is_handler(choice, atom("$cleaning"))


@total
def is_between_clauses(choice: Choice) -> Flag:
    """Only then is its frame just something to return to. A poll's flags come where a call has its site."""
    return choice.alternative != choice.continuation and not 0 < choice.continuation[-2] <= LEAST_SITE


@native
def offer_choice(m: Machine, now: Cell, oldest: Flag) -> Flag:
    """The youngest that has lasted, as that is the next to be needed; or else the choice point of a loop."""
    seed = m.program.crew.seed
    lowest, age = max(m.base, m.probe), now - m.program.crew.born
    task = m.branches
    best = loop = 0
    choice = m.choice
    while choice.previous and level_of(m, choice) > lowest and (oldest or not best):
        level = level_of(m, choice)
        while task and task.kept < 0 and task.level > level:
            task = task.older
        if task and task.kept >= 0 and (not task.ceiling or level <= task.ceiling):
            if not task.ceiling:
                best = loop = 0  # all that is above belongs to the alternative that is being counted
            while level_of(m, choice) > task.base:
                choice = older_choice(choice)
            task = task.older
            continue
        if not (task and task.kept < 0 and task.level == level) and is_worth_giving(m, choice):
            if oldest or (chance(m, 3) == 0 if seed else age_of(choice, age) >= OLD_CHOICE):
                best = level
            elif level == m.loop_level and age - m.loop_since >= OLD_CHOICE:
                loop = level
        choice = older_choice(choice)
    if loop and (m.prefers_loop or not best):
        best = loop
    if not best:
        return False
    choice = choice_at(m, best)
    if seed:
        m.stride, loop = chance(m, 3), best
    return offer_branch(m, best, best == loop and is_between_clauses(choice), now)


@native
def offer_frame(m: Machine, now: Cell) -> Flag:
    """The oldest that has goals to come, as those are likely to be the largest."""
    crew = m.program.crew
    lowest = max(m.base, m.probe, m.plans.frame if m.plans else 0)
    frame, continuation = m.frame, m.continuation
    best: Frame = NULL
    best_continuation = continuation
    while offset_of(m, frame) > lowest:
        site = site_of(continuation)
        if site != NULL and observe(address(site.retry_at)) <= now and (not crew.seed or chance(m, 2)):
            layout = layout_of(site)
            if layout.version == layout.predicate.version:
                best, best_continuation = frame, continuation
        frame, continuation = older_frame(frame), frame.continuation
    most_cells = CELLS_A_MICROSECOND * (4 * FREE_CREDIT + (now - crew.began) // 8)
    return best != NULL and offer_plan(m, best, best_continuation, most_cells, now)


@native
def make_offer(m: Machine, now: Cell, hungry: Flag) -> Flag:
    """If no worker is hungry, only a frame is offered: its goals are surer to be needed than a branch."""
    crew = m.program.crew
    in_debt: Flag = observe(address(crew.debt)) > FREE_CREDIT * crew.workers + (now - crew.began) // IDLE_SHARE
    if (in_debt and not crew.seed) or not has_room(crew) or m.skipping or m.fuel or m.replay.size or m.tracing:
        return False
    if m.rank in (RUNNER, SCOUT) and not m.probe:
        return False
    frames: Flag = not m.stepping and not observe(address(m.program.mutable)) and not (crew.seed and chance(m, 2))
    offered: Flag = (frames and offer_frame(m, now)) or (hungry and offer_choice(m, now, False))
    if crew.seed:
        spent = microseconds() - now
        m.next_offer = now + 4 * spent if spent > FREE_CREDIT else 0  # or a deep recursion would take quadratic time
    elif not offered:
        m.next_offer = now + IDLE_SHARE * (microseconds() - now)
    return offered
