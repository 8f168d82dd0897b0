"""The entries of a CSV or TSV file, and the least edits that change one."""

import marshal
import os
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from rheme.errors import GrammarError, ValueTypeError
from rheme.features.schema import CONCEPT, TEXT, coerce
from rheme.features.typed import format_typed
from rheme.grammar.language.morphology import LEMMA
from rheme.grammar.language.nodes import Errors
from rheme.grammar.language.spreadsheets import Record, Sheet, cell_data
from rheme.native.bodies.kinds import SHEETS

from ..transformations import rules_of
from ..typed_runtime import TypedRuntime
from .cases import same
from .entries import Entry, Table, Words, columns_of, is_for_words
from .files import Edit


def sheet_entries(runtime: TypedRuntime, errors: Errors) -> Iterator[Entry]:
    table = _table_of(runtime, errors)
    sheet = Sheet(errors, table.headers, table.kinds)
    for record in sheet:
        with errors.caught(place := record.values[table.headers[0]]):
            data = table.checked(
                {
                    column: cell
                    if column == LEMMA and isinstance(table, Words)
                    else cell_data(cell, table.kinds[column], runtime.schema, errors.source)
                    for column, cell in record.values.items()
                }
            )
            yield Entry(place, table, data, partial(_edits, table, sheet, record, data))


def _table_of(runtime: TypedRuntime, errors: Errors) -> Table:
    """As the grammar declares it; or else the first type that a rule takes and that the header fits."""
    source = errors.source
    for module, file, sort, name, key in map(marshal.loads, runtime.lingware.find(SHEETS, 0)):
        path = os.path.join(runtime.folder, os.path.dirname(module), file)
        if os.path.realpath(path) == os.path.realpath(source.name):
            return Words(runtime, name) if sort == "words" else Table(runtime, name, key)
    for rule in rules_of(runtime, "rewrite"):
        table, trial = Table(runtime, rule.takes, None), Errors(source, [])
        next(iter(Sheet(trial, table.headers, table.kinds)), None)
        if not trial.found and not is_for_words(runtime, rule):
            return table
    raise GrammarError(
        f"{runtime.name} does not read {source.name}, and the header fits no type that a rewrite rule takes. "
        "Import the module that reads it."
    )


def _edits(table: Table, sheet: Sheet, record: Record, old: Any, new: Any) -> list[Edit]:
    """A new column goes at the end of the header. Other rows may be shorter than that, so they stay as they are."""
    text, delimiter, edits = sheet.errors.source.text, sheet.delimiter, []
    old, new = columns_of(old), columns_of(new)
    for column in new:
        if column not in table.kinds:
            raise ValueTypeError("unknown-feature", None, f"a row of {table.name} has no column `{column}`", "")
        if column not in sheet.header:
            sheet.header.append(column)
            end = sheet.header_end - (text[sheet.header_end - 1] == "\n")
            edits.append(Edit(end, end, delimiter + column))
    end = record.end - (text[record.end - 1] == "\n")
    pattern = re.compile(f' *("(?:[^"]|"")*"|[^{delimiter}]*?) *(?={delimiter}|\\Z)')
    position, missing = record.start, 0
    for name in sheet.header:
        cell = pattern.match(text, position, end) if position <= end else None
        position, missing = (cell.end() + 1, 0) if cell else (position, missing + 1)
        if name and not same(old.get(name), new.get(name)):
            written = _written(table, new[name], table.kinds[name]) if name in new else ""
            if re.search(f'[{delimiter}"\n]', written) or (cell and cell[1].startswith('"')):
                written = '"' + written.replace('"', '""') + '"'
            edits.append(Edit(*cell.span(1), written) if cell else Edit(end, end, delimiter * missing + written))
            missing = 0
    return edits


def _written(table: Table, data: Any, kind: str) -> str:
    if kind in (TEXT, CONCEPT):
        return " | ".join(data) if isinstance(data, tuple) else str(data)
    return format_typed(coerce(table.runtime.schema, data, kind))
