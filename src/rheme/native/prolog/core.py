"""What Python sees: a program, and queries on it. Each open query has a machine of its own."""

from threading import RLock
from typing import Any, Final, Self

import cython

from rheme.errors import LimitError

from ..memory import Workspace, bytes_of
from ..prims import Cell, Flag, Ptr, cast, extension, private
from .builtins.notation import parse_text
from .control import cut_guarded
from .conversion import atom_from_python, atom_to_python, from_python, to_python
from .database.buckets import LAST
from .database.clauses import add_clause, checked_body, erase_clauses, new_clause
from .database.predicates import new_predicate
from .generated import atom, known_atoms, microseconds
from .heap import argument, make_header, new_variable, resize_heap, term_from
from .machine import (
    FRAME_CELLS,
    HEAP_MARGIN,
    PROCEED,
    SLICE,
    SUCCEED,
    Choice,
    Machine,
    inferences_of,
    level_of,
    registers_of,
)
from .parallel.accounting import ALL_WORK, COUNTS, LONGEST_PATH, MOST_NODES, NODE_CELLS, count, path_of, work_of
from .parallel.crew import MOST_WORKERS
from .parallel.sharing import stop_work_ahead
from .parallel.staffing import KEPT_BYTES, Staff, free_crew, new_crew, watch_crew
from .piles import stack
from .program import DEFINED, EXECUTE, MAX_ARITY, Predicate, Program
from .records import build_term
from .running import run_machine, store_resource_error
from .setting_up import FAILED, Worker, free_program, install_natives, new_program, reset_machine
from .snapshots import restore_atoms, restore_snapshot, take_snapshot
from .syntax.reader import syntax_error
from .syntax.tokens import NO_MORE, read_tokens, token_at
from .throwing import Thrown, representation_error

CACHED_GOALS: Final = 1024


@private
def set_deadline(m: Machine, seconds: Any) -> None:
    if seconds is not None:
        m.timeout = microseconds() + int(min(max(seconds, 0), 1e9) * 1e6)


@extension
class Goal:
    """The text of a query, compiled to a clause whose arguments are its named variables."""

    predicate: Predicate
    names: tuple[str, ...]


