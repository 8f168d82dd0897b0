"""CSV and TSV files as spreadsheets save them."""

import csv
import io
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from rheme.errors import Diagnostic
from rheme.features.schema import CONCEPT, INTEGER, TEXT, Schema
from rheme.spelling import Speller, did_you_mean, either

from ..source import Source
from .constants import data_of
from .nodes import Errors, Leaf, Problem, leaves
from .reader import read_expression

REMARKS = ("", "note", "notes", "comment", "comments")
MOST_ERRORS = 20


class Record(NamedTuple):
    """A row with entries in it, and where it stands."""

    values: dict[str, Leaf]  # the cells that are not empty, by column
    start: int
    end: int


class Sheet:
    """Its header is the first row with one of the names in `key`. That column goes by the first of those names.

    Case and spaces in the header do not matter. The header is known once a record has been read.
    """

    def __init__(self, errors: Errors, key: tuple[str, ...], columns: Collection[str]) -> None:
        self.errors = errors
        self.key = key
        self.columns = columns
        self.delimiter = ","
        self.header: list[str | None] = []  # None for a column of remarks
        self.header_end = 0

    def __iter__(self) -> Iterator[Record]:
        errors, key = self.errors, self.key
        known = {_plain(name): name for name in self.columns} | {_plain(name): key[0] for name in key}
        for cells, start, end in self._rows():
            if not self.header:
                self.header = header = [_column(cell, known, errors) for cell in cells]
                self.header_end = end
                if twice := next((cell for n, cell in enumerate(cells) if header[n] and header[n] in header[:n]), None):
                    errors.add("spreadsheet", twice, f"the column `{twice}` stands twice", "Remove one.")
                continue
            values = {name: cell for name, cell in zip(self.header, cells, strict=False) if name and cell}
            if extra := next(filter(None, cells[len(self.header) :]), None):
                remedy = "Quote a cell that has a separator in it."
                errors.add("spreadsheet", extra, "this row has more cells than the header", remedy)
            elif values and not cells[0].startswith("#"):
                if key[0] in values:
                    yield Record(values, start, end)
                else:
                    remedy = "Fill it in, or remove the row."
                    errors.add("spreadsheet", next(iter(values.values())), f"this row has no `{key[0]}`", remedy)

    def _rows(self) -> Iterator[tuple[list[Leaf], int, int]]:
        """From the header on: the cells of each, its start and its end."""
        errors, key = self.errors, [_plain(name) for name in self.key]
        lines = io.StringIO(errors.source.text).readlines()
        start = offset = 0
        for line in lines:
            if found := [d for d in "\t;," if any(_plain(cell) in key for cell in line.replace('"', "").split(d))]:
                break
            start, offset = start + 1, offset + len(line)
        else:
            columns = either(list(dict.fromkeys([self.key[0], *self.columns])), "and")
            remedy = f"Add a header row with the columns {columns}, or some of them."
            errors.add("spreadsheet", Leaf.of(" ", "", 0), f"no row has a column called `{self.key[0]}`", remedy)
            return
        self.delimiter = max(found, key=lines[start].count)
        reader = csv.reader(lines[start:], delimiter=self.delimiter, skipinitialspace=True, strict=True)
        before = len(errors.found)
        while len(errors.found) < before + MOST_ERRORS:
            first = start + reader.line_num
            try:
                row = [cell.strip() for cell in next(reader)]
            except StopIteration:
                return
            except csv.Error as error:
                message = f"this row cannot be read: {error}"
                errors.add("spreadsheet", Leaf.of(" ", "", offset), message, "Check its quotes.")
                return
            text = "".join(lines[first : start + reader.line_num])
            yield (
                [Leaf.of(cell, "STRING", offset + max(text.find(cell), 0)) for cell in row],
                offset,
                offset + len(text),
            )
            offset += len(text)


def read_rows(errors: Errors, key: tuple[str, ...], columns: Collection[str]) -> Iterator[dict[str, Leaf]]:
    return (record.values for record in Sheet(errors, key, columns))


def _plain(name: str) -> str:
    return "_".join(name.casefold().split())


def _column(cell: Leaf, known: dict[str, str], errors: Errors) -> str | None:
    name = _plain(cell)
    if name not in known and name not in REMARKS and name[0] != "#":
        remedy = did_you_mean(Speller(list(known)).near(name)) or f"The columns are {either(list(known), 'and')}."
        errors.add("spreadsheet", cell, f"no column is called `{cell}`", f"{remedy} A column called `note` is ignored.")
    return known.get(name)


def cell_data(cell: Leaf, kind: str, schema: Schema, source: Source) -> Any:
    """A cell as data. Text and values need no quotes, and `|` separates alternatives."""
    if kind in (TEXT, CONCEPT) or schema.values(kind):
        parts = [Leaf.of(part.strip(), "STRING", cell.offset) for part in cell.split("|")]
        return tuple(parts) if len(parts) > 1 and all(parts) else cell
    if kind == INTEGER:
        if not (cell.isascii() and cell.removeprefix("-").isdigit() and len(cell) < 30):
            raise Problem(
                "impossible-value", cell, f"`{cell}` is not an integer", "Write digits only, without separators."
            )
        return int(cell)
    found: list[Diagnostic] = []
    syntax = read_expression(Source(source.name, cell), 0, len(cell), found)
    if syntax is None:
        raise Problem("syntax", cell, found[0].message, found[0].remedy)
    for leaf in leaves(syntax):
        leaf.offset += cell.offset
    return data_of(syntax)
