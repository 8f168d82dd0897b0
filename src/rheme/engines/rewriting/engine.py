"""Applying a grammar's rewrite rules to files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rheme.errors import BodyError, GrammarError, LimitError
from rheme.grammar.language.nodes import Errors, Syntax
from rheme.grammar.loading import read_grammar
from rheme.grammar.source import Source, decode_utf8

from ..transformations import rules_of
from ..typed_runtime import TypedRuntime
from .cases import same
from .entries import Entry
from .files import Edit, Rewritten, edited, in_raw_text, unified_diff, write_all
from .modules import module_entries
from .sheets import sheet_entries

READERS = {".rheme": module_entries, ".csv": sheet_entries, ".tsv": sheet_entries}
MOST_ERRORS = 20


def rewrite(runtime: TypedRuntime, paths: Iterable[str | os.PathLike[str]], write: bool = False) -> list[Rewritten]:
    """What becomes of each file. After an error in any, none is written. A file that is named twice counts once."""
    rules_of(runtime, "rewrite")
    distinct: dict[str, str] = {}
    for path in paths:
        distinct.setdefault(os.path.realpath(path), os.fspath(path))
    files = [_rewritten(runtime, path) for path in distinct.values()]
    if write:
        write_all([file for file in files if file.changed])
    return files


def _rewritten(runtime: TypedRuntime, path: str) -> Rewritten:
    if Path(path).suffix.lower() not in READERS:
        raise GrammarError(f"{path} has no entries to rewrite: its name ends in none of {', '.join(READERS)}.")
    before = read_grammar(Path(path))
    errors, entries = _read(runtime, path, before)
    edits: list[Edit] = []
    wanted: list[tuple[Syntax, object]] = []
    changed = 0
    for entry in entries:
        with errors.caught(entry.place, foreign=True):
            try:
                wanted.append((entry.place, new := entry.table.rewritten(entry.data)))
            except (BodyError, LimitError) as error:
                errors.add(error.code, entry.place, f"this entry cannot be rewritten: {error}")
                break
            if not same(entry.data, new):
                edits += entry.edits(new)
                changed += 1
        if len(errors.found) >= MOST_ERRORS:
            break
    _stop_on(errors)
    raw = before.decode()
    edits = in_raw_text(raw, edits)
    after = edited(raw, edits).encode()
    if changed:
        entries = _read(runtime, path, after)[1]
        for place, new in wanted:
            if (found := next(entries, None)) is None or not same(found.data, new):
                remedy = "The file cannot hold that value as it is, or not in this place."
                errors.add("impossible-value", place, "the rewritten entry would read as something else", remedy)
                _stop_on(errors)
    return Rewritten(path, len(wanted), changed, before, after, unified_diff(path, raw, edits))


def _read(runtime: TypedRuntime, path: str, content: bytes) -> tuple[Errors, Iterator[Entry]]:
    errors = Errors(Source(path, decode_utf8(content, path)), [])
    return errors, READERS[Path(path).suffix.lower()](runtime, errors)


def _stop_on(errors: Errors) -> None:
    if found := tuple(errors.found[:MOST_ERRORS]):
        raise GrammarError("\n".join(map(str, found)), found)
