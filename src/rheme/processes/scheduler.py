"""A deterministic scheduler. A process runs until it waits; a seed shuffles which one runs next."""

from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from random import Random
from typing import Any

from rheme.errors import RhemeError

from .records import COMPLETED, READY, RUNNING, TERMINATED, WAITING, Argument, Process, Program

CO_COROUTINE = 0x80  # inspect's flag; importing inspect would take longer than a sentence does


class DeadlockError(RhemeError):
    """Each process of `cycle` waits for the next, and the last for the first."""

    code = "deadlock"

    def __init__(self, cycle: list[Process]) -> None:
        chain = " waits for ".join(map(repr, [*cycle, cycle[0]]))
        super().__init__(f"deadlock: {chain}. Look at an argument's `status` before reading it, or finish earlier.")
        self.cycle = cycle


class Finished(BaseException):
    """Unwinds a process that has been given its value."""


def is_process_program(program: Program) -> bool:
    code = getattr(program, "__code__", None)
    return code is not None and bool(code.co_flags & CO_COROUTINE)


async def _strictly(process: Process) -> Any:
    return process.program(*[await Argument(process, index) for index in range(len(process.parameters))])


class Scheduler:
    def __init__(self, seed: int | None, observe: Callable[[str], None] | None) -> None:
        self.random = None if seed is None else Random(seed)
        self.observe = observe
        self.processes: list[Process] = []
        self.ready: deque[Process] = deque()
        self.running: Process | None = None

    def create(self, program: Program, parameters: list[Any], attributes: dict[str, Any]) -> Process:
        process = Process(len(self.processes) + 1, program, parameters, attributes)
        for parameter in parameters:
            if type(parameter) is Process:
                parameter.superiors.append(process)
        self.processes.append(process)
        self.ready.append(process)
        return process

    def run(self, top: Process) -> Any:
        """What is still pending when the top process completes is destroyed."""
        ready = self.ready
        try:
            while top.status is not COMPLETED:
                if top.status is TERMINATED:
                    top = top.value
                elif not ready:
                    raise DeadlockError(_cycle_from(top))
                else:
                    if self.random:
                        ready.rotate(self.random.randrange(len(ready)))
                    if (process := ready.popleft()).status is READY:
                        self._step(process)
            return top.value
        finally:
            for process in self.processes:
                if process.coroutine:
                    process.coroutine.close()

    def _step(self, process: Process) -> None:
        self.running, process.status = process, RUNNING
        if (coroutine := process.coroutine) is None:
            is_own = is_process_program(process.program)
            coroutine = process.coroutine = process.program(*process.arguments) if is_own else _strictly(process)
        try:
            awaited = coroutine.send(None)
        except StopIteration as returned:
            self.settle(process, returned.value)
        except Finished:
            pass
        else:
            if type(awaited) is not Process:
                raise TypeError(f"{process} may await only processes and arguments, not {awaited!r:.60}")
            process.status = WAITING
            process.waiting_for.append(awaited)
            awaited.dependents.append(process)
            if self.observe:
                self.observe(f"{process} waits for {awaited}")

    def settle(self, process: Process, value: Any) -> None:
        value = value.source if type(value) is Argument else value
        if type(value) is Process:
            chain = [process, value]
            while chain[-1] is not process and chain[-1].status is TERMINATED:
                chain.append(chain[-1].value)
            if chain[-1] is process:
                raise DeadlockError(chain[:-1])
            if value is not process.superior and value not in process.above():
                value.superiors.append(process)
        self.stop_waiting(process)
        process.value, process.status = value, TERMINATED if type(value) is Process else COMPLETED
        for dependent in process.dependents[:]:
            self.wake(dependent)
        if self.observe:
            outcome = f"is terminated in favour of {value}" if type(value) is Process else "completes"
            self.observe(f"{process} {outcome}")

    def stop_waiting(self, process: Process) -> None:
        while process.waiting_for:
            process.waiting_for.pop().dependents.remove(process)

    def wake(self, process: Process) -> None:
        self.stop_waiting(process)
        process.status = READY
        self.ready.append(process)


def _cycle_from(process: Process) -> list[Process]:
    path: dict[Process, int] = {}
    while process not in path:
        path[process] = len(path)
        [process] = process.waiting_for
    return [*path][path[process] :]


ACTIVE: ContextVar[Scheduler] = ContextVar("scheduler")
