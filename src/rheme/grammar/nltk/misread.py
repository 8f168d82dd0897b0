"""The exception that stops the reading of one line."""

import re

_TOKEN = re.compile(r"\w+|->|\S")


class MisreadError(Exception):
    def __init__(self, offset: int, message: str, remedy: str, width: int = 1) -> None:
        self.offset, self.message, self.remedy, self.width = offset, message, remedy, width


def expected(wanted: str, text: str, offset: int, remedy: str) -> MisreadError:
    """The error for finding something else, or the end of `text`, at an offset."""
    if token := _TOKEN.search(text, offset):
        found = f"`{token[0]}`" if token[0].isprintable() else f"the character U+{ord(token[0][0]):04X}"
        return MisreadError(token.start(), f"expected {wanted}, but found {found}", remedy, len(token[0]))
    return MisreadError(len(text.rstrip()), f"expected {wanted} before the end of the line", remedy)
