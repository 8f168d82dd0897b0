"""Guesses at what the writer of a faulty program meant."""

import os
import re
from itertools import islice
from typing import Any

# Each is tried on the line, with \0 put in where reading stopped.
SLIPS = {
    r"[\u2018\u2019\u201c\u201d]\w*\0|\0[\u2018\u2019\u201c\u201d]": "a curly quote. Use ' or \" instead",
    r":-\s*table\s+\0": "this Prolog has no tabling. Remove the directive, or keep answers with assertz/1",
    r"\w\0\{": "this Prolog has no dicts. Use a list of pairs, or an assoc",
    r"\0#\\?[=<>]": "this Prolog has no CLP(FD). Use is/2 and comparisons, or declare the operator",
    r"\w\s+\0\(": "there may be no space between a name and its (",
    r"\b[A-Z_]\w*\0\(": "a variable cannot have arguments. Begin the name with a small letter, or use call/N",
    r"\0!=|!\0=": "there is no !=. Use \\= for terms, or =\\= for numbers",
    r"\0<=": "there is no <=. Use =<",
}


def syntax_slip(path: str, line: int, column: int) -> str | None:
    if not os.path.isfile(path):  # a pipe cannot be read again
        return None
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        text = next(islice(file, line - 1, None), "")
    marked = f"{text[max(column - 80, 0) : column - 1]}\0{text[column - 1 :]}"
    return next((advice for pattern, advice in SLIPS.items() if re.search(pattern, marked)), None)


def nearest_predicate(name: str, known: list[list[Any]]) -> list[Any] | None:
    from rheme.spelling import Speller

    arities = {other: arity for other, arity in reversed(known) if isinstance(other, str) and other[:1] != "$"}
    near = [name] if name in arities else Speller(list(arities)).near(str(name)) if len(name) > 3 else []
    return [near[0], arities[near[0]]] if near else None