@extension
class Core:
    workspace: Workspace
    program: Program
    host: Any
    describe: Any
    limits: Any
    lock: Any
    staff: Staff
    forsaken: list[Worker]  # of queries that were collected while the engine was busy
    idle: list[Worker]
    goals: dict[str, Goal]
    spare_goals: list[Goal]

    def __init__(
        self, snapshot: Any, host: Any, describe: Any, program_limits: Any, stack_limits: Any, workers: Cell = 1
    ) -> None:
        """`host(name, arguments)` serves files and predicates, and `describe(core, ball)` makes an exception."""
        self.workspace = Workspace(program_limits)
        self.program = new_program(self.workspace.add_region(), self.workspace.add_region())
        self.program.stack_limit = stack_limits.memory << 20
        self.host, self.describe, self.limits = host, describe, stack_limits
        self.program.host = cast(Ptr, cast(cython.p_void, host))
        self.lock = RLock()
        self.program.crew = new_crew(self.workspace.home, max(1, min(workers, MOST_WORKERS)))
        self.staff, self.forsaken = Staff(), []
        self.staff.program, self.staff.limits, self.staff.workers = self.program, stack_limits, []
        self.program.crew.staff = cast(Ptr, cast(cython.p_void, self.staff))
        self.idle, self.goals, self.spare_goals = [], {}, []
        worker = self.hire()
        restore_atoms(worker.machine, snapshot[0] if snapshot else known_atoms())
        install_natives(worker.machine)
        if snapshot:
            restore_snapshot(worker.machine, snapshot)
        self.program.mutable = False
        self.dismiss(worker)

    def __dealloc__(self) -> None:
        if self.program:
            free_program(self.program)
            if self.program.crew:
                free_crew(self.program.crew)

    def watch(self, logging: Flag, seed: Cell, generous: Flag) -> None:
        """Count afresh, and perhaps keep a log. See `Crew` for the other two."""
        with self.lock:
            if self.staff.depth:
                raise RuntimeError("a measurement cannot begin or end within a query")
            self.program.crew.generous = generous
            watch_crew(self.program.crew, logging, seed)

    def report(self) -> tuple[list[int], int, bytes]:
        """The crew's counts, the inferences of finished queries, and the log."""
        with self.lock:
            crew = self.program.crew
            log = bytes_of(crew.log, NODE_CELLS * min(crew.nodes + 1, MOST_NODES)) if crew.log else b""
            return [crew.counts[what] for what in range(COUNTS)], self.program.inferences, log

    def snapshot(self) -> Any:
        worker = self.hire()
        snapshot = take_snapshot(worker.machine)
        self.dismiss(worker)
        return snapshot

    @private
    def hire(self) -> Worker:
        while self.forsaken:
            self.end(self.forsaken.pop())
        worker: Worker = self.idle.pop() if self.idle else Worker(self.limits)
        reset_machine(worker.machine, self.program)
        stop_work_ahead(worker.machine)  # of a query that this one is called from
        stack(self.program.machines, cast(Cell, worker.machine))
        return worker

    @private
    def dismiss(self, worker: Worker) -> None:
        machines = self.program.machines
        machines.size -= 1
        for index in range(machines.size):
            if machines.cells[index] == cast(Cell, worker.machine):
                machines.cells[index] = machines.cells[machines.size]
        m = worker.machine
        self.program.inferences += work_of(m)
        self.program.collections += m.collections
        count(self.program.crew, ALL_WORK, inferences_of(m))
        count(self.program.crew, LONGEST_PATH, path_of(m))
        if worker.machine.budget.bytes_held < KEPT_BYTES and len(self.idle) < 8:
            self.idle.append(worker)

    @private
    def compile_goal(self, m: Machine, text: str) -> Goal:
        if len(self.goals) >= CACHED_GOALS or self.program.notation_changed:
            self.program.notation_changed = False
            self.spare_goals += self.goals.values()
            self.goals.clear()
        body = parse_text(m, atom_from_python(m, text), atom("user"))
        if token_at(m, 0).kind == NO_MORE:
            syntax_error(m, atom("end_of_file"), token_at(m, 0))
        arity: Cell = m.found.size // 3
        if arity > MAX_ARITY:
            representation_error(m, atom("max_procedure_arity"))
        goal: Goal = self.spare_goals.pop() if self.spare_goals else Goal()
        goal.names = tuple([atom_to_python(m, m.found.cells[3 * index]) for index in range(arity)])
        for index in range(arity):
            registers_of(m)[index] = m.found.cells[3 * index + 1]
        if read_tokens(m, m.source, atom("codes")) > 1:
            syntax_error(m, atom("end_of_clause_expected"), token_at(m, 0))
        if not goal.predicate:
            goal.predicate = new_predicate(self.program, atom("user"), 0)
        erase_clauses(self.program, goal.predicate, 0)
        goal.predicate.header, goal.predicate.flags = make_header(atom("$query"), arity), DEFINED
        head = term_from(m, goal.predicate.header, registers_of(m))
        add_clause(self.program, new_clause(m, goal.predicate, head, checked_body(m, body)), LAST)
        self.goals[text] = goal
        return goal

    @private
    def begin(self, m: Machine, text: str, inputs: dict[str, Any], seconds: Any) -> Any:
        """A query can begin when the program is full, since it may be the one that makes room."""
        self.program.pool.reserve_open = self.program.symbol_pool.reserve_open = True
        try:
            return self.prepare(m, text, inputs, seconds)
        except LimitError:
            reset_machine(m, self.program)
            resize_heap(m, 2 * (SLICE + HEAP_MARGIN))
            store_resource_error(m, atom("memory"))
            raise Thrown from None
        finally:
            self.program.pool.reserve_open = self.program.symbol_pool.reserve_open = False

    @private
    def prepare(self, m: Machine, text: str, inputs: dict[str, Any], seconds: Any) -> Any:
        """Returns the names of the variables, with None for those that are not to be shown."""
        goal: Goal = self.goals.get(text)  # type: ignore[assignment]
        if goal is None or self.program.notation_changed:
            goal = self.compile_goal(m, text)
        names: list[Any] = list(goal.names)
        variables: dict[Any, int] = {}
        given: Cell = 0
        index: Cell
        for index in range(len(names)):
            name: str = names[index]
            if name in inputs:
                registers_of(m)[index] = from_python(m, inputs[name], variables)
                given += 1
            else:
                registers_of(m)[index] = new_variable(m)
            if name in inputs or name[0] == "_":
                names[index] = None
        if given < len(inputs):
            raise TypeError(f"the goal has no variable {', '.join(sorted(inputs.keys() - set(goal.names)))}: {text}")
        m.answer = term_from(m, goal.predicate.header, registers_of(m))
        m.choice.top = m.boundary = m.top
        m.pc = goal.predicate.stubs + EXECUTE
        set_deadline(m, seconds)
        return names

    @private
    def step(self, m: Machine, names: list[Any]) -> Any:
        stop_work_ahead(m)
        run_machine(m, self.staff)
        if m.throwing:
            raise Thrown
        if m.outcome == FAILED:
            return None
        answer = {}
        variables: dict[int, Any] = {}
        index: Cell
        for index in range(len(names)):
            if names[index] is not None:
                answer[names[index]] = to_python(m, argument(m, m.answer, index), variables)
        return answer

    @private
    def end(self, worker: Worker) -> None:
        """Cutting what is left may run cleanups."""
        m = worker.machine
        stop_work_ahead(m)
        try:
            if m.guarded and m.choice.previous:
                cut_guarded(m, level_of(m, cast(Choice, m.stack + FRAME_CELLS + 4)))
                m.pc = m.program.routines + PROCEED
                m.continuation = m.program.routines + SUCCEED
                m.deadline = m.timeout = 0
                run_machine(m, self.staff)
        finally:
            self.dismiss(worker)

    @private
    def exception_from(self, m: Machine) -> Any:
        m.work.size = 0
        try:
            ball = to_python(m, build_term(m, m.ball.cells), {})
        except Thrown:
            return self.exception_from(m)
        return self.describe(self, ball)

    def once(self, text: str, inputs: dict[str, Any], seconds: Any = None) -> Any:
        with self.lock:
            worker = self.hire()
            try:
                return self.step(worker.machine, self.begin(worker.machine, text, inputs, seconds))
            except Thrown:
                error = self.exception_from(worker.machine)
            finally:
                self.end(worker)
            raise error


