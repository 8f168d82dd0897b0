"""Following a dialog: the grammar reads each turn, and the discourse rules in `rules/` interpret it."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, islice
from typing import Any, NamedTuple, TypeAlias

from rheme.errors import DialogError, LimitError
from rheme.prolog import Engine, Term

from .conventions import Now, conventions, minute_of
from .reading import MOST_WORDS, Candidate, passages, reader
from .results import Id, Outcome, Reading, Time, Turn

RULES = os.path.join(os.path.dirname(__file__), "rules", "dialog.pl")
TURNS_A_QUERY = 50


class Message(NamedTuple):
    """If it says when it was `sent`, that is "now" for it and for the messages after it."""

    speaker: str
    text: str
    sent: Now = None


Messages: TypeAlias = Iterable[Message | tuple[str, str] | tuple[str, str, Now]]


class _Passage(NamedTuple):
    turn: int
    text: str
    candidates: list[Candidate]


@cache
def _engine(jobs: int | None, process: int | None) -> Engine:
    return Engine(RULES, jobs=jobs)


def engine(jobs: int | None) -> Engine:
    """The threads of several workers do not survive a fork, so then each process has an engine of its own."""
    return _engine(jobs, None if jobs == 1 else os.getpid())


class Dialog:
    """A dialog that is told its turns as they come. `lang` may be a locale, and `zone` is a name like Europe/Madrid.

    Without `now`, each turn is said at the time that it is told. `jobs` is the workers for the discourse rules.
    """

    def __init__(
        self, *, lang: str = "en", now: Now = None, zone: str | None = None, explain: bool = False, jobs: int | None = 1
    ) -> None:
        self._conventions = conventions(lang, zone)
        self._now = None if now is None else self._conventions.local(now)
        self._explain, self._jobs = bool(explain), jobs
        self._state: Any = "none"
        self._summary: tuple[Any, ...] = ("none", [], "none", [])
        self._speakers: dict[str, int] = {}
        self.turns: list[Turn] = []

    def say(self, speaker: str, text: str, sent: Now = None) -> Turn:
        """After an error the dialog is as it was."""
        self._follow([Message(speaker, text, sent)])
        return self.turns[-1]

    def follow(self, messages: Messages) -> None:
        """After an error, `turns` shows how far it came."""
        remaining = (Message(*message) for message in messages)
        while run := list(islice(remaining, TURNS_A_QUERY)):
            self._follow(run)

    def _follow(self, messages: list[Message]) -> None:
        local, read = self._conventions.local, reader(self._conventions.language).candidates
        now, first, newcomers = self._now, len(self.turns) + 1, dict[str, int]()
        parts, terms = [], []
        for number, (speaker, text, sent) in enumerate(messages, first):
            now = now if sent is None else local(sent)
            minute, who = minute_of(now or local(None)), self._speakers.get(speaker)
            if who is None:
                who = newcomers.setdefault(speaker, len(self._speakers) + len(newcomers))
            try:
                for passage in passages(text):
                    parts.append(_Passage(number, passage, candidates := read(passage, self._explain)))
                    terms.append(Term("turn", number, who, minute, [candidate.term for candidate in candidates]))
            except LimitError:
                raise DialogError(f"turn {number} has more than {MOST_WORDS:,} words. Split it.", "limit") from None
        answer = engine(self._jobs).once(
            "follow(Turns, Order, Explain, State0, Results, State, Summary)",
            Turns=terms,
            Order="day_first" if self._conventions.day_first else "month_first",
            Explain="true" if self._explain else "false",
            State0=self._state,
        )
        assert answer, "the rules interpret every reading"
        by_turn = groupby(zip(parts, answer["Results"], strict=True), lambda pair: pair[0].turn)
        self.turns += [self._turn(messages[number - first], list(results)) for number, results in by_turn]
        self._now, self._state, self._summary = now, answer["State"], answer["Summary"].args
        self._speakers |= newcomers

    def _turn(self, message: Message, results: list[tuple[_Passage, Term]]) -> Turn:
        acts = dict.fromkeys([act for _, result in results for act in result.args[0] if act != "other"])
        times = dict.fromkeys([self._time(time) for _, result in results for time in result.args[1]])
        turn = Turn(message.speaker, message.text, tuple(acts) or ("other",), tuple(times))
        if not self._explain:
            return turn
        explanation = tuple(line for _, result in results for line in self._explanation(result))
        readings = tuple(reading for passage, result in results for reading in self._readings(passage, result))
        return turn._replace(explanation=explanation, readings=readings)

    def _explanation(self, result: Term) -> Iterator[str]:
        acts, times, why = result.args
        for time, rules in zip(times, why.args[0], strict=True):
            yield f"{self._time(time)}: {_named(rules)}"
        if rules := why.args[1]:
            yield f"{', '.join(acts)}: {_named(rules)}"

    def _readings(self, passage: _Passage, result: Term) -> Iterable[Reading]:
        """Of readings that differ only in their cues, the best."""
        described, scores = reader(self._conventions.language).described, result.args[2].args[2]
        ranked = sorted(zip(passage.candidates, scores, strict=True), key=lambda pair: -pair[1])
        distinct: dict[object, Reading] = {}
        for rank, (candidate, score) in enumerate(ranked):
            reading = described(passage.text, candidate, score, rank == 0)
            distinct.setdefault(reading[:3], reading)
        return distinct.values()

    def _time(self, time: Term) -> Time:
        days, minutes, zone = time.args
        return self._conventions.time(days.args, minutes, zone)

    @property
    def agreed(self) -> Time | None:
        return None if self._summary[0] == "none" else self._time(self._summary[0])

    @property
    def proposed(self) -> tuple[Time, ...]:
        """The times that have been put forward, and that nobody has answered yet."""
        return tuple(map(self._time, self._summary[1]))

    def outcome(self, id: Id = None) -> Outcome:
        _, _, event, guests = self._summary
        participants = tuple(filter(None, dict.fromkeys([*self._speakers, *guests])))
        return Outcome(id, tuple(self.turns), self.agreed, None if event == "none" else event, participants)


def _named(rules: list[Any]) -> str:
    names = (rule if isinstance(rule, str) else f"{rule.name} (turn {rule.args[0]})" for rule in rules)
    return ", ".join(dict.fromkeys(names))


def find_times(text: str, *, lang: str = "en", now: Now = None, zone: str | None = None) -> tuple[Time, ...]:
    """The times of a phrase or a sentence that stands alone."""
    return Dialog(lang=lang, now=now, zone=zone).say("", text).times
