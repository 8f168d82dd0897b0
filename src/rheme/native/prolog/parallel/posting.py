"""The built-ins with which a scout posts jobs, and with which it and the runners leave memos."""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, free, memcpy, native, place_of, total, width
from ...terms.cells import EMPTY_LIST
from ...terms.store import payload
from ..builtins.sorting import merge_sort
from ..generated import atom, builtin, functor
from ..heap import argument, binary, count_arguments, header_of, is_attributed, list_from, make_header, small, term_from
from ..libc import calloc
from ..machine import Machine, trip
from ..piles import heap_up, stack, stack_two
from ..program import Predicate
from ..records import GAVE_UP, KEEPING_PREFIX, build_term, record_roots, recorded_size
from ..unification import unify
from ..walking import ALL_VARIABLES, find_variables
from .accounting import close_node, note_effort, path_of, work_of
from .atomics import announce, free_lock
from .crew import FIRST_ANSWER, LAST_ANSWER, NO_ANSWER, SOLE_ANSWER, VOID, Effort, Job, Memo
from .hiring import spare_bytes
from .locking import give_up
from .planning import HUNGER_BITS, kept_record, unfolding_bit
from .recognising import goal_of
from .scouting import give_fuel, predicate_in
from .sums import mark_of
from .tasks import announce_memo, free_job, lock_crew, unlock_crew, update_crowding

EXPLORATION: Final = 2000  # inferences, besides a part of the goal's own, for seeing whether it has a second answer


@native
def new_memo(m: Machine, predicate: Predicate, goal: Cell, wild: Cell) -> Cell:
    """Or 0. The roots of its record are the goal's arguments."""
    m.copy.size = 0
    for index in range(count_arguments(m, goal)):
        stack(m.copy, argument(m, goal, index))
    variables = record_roots(m, m.copy, 0, KEEPING_PREFIX)
    memo = cast(Memo, calloc(width(Memo) + width(Effort) + m.copy.size, 8))
    if not memo or variables == GAVE_UP:
        free(cast(Ptr, memo))
        return 0
    memo.effort = cast(Effort, cast(Ptr, memo) + width(Memo))
    memo.predicate, memo.variables, memo.wild = predicate, variables, wild
    memo.bytes = 8 * (width(Memo) + width(Effort) + m.copy.size)
    if m.copy.size:
        memcpy(goal_of(memo), m.copy.cells, 8 * m.copy.size)
    return cast(Cell, memo)


@total
def add_job(m: Machine, job: Job) -> Flag:
    """The caller holds the crew's lock. False if the plan is over."""
    crew, plan = m.program.crew, m.task.plan
    crew.bytes += job.bytes
    if plan.closed or spare_bytes(m.program) < 0:
        free_job(crew, job)
        return False
    announce(place_of(plan.last_job.next) if plan.last_job else place_of(plan.jobs), cast(Cell, job))
    plan.last_job = job
    return True


@builtin("$post")
def post_job(m: Machine, goals: Cell, wild: Cell) -> Flag:
    """Each goal is `'$goal'(Predicate, Term)`, or needs no memo. The first needs one."""
    crew, plan = m.program.crew, m.task.plan
    first = argument(m, goals, 0)
    memo = cast(Memo, new_memo(m, predicate_in(argument(m, first, 0)), argument(m, first, 1), payload(wild)))
    job = cast(Job, calloc(width(Job), 8))
    if not job or not memo:
        free(cast(Ptr, memo))
        free(cast(Ptr, job))
        return False
    job.memos, job.goals = memo, cast(Ptr, kept_record(m, goals, KEEPING_PREFIX))
    job.bytes, job.path, job.node = memo.bytes + 8 * m.copy.size, path_of(m), close_node(m)
    while goals != EMPTY_LIST:
        if header_of(m, argument(m, goals, 0)) == functor("$goal", 2):
            predicate = predicate_in(argument(m, argument(m, goals, 0), 0))
            job.calls |= 0 if predicate.function else unfolding_bit(predicate)
        goals = argument(m, goals, 1)
    lock_crew(crew)
    posted: Flag = job.goals != NULL and add_job(m, job)
    if posted:
        plan.unclaimed += 1
        update_crowding(crew, plan)
        if plan.crowded:
            announce_memo(m.task)
            m.awaited, m.unwanted = address(plan.crowded), True
            trip(m)
    unlock_crew(crew)
    return posted


