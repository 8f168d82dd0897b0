"""A grammar as it was written: its text, and the productions read from it."""

import io
import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from rheme.errors import Diagnostic, GrammarError
from rheme.features.values import Features

WORD = "'"  # among symbols, a word is marked by this prefix, which no category's name has
ROOT = "%start"  # the mother of the rule that derives the start category


class Production(NamedTuple):
    mother: str
    daughters: tuple[str, ...]
    offset: int  # in the text, of this alternative
    categories: tuple[Features, ...] = ()  # with features: the nonterminal daughters, then the mother
    probability: float = 1.0


class Source:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text)), len(self.text) + 1]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def diagnostic(
        self, severity: Literal["error", "warning"], code: str, offset: int, width: int, message: str, remedy: str
    ) -> Diagnostic:
        line = self.line_at(offset)
        start, end = self._line_starts[line - 1], self._line_starts[line] - 1
        column = offset - start + 1
        return Diagnostic(severity, code, message, self.name, line, column, self.text[start:end], width, remedy)

    def warning(self, code: str, near: int, name: str, message: str, remedy: str) -> Diagnostic:
        """A warning that points at `name`: after the offset `near` on its line, or else before."""
        line = self.line_at(near)
        pattern = re.compile(rf"""(?<![\w'"?]){re.escape(name)}(?!\w)""")
        end = self._line_starts[line]
        match = pattern.search(self.text, near, end) or pattern.search(self.text, self._line_starts[line - 1], end)
        return self.diagnostic("warning", code, match.start() if match else near, len(name), message, remedy)


def decode_utf8(content: bytes, name: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        remedy = 'Save the file as UTF-8; a spreadsheet calls that "CSV UTF-8".'
        raise GrammarError(f"{name}:{line} is not UTF-8. {remedy}") from None


class Productions(NamedTuple):
    """What a reader returns. The first production derives the start category from ROOT."""

    rules: list[Production]
    warnings: list[Diagnostic]
    has_features: bool
    has_probabilities: bool
    is_drt: bool
