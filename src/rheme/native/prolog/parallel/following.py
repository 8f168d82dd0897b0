"""And-parallelism on the owner's side: using the memos of a plan as their goals are called."""

from typing import Final

from ...prims import NULL, Cell, Flag, address, cast, native, place_of, total
from ...terms.cells import INTEGER
from ...terms.store import payload
from ..boxes import is_integer
from ..database.buckets import clauses_in
from ..database.predicates import predicate_for
from ..evaluation import compute
from ..generated import atom, builtin, functor, microseconds
from ..heap import argument, is_pair, small, term_from
from ..libc import lowest_bit
from ..machine import DISCARDED, PROCEED, RECOMPUTE, YIELD, Machine, level_of, push_choice, registers_of
from ..piles import bit, heap_up, stack, stack_two
from ..program import MAX_ARITY, SPECIAL, Predicate
from ..records import build_term
from ..unification import unify
from .accounting import MEMOS_USED, count, is_current, take_effort
from .atomics import observe
from .crew import FIRST_ANSWER, LAST_ANSWER, NO_ANSWER, UNDER_WAY, VOID, Job, Memo, Plan
from .locking import lock_program, unlock_program
from .planning import unfolding_bit
from .recognising import is_goal_of
from .sharing import reading_bit
from .sums import unknown_sum
from .tasks import close_plan, drop_job, lock_crew, unlock_crew
from .watching import begin_stepping, offset_of, set_watches, wait_while

NEAR_JOBS: Final = 48
NEAR_MEMOS: Final = 16
MOST_STEPS: Final = 200  # calls without a memo
MOST_PASSED: Final = 4
LEAST_GRAIN: Final = 600  # inferences for each job,
MEMO_GRAIN: Final = 100  # and for each memo besides
HEAD_START: Final = 60  # microseconds
FAIR_SAMPLE: Final = 24  # jobs


@total
def end_plan(m: Machine) -> None:
    crew = m.program.crew
    lock_crew(crew)
    close_plan(crew, m)
    unlock_crew(crew)
    set_watches(m)


@total
def next_memo(job: Job) -> Memo:
    return cast(Memo, observe(place_of(job.cursor.next) if job.cursor else place_of(job.memos)))


@total
def pass_jobs(m: Machine, plan: Plan, reached: Job, callee: Predicate) -> None:
    """Drop the jobs before it that the owner has evidently gone past. The caller holds the crew's lock."""
    job = plan.jobs
    while job != reached:
        following, memo = job.next, next_memo(job)
        job.passed += 1
        if job.passed > MOST_PASSED or (memo.predicate == callee if memo else not job.task):
            drop_job(m.program.crew, plan, job)
        job = following


@total
def drop_overtaken(m: Machine, plan: Plan, callee: Predicate) -> None:
    """The owner is about to run a goal that the last job has yet to come to, or has mistaken."""
    job = cast(Job, observe(place_of(plan.jobs)))
    if not job or not observe(address(plan.finished)):
        return
    if job.calls & unfolding_bit(callee) != 0 and job.next == NULL:
        lock_crew(m.program.crew)
        drop_job(m.program.crew, plan, job)
        unlock_crew(m.program.crew)


@total
def await_first_job(m: Machine, plan: Plan) -> None:
    """For a moment, lest the owner set out on a long goal that is just about to be posted."""
    while (
        not observe(place_of(plan.jobs)) and not observe(address(plan.finished)) and not observe(address(plan.hunger))
    ):
        if microseconds() > plan.offered_at + HEAD_START:
            break


@native
def push_recomputation(m: Machine, memo: Memo) -> None:
    """On backtracking the goal is run again, and must at first see the dynamic predicates as they are now."""
    x = registers_of(m)
    x[0] = term_from(m, memo.predicate.header, x)
    x[1], x[2] = cast(Cell, memo.predicate) + INTEGER, small(observe(address(m.program.generation)))
    saved = 4
    lock_program(m)
    predicate: Predicate = m.program.predicates if memo.effort.reads else NULL
    while predicate:
        if observe(address(predicate.shared)) and memo.effort.reads & bit(reading_bit(predicate)) and saved < MAX_ARITY:
            predicate.replayed = True
            x[saved] = cast(Cell, predicate) + INTEGER
            x[saved + 1] = cast(Cell, clauses_in(predicate.clauses) + predicate.clauses.first) + INTEGER
            x[saved + 2] = cast(Cell, clauses_in(predicate.clauses) + predicate.clauses.last) + INTEGER
            saved += 3
        predicate = predicate.next
    unlock_program(m)
    x[3] = small(saved)
    m.frame = push_choice(m, m.frame, saved, m.program.routines + RECOMPUTE, m.top, m.trailed)


@native
def begin_recomputation(m: Machine) -> Predicate:
    x = registers_of(m)
    m.replay.size = 0
    stack_two(m.replay, level_of(m, m.choice), x[2])
    for index in range(4, payload(x[3])):
        stack(m.replay, x[index])
    x[0], x[1] = x[1], x[0]
    m.replay.size = 0 if m.replay.size == 2 else m.replay.size
    return predicate_for(m, atom("system"), functor("$recompute", 2))