@builtin("$begin_memo")
def begin_memo(m: Machine, predicate: Cell, goal: Cell, variables: Cell) -> Flag:
    """The last memo is announced only now, so that an owner who is waiting for it finds this one too."""
    crew, task = m.program.crew, m.task
    if task.job and task.job.goals and not task.last_memo:
        task.last_memo = task.job.memos
    else:
        memo = cast(Memo, new_memo(m, predicate_in(predicate), goal, 0))
        job = task.job if task.job else cast(Job, calloc(width(Job), 8))
        lock_crew(crew)
        if job and not task.job:
            job.claimed, job.task = True, task
            task.job = job if add_job(m, job) else task.job
        usable: Flag = memo != NULL and task.job != NULL and spare_bytes(m.program) > 0
        if usable:
            crew.bytes += memo.bytes
            job.bytes += memo.bytes
            announce(place_of(task.last_memo.next) if task.last_memo else place_of(job.memos), cast(Cell, memo))
            announce_memo(task)
            task.last_memo = memo
        unlock_crew(crew)
        if not usable:
            free(cast(Ptr, memo))
            return False
    m.work_before, m.summed = work_of(m), 0
    find_variables(m, goal, ALL_VARIABLES)
    return unify(m, variables, list_from(m, m.found, 0, EMPTY_LIST))


@native
def answer_term(m: Machine, variables: Cell, wild: Cell) -> Cell:
    """`v(Free, Sums, Value...)`. The variables that are still free come oldest first, so a copy keeps their order."""
    find_variables(m, variables, ALL_VARIABLES)
    count = m.found.size
    m.bindings.size = 0
    entries = heap_up(m.bindings, 3 * count)
    sums = EMPTY_LIST
    for index in range(count):
        variable = m.found.cells[index]
        mark = mark_of(m, variable) if wild else 0
        if is_attributed(m, variable) and not mark:
            give_up()
        if mark and header_of(m, mark) == functor("sum", 2):
            sums = binary(m, atom("."), binary(m, atom("="), variable, mark), sums)
        entries[2 * index], entries[2 * index + 1] = small(variable), variable
    merge_sort(m, entries, entries + 2 * count, count, 1)
    for index in range(count):
        m.found.cells[index] = entries[2 * index + 1]
    free_variables = term_from(m, make_header(atom("v"), count), m.found.cells)
    m.found.size = 0
    stack_two(m.found, free_variables, sums)
    while variables != EMPTY_LIST:
        stack(m.found, argument(m, variables, 0))
        variables = argument(m, variables, 1)
    return term_from(m, make_header(atom("v"), m.found.size), m.found.cells)


@builtin("$solved")
def solved(m: Machine, variables: Cell, before: Cell, after: Cell) -> Flag:
    """Always fails, so that what choice points the goal has left are explored a little."""
    task, memo = m.task, m.task.last_memo
    if task.memo_state:
        give_up()
    memo.answer = cast(Ptr, kept_record(m, answer_term(m, variables, memo.wild), 0))
    if not memo.answer:
        give_up()
    note_effort(m, memo.effort, m.work_before)
    task.memo_state = SOLE_ANSWER if before == after else FIRST_ANSWER
    m.has_read = False
    give_fuel(m, EXPLORATION + memo.effort.work // 32)
    return False


@builtin("$end_memo")
def end_memo(m: Machine, verdict: Cell, values: Cell) -> Flag:
    """Gives the answer again, if it is wanted and there is one."""
    crew, task, memo = m.program.crew, m.task, m.task.last_memo
    if not task.memo_state:
        note_effort(m, memo.effort, m.work_before)
        task.memo_state = NO_ANSWER if verdict == atom("failed") else VOID
        return False
    if task.memo_state == FIRST_ANSWER and verdict == atom("failed") and not m.has_read:
        memo.effort.summed |= m.summed
        task.memo_state = LAST_ANSWER
    if verdict == atom("looked"):
        task.memo_state = VOID
        return False
    lock_crew(crew)
    crew.bytes += memo.answer[0]
    task.job.bytes += memo.answer[0]
    free_lock(address(crew.lock))
    return values == EMPTY_LIST or unify(m, values, build_term(m, memo.answer))


@builtin("$more")
def more_elements(m: Machine, slot: Cell, known: Cell, elements: Cell) -> Flag:
    """Of the list in a slot of the owner's frame. If it must ask, it fails, and waits at the next call."""
    crew, plan = m.program.crew, m.task.plan
    lock_crew(crew)
    fed, feed = plan.fed, plan.feed
    plan.fed, plan.feed = False, NULL
    if fed:
        close_node(m)
        m.other_node = plan.fed_node
        m.path_offset += max(plan.fed_path - path_of(m), 0)
    else:
        announce_memo(m.task)
        announce(address(plan.hunger), payload(known) << HUNGER_BITS | payload(slot))
        m.awaited, m.unwanted = address(plan.fed), False
        trip(m)
    unlock_crew(crew)
    if not fed:
        return False
    m.copy.size = 0
    if feed:
        memcpy(heap_up(m.copy, recorded_size(feed)), feed, 8 * recorded_size(feed))
        free(feed)
    return unify(m, elements, build_term(m, m.copy.cells) if feed else EMPTY_LIST)
