"""Finding the dialogs in a file: one transcript, JSON Lines, or JSON that is spread over lines."""

import codecs
import io
import json
import os
import re
import select
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from rheme.batch import Pause

from .transcripts import is_json

_UNFINISHED = re.compile(r"[\[{,:]\s*$")
_NEXT_VALUE = re.compile(r"[^\s,\[\]]")
_NEXT_RECORD = re.compile(r"^\{", re.MULTILINE)


class Source(NamedTuple):
    """The text of one dialog, and where it stands. A transcript is a whole file, and has no `line`."""

    text: str
    file: str
    line: int | None = None

    @property
    def place(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


def read_dialogs(file: str | os.PathLike[str] | BinaryIO) -> Generator[Source | Pause, None, None]:
    """For `schedule_many`. JSON Lines are given as they come, so the file may be a pipe."""
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as stream:
            yield from read_dialogs(stream)
        return
    name = os.fsencode(str(getattr(file, "name", "<input>"))).decode(errors="replace")
    lines = enumerate(_lines(file), 1)
    first, opening = next((pair for pair in lines if pair[1].strip()), (0, ""))
    if not opening:
        return
    whole = chain([opening], (line for _, line in lines))
    if not is_json(opening):
        yield Source("\n" * (first - 1) + "".join(whole), name)
    elif opening.lstrip().startswith("[") or _UNFINISHED.search(opening[-80:]):
        yield from _values("".join(whole), name, first)
    else:
        for number, line in chain([(first, opening)], lines):
            if line.strip():
                yield Source(line, name, number)
            if _must_wait(file):
                yield Pause.PAUSE


def _lines(file: BinaryIO) -> Iterable[str]:
    first = file.readline()
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return io.StringIO((first + file.read()).decode("utf-16", "replace"), newline=None)
    return (line.decode("utf-8-sig", "replace") for line in chain([first], file))


def _must_wait(file: BinaryIO) -> bool:
    try:
        return not select.select([file], [], [], 0)[0]
    except (OSError, ValueError, TypeError):  # it has no descriptor
        return False


def _values(text: str, name: str, line: int) -> Iterator[Source]:
    """The objects of an array, or of a sequence. After one that is broken, the next is one that begins a line."""
    decoder, counted, end = json.JSONDecoder(), 0, 0
    while found := _NEXT_VALUE.search(text, end):
        start = found.start()
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            following = _NEXT_RECORD.search(text, start + 1)
            end = following.start() if following else len(text)
        line += text.count("\n", counted, start)
        counted = start
        yield Source(text[start:end], name, line)
