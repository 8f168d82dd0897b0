"""The activation record of a process (section 3.1 of the paper), and the ways from it through the dependency graph."""

from collections.abc import Callable, Coroutine, Generator, Iterator
from enum import Enum
from typing import Any, TypeAlias

Program: TypeAlias = Callable[..., Any]


class Status(Enum):
    RUNNING = "running"
    READY = "ready"
    WAITING = "waiting"
    COMPLETED = "completed"
    TERMINATED = "terminated"
    VALUE = "value"  # only of an argument: it is no process


RUNNING, READY, WAITING, COMPLETED, TERMINATED, VALUE = Status


class Process:
    """`await process` gives its value, once there is one."""

    __slots__ = (
        "attributes",
        "coroutine",
        "dependents",
        "number",
        "parameters",
        "program",
        "status",
        "superiors",
        "value",
        "waiting_for",
    )

    def __init__(self, number: int, program: Program, parameters: list[Any], attributes: dict[str, Any]) -> None:
        self.number = number
        self.program = program
        self.parameters = parameters
        """Values, and processes from which values are expected."""
        self.status = READY
        self.waiting_for: list[Process] = []
        self.dependents: list[Process] = []
        """The processes that are waiting for this one."""
        self.superiors: list[Process] = []
        """Those that have it as a parameter or as their value. There are several where the graph is no tree."""
        self.value: Any = None
        """If it is terminated, the process that will supply the value."""
        self.attributes = attributes
        self.coroutine: Coroutine[Any, None, Any] | None = None

    @property
    def name(self) -> str:
        return str(getattr(self.program, "__name__", self.program))

    @property
    def parameter_names(self) -> list[str]:
        from inspect import signature

        names = [*signature(self.program).parameters]
        return [names[min(index, len(names) - 1)] for index in range(len(self.parameters))]

    @property
    def arguments(self) -> list["Argument"]:
        return [Argument(self, index) for index in range(len(self.parameters))]

    @property
    def superior(self) -> "Process | None":
        return self.superiors[0] if self.superiors else None

    def above(self) -> Iterator["Process"]:
        """From its superior to the top. Where the graph is no tree, by way of each process's first superior."""
        while self.superiors:
            yield (self := self.superiors[0])

    def below(self) -> Iterator["Process"]:
        """Each once, from right to left, and a process before its parameters."""
        return _backwards(self.inferiors(), set())

    def to_the_left(self) -> Iterator["Process"]:
        """Those that come earlier and are not above it, nearest first. It is safe to wait for them on the way."""
        seen = {self}
        while self.superiors:
            inferiors = self.superiors[0].inferiors()
            yield from _backwards(inferiors[: inferiors.index(self)], seen)
            self = self.superiors[0]

    def inferiors(self) -> list["Process"]:
        parts = [*self.parameters, self.value] if self.status is TERMINATED else self.parameters
        return [part for part in parts if type(part) is Process]

    def __await__(self) -> Generator["Process", None, Any]:
        while self.status is not COMPLETED:
            if self.status is TERMINATED:
                self = self.value
            else:
                yield self
        return self.value

    def __repr__(self) -> str:
        return f"{self.name}#{self.number}"


def _backwards(pending: list[Process], seen: set[Process]) -> Iterator[Process]:
    while pending:
        if (process := pending.pop()) not in seen:
            seen.add(process)
            yield process
            pending += process.inferiors()


class Argument:
    """A parameter of a process. `await argument` reads it, and blocks until it is ready."""

    __slots__ = ("index", "owner")

    def __init__(self, owner: Process, index: int) -> None:
        self.owner = owner
        self.index = index

    @property
    def source(self) -> Any:
        """The value or the process that it now points to. A splice changes that."""
        return self.owner.parameters[self.index]

    @property
    def status(self) -> Status:
        source = self.source
        return source.status if type(source) is Process else VALUE

    def __await__(self) -> Generator[Process, None, Any]:
        while True:
            source = self.owner.parameters[self.index]
            while type(source) is Process and source.status is TERMINATED:
                source = source.value
            if type(source) is not Process:
                return source
            if source.status is COMPLETED:
                return source.value
            yield source
