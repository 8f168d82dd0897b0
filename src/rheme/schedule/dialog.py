"""Following a dialog: the grammar reads each turn, and the discourse rules in `rules/` interpret it."""

import os
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from rheme.errors import DialogError, LimitError
from rheme.prolog import Engine, Term

from .conventions import conventions, minute_of
from .reading import MOST_WORDS, reader
from .results import Outcome, Time, Turn

RULES = os.path.join(os.path.dirname(__file__), "rules", "dialog.pl")
TURNS_A_QUERY = 200

Now: TypeAlias = datetime | date | str | None


class Message(NamedTuple):
    """If it says when it was `sent`, that is "now" for it and for the messages after it."""

    speaker: str
    text: str
    sent: Now = None


@cache
def _engine(jobs: int | None, process: int) -> Engine:
    """An engine's threads do not survive a fork, so each process has its own."""
    return Engine(RULES, jobs=jobs)


class Dialog:
    """A dialog that is told its turns as they come. `lang` may be a locale, and `zone` is a name like Europe/Madrid."""

    def __init__(
        self,
        *,
        lang: str = "en",
        now: Now = None,
        zone: str | None = None,
        explain: bool = False,
        jobs: int | None = 1,
    ) -> None:
        self._conventions = conventions(lang, zone)
        self._now = None if now is None else self._conventions.local(now)
        self._explain, self._jobs = explain, jobs
        self._state: Any = "none"
        self._summary: tuple[Any, ...] = ("none", [], "none", [])
        self._speakers: dict[str, int] = {}
        self.turns: list[Turn] = []

    def say(self, speaker: str, text: str, sent: Now = None) -> Turn:
        """After an error the dialog is as it was."""
        self._follow([Message(speaker, text, sent)])
        return self.turns[-1]

    def follow(self, messages: Iterable[Message | tuple[str, str] | tuple[str, str, Now]]) -> None:
        listed = [Message(*message) for message in messages]
        for start in range(0, len(listed), TURNS_A_QUERY):
            self._follow(listed[start : start + TURNS_A_QUERY])

    def _follow(self, messages: list[Message]) -> None:
        local, read = self._conventions.local, reader(self._conventions.language).readings
        now, speakers, turns = self._now, self._speakers.copy(), []
        for number, (speaker, text, sent) in enumerate(messages, len(self.turns) + 1):
            now = now if sent is None else local(sent)
            try:
                readings = read(text)
            except LimitError:
                raise DialogError(f"turn {number} has more than {MOST_WORDS:,} words. Split it.", "limit") from None
            who = speakers.setdefault(speaker, len(speakers))
            turns.append(Term("turn", who, minute_of(now or local(None)), readings))
        answer = _engine(self._jobs, os.getpid()).once(
            "follow(Turns, Order, Explain, State0, Results, State, Summary)",
            Turns=turns,
            Order="day_first" if self._conventions.day_first else "month_first",
            Explain=self._explain,
            State0=self._state,
        )
        assert answer
        self.turns += [self._turn(*pair) for pair in zip(messages, answer["Results"], strict=True)]
        self._now, self._speakers, self._state, self._summary = now, speakers, answer["State"], answer["Summary"].args

    def _turn(self, message: Message, result: Term) -> Turn:
        acts, timed, rules = result.args
        times = tuple([self._time(one.args[0]) for one in timed])
        if not self._explain:
            return Turn(message.speaker, message.text, tuple(acts), times)
        lines = [f"{time}: {_named(one.args[1])}" for time, one in zip(times, timed, strict=True)]
        lines += [f"{', '.join(acts)}: {_named(rules)}"] * bool(rules)
        return Turn(message.speaker, message.text, tuple(acts), times, tuple(lines))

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

    def outcome(self, id: str | int | None = None) -> Outcome:
        _, _, event, guests = self._summary
        participants = tuple(filter(None, dict.fromkeys([*self._speakers, *guests])))
        return Outcome(id, tuple(self.turns), self.agreed, None if event == "none" else event, participants)


def _named(rules: list[Any]) -> str:
    names = (rule if isinstance(rule, str) else f"{rule.name} (turn {rule.args[0]})" for rule in rules)
    return ", ".join(dict.fromkeys(names))


def find_times(text: str, *, lang: str = "en", now: Now = None, zone: str | None = None) -> tuple[Time, ...]:
    """The times of a phrase or a sentence that stands alone."""
    return Dialog(lang=lang, now=now, zone=zone).say("", text).times
