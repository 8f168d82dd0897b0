"""The life of tasks, jobs and plans. Unless it says otherwise, the caller of each function holds the crew's lock."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, free, place_of, total, width
from ..generated import microseconds, ring_alarm
from ..libc import calloc
from ..machine import Machine
from .accounting import settle_debt
from .atomics import announce, free_lock, increase, observe, take_lock
from .crew import (
    BLOCKED,
    CANCELLED,
    ON_WORKER,
    READY,
    ROOT_TASK,
    RUNNER,
    UNDER_WAY,
    VOID,
    WAITING,
    Crew,
    Effort,
    Hand,
    Job,
    Plan,
    Task,
)

LEAST_DELAY: Final = 200  # microseconds before a site that brought nothing is tried again


@total
def hand_of(crew: Crew, number: Cell) -> Hand:
    return cast(Hand, crew.hands + number * width(Hand))


@total
def next_serial(crew: Crew) -> Cell:
    return increase(address(crew.serial), 1)


@total
def has_room(crew: Crew) -> Flag:
    return observe(address(crew.task_count)) < 8 * crew.workers + 16


@total
def is_ready(task: Task) -> Flag:
    return not task.signal and (task.state == READY or (task.state == WAITING and task.awaited[0] != task.unwanted))


@total
def can_offer(crew: Crew, task: Task) -> Flag:
    return task.state == BLOCKED and not task.spent and not task.signal and has_room(crew)


@total
def lock_crew(crew: Crew) -> None:
    take_lock(address(crew.lock))


@total
def review(crew: Crew) -> None:
    """Tell the workers how things stand."""
    available, urgent = 0, -1
    task = crew.tasks
    while task:
        if is_ready(task):
            available, urgent = available + 1, max(urgent, task.kind)
        available += can_offer(crew, task)
        task = task.next
    plan: Plan = crew.plans if has_room(crew) else NULL
    while plan:
        if plan.unclaimed:
            available, urgent = available + plan.unclaimed, max(urgent, RUNNER)
        plan = plan.next
    idle = crew.workers - crew.running - (1 if crew.root.state == ON_WORKER else 0)
    returning: Flag = is_ready(crew.root)
    announce(address(crew.hungry), idle > available + returning)
    announce(address(crew.urgent), ROOT_TASK if returning else urgent if available > idle else -1)
    if (available and not crew.holding) or returning or crew.stopping:
        increase(address(crew.changes), 1)
        for number in range(crew.threads + 1):
            hand = hand_of(crew, number)
            if not hand.task and (number or crew.root.state != ON_WORKER):
                if hand.asleep and (available > 0 or crew.stopping or (returning and number == 0)):
                    hand.asleep = False
                    ring_alarm(hand.alarm)
                available -= 1


@total
def unlock_crew(crew: Crew) -> None:
    review(crew)
    free_lock(address(crew.lock))


@total
def new_task(crew: Crew, kind: Cell, machine: Machine) -> Task:
    """Or NULL. It comes last in the list."""
    task = cast(Task, calloc(width(Task) + width(Effort), 8))
    if task:
        task.effort = cast(Effort, cast(Ptr, task) + width(Task))
        task.kind, task.machine, task.serial = kind, machine, next_serial(crew)
        link = place_of(crew.tasks)
        while link[0]:
            link = place_of(cast(Task, link[0]).next)
        link[0] = cast(Cell, task)
        increase(address(crew.task_count), 1)
    return task


@total
def free_job(crew: Crew, job: Job) -> None:
    memo = job.memos
    while memo:
        following = memo.next
        free(memo.answer)
        free(cast(Ptr, memo))
        memo = following
    crew.bytes -= job.bytes
    free(job.goals)
    free(cast(Ptr, job))


@total
def leave_plan(crew: Crew, plan: Plan) -> None:
    plan.users -= 1
    if not plan.users:
        crew.bytes -= plan.bytes
        free(plan.ground)
        free(plan.rest)
        free(plan.feed)
        free(cast(Ptr, plan))


@total
def update_crowding(crew: Crew, plan: Plan) -> None:
    if plan.unclaimed > 2 * crew.workers + 48:
        plan.crowded = True
    elif plan.unclaimed < crew.workers + 8:
        plan.crowded = False


@total
def drop_job(crew: Crew, plan: Plan, job: Job) -> None:
    previous: Job = NULL
    link = place_of(plan.jobs)
    while cast(Job, link[0]) != job:
        previous = cast(Job, link[0])
        link = place_of(previous.next)
    announce(link, cast(Cell, job.next))
    if plan.last_job == job:
        plan.last_job = previous
    plan.unclaimed -= not job.claimed
    update_crowding(crew, plan)
    job.dropped = True
    if job.task:
        cancel_task(crew, job.task)
    else:
        free_job(crew, job)


@total
def close_plan(crew: Crew, m: Machine) -> None:
    """The machine's innermost."""
    plan = m.plans
    m.plans = plan.outer
    m.stepping = False
    link = place_of(crew.plans)
    while cast(Plan, link[0]) != plan:
        link = place_of(cast(Plan, link[0]).next)
    link[0] = cast(Cell, plan.next)
    plan.closed = True
    while plan.jobs:
        drop_job(crew, plan, plan.jobs)
    if plan.scout:
        cancel_task(crew, plan.scout)
    delay, now = 0, microseconds()
    if not settle_debt(crew, plan.cost + plan.hits, plan.gain) and not crew.seed:
        delay = min(
            2 * observe(address(plan.site.delay)) + LEAST_DELAY + 8 * plan.cost, LEAST_DELAY + (now - crew.began) // 8
        )
    announce(address(plan.site.delay), delay)
    announce(address(plan.site.retry_at), now + delay if delay else 0)
    leave_plan(crew, plan)


@total
def cancel_branch(crew: Crew, m: Machine) -> None:
    """The machine's youngest."""
    task = m.branches
    m.branches = task.older
    settle_debt(crew, task.cost, 0)
    cancel_task(crew, task)


@total
def cancel_offers(crew: Crew, m: Machine) -> None:
    while m.branches:
        cancel_branch(crew, m)
    while m.plans:
        close_plan(crew, m)


@total
def release_machine(crew: Crew, task: Task) -> None:
    m = task.machine
    if m:
        task.machine = NULL
        cancel_offers(crew, m)
        m.next_spare = crew.spare
        crew.spare = m


@total
def announce_memo(task: Task) -> None:
    memo = task.last_memo
    if memo and memo.state == UNDER_WAY:
        announce(address(memo.state), task.memo_state if task.memo_state else VOID)
    task.memo_state = UNDER_WAY


@total
def remove_task(crew: Crew, task: Task) -> None:
    """One that is not on a worker."""
    release_machine(crew, task)
    link = place_of(crew.tasks)
    while cast(Task, link[0]) != task:
        link = place_of(cast(Task, link[0]).next)
    link[0] = cast(Cell, task.next)
    if task.job:
        task.last_memo = task.last_memo if task.last_memo else task.job.memos  # it may have ended before its first goal
        announce_memo(task)
        task.job.task = NULL
        if task.job.dropped:
            free_job(crew, task.job)
    if task.plan:
        if task.plan.scout == task:
            task.plan.scout = NULL
            announce(address(task.plan.finished), True)
        leave_plan(crew, task.plan)
    crew.bytes -= 8 * task.bag_size
    free(task.bags)
    free(cast(Ptr, task))
    increase(address(crew.task_count), -1)


@total
def cancel_task(crew: Crew, task: Task) -> None:
    if task.state == ON_WORKER:
        announce(address(task.signal), CANCELLED)
    else:
        remove_task(crew, task)
