"""A worker's loop: take the most urgent task, run it until it stops, and note how it did."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, malloc, memcpy, native, total
from ..database.predicates import predicate_for
from ..generated import atom, await_alarm, emulate, functor, microseconds
from ..heap import cell_at, small
from ..machine import SUCCEED, Machine, inferences_of, registers_of
from ..program import EXECUTE, Program
from ..records import build_term
from ..setting_up import SUCCEEDED, YIELDED, clear_stacks
from ..slices import begin_slice
from .accounting import ALL_WORK, begin_effort, count, is_current, note_effort, open_node
from .atomics import free_lock, increase, observe, yield_processor
from .attending import start_threads
from .crew import (
    BLOCKED,
    BRANCH,
    CANCELLED,
    ENDED,
    GIVEN_UP,
    ON_WORKER,
    RUNNER,
    SCOUT,
    WAITING,
    Crew,
    Hand,
    Job,
    Plan,
    Task,
)
from .hiring import fresh_state, recount_bytes, spare_bytes, spare_machine
from .offering import offer_choice
from .tasks import (
    can_offer,
    has_room,
    is_ready,
    lock_crew,
    new_task,
    release_machine,
    remove_task,
    review,
    unlock_crew,
    update_crowding,
)
from .watching import set_watches

SPIN_TIME: Final = 300  # microseconds before an idle worker sleeps
ROOT_NAP: Final = 10000  # the root's thread wakes so often, for Ctrl-C and the time limit


@total
def claim_job(crew: Crew, plan: Plan, job: Job) -> Task:
    """Or NULL."""
    task = new_task(crew, RUNNER, NULL)
    if task:
        job.claimed, job.task = True, task
        task.plan, task.job, task.effort.path, task.effort.node = plan, job, job.path, job.node
        plan.users += 1
        plan.unclaimed -= 1
        update_crowding(crew, plan)
    return task


@total
def claim_first_job(crew: Crew) -> Task:
    """The first that is open in the oldest plan, or NULL."""
    oldest: Plan = NULL
    plan = crew.plans
    while plan:
        oldest, plan = plan if plan.unclaimed else oldest, plan.next
    task: Task = NULL
    if oldest and has_room(crew):
        job = oldest.jobs
        while job.claimed:
            job = job.next
        task = claim_job(crew, oldest, job)
    return task


@total
def needed_task(crew: Crew) -> Task:
    """The one that the root waits for, perhaps through others, if it lacks only a worker; or NULL."""
    task: Task = crew.root
    while task and task.state == WAITING and not is_ready(task):
        plan = task.machine.plans
        job: Job = plan.jobs if plan else NULL
        while job and job.awaited != task.awaited:
            job = job.next
        task = NULL
        if job:
            task = job.task if job.claimed else claim_job(crew, plan, job)
    if task and (task == crew.root or not is_ready(task)):
        task = NULL
    return task


@total
def choose_task(crew: Crew) -> Task:
    """Scouts first, then jobs, then branches, and last a blocked branch that might give another; or NULL.

    Any of them may be endless, or fill the crew, so what the root is waiting for comes before all.
    """
    best = needed_task(crew)
    if best:
        return best
    blocked: Task = NULL
    task = crew.tasks
    while task:
        if is_ready(task) and (not best or task.kind > best.kind):
            best = task
        if not blocked and can_offer(crew, task):
            blocked = task
        task = task.next
    if best and best.kind > BRANCH:
        return best
    task = claim_first_job(crew)
    return task if task else best if best else blocked


@native
def start_task(program: Program, task: Task) -> Flag:
    """A scout or a runner. The plan's ground values stay at the foot of the heap from one job to the next."""
    plan = task.plan
    m = task.machine = cast(Machine, spare_machine(program, plan.serial, 3 * plan.bytes))
    if not m:
        return False
    fresh_state(m, task.kind)
    m.task = task
    if m.prefix_plan != plan.serial:
        m.prefix_plan, m.prefix, m.top = 0, 8, 8
        build_term(m, plan.ground)
        m.prefix_plan, m.prefix = plan.serial, m.top
    clear_stacks(m)
    begin_effort(m, task.effort.path, task.effort.node)
    x = registers_of(m)
    x[0] = build_term(m, plan.rest if task.kind == SCOUT else task.job.goals)
    x[1] = cell_at(m.heap, 8)[0] if task.kind == SCOUT else small(task.job.memos.wild)
    m.pc = (
        predicate_for(m, atom("system"), functor("$scout", 2) if task.kind == SCOUT else functor("$job", 2)).stubs
        + EXECUTE
    )
    task.started = True
    return True


