"""Checking files, and folders of them."""

import os
from collections.abc import Generator, Iterable
from pathlib import Path

from rheme import batch
from rheme.engines.failure import Failure

from .checking import MOST_CHARACTERS, check_text
from .results import Report

SUFFIXES = (".txt", ".md", ".markdown", ".tex")


def check(path: str | os.PathLike[str]) -> Report:
    """A file that cannot be read gives a report with an `error`."""
    name = os.fsdecode(path)
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except IsADirectoryError:
        return Report(name, "", (), Failure("unreadable", f"{name} has no .txt, .md or .tex file to check.", {}))
    except OSError as error:
        return Report(name, "", (), Failure("unreadable", f"{name}: {error.strerror}.", {}))
    except UnicodeDecodeError:
        return Report(name, "", (), Failure("unreadable", f"{name} is not UTF-8 text. Save it as that.", {}))
    return check_text(text, name)


def submissions(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A folder stands for the text, Markdown and LaTeX files in it and below it, by name, but for hidden ones."""
    found = []
    for path in map(Path, paths):
        below = [one for one in path.rglob("*") if one.suffix.lower() in SUFFIXES and not one.is_dir()]
        shown = [one for one in below if not any(part.startswith(".") for part in one.relative_to(path).parts)]
        found += sorted(shown) or [path]
    return found


def check_many(paths: Iterable[str | os.PathLike[str]], jobs: int | None = None) -> Generator[Report, None, None]:
    """Files and folders, in order, on several cores."""
    batch.refuse_one_text(paths)
    return batch.one_by_one(batch.mapped(check, submissions(paths), jobs))
