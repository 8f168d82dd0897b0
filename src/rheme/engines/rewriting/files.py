"""Edits to a file that leave its other bytes alone: as a diff, and written all together or not at all."""

import os
import re
import shutil
import tempfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from rheme.errors import WriteError

CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Rewritten(NamedTuple):
    path: str
    entries: int
    changed: int  # of the entries
    before: bytes
    after: bytes
    diff: str  # unified; empty if nothing changes


def in_raw_text(raw: str, edits: list[Edit]) -> list[Edit]:
    """Edits to the text as it is read, without a byte order mark or carriage returns, moved to the text as it is."""
    mark = raw.startswith("\ufeff")
    pairs = [pair.start() - mark - number for number, pair in enumerate(re.finditer("\r\n", raw))]

    def moved(offset: int) -> int:
        return mark + offset + bisect_left(pairs, offset)

    return sorted((Edit(moved(start), moved(end), text) for start, end, text in edits), key=lambda edit: edit[:2])


def edited(text: str, edits: list[Edit], start: int = 0, end: int | None = None) -> str:
    parts: list[str] = []
    for edit in edits:
        parts += text[start : edit.start], edit.text
        start = edit.end
    return "".join([*parts, text[start:end]])


def unified_diff(path: str, raw: str, edits: list[Edit]) -> str:
    """From the edits, because `difflib` takes quadratic time on a long list with many changes."""
    lines = _LINE.findall(raw)
    starts = list(accumulate(map(len, lines), initial=0))
    runs: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first, last = (min(bisect_right(starts, at), len(lines)) - 1 for at in (edit.start, edit.end))
        if runs and first <= runs[-1][1]:
            runs[-1][2].append(edit)
            runs[-1] = runs[-1][0], last + 1, runs[-1][2]
        else:
            runs.append((first, last + 1, [edit]))
    hunks: list[list[tuple[int, int, list[str]]]] = []
    for first, end, own in runs:
        if not hunks or first - hunks[-1][-1][1] > 2 * CONTEXT:
            hunks.append([])
        hunks[-1].append((first, end, _LINE.findall(edited(raw, own, starts[first], starts[end]))))
    parts, shift = [f"--- {path}\n+++ {path}\n"] * bool(edits), 0
    for hunk in hunks:
        top, bottom = max(hunk[0][0] - CONTEXT, 0), min(hunk[-1][1] + CONTEXT, len(lines))
        growth, done = sum(len(new) - end + first for first, end, new in hunk), top
        parts.append(f"@@ -{top + 1},{bottom - top} +{top + shift + 1},{bottom - top + growth} @@\n")
        for first, end, new in hunk:
            parts += [*_marked(" ", lines[done:first]), *_marked("-", lines[first:end]), *_marked("+", new)]
            done = end
        parts += _marked(" ", lines[done:bottom])
        shift += growth
    return "".join(parts)


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    return (sign + line + "\n\\ No newline at end of file\n" * (line[-1] != "\n") for line in lines)


def write_all(files: list[Rewritten]) -> None:
    """Each file gets a new and an old copy beside it first, so that going on and going back are both renames."""
    copies: list[str] = []
    replaced: list[tuple[str, str]] = []
    path = ""
    try:
        staged = []
        for file in files:
            target = os.path.realpath(path := file.path)
            if not os.access(target, os.W_OK):
                raise PermissionError(0, "it is read-only")
            staged.append((file, target, _copy(target, file.after, copies), _copy(target, file.before, copies)))
        for file, target, new, old in staged:
            with open(path := file.path, "rb") as stream:
                if stream.read() != file.before:
                    raise OSError(0, "it has changed since it was read")
            replaced.append((old, target))
            try:
                os.replace(new, target)
            except OSError:
                replaced.pop()
                raise
    except BaseException as error:
        copies = [copy for copy in copies if copy not in dict(replaced)]  # if going back fails, these must stay
        for old, target in replaced:
            os.replace(old, target)
        if isinstance(error, OSError):
            raise WriteError(f"cannot write {path}: {error.strerror}. No file was changed.") from None
        raise
    finally:
        for copy in copies:
            with suppress(FileNotFoundError):
                os.remove(copy)


def _copy(target: str, content: bytes, copies: list[str]) -> str:
    descriptor, name = tempfile.mkstemp(prefix=".rheme-", dir=os.path.dirname(target))
    copies.append(name)
    with open(descriptor, "wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(descriptor)
    status = os.stat(target)
    with suppress(PermissionError):
        os.chown(name, status.st_uid, status.st_gid)
    shutil.copymode(target, name)
    return name
