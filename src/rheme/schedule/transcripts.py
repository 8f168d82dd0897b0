"""The forms that a dialog comes in: a JSON object, `Name: text` lines, or a chat export with time stamps."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from rheme.errors import DialogError

from .conventions import Now
from .dialog import Message
from .results import Id

HEADER_LINES = 5  # that may stand before the first time stamp of an export

_JSON = re.compile(r"[\s\ufeff]*(\{|\[\s*([{\]]|$))")
_STAMP = re.compile(  # "[04/01/2027, 09:00:12] " or "1/4/27, 9:00 AM - "
    r"\u200e?\[?(\d{1,4})[-./] ?(\d{1,2})[-./] ?(\d{1,4}),?[\sT](\d{1,2})[:.](\d\d)(?:[:.]\d\d)?"
    r"(?:\s?([ap])\.?\s?m\.?)?(?:\] ?| [-\u2013] | )",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"((?:[^\s:?!¿¡,]+ ){0,4}?[^\s:?!¿¡,]+) ?:(?:(?<!\d:)(?!//)|(?=\s|$))\s*")
_EXPORTED_SPEAKER = re.compile(r'~?\s?([^:"\u201c]{1,80}):\s*')
# What the application says for a picture, a call or an edit is in angle brackets, or follows a left-to-right mark.
_REMARK = re.compile(r"^\u200e.*|\u200e?<[^<>\n]{1,60}>$")
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Transcript(NamedTuple):
    """One dialog, with what it says about itself. `day_first` is the order in its time stamps, if they show one."""

    messages: list[Message]
    id: Id = None
    lang: str | None = None
    now: Now = None
    zone: str | None = None
    day_first: bool | None = None


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def from_record(record: Mapping[str, Any] | str) -> Transcript:
    """From the text of a JSON object, or what it holds. Turns without speakers alternate."""
    try:
        data = json.loads(record.removeprefix("\ufeff")) if isinstance(record, str) else record
    except (ValueError, RecursionError) as error:
        raise DialogError(f"this is not JSON: {error}.") from None
    id = _id(data) if isinstance(data, Mapping) else None
    turns = data.get("turns") if isinstance(data, Mapping) else None
    if not isinstance(turns, list | tuple):
        example = '{"turns": [{"speaker": "A", "text": "Tuesday at 2?"}]}'
        raise DialogError(f"a dialog is an object with a list of turns, like {example}.", id=id)
    messages = []
    for number, turn in enumerate(turns, 1):
        if not isinstance(turn, Mapping) or not isinstance(turn.get("text"), str):
            raise DialogError(f'turn {number} must be an object with a "text" that is a string.', id=id)
        speaker = "BA"[number % 2] if turn.get("speaker") is None else str(turn["speaker"])
        messages.append(Message(speaker, turn["text"], turn.get("time")))
    lang, zone = data.get("locale") or data.get("lang"), data.get("zone")
    return Transcript(messages, id, str(lang) if lang else None, data.get("now"), str(zone) if zone else None)


def _id(data: Mapping[str, Any]) -> Id:
    try:
        json.dumps(data.get("id"), allow_nan=False, default=str)
    except (ValueError, TypeError, RecursionError):
        raise DialogError('the "id" cannot be written as JSON. Use a string or a number.') from None
    return data.get("id")


def from_text(text: str, day_first: bool | None) -> Transcript:
    """A line that names no speaker goes on with the message before it. `day_first` is None without a country."""
    if "\0" in text:
        raise DialogError("this is not text. If it is an exported archive, unpack it and give the .txt file.")
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))]
    if _is_export(lines):
        return _exported(lines, day_first)
    lines = [line.translate(_DIRECTION_MARKS) for line in lines if line]
    if lines and not any(map(_SPEAKER.match, lines)):
        raise DialogError("no line names a speaker. Begin each turn with one, as in `Ana: Tuesday at 2?`.")
    turns: list[tuple[str, list[str]]] = []
    for line in lines:
        if named := _SPEAKER.match(line):
            turns.append((named[1], [line[named.end() :]]))
        elif turns:
            turns[-1][1].append(line)
        else:
            turns.append(("", [line]))
    return Transcript([Message(speaker, "\n".join(parts).strip()) for speaker, parts in turns])


def _is_export(lines: list[str]) -> bool:
    """A time stamp comes first, or after a heading, and is followed by a speaker somewhere."""
    opening = [line for line in lines if line][:HEADER_LINES]
    stamped = [bool(_STAMP.match(line)) for line in opening]
    return any(stamped) and (stamped[0] or not _SPEAKER.match(opening[0]))


def _exported(lines: list[str], day_first: bool | None) -> Transcript:
    entries: list[tuple[int, re.Match[str], list[str]]] = []
    for number, line in enumerate(lines, 1):
        if (stamp := _STAMP.match(line)) and not (entries and _is_only_a_date(stamp, entries[0][1])):
            entries.append((number, stamp, [line[stamp.end() :]]))
        elif line and entries:
            entries[-1][2].append(line)
    moments, order = _moments([(number, stamp) for number, stamp, _ in entries], day_first)
    messages = []
    for (_, _, parts), moment in zip(entries, moments, strict=True):
        if named := _EXPORTED_SPEAKER.match(parts[0]):  # else it is a notice
            said = _REMARK.sub("", "\n".join([parts[0][named.end() :], *parts[1:]])).translate(_DIRECTION_MARKS)
            if said.strip():
                messages.append(Message(named[1].translate(_DIRECTION_MARKS).strip(), said.strip(), moment))
    return Transcript(messages, day_first=order)


def _is_only_a_date(stamp: re.Match[str], first: re.Match[str]) -> bool:
    """A line of a message may begin with a date and a time too, but it is not set off as the stamps are."""
    return stamp[0].rstrip()[-1] not in "]-\u2013" and first[0].rstrip()[-1] in "]-\u2013"


def _moments(stamps: list[tuple[int, re.Match[str]]], day_first: bool | None) -> tuple[list[datetime], bool | None]:
    """The order of day and month is the only one in which all the stamps are dates; or else the locale's."""
    readings, problems = {}, []
    for order in (True, False):
        try:
            readings[order] = list(_in_order(stamps, order))
        except DialogError as error:
            problems.append(error)
    if not readings:
        raise problems[day_first is False]
    if len(readings) == 1:
        [(order, moments)] = readings.items()
        return moments, order
    if readings[True] == readings[False]:
        return readings[True], None
    if day_first is None and stamps[0][1][6] in ("A", "P"):  # exports from elsewhere have "am", or none
        day_first = False
    if day_first is None:
        number, stamp = next(pair for pair in stamps if int(pair[1][1]) != int(pair[1][2]))
        raise DialogError(
            f"in `{_quoted(stamp)}` on line {number}, either number may be the month. "
            "Give the country with the language: en-GB for the day first, or en-US."
        )
    return readings[day_first], day_first


def _in_order(stamps: Iterable[tuple[int, re.Match[str]]], day_first: bool) -> Iterator[datetime]:
    for number, stamp in stamps:
        one, two, three, hour, minute = map(int, stamp.groups()[:5])
        year, month, day = (one, two, three) if one > 31 else (three, two, one) if day_first else (three, one, two)
        if stamp[6]:
            hour = hour % 12 + 12 * (stamp[6].lower() == "p")
        try:
            yield datetime(year + 2000 * (year < 100), month, day, hour, minute)
        except ValueError:
            raise DialogError(f"`{_quoted(stamp)}` on line {number} is not a date and time.") from None


def _quoted(stamp: re.Match[str]) -> str:
    return stamp[0].strip("\u200e[] -")
