"""The threads of a crew. They are started when a query first has work for them, and end with it."""

from _thread import start_new_thread
from typing import Any, Final

import cython

from rheme.errors import LimitError

from ...memory import Region, allocate_zeros
from ...prims import (
    NULL,
    Cell,
    Flag,
    address,
    cast,
    extension,
    free,
    locked,
    memset,
    native,
    new,
    private,
    run_signal_handlers,
    total,
    width,
)
from ..control import unwind
from ..generated import atom, free_alarm, microseconds, new_alarm
from ..libc import calloc
from ..machine import Machine
from ..program import Program
from ..setting_up import Worker
from ..throwing import Thrown
from .accounting import COUNTS, MOST_NODES, NODE_CELLS, close_node, open_node
from .atomics import announce, await_zero, free_lock, increase, observe
from .crew import GIVEN_UP, ON_WORKER, ROOT_TASK, WAITING, Crew, Hand, Task
from .hiring import return_machine
from .locking import GaveUp, let_go
from .retreating import abandon_goal
from .sharing import stop_work_ahead
from .tasks import hand_of, lock_crew, unlock_crew
from .working import ROOT_NAP, end_turn, go_on, work

KEPT_BYTES: Final = 1 << 24  # a machine that has grown beyond this is not used for another query


@native
def new_crew(region: Region, workers: Cell) -> Crew:
    crew = new(Crew, region)
    crew.workers, crew.urgent, crew.hungry = workers, -1, True
    crew.born = microseconds() - 1
    crew.hands = allocate_zeros(region, workers * width(Hand))
    crew.changed_at, crew.counts = allocate_zeros(region, 64), allocate_zeros(region, COUNTS)
    crew.root = new(Task, region)
    crew.root.kind, crew.root.state = ROOT_TASK, ON_WORKER
    for number in range(workers):
        hand_of(crew, number).number = number
    return crew


@total
def free_crew(crew: Crew) -> None:
    free(crew.log)
    for number in range(crew.workers):
        if hand_of(crew, number).alarm:
            free_alarm(hand_of(crew, number).alarm)


@total
def has_alarm(hand: Hand) -> Flag:
    hand.alarm = hand.alarm if hand.alarm else new_alarm()
    return cast(Cell, hand.alarm) != 0


@private
def serve(program: Program, hand: Hand) -> None:
    """Whatever goes wrong in a task ends only that task, or its probe. Ctrl-C is then raised again."""
    resumed: Flag = False
    lock_crew(program.crew)
    while True:
        try:
            with cython.nogil:
                if resumed:
                    end_turn(program, hand, go_on(hand.task.machine))
                work(program, hand)
            return
        except BaseException as error:
            m = hand.task.machine
            ordinary: Flag = isinstance(error, (Thrown, GaveUp, LimitError, MemoryError))
            resumed = ordinary and m != NULL and hand.task.started
            if resumed:
                if isinstance(error, Thrown):
                    let_go(m)
                    unwind(m)
                else:
                    m.budget.max_bytes += 1 << 20
                    abandon_goal(m, atom("stuck"))
                continue
            if m:
                let_go(m)
            end_turn(program, hand, GIVEN_UP)
            if not ordinary and hand.number == 0:
                program.crew.root.state = ON_WORKER
                unlock_crew(program.crew)
                raise


@locked
def lend_thread(m: Machine) -> None:
    """The root has yielded."""
    crew = m.program.crew
    close_node(m)
    m.pc = m.resumption
    lock_crew(crew)
    crew.root.state, crew.root.awaited, crew.root.unwanted = m.next_state, m.awaited, m.unwanted
    m.hand.wake_at, m.hand.owes_turn = microseconds() + ROOT_NAP, m.next_state != WAITING
    m.awaited = NULL
    free_lock(address(crew.lock))
    serve(m.program, m.hand)
    open_node(m)
    run_signal_handlers()


@total
def watch_crew(crew: Crew, logging: Flag, seed: Cell) -> None:
    free(crew.log)
    crew.log, crew.nodes, crew.seed = NULL, 0, seed
    if logging:
        crew.log = calloc(NODE_CELLS * MOST_NODES, 8)
    memset(crew.counts, 0, 8 * COUNTS)
    for number in range(crew.workers):
        hand_of(crew, number).chance = seed << 24 ^ number << 48


@extension
class Staff:
    """Makes the machines and threads of a crew, which need the GIL."""

    program: Program
    limits: Any
    depth: Cell  # of queries that are running
    workers: list[Worker]

    def new_machine(self) -> Cell:
        try:
            worker: Worker = Worker(self.limits)
        except (MemoryError, LimitError):
            return 0
        worker.machine.program = self.program
        self.workers.append(worker)
        return cast(Cell, worker.machine)

    def start_thread(self, number: Cell) -> bool:
        try:
            return has_alarm(hand_of(self.program.crew, number)) and start_new_thread(self.run, (number,)) != 0
        except (RuntimeError, MemoryError):
            return False

    def run(self, number: Cell) -> None:
        crew = self.program.crew
        serve(self.program, hand_of(crew, number))
        increase(address(crew.alive), -1)

    @private
    def lead(self, m: Machine) -> Flag:
        """Let a machine be the root, unless this is a query within a query."""
        crew = self.program.crew
        if crew.root.machine or (crew.workers == 1 and not crew.log) or not has_alarm(hand_of(crew, 0)):
            return False
        crew.root.machine, crew.began = m, microseconds()
        m.task, m.hand = crew.root, hand_of(crew, 0)
        m.next_offer = m.loop_level = m.pulse = m.lineage = 0
        crew.debt = 0
        open_node(m)
        return True

    @private
    def dismiss_crew(self, m: Machine) -> None:
        crew = self.program.crew
        stop_work_ahead(m)
        close_node(m)
        if observe(address(crew.threads)):
            lock_crew(crew)
            announce(address(crew.stopping), True)
            unlock_crew(crew)
            await_zero(address(crew.alive))
            crew.stopping = crew.threads = 0
        crew.root.machine, m.task, m.hand = NULL, NULL, NULL
        if self.workers:
            self.keep_small_machines()

    @private
    def keep_small_machines(self) -> None:
        crew = self.program.crew
        worker: Worker
        kept: list[Worker] = []
        crew.spare, crew.bytes = NULL, 0
        for worker in self.workers:
            m = worker.machine
            if m.budget.bytes_held < KEPT_BYTES and len(kept) < 2 * crew.workers:
                m.lineage = m.prefix_plan = m.counted_bytes = 0
                return_machine(crew, m)
                kept.append(worker)
        self.workers = kept
