"""The syntax tree of a module, and errors that point into it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from rheme.errors import Diagnostic, ValueTypeError

from ..source import Source


class Leaf(str):
    """A token. `kind` is its name in rheme.lark."""

    kind: str
    offset: int

    @classmethod
    def of(cls, text: str, kind: str, offset: int) -> "Leaf":
        leaf = cls(text)
        leaf.kind, leaf.offset = kind, offset
        return leaf


class Node:
    """`data` is a rule's name in rheme.lark. An optional part that is missing is None."""

    __slots__ = ("children", "data")
    __match_args__ = ("data", "children")

    def __init__(self, data: str, children: list[Any]) -> None:
        self.data = data
        self.children = children

    def __repr__(self) -> str:
        """Without positions, so that it changes only when the meaning may have."""
        return f"{self.data}{self.children}"


Syntax: TypeAlias = Node | Leaf


def leaves(syntax: Any) -> Iterator[Leaf]:
    return (part for part in walk(syntax) if isinstance(part, Leaf))


def walk(syntax: Any) -> Iterator[Any]:
    pending = [syntax]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, Node):
            pending += reversed(part.children)


def offset_of(syntax: Syntax) -> int:
    return next(leaves(syntax)).offset


def is_name(syntax: Any) -> bool:
    return isinstance(syntax, Leaf) and syntax.kind == "NAME"


def string_of(leaf: Leaf) -> str:
    try:
        text: str = json.loads(leaf, strict=False)
        text.encode()
    except ValueError:
        raise Problem("syntax", leaf, "this string has an unknown escape", r"Write a backslash as `\\`.") from None
    return text


def dump(syntax: Any) -> Any:
    """As data that `marshal` takes."""
    if isinstance(syntax, Node):
        return [str(syntax.data), *map(dump, syntax.children)]
    return syntax and (str(syntax), syntax.kind, syntax.offset)


def load(data: Any) -> Any:
    if isinstance(data, list):
        return Node(data[0], list(map(load, data[1:])))
    return data and Leaf.of(*data)


class Problem(Exception):
    """An error at some syntax. It ends the checking of one statement."""

    def __init__(self, code: str, syntax: Syntax, message: str, remedy: str = "") -> None:
        self.code, self.syntax, self.message, self.remedy = code, syntax, message, remedy


class Errors:
    """Collects the errors of one module."""

    def __init__(self, source: Source, found: list[Diagnostic]) -> None:
        self.source = source
        self.found = found

    def add(self, code: str, syntax: Syntax, message: str, remedy: str = "") -> None:
        parts = list(leaves(syntax))
        width = parts[-1].offset + len(parts[-1]) - parts[0].offset
        self.found.append(self.source.diagnostic("error", code, parts[0].offset, width, message, remedy))

    @contextmanager
    def caught(self, syntax: Syntax, foreign: bool = False) -> Iterator[None]:
        """Note an error in checking `syntax`, and go on. In `foreign` work, its own place is in another file."""
        try:
            yield
        except Problem as problem:
            self.add(problem.code, syntax if foreign else problem.syntax, problem.message, problem.remedy)
        except ValueTypeError as error:
            place = error.culprit if isinstance(error.culprit, Leaf) and not foreign else syntax
            self.add(error.code, place, error.problem, error.remedy)
        except RecursionError:
            self.add("syntax", syntax, "this is nested too deeply", "Split it into smaller parts.")
