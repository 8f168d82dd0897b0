"""The primitives of section 3.2 of the paper."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from .records import COMPLETED, TERMINATED, WAITING, Argument, Process, Program
from .scheduler import ACTIVE, Finished, Scheduler, is_process_program

if TYPE_CHECKING:
    from .traces import Trace


class Form:
    """A program with its arguments, which may be forms, and the attributes that its process starts with.

    A program is an `async` function, which is given `Argument`s, or a plain one, which is given values.
    """

    __slots__ = ("arguments", "attributes", "program")

    def __init__(self, program: Program, /, *arguments: Any, **attributes: Any) -> None:
        self.program = program
        self.arguments = arguments
        self.attributes = attributes


class Node(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def children(self) -> Sequence[Any]: ...


def form_of(tree: Node, programs: Mapping[str, Program]) -> Form:
    """A process for each node of a syntax tree, with the program of its rule or else of its category."""
    program = programs.get(getattr(tree, "rule", "")) or programs[tree.label]
    parts = (child if isinstance(child, str) else form_of(child, programs) for child in tree.children)
    return Form(_as_process(program), *parts, node=tree)


def _as_process(program: Program) -> Program:
    if is_process_program(program):
        return program

    async def strict(*arguments: Argument) -> Any:
        return program(*[await argument for argument in arguments])

    strict.__name__, strict.__dict__["__wrapped__"] = getattr(program, "__name__", "program"), program
    return strict


def top(value: Any) -> Any:
    """The process above the whole form, so that others can be spliced in there too."""
    return value


def evaluate(form: Form, *, seed: int | None = None, trace: "Trace | None" = None) -> Any:
    """TOPPEVAL. With a seed, ready processes run in a random order, and otherwise in the order of their coming."""
    scheduler = Scheduler(seed, None)
    token = ACTIVE.set(scheduler)
    try:
        root = scheduler.create(top, [start(form)], {})
        if trace is not None:
            scheduler.observe = lambda event: trace.record(event, root)
            scheduler.observe("the graph as the form gives it")
        return scheduler.run(root)
    finally:
        ACTIVE.reset(token)


def _scheduler() -> Scheduler:
    if scheduler := ACTIVE.get(None):
        return scheduler
    raise RuntimeError("processes exist only within `evaluate`")


def start(form: Any) -> Any:
    """PEVAL: the process of a form, or its value if it needs none. A form that occurs twice gets one process."""
    return _started(form, _scheduler().create, {})


def _started(form: Any, create: Callable[..., Process], known: dict[int, Any]) -> Any:
    if type(form) is not Form:
        return form.source if type(form) is Argument else form
    if id(form) not in known:
        parameters = [_started(argument, create, known) for argument in form.arguments]
        if is_process_program(form.program) or Process in map(type, parameters):
            known[id(form)] = create(form.program, parameters, dict(form.attributes))
        else:
            known[id(form)] = form.program(*parameters)
    return known[id(form)]


def apply(program: Program, /, *arguments: Any, **attributes: Any) -> Any:
    """PAPPLY. A plain function is just called, unless it has to wait for a process among its arguments."""
    return start(Form(program, *arguments, **attributes))


def current() -> Process:
    if process := _scheduler().running:
        return process
    raise RuntimeError("no process is running yet. Only an `async` program is sure to have one.")


def terminate(process: Process, value: Any, /, **attributes: Any) -> None:
    """TERMINATE: force a process to give this value, or that of another process. It is never resumed."""
    scheduler = _scheduler()
    if process.status in (COMPLETED, TERMINATED):
        raise ValueError(f"{process} is {process.status.value} already")
    process.attributes |= attributes
    scheduler.settle(process, value)
    if process is scheduler.running:
        raise Finished


def finish(value: Any, /, **attributes: Any) -> NoReturn:
    """PRETURN. Without attributes, `return` does the same."""
    terminate(current(), value, **attributes)
    raise Finished


def splice(process: Process, index: int, program: Program, /, *arguments: Any, **attributes: Any) -> Process:
    """SPLICE: put a new process between a parameter, counted from 0, and what it points to.

    That is the first argument of the new process.
    """
    scheduler, old = _scheduler(), process.parameters[index]
    new = process.parameters[index] = scheduler.create(program, [old, *map(start, arguments)], attributes)
    new.superiors.append(process)
    if type(old) is Process:
        old.superiors.pop()
        old.superiors[old.superiors.index(process)] = new
    if process.status is WAITING:
        scheduler.wake(process)  # to read the parameter afresh
    if scheduler.observe:
        scheduler.observe(f"{scheduler.running} splices {new} under {process}")
    return new
