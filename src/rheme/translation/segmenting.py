"""Running text as sentences."""

import re
from collections.abc import Callable, Iterator

LONGEST_SENTENCE = 400  # characters; a longer one is cut at a comma, or else at a space

_END = re.compile(r"""[.?!…]+["”“»')\]]*(\s+)(?=\S)""")
_LAST_WORD = re.compile(r"\S{0,30}$")
_QUOTE = re.compile('["“”„«»]')
_SPEECH = re.compile(r"""(["“„«»])([^"“”„«»]*[^\s"“”„«»])(["”“«»])(\.?[\s\u2013\u2014-]*)""")


def speeches(line: str, marks: tuple[str, str]) -> list[tuple[str, str]]:
    """A line that is nothing but quotations as their texts, each with what follows it. Any other line is one text.

    Typographic quotation marks become the `marks`.
    """
    found, end = [], 0
    while match := _SPEECH.match(line, end):
        opening, closing = (match[1], match[3]) if match[1] == '"' else marks
        found += [("", opening), (match[2], closing + match[4])]
        end = match.end()
    return found if end == len(line) else [(line, "")]


def sentences(line: str, is_word: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each with the space after it. A stop that `is_word` with what precedes it, as in "Dr.", ends none."""
    start = 0
    for end in _END.finditer(line):
        sentence, following = line[start : end.start(1)], line[end.end()]
        if len(sentence) < LONGEST_SENTENCE:
            word = _LAST_WORD.search(sentence)[0].lstrip('(¿¡"“„«')  # type: ignore[index]
            is_short = len(word) <= 2 or (len(word) == 3 and word[:2].isdigit())  # an initial or an ordinal
            if sentence[-1] == "." and (is_short or is_word(word) or ("." in word[:-1] and following.islower())):
                continue
            if len(_QUOTE.findall(sentence)) % 2 or (following.islower() and not sentence.endswith((".", "?", "!"))):
                continue
        yield from _cut(sentence, end[1])
        start = end.end()
    yield from _cut(line[start:], "")


def _cut(sentence: str, space: str) -> Iterator[tuple[str, str]]:
    start = 0
    while len(sentence) - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        end = max(sentence.rfind(mark, start + 1, limit) + 1 for mark in (", ", "; ")) or sentence.rfind(
            " ", start + 1, limit
        )
        if end <= start:
            yield sentence[start:limit], ""
            start = limit
        else:
            yield sentence[start:end], " "
            start = end + 1
    yield sentence[start:], space