@native
def run_task(program: Program, hand: Hand, state: Cell, spare: Cell) -> Cell:
    """Returns its new state."""
    crew, task = program.crew, hand.task
    if task.started:
        task.machine.pc = task.machine.resumption if task.machine.hand else task.machine.pc
    elif not start_task(program, task):
        return GIVEN_UP
    m = task.machine
    if not is_current(crew, m.reads, m.generation):
        return GIVEN_UP
    m.hand, m.awaited = hand, NULL
    m.budget.max_bytes = m.budget.bytes_held + (max(spare // crew.workers, 1 << 20) if spare > 0 else 0)
    hand.resumed_at = microseconds()
    open_node(m)
    if state == BLOCKED:
        task.spent = True
        if not m.has_answer and not m.skipping:
            offer_choice(m, hand.resumed_at, True)
            start_threads(crew)
        return BLOCKED
    set_watches(m)
    begin_slice(m)
    return go_on(m)


@native
def go_on(m: Machine) -> Cell:
    emulate(m)
    if m.rank == BRANCH and m.outcome == SUCCEEDED:
        m.resumption, m.has_answer = m.program.routines + SUCCEED, True
        return BLOCKED
    return m.next_state if m.outcome == YIELDED else ENDED


@total
def end_turn(program: Program, hand: Hand, state: Cell) -> None:
    """Returns with the crew locked."""
    crew, task = program.crew, hand.task
    m = task.machine
    bags: Ptr = NULL
    if m and task.started:
        count(crew, ALL_WORK, inferences_of(m) - task.counted)
        task.counted = inferences_of(m)
        note_effort(m, task.effort, 0)
        if task.kind == BRANCH and state == ENDED and m.bags.size:
            bags = malloc(8 * m.bags.size)
            state = ENDED if bags else GIVEN_UP
            if bags:
                memcpy(bags, m.bags.cells, 8 * m.bags.size)
    lock_crew(crew)
    hand.task, task.state = NULL, state
    if m:
        recount_bytes(crew, m)
        task.awaited, task.unwanted = m.awaited, m.unwanted
    if bags:
        task.bags, task.bag_size = bags, m.bags.size
        crew.bytes += 8 * m.bags.size
    if task.signal == CANCELLED or (state >= ENDED and task.kind != BRANCH):
        remove_task(crew, task)
    elif state >= ENDED:
        release_machine(crew, task)
    increase(address(crew.running), -1)


@total
def idle(crew: Crew, hand: Hand) -> None:
    """Until something changes. The crew is locked before and after."""
    review(crew)
    changes, began = crew.changes, microseconds()
    free_lock(address(crew.lock))
    while observe(address(crew.changes)) == changes and microseconds() < began + SPIN_TIME:
        yield_processor()
    lock_crew(crew)
    if crew.changes == changes:
        hand.asleep = True
        free_lock(address(crew.lock))
        rang: Flag = await_alarm(hand.alarm, -1 if hand.number else ROOT_NAP)
        lock_crew(crew)
        if not rang and not hand.asleep:
            await_alarm(hand.alarm, -1)
        hand.asleep = False


@native
def work(program: Program, hand: Hand) -> None:
    """Until the crew stops; or on the root's thread, until the root can go on. The crew is locked on entry."""
    crew = program.crew
    while not crew.stopping:
        root = crew.root
        if hand.number == 0 and (is_ready(root) or microseconds() > hand.wake_at) and not hand.owes_turn:
            root.state = ON_WORKER
            break
        hand.owes_turn = False
        task: Task = NULL if crew.holding else choose_task(crew)
        if not task:
            if hand.number or not is_ready(root):
                idle(crew, hand)
            continue
        state, spare = task.state, spare_bytes(program)
        hand.task, task.state = task, ON_WORKER
        increase(address(crew.running), 1)
        unlock_crew(crew)
        end_turn(program, hand, run_task(program, hand, state, spare))
    unlock_crew(crew)
