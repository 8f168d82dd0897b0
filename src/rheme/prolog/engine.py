"""An engine: one program, and queries on it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self, TextIO, TypeVar

from rheme.errors import PrologError
from rheme.limits import Limits, available_cores

from .extension import Core, Query, String, Term
from .files import Files, file_error
from .foreign import Foreign
from .image import library_image

if TYPE_CHECKING:
    from .measuring import Measurement

Function = TypeVar("Function", bound=Callable[..., Any])

MOST_JOBS = 256
STACK_LIMIT, PROGRAM_LIMIT = 1024, 768  # MB


def _serve(services: dict[str, Callable[..., Any]], name: str, arguments: Iterable[Any]) -> Any:
    try:
        return services[name](*arguments)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise file_error(error, "access", next(iter(arguments), name)) from None


def _describe(foreign: Foreign, core: Core, ball: Any) -> Exception:
    if ball == "time_limit_exceeded":
        return PrologError(ball, "the time limit was reached")
    error = PrologError(ball, str(core.once("system:'$message_text'(Ball, Text)", {"Ball": ball})["Text"]))
    match ball:
        case Term("error", (Term("python_error"), _)):
            error.__cause__, foreign.last_raised = foreign.last_raised, None
    return error


class Engine:
    """Engines share nothing. Any thread may use one; its queries then take turns.

    `stack_limit` is the megabytes for each open query, and `program_limit` those for clauses and atoms.
    `jobs` is the number of workers, by default the cores.
    `timeout` is the seconds for finding each answer. The streams are Python's own unless they are given.
    """

    def __init__(
        self,
        *files: str | os.PathLike[str],
        stack_limit: int = STACK_LIMIT,
        program_limit: int = PROGRAM_LIMIT,
        timeout: float | None = None,
        jobs: int | None = None,
        stdin: TextIO | None = None,
        stdout: TextIO | None = None,
        stderr: TextIO | None = None,
    ) -> None:
        if min(stack_limit, program_limit) < 4:
            raise ValueError("stack_limit and program_limit are in megabytes, and must be at least 4")
        if jobs is not None and jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {jobs}")
        self.timeout, self.jobs = timeout, min(jobs or available_cores(), MOST_JOBS)
        self._limits = Limits(memory=program_limit).checked(), Limits(memory=stack_limit).checked()
        self._streams = stdin, stdout, stderr
        self._files = Files(*self._streams)
        self.reset()
        self.consult(*files)

    def reset(self) -> None:
        """Forget every clause, flag and Python predicate, and close the files that Prolog opened."""
        self._files.close_all()
        self._files, self._foreign = Files(*self._streams), Foreign()
        serve = partial(_serve, self._files.services | self._foreign.services)
        self._core = Core(library_image(), serve, partial(_describe, self._foreign), *self._limits, self.jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.reset()

    def once(self, goal: str, /, **inputs: Any) -> dict[str, Any] | None:
        """The first answer, or None. The inputs are values for the goal's variables."""
        return self._core.once(goal, inputs, self.timeout)  # type: ignore[no-any-return]

    def holds(self, goal: str, /, **inputs: Any) -> bool:
        return self._core.once(goal, inputs, self.timeout) is not None

    def query(self, goal: str, /, **inputs: Any) -> Query:
        """An iterator of answers. Each maps the variables that are not inputs, and do not begin with _, to values."""
        return Query(self._core, goal, inputs, self.timeout)

    def consult(self, *files: str | os.PathLike[str]) -> None:
        """Load files. If they have errors, all else is still loaded, and then the errors are raised together."""
        if files:
            self._load(Term("consult", [os.fspath(file) for file in files]))

    def load(self, text: str, name: str = "text") -> None:
        """Like `consult`, for a program in a string. It replaces the last text of that name, if a name is given."""
        self._load(Term(":", "system", Term("$load_text", name, String(text))))

    def _load(self, goal: Term) -> None:
        answer = self._core.once("system:'$errors_of'(user:Goal, Errors)", {"Goal": goal}, self.timeout)
        if errors := answer["Errors"]:
            raise PrologError(Term("load_errors", errors), "\n".join(map(str, errors)))

    def add(self, *clauses: Any) -> None:
        """Assert terms as clauses."""
        self._core.once("maplist(assertz, Clauses)", {"Clauses": clauses})

    def format(self, term: Any) -> str:
        """As writeq/1 would write it."""
        return str(self._core.once("format(string(Text), '~q', [Term])", {"Term": term})["Text"])

    @contextmanager
    def measure(self, *, seed: int = 0) -> Iterator["Measurement"]:
        """What the workers do for the queries that end within a `with` block.

        With a seed they share work at every chance, however small, and in a random order. That is for testing.
        """
        from .measuring import Measurement

        measurement, core = Measurement(), self._core
        core.watch(True, seed, self.jobs > available_cores())
        began, before = perf_counter(), core.report()[1]
        try:
            yield measurement
        finally:
            measurement.workers, measurement.seconds = self.jobs, perf_counter() - began
            counts, inferences, log = core.report()
            core.watch(False, 0, False)
            measurement.fill(counts, inferences - before, log)

    def annotate(self, *goals: str) -> str:
        """The program with its parallelism marked. It is entered by the goals, or else wherever nothing calls it."""
        return str(self._core.once("system:'$annotate'(Goals, Text, _)", {"Goals": goals}, self.timeout)["Text"])

    def predicate(self, signature: str) -> Callable[[Function], Function]:
        """Decorate a function to make it a predicate, such as `"upper(+, -)"`.

        It takes the + arguments and returns the - arguments, or None to fail. A generator gives many solutions.
        """
        parts = self._core.once("term_to_atom(_Head, Text), _Head =.. Parts", {"Text": signature})["Parts"]
        name, *modes = parts
        if not isinstance(name, str) or any(mode not in ("+", "-") for mode in modes):
            raise ValueError(f"a signature is a name with + or - for each argument, as in upper(+, -), not {signature}")

        def define(function: Function) -> Function:
            from inspect import isgeneratorfunction

            clause = self._foreign.clause_for(name, modes, function, isgeneratorfunction(function))
            self._core.once("Clause = (_Head :- _), retractall(_Head), assertz(Clause)", {"Clause": clause})
            return function

        return define
