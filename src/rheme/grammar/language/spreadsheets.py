"""CSV and TSV files as spreadsheets save them."""

import csv
import io
from collections.abc import Collection, Iterator
from typing import Any

from rheme.errors import Diagnostic
from rheme.features.schema import CONCEPT, INTEGER, TEXT
from rheme.spelling import Speller, did_you_mean, either

from ..source import Source
from .constants import data_of
from .nodes import Errors, Leaf, Problem, leaves
from .reader import read_expression
from .signature import Signature

REMARKS = ("", "note", "notes", "comment", "comments")
MOST_ERRORS = 20


def read_rows(errors: Errors, key: tuple[str, ...], columns: Collection[str]) -> Iterator[dict[str, Leaf]]:
    """The cells that are not empty, by column. The header is the first row with one of the names in `key`.

    That column is given under the first of those names. Case and spaces in the header do not matter.
    """
    source = errors.source
    known = {_plain(name): name for name in columns} | dict.fromkeys(key, key[0])
    lines = io.StringIO(source.text).readlines()
    start = offset = 0
    for line in lines:
        if found := [d for d in "\t;," if any(_plain(cell) in key for cell in line.replace('"', "").split(d))]:
            break
        start, offset = start + 1, offset + len(line)
    else:
        remedy = f"Add a header row with the columns {either([key[0], *columns], 'and')}, or some of them."
        errors.add("spreadsheet", Leaf.of(" ", "", 0), f"no row has a column called `{key[0]}`", remedy)
        return
    reader = csv.reader(lines[start:], delimiter=max(found, key=lines[start].count), skipinitialspace=True, strict=True)
    header: list[str | None] = []
    before = len(errors.found)
    while len(errors.found) < before + MOST_ERRORS:
        first = start + reader.line_num
        try:
            row = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            errors.add(
                "spreadsheet", Leaf.of(" ", "", offset), f"this row cannot be read: {error}", "Check its quotes."
            )
            return
        text = "".join(lines[first : start + reader.line_num])
        cells = [Leaf.of(cell, "STRING", offset + max(text.find(cell), 0)) for cell in row]
        offset += len(text)
        if not header:
            header = [_column(cell, known, errors) for cell in cells]
            if twice := next((cell for n, cell in enumerate(cells) if header[n] and header[n] in header[:n]), None):
                errors.add("spreadsheet", twice, f"the column `{twice}` stands twice", "Remove one.")
        elif extra := next(filter(None, cells[len(header) :]), None):
            errors.add(
                "spreadsheet",
                extra,
                "this row has more cells than the header",
                "Quote a cell that has a separator in it.",
            )
        elif (values := {name: cell for name, cell in zip(header, cells, strict=False) if name and cell}) and not row[
            0
        ].startswith("#"):
            if key[0] in values:
                yield values
            else:
                errors.add(
                    "spreadsheet",
                    next(iter(values.values())),
                    f"this row has no `{key[0]}`",
                    "Fill it in, or remove the row.",
                )


def _plain(name: str) -> str:
    return "_".join(name.casefold().split())


def _column(cell: Leaf, known: dict[str, str], errors: Errors) -> str | None:
    name = _plain(cell)
    if name not in known and name not in REMARKS and name[0] != "#":
        remedy = did_you_mean(Speller(list(known)).near(name)) or f"The columns are {either(list(known), 'and')}."
        errors.add("spreadsheet", cell, f"no column is called `{cell}`", f"{remedy} A column called `note` is ignored.")
    return known.get(name)


def cell_data(cell: Leaf, kind: str, signature: Signature, source: Source) -> Any:
    """A cell as data. Text and values need no quotes, and `|` separates alternatives."""
    if kind in (TEXT, CONCEPT) or signature.values(kind):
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
