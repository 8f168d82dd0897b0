"""What a dialog comes to."""

import json
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

Grain: TypeAlias = Literal["year", "month", "week", "day", "part", "minute"]
Id: TypeAlias = Any  # whatever the dialog gave, or the name of its file


class Time(NamedTuple):
    """`end` is exclusive, and None for a point. With a `bound`, the time is a limit: "after 3" is its start,
    and "before 3" its end.

    The datetimes have a zone if the dialog has one, or the speaker named one.
    """

    start: datetime
    end: datetime | None
    grain: Grain
    bound: Literal["after", "before"] | None = None

    def as_data(self) -> dict[str, Any]:
        data = {"start": _minute(self.start), "end": self.end and _minute(self.end), "grain": self.grain}
        if self.bound:
            data["bound"] = self.bound
        if self.start.tzinfo:
            data["zone"] = str(self.start.tzinfo)
        return data

    def __str__(self) -> str:
        start, end = self.start, self.end
        if self.grain in ("part", "minute"):
            if self.bound and end:
                return f"{_day(start)} before {end:%H:%M}"
            later = (
                "" if end is None else f"-{end:%H:%M}" if end.date() == start.date() else f" to {_day(end)} {end:%H:%M}"
            )
            text = f"{_day(start)} {f'{self.bound} ' if self.bound else ''}{start:%H:%M}{later}"
            return f"{text} {start.tzinfo}" if start.tzinfo else text
        assert end
        last = datetime.fromordinal(end.toordinal() - 1)
        return _day(start) if last.date() == start.date() else f"{_day(start)} to {_day(last)}"


def _minute(moment: datetime) -> str:
    return moment.isoformat()[:16]


def _day(moment: datetime) -> str:
    return f"{moment:%a} {moment.date()}"


class Reading(NamedTuple):
    """One way to read a turn: the event, those who are named for it, and what may be times, in the speaker's words.

    The highest `score` is `chosen`. A time expression may still be found to be none, by the words beside it.
    """

    event: str | None
    participants: tuple[str, ...]
    expressions: tuple[str, ...]
    score: int
    chosen: bool

    def __str__(self) -> str:
        parts = [self.event, *(f"with {name}" for name in self.participants), *(f'"{e}"' for e in self.expressions)]
        return f"{', '.join(filter(None, parts)) or 'no times'} (score {self.score})"


class Turn(NamedTuple):
    """If asked for, `explanation` names the rules behind each time and the acts, and `readings` has the candidates."""

    speaker: str
    text: str
    acts: tuple[str, ...]
    times: tuple[Time, ...]
    explanation: tuple[str, ...] | None = None
    readings: tuple[Reading, ...] = ()

    def as_data(self) -> dict[str, Any]:
        data = {"acts": self.acts, "times": [time.as_data() for time in self.times]}
        if self.explanation is None:
            return data
        return {**data, "explanation": self.explanation, "readings": [reading._asdict() for reading in self.readings]}


class Outcome(NamedTuple):
    """A whole dialog. It is true if a time was agreed. In a batch, one that could not be read has an `error`."""

    id: Id
    turns: tuple[Turn, ...] = ()
    agreed: Time | None = None
    event: str | None = None
    participants: tuple[str, ...] = ()
    error: "Problem | None" = None

    def __bool__(self) -> bool:
        return self.agreed is not None

    def to_json(self) -> str:
        """The line that `rheme schedule --json` writes."""
        data = {
            "id": self.id,
            "turns": [turn.as_data() for turn in self.turns],
            "agreed": self.agreed and self.agreed.as_data(),
            "event": self.event,
            "participants": self.participants,
            "error": self.error and self.error._asdict(),
        }
        return json.dumps(data, ensure_ascii=False, default=str)


class Problem(NamedTuple):
    code: str
    message: str
