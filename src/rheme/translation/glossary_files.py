"""Reading a glossary from CSV."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rheme.errors import TranslationError

_UNPRINTABLE = re.compile(r"[\x00-\x1f]")
_TERM = re.compile(r"(.*?) ?(?:\(([^()]*)\))?")


class Term(NamedTuple):
    """A lemma, with any arguments and forms of its paradigm: `Konto (gender: neuter, plural: Konten)`."""

    lemma: str
    given: dict[str, str]
    place: str


def rows(path: Path, source: str, target: str) -> Iterator[tuple[Term, Term]]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise TranslationError(f"{path} is not UTF-8. Save it as CSV UTF-8.") from None
    except OSError as error:
        raise TranslationError(f"cannot read {path}: {error.strerror}.") from None
    first = next((line for line in text.splitlines() if line.strip(' ,;\t"')[:1] not in "#"), "")
    delimiter = max(",;\t", key=first.count)
    reader, columns = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), None
    try:
        for row in reader:
            cells = [" ".join(_UNPRINTABLE.sub(" ", cell).split()) for cell in row]
            place = f"{path}:{reader.line_num}"
            if not any(cells) or cells[0].startswith("#"):
                continue
            if columns is None:
                header = [cell.lower() for cell in cells]
                if source not in header or target not in header:
                    raise TranslationError(
                        f"{place}: the first row must name the languages, as in `{source},{target}`."
                    )
                columns, width = (header.index(source), header.index(target)), len(header)
            elif any(cells[width:]):
                raise TranslationError(
                    f"{place}: this row has too many cells. Put quotes around a cell with a `{delimiter}`."
                )
            elif all(column < len(cells) and cells[column] for column in columns):
                yield _term(cells[columns[0]], place), _term(cells[columns[1]], place)
    except csv.Error as error:
        raise TranslationError(f"{path}:{reader.line_num}: {error}.") from None


def _term(cell: str, place: str) -> Term:
    match = _TERM.fullmatch(cell)
    if not match or not match[1] or ":" not in (match[2] or ""):
        return Term(cell, {}, place)
    pairs = (part.partition(":") for part in re.split("[,;]", match[2]))
    return Term(match[1], {name.strip(): value.strip() for name, _, value in pairs if value.strip()}, place)
