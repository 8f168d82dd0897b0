"""What the processes of one reading share: the discourse before it, and the choices that they make."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from rheme.processes import Process, current

from ..terms import MeaningError, Term
from .values import Description, Entry, Group

Program = TypeVar("Program", bound=Callable[..., Any])

PROGRAMS: dict[str, Callable[..., Any]] = {}


def rule(*names: str) -> Callable[[Program], Program]:
    """Make a function the program of the rule with its name, or of the rules with these names."""

    def register(program: Program) -> Program:
        PROGRAMS.update(dict.fromkeys(names or [program.__name__], program))
        return program

    return register


class Mention(NamedTuple):
    """Something that a later phrase may refer to."""

    group: Group
    words: frozenset[str] = frozenset()
    is_subject: bool = False
    is_introduced: bool = False  # by a noun phrase of its own, unlike a symbol or "the sum"


class Series(NamedTuple):
    """The sequence that the text is stepping through. If its members are not listed, they get names."""

    members: tuple[Term, ...] = ()
    taken: int = 0
    description: Description | None = None
    letter: str = ""  # of those names, if the text has shown it


class Memory(NamedTuple):
    """What earlier sentences leave to later ones."""

    known: Set[str] = frozenset()
    mentions: tuple[Mention, ...] = ()  # the latest first
    series: Series = Series()
    vocabulary: Mapping[str, Entry] = {}
    modulus: Group | None = None  # of the last remainder
    claims: Set[str] = frozenset()  # the letters of "let P(n) be the statement ..."


class Choice(NamedTuple):
    place: tuple[Any, ...]
    taken: int
    reasons: Sequence[str]  # why each option but the first is worse; "" if it only serves when the first fails


class Context:
    def __init__(self, memory: Memory, forced: Mapping[tuple[Any, ...], int]) -> None:
        self.memory = memory
        self.series = memory.series
        self.forced = forced
        self.choices: list[Choice] = []
        self.quantifiers: dict[str, Process] = {}  # by the name of a variable
        self.places: dict[Term, int] = {}  # the column at which each formula is claimed
        self.moduli: dict[tuple[int, int], Group] = {}
        self.doubts: list[MeaningError] = []  # raised at the end, unless something is more plainly wrong

    def choose(self, *reasons: str) -> int:
        """The first of `len(reasons) + 1` options, unless this evaluation is to try another."""
        process = current()
        place = (*process.attributes["span"], process.name)
        self.choices.append(Choice(place, self.forced.get(place, 0), reasons))
        return self.choices[-1].taken


CONTEXT: ContextVar[Context] = ContextVar("context")
context = CONTEXT.get


def puzzled(message: str, code: str = "not-understood") -> MeaningError:
    """About the phrase of the running process."""
    return MeaningError(message, current().attributes.get("span"), code)