@builtin("$replayed")
def end_replay(m: Machine) -> Flag:
    m.replay.size = 0
    return True


@native
def are_integers(m: Machine, numbers: Cell) -> Flag:
    """Whether those variables of a memo stand for integers, or for unknown values that must now be integers too."""
    while numbers:
        value = m.bindings.cells[lowest_bit(numbers)]
        if not is_integer(m, value) and not (m.opaque and unknown_sum(m, functor("+", 2), value, small(0))):
            return False
        numbers &= numbers - 1
    return True


@native
def use_memo(m: Machine, plan: Plan, memo: Memo) -> None:
    take_effort(m, memo.effort)
    count(m.program.crew, MEMOS_USED, 1)
    plan.gain += memo.effort.work
    plan.hits += 1
    if memo.state == NO_ANSWER:
        m.pc = address(m.retreat)
        return
    if memo.state == FIRST_ANSWER:
        push_recomputation(m, memo)
    elif memo.state == LAST_ANSWER:
        m.frame = push_choice(m, m.frame, 0, m.program.routines + DISCARDED, m.top, m.trailed)
    m.boundary = max(m.boundary, m.choice.top)
    m.found.size = 0
    variables = heap_up(m.found, memo.variables)
    for number in range(memo.variables):
        variables[number] = m.bindings.cells[number]
    values = build_term(m, memo.answer)
    for number in range(memo.variables):
        unify(m, variables[number], argument(m, values, 2 + number))
    sums = argument(m, values, 1)
    while is_pair(sums):
        variable, mark = argument(m, argument(m, sums, 0), 0), argument(m, argument(m, sums, 0), 1)
        unify(m, variable, compute(m, functor("+", 2), argument(m, mark, 0), argument(m, mark, 1)))
        sums = argument(m, sums, 1)
    m.pc = m.program.routines + PROCEED


@native
def consult_memos(m: Machine, plan: Plan, callee: Predicate) -> Flag:
    """True if a memo has settled where the machine goes next."""
    crew = m.program.crew
    if not plan.hits and not plan.steps:
        await_first_job(m, plan)
    job = cast(Job, observe(place_of(plan.jobs)))
    memo: Memo = NULL
    looked = 0
    while job and not memo and looked < NEAR_JOBS:
        memo, near = next_memo(job), 0
        while memo and not (memo.predicate == callee and is_goal_of(m, plan, memo)):
            memo, near = cast(Memo, observe(place_of(memo.next)) if near < NEAR_MEMOS else 0), near + 1
        if not memo:
            job, looked = cast(Job, observe(place_of(job.next))), looked + 1
    if not memo:
        drop_overtaken(m, plan, callee)
        return False
    plan.steps = 0
    lock_crew(crew)
    pass_jobs(m, plan, job, callee)
    job.awaited = address(memo.state)
    claimed: Flag = job.claimed or crew.generous
    if not claimed:
        drop_job(crew, plan, job)
    unlock_crew(crew)
    if not claimed:
        return False
    if observe(address(memo.state)) == UNDER_WAY:
        plan.caught_up = not job.goals
        return not wait_while(m, address(memo.state), UNDER_WAY, address(m.pausing))
    plan.jobs_used += job.cursor == NULL
    job.cursor = memo
    if memo.state == VOID or not is_current(crew, memo.effort.reads, memo.effort.generation):
        return False
    if not are_integers(m, memo.effort.summed):
        return False
    use_memo(m, plan, memo)
    return True


@total
def is_spent(m: Machine, plan: Plan) -> Flag:
    too_fine: Flag = plan.gain < LEAST_GRAIN * plan.jobs_used + MEMO_GRAIN * plan.hits
    if plan.steps > MOST_STEPS or (plan.jobs_used >= FAIR_SAMPLE and too_fine):
        return plan.steps > MOST_STEPS or not m.program.crew.seed
    if not observe(address(plan.finished)):
        return False
    job = cast(Job, observe(place_of(plan.jobs)))
    if job and not observe(place_of(job.next)) and job.cursor and not next_memo(job):
        return job.cursor.state != UNDER_WAY
    return not job


@native
def follow_plan(m: Machine) -> None:
    """At a pause, with the machine about to go on at `pc`."""
    callee, here = m.callee, offset_of(m, m.frame)
    while m.plans and (here < m.plans.scope or (here == m.plans.scope and not callee) or is_spent(m, m.plans)):
        end_plan(m)
    plan = m.plans
    if plan and not callee and here <= plan.frame:
        begin_stepping(m)
    if not m.stepping or not callee:
        return
    if consult_memos(m, plan, callee):
        if plan.caught_up and m.pc != m.program.routines + YIELD:
            end_plan(m)  # from here on the scout would only run one goal ahead
        return
    unfolded: Flag = observe(address(plan.unfolded)) & unfolding_bit(callee) != 0
    plan.steps += 1
    if callee.flags & SPECIAL or unfolded:
        pass
    elif here == plan.scope:
        end_plan(m)  # the last call
    else:
        m.stepping = False
        plan.frame, plan.choice = here, level_of(m, m.choice)
        set_watches(m)