@extension
class Query:
    """The answers to a goal, each found when it is asked for. Closing it discards the rest."""

    core: Core
    worker: Worker
    names: Any
    running: Flag
    seconds: Any

    def __init__(self, core: Core, text: str, inputs: dict[str, Any], seconds: Any = None) -> None:
        self.core, self.seconds = core, seconds
        with core.lock:
            self.worker = core.hire()
            try:
                self.names = core.begin(self.worker.machine, text, inputs, None)
                return
            except Thrown:
                error = core.exception_from(self.worker.machine)
            except BaseException as other:
                error = other
            self.close()
            raise error

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[str, Any]:
        with self.core.lock:
            if self.worker is None:
                raise StopIteration
            if self.running:
                raise RuntimeError("the query is already running")
            m = self.worker.machine
            answer = error = None
            self.running = True
            try:
                set_deadline(m, self.seconds)
                answer = self.core.step(m, self.names)
            except Thrown:
                error = self.core.exception_from(m)
            finally:
                self.running = False
                if answer is None or not m.choice.previous:
                    self.close()
                else:
                    m.pc = m.alternative
            if answer is None:
                raise error or StopIteration
            return answer  # type: ignore[no-any-return]

    def close(self) -> None:
        with self.core.lock:
            if self.running:
                raise RuntimeError("the query is running")
            worker, self.worker = self.worker, None  # type: ignore[assignment]
            if worker is not None:
                self.core.end(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        # This may run on any thread, in the middle of anything.
        if self.worker is None:
            return
        if not self.core.lock.acquire(blocking=False):
            self.core.forsaken.append(self.worker)
            return
        try:
            if self.core.staff.depth:
                self.core.forsaken.append(self.worker)
            else:
                self.close()
        finally:
            self.core.lock.release()
