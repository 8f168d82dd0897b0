"""The workers of an engine, and the work that they share. `Crew.lock` guards all of it unless a field says not.

There are two kinds of work. A *branch* is the alternative of a choice point, run on a copy of its owner's stacks.
A *plan* is the rest of a clause: a scout reads ahead in it and posts *jobs* of goals that it can foresee, and running
those leaves *memos* of goals and their answers. The owner uses a memo only if it comes to call that very goal.
"""

from typing import TYPE_CHECKING, Final

from ...prims import Cell, Flag, Ptr, struct

if TYPE_CHECKING:
    from ..machine import Machine
    from ..program import Predicate

MOST_WORKERS: Final = 256

# The kinds of task, which are also the ranks of their machines: a higher one may do more.
BRANCH: Final = 0
RUNNER: Final = 1
SCOUT: Final = 2
ROOT_TASK: Final = 3

# The states of a task.
READY: Final = 0
ON_WORKER: Final = 1
WAITING: Final = 2
BLOCKED: Final = 3  # a branch that has come to something that only its owner may do
ENDED: Final = 4
GIVEN_UP: Final = 5

# Signals to a running task.
CANCELLED: Final = 1
WANTED: Final = 2

# The states of a memo.
UNDER_WAY: Final = 0
NO_ANSWER: Final = 1
SOLE_ANSWER: Final = 2
LAST_ANSWER: Final = 3  # it leaves choice points, which all fail
FIRST_ANSWER: Final = 4
VOID: Final = 5


@struct
class Effort:
    """What a result cost, and what it rests on."""

    work: Cell  # inferences
    path: Cell  # the inferences on the longest chain that leads to it
    node: Cell  # in the log
    summed: Cell  # a bit for each wild variable that must stand for an integer
    reads: Cell  # a bit for each dynamic predicate
    generation: Cell  # `Crew.outdatings` when the first of them was read


@struct
class Memo:
    """Followed by the record of its goal."""

    predicate: "Predicate"
    bytes: Cell
    variables: Cell
    wild: Cell  # a bit for each variable that the goal never looked at, and so stands for any term
    state: Cell  # may be observed without the lock, and then what follows may be read
    answer: Ptr  # recorded values for the variables
    effort: Effort
    next: "Memo"  # likewise observed


@struct
class Job:
    goals: Ptr  # recorded; NULL if the scout runs them itself
    memos: Memo
    cursor: Memo  # the last that the owner has used, or NULL
    task: "Task"
    claimed: Flag
    dropped: Flag
    calls: Cell  # a bit for the predicate of each of its goals
    awaited: Ptr  # the state of the memo that the owner last came to
    passed: Cell  # how often the owner has used a later job
    bytes: Cell
    path: Cell
    node: Cell
    next: "Job"  # observed


@struct
class Site:
    """A call that others follow in its clause. It is part of the clause's code."""

    retry_at: Cell  # both are observed
    delay: Cell
    ordinal: Cell  # among the clause's calls and built-ins
    layout: Cell  # how many cells back the clause's `Layout` is


@struct
class Layout:
    """Followed by the slot of each variable, or 0."""

    predicate: "Predicate"
    version: Cell  # of the predicate; if that has changed, the clause may be gone
    clause: Ptr
    tails: Cell  # a bit for each slot that has the rest of a list, which is only passed on
    variables: Cell


@struct
class Plan:
    serial: Cell
    users: Cell
    closed: Flag
    site: Site
    ground: Ptr  # the frame's ground values, recorded: each machine of the plan has them at the foot of its heap
    rest: Ptr  # the other values
    jobs: Job  # observed
    last_job: Job
    unclaimed: Cell
    bytes: Cell
    crowded: Cell  # whether the scout is far enough ahead
    scout: "Task"
    finished: Cell  # observed: no more jobs will come
    unfolded: Cell  # observed: a bit for each predicate that the scout has gone into
    hunger: Cell  # observed: the slot whose list the scout wants more of, and how much it has
    fed: Cell
    feed: Ptr
    fed_path: Cell
    fed_node: Cell
    next: "Plan"

    # Only the owner uses these. Places on its stack are offsets.
    outer: "Plan"
    scope: Cell  # the plan ends when this frame is returned to
    frame: Cell  # the owner runs freely until it returns to this frame,
    choice: Cell  # or backtracks to this level
    tap: Cell  # the rest of the list that the scout is being fed, or []; the collector knows of it
    tapped: Cell  # the hunger that it answers
    lazy: Cell  # the slot of a finished list that is too long to copy at once, or 0
    offered_at: Cell
    begun: Flag
    caught_up: Flag  # with a scout that runs goals itself
    steps: Cell  # since the last memo was used
    hits: Cell  # memos used
    jobs_used: Cell
    gain: Cell  # inferences
    cost: Cell  # microseconds


@struct
class Task:
    machine: "Machine"
    kind: Cell
    state: Cell
    serial: Cell
    signal: Cell  # observed
    awaited: Ptr  # while it waits, this cell is `unwanted`
    unwanted: Cell
    started: Flag
    counted: Cell  # inferences
    spent: Flag  # it is blocked, and has nothing more to offer
    effort: Effort
    next: "Task"

    plan: Plan
    job: Job
    last_memo: Memo
    memo_state: Cell  # not yet announced

    # Of a branch. All but the bags are its owner's to use.
    older: "Task"
    level: Cell  # of the choice point
    base: Cell  # of the one before
    in_loop: Flag
    stride: Cell  # how many of the alternative's solutions the owner keeps
    kept: Cell  # how many of them it has had; -1 before it backtracks into the alternative
    ceiling: Cell  # the alternative's own choice points are at or below this level; 0 while it runs
    offered_at: Cell
    cost: Cell
    bags: Ptr
    bag_size: Cell


@struct
class Hand:
    """A worker's thread. The first is the one that asked the query."""

    number: Cell
    task: Task
    alarm: Ptr
    asleep: Flag
    clock: Cell  # the last stamp that it gave a choice point
    resumed_at: Cell
    wake_at: Cell  # when the root must run again, ready or not
    owes_turn: Flag  # to some other task, before the root goes on
    chance: Cell


@struct
class Crew:
    lock: Cell
    workers: Cell
    threads: Cell  # that have been started for this query
    alive: Cell  # observed
    hands: Ptr
    staff: Ptr  # the Python object that makes machines and threads
    root: Task
    tasks: Task
    task_count: Cell  # observed; the root is not counted
    plans: Plan
    spare: "Machine"
    bytes: Cell
    serial: Cell  # increased atomically
    running: Cell  # observed: tasks on workers, but for the root

    # All these are observed.
    changes: Cell
    hungry: Cell  # whether a worker has nothing to do
    urgent: Cell  # the highest kind of task that waits for a worker, or -1
    holding: Cell  # the root wants no other task to run
    stopping: Cell
    debt: Cell  # microseconds spent on offers that brought nothing

    born: Cell
    began: Cell  # when the query did
    generous: Flag  # no owner takes a job back, so that the log shows what more cores than there are could do
    seed: Cell  # if not 0, work is shared at every chance and in a random order
    outdatings: Cell  # observed: how often a shared predicate has been changed
    changed_at: Ptr  # for each bit of `Effort.reads`, that count at its last change
    log: Ptr  # of nodes, if they are wanted
    nodes: Cell
    counts: Ptr
