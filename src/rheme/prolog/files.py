"""The files behind an engine's streams, and the operating system."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import StringIO, TextIOWrapper
from typing import IO, Any, TextIO

from rheme.errors import PrologError

from .extension import Term, Var
from .slips import nearest_predicate, syntax_slip

CHUNK = 1 << 16  # letters
ENCODINGS = {"utf8": "utf-8", "text": "utf-8", "octet": "latin-1", "iso_latin_1": "latin-1", "ascii": "ascii"}
ENCODINGS |= {"utf16le": "utf-16-le", "utf16be": "utf-16-be", "unicode_le": "utf-16-le", "unicode_be": "utf-16-be"}
ACCESS = {"read": os.R_OK, "execute": os.X_OK, "exist": os.F_OK}


def prolog_error(formal: Term, detail: str | None = None) -> PrologError:
    return PrologError(Term("error", formal, Term("context", Var(), detail or Var())))


def file_error(error: OSError | ValueError, action: str, name: Any) -> PrologError:
    reason = getattr(error, "strerror", None) or str(error)
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return prolog_error(Term("existence_error", "source_sink", name))
    if action in ("read", "write"):
        return prolog_error(Term("io_error", action, name), reason)
    return prolog_error(Term("permission_error", action, "source_sink", name), reason)


def may_access(path: str, mode: str) -> bool:
    if mode in ("write", "append"):
        return os.access(path if os.path.exists(path) else os.path.dirname(path) or ".", os.W_OK)
    return mode == "none" or os.access(path, ACCESS.get(mode, os.F_OK))


def working_directory(*folder: str) -> str:
    if folder and folder[0]:
        os.chdir(folder[0])
    return os.path.join(os.getcwd(), "")


def short_path(path: str) -> str:
    return path.removeprefix(working_directory())


def temporary_name(base: str) -> str:
    from tempfile import gettempdir

    return os.path.join(gettempdir(), f"rheme_{base}_{os.urandom(8).hex()}")


def matching_paths(pattern: str) -> list[str]:
    from glob import glob

    pattern = os.path.expanduser(os.path.expandvars(pattern))
    return sorted(glob(pattern)) if set(pattern) & set("*?[") else [pattern]


def codec_for(encoding: str) -> str:
    if encoding not in ENCODINGS:
        raise prolog_error(Term("domain_error", "encoding", encoding))
    return ENCODINGS[encoding]


SERVICES: dict[str, Callable[..., Any]] = {
    "is_file": os.path.isfile,
    "is_directory": os.path.isdir,
    "delete": lambda path: os.remove(path) is None,  # type: ignore[func-returns-value]
    "rename": lambda old, new: os.replace(old, new) is None,  # type: ignore[func-returns-value]
    "make_directory": lambda path: os.mkdir(path) is None,  # type: ignore[func-returns-value]
    "delete_directory": lambda path: os.rmdir(path) is None,  # type: ignore[func-returns-value]
    "matching_paths": matching_paths,
    "is_absolute": os.path.isabs,
    "list_directory": lambda path: sorted(os.listdir(path)),
    "base_name": os.path.basename,
    "directory_name": lambda path: os.path.dirname(path.rstrip("/")) or ("/" if path[:1] == "/" else "."),
    "join_path": os.path.join,
    "absolute_path": lambda folder, path: os.path.abspath(os.path.join(folder, os.path.expanduser(path))),
    "split_extension": lambda path: [os.path.splitext(path)[0], os.path.splitext(path)[1][1:]],
    "short_path": short_path,
    "file_size": os.path.getsize,
    "file_time": os.path.getmtime,
    "access": may_access,
    "temporary_name": temporary_name,
    "environment": os.environ.get,
    "set_environment": lambda name, value: os.environ.update({name: value}) is None,
    "working_directory": working_directory,
    "time": time.time,
    "cputime": time.process_time,
    "realtime": lambda: int(time.time()),
    "sleep": lambda seconds: time.sleep(seconds) is None,  # type: ignore[func-returns-value]
    "halt": sys.exit,
    "format_float": lambda number, places, style: format(number, f".{places}{style}"),
    "nearest_predicate": nearest_predicate,
    "syntax_slip": syntax_slip,
}


class Files:
    """Streams are known by number. The first three are Python's standard ones, unless others are given."""

    def __init__(self, *standard: TextIO | None) -> None:
        self._standard = standard
        self._opened: dict[int, IO[str]] = {}
        self._prompt = "|: "
        self._query_prompt: str | None = None
        started = time.monotonic()
        self.services: dict[str, Callable[..., Any]] = SERVICES | {
            "age": lambda: time.monotonic() - started,
            "open": self._open,
            "close": self._close,
            "fill": self._fill,
            "drain": self._drain,
            "reposition": self._reposition,
            "recode": self._recode,
            "is_terminal": lambda stream: stream.args[0] < 3 and self._file(stream.args[0]).isatty(),
            "key": self._key,
            "prompt": self._set_prompt,
            "begin_query": lambda: self._set_query_prompt("?- "),
            "end_query": lambda: self._set_query_prompt(None),
        }

    def _file(self, number: int) -> IO[str]:
        if number < 3:
            return self._standard[number] or (sys.stdin, sys.stdout, sys.stderr)[number] or StringIO()  # if closed
        return self._opened[number]

    def _open(self, stream: Term, name: str, mode: str, encoding: str) -> str:
        codec = "utf-8-sig" if (codec_for(encoding), mode) == ("utf-8", "read") else codec_for(encoding)
        newline = None if mode == "read" and encoding != "octet" else ""
        try:
            path = os.path.abspath(os.path.expanduser(name))
            self._opened[stream.args[0]] = open(path, mode[0], -1, codec, "surrogateescape", newline)  # noqa: SIM115
        except (OSError, ValueError) as error:
            raise file_error(error, "open", name) from None
        return path

    def _close(self, stream: Term) -> bool:
        with suppress(OSError):  # a write that failed has been reported
            self._opened.pop(stream.args[0]).close()
        return True

    def close_all(self) -> None:
        for number in list(self._opened):
            self._close(Term("$stream", number))

    def _fill(self, number: int) -> str:
        file = self._file(number)
        try:
            if number:
                return file.read(CHUNK)
            return self._typed_line() if file is sys.stdin and file.isatty() else file.readline()
        except (OSError, ValueError) as error:
            raise file_error(error, "read", Term("$stream", number)) from None

    def _typed_line(self) -> str:
        try:
            line = input(self._query_prompt or self._prompt)
        except EOFError:
            print()
            return ""
        if self._query_prompt and line.strip():
            self._query_prompt = "|    "
        return line + "\n"

    def _drain(self, number: int, text: str) -> None:
        file = self._file(number)
        try:
            file.write(text)
            file.flush()
        except (OSError, ValueError) as error:
            if isinstance(error, BrokenPipeError) and number < 3:
                raise
            raise file_error(error, "write", getattr(file, "name", None) or Term("$stream", number)) from None

    def _reposition(self, stream: Term, letters: int) -> bool:
        file = self._file(stream.args[0])
        file.seek(0)
        file.read(letters)
        return True

    def _recode(self, stream: Term, encoding: str, letters: int) -> int:
        """Returns how many letters the new encoding makes of those that were read."""
        file, codec, taken = self._file(stream.args[0]), codec_for(encoding), b""
        assert isinstance(file, TextIOWrapper)
        if file.readable():
            file.seek(0)
            taken = file.read(letters).encode(file.encoding.removesuffix("-sig"), "surrogateescape")
            file.seek(0)
        file.reconfigure(encoding=codec, errors="surrogateescape")
        return len(taken.decode(codec, "surrogateescape"))

    def _key(self) -> int:
        from click import getchar

        try:
            return ord(getchar()[0])
        except EOFError:
            return -1

    def _set_prompt(self, *prompt: str) -> str:
        self._prompt = prompt[0] if prompt else self._prompt
        return self._prompt

    def _set_query_prompt(self, prompt: str | None) -> bool:
        self._query_prompt = prompt
        return True
