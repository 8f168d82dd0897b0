"""The files that dialogs come in: JSON Lines, `Name: text` lines, and chat exports with time stamps."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from rheme.errors import DialogError

from .dialog import Message, Now

# "[04/01/2027, 09:00:12] " or "1/4/27, 9:00 AM - "
_STAMP = re.compile(
    r"\[?(\d{1,4})[-./] ?(\d{1,2})[-./] ?(\d{1,4}),?[ T](\d{1,2})[:.](\d\d)(?:[:.]\d\d)?\s?(?:([ap])\.?\s?m\.?)?(?:\] ?| [-–] | )",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"((?:[^\s:?!¿¡,]+ ){0,4}?[^\s:?!¿¡,]+) ?:(?:(?<!\d:)(?!//)|(?=\s|$))\s*")
_EXPORTED_SPEAKER = re.compile(r"([^:]{1,80}):\s*")
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, *range(0x202A, 0x202F)])


class Transcript(NamedTuple):
    """One dialog, with what it says about itself."""

    id: str | int | None
    messages: list[Message]
    lang: str | None = None
    now: Now = None
    zone: str | None = None


def is_record(line: str) -> bool:
    return line.lstrip().startswith(("{", "[{"))


def from_record(record: Mapping[str, Any] | str) -> Transcript:
    """From a line of JSON, or what it holds."""
    try:
        data = json.loads(record) if isinstance(record, str) else record
    except (ValueError, RecursionError) as error:
        raise DialogError(f"this is not JSON: {error}. Put each dialog on one line.") from None
    turns = data.get("turns") if isinstance(data, Mapping) else None
    if not isinstance(turns, list | tuple):
        raise DialogError('a dialog is an object with a list of turns: {"turns": [{"speaker": "A", "text": "Hi"}]}.')
    messages = []
    for number, turn in enumerate(turns, 1):
        if not isinstance(turn, Mapping) or not isinstance(turn.get("text"), str):
            raise DialogError(f'turn {number} must be an object with a "text" that is a string.', id=data.get("id"))
        speaker = turn.get("speaker")
        # Turns without speakers alternate.
        messages.append(Message("AB"[1 - number % 2] if speaker is None else str(speaker), turn["text"], turn.get("time")))
    lang, zone = data.get("locale") or data.get("lang"), data.get("zone")
    return Transcript(data.get("id"), messages, lang and str(lang), data.get("now"), zone and str(zone))


def from_text(text: str, day_first: bool | None) -> list[Message]:
    """A line that names no speaker goes on with the message before it. `day_first` is None without a country."""
    lines = [line.strip() for line in text.translate(_DIRECTION_MARKS).removeprefix("\ufeff").splitlines()]
    first = next(filter(None, lines), "")
    if _STAMP.match(first):
        return _exported(lines, day_first)
    if first and not any(map(_SPEAKER.match, lines)):
        raise DialogError("no line names a speaker. Begin each turn with one, as in `Ana: Tuesday at 2?`.")
    turns: list[tuple[str, list[str]]] = []
    for line in filter(None, lines):
        if named := _SPEAKER.match(line):
            turns.append((named[1], [line[named.end() :]]))
        elif turns:
            turns[-1][1].append(line)
        else:
            turns.append(("", [line]))
    return [Message(speaker, "\n".join(parts).strip()) for speaker, parts in turns]


def _exported(lines: list[str], day_first: bool | None) -> list[Message]:
    entries: list[tuple[int, re.Match[str], list[str]]] = []
    for number, line in enumerate(lines, 1):
        if stamp := _STAMP.match(line):
            entries.append((number, stamp, [line[stamp.end() :]]))
        elif line:
            entries[-1][2].append(line)
    moments = _moments([(number, stamp) for number, stamp, _ in entries], day_first)
    return [
        Message(named[1].strip(), "\n".join([parts[0][named.end() :], *parts[1:]]), moment)
        for (_, _, parts), moment in zip(entries, moments, strict=True)
        if (named := _EXPORTED_SPEAKER.match(parts[0]))  # else it is a notice from the application
    ]


def _moments(stamps: list[tuple[int, re.Match[str]]], day_first: bool | None) -> list[datetime]:
    """The order of day and month is the only one in which all the stamps are dates; or else the locale's."""
    readings, problems = {}, []
    for order in (True, False):
        try:
            readings[order] = list(_in_order(stamps, order))
        except DialogError as error:
            problems.append(error)
    if not readings:
        raise problems[day_first is False]
    if len(readings) == 1 or readings[True] == readings[False]:
        return next(iter(readings.values()))
    if day_first is None:
        number, stamp = next(pair for pair in stamps if int(pair[1][1]) != int(pair[1][2]))
        raise DialogError(
            f"line {number}: in `{stamp[0].strip('[] -')}`, either number may be the month. "
            "Give the locale with the language: --lang en-GB for day first, or --lang en-US."
        )
    return readings[day_first]


def _in_order(stamps: Iterable[tuple[int, re.Match[str]]], day_first: bool) -> Iterator[datetime]:
    for number, stamp in stamps:
        one, two, three, hour, minute = map(int, stamp.groups()[:5])
        year, month, day = (one, two, three) if one > 31 else (three, two, one) if day_first else (three, one, two)
        if stamp[6]:
            hour = hour % 12 + 12 * (stamp[6].lower() == "p")
        try:
            yield datetime(year + 2000 * (year < 100), month, day, hour, minute)
        except ValueError:
            raise DialogError(f"line {number}: `{stamp[0].strip('[] -')}` is not a date and time.") from None
