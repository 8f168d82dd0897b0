"""Cutting text into tokens, and finding every word that a typed grammar's lexicon has in them.

A token is a run of letters, a run of digits, one Chinese or Japanese character, or one other sign.
A word of the lexicon is any sequence of tokens, so "don't", "ice cream" and 東京 are all alike.
"""

from typing import Any, Final
from unicodedata import normalize

from rheme.errors import LimitError

from ..memory import cells_of
from ..prims import Cell, Flag, Letter, Real, Reals, cast, logarithm, private
from .flags import UNKNOWN

LONGEST_MATCH: Final = 12  # tokens, for an open class
SPACE: Final = 0
LETTER: Final = 1
DIGIT: Final = 2
SIGN: Final = 3

LOOK_ALIKES = str.maketrans("\u2019\u02bc\u2010\u2011", "''--", "\u00ad\u200b\ufeff")
CERTAIN: Any = 1.0


@private
def class_of(letter: Letter) -> Cell:
    if "a" <= letter <= "z":
        return LETTER
    if letter.isspace():
        return SPACE
    if letter.isdecimal():
        return DIGIT
    if "\u2e80" <= letter <= "\u9fff" or "\uf900" <= letter <= "\ufaff" or "\uff66" <= letter <= "\uff9f":
        return SIGN
    return LETTER if letter.isalpha() and letter < "\U00020000" else SIGN


def tokenize(given: Any, most: Cell) -> list[tuple[int, int, str, str, float]]:
    """Each token as its column, the next one, its text, the space before it or nothing, and the weight 1."""
    text: str = str.__str__(given)  # which makes a plain string of any subclass
    if not text.isascii():
        text = normalize("NFC", text).translate(LOOK_ALIKES)
    tokens: list[tuple[int, int, str, str, float]] = []
    start: Cell = 0
    spaced: Flag = False
    while start < len(text):
        kind = class_of(text[start])
        end = start + 1
        while kind != SIGN and end < len(text) and class_of(text[end]) == kind:
            end += 1
        if kind != SPACE:
            if len(tokens) == most:
                raise LimitError("words", most)
            tokens.append((len(tokens), len(tokens) + 1, text[start:end], " " if spaced else "", CERTAIN))
        spaced = kind == SPACE
        start = end
    return tokens


def spelling_key(text: str) -> str:
    """The same for texts with the same tokens."""
    return text if text.isalpha() and text.isascii() else " ".join([token[2] for token in tokenize(text, -1)])


def arc_costs(arcs: list[tuple[Any, ...]]) -> bytes:
    """The negative logarithms of their weights, as doubles; or nothing if all weigh 1."""
    costs = bytes(8 * len(arcs))
    values = cast(Reals, cells_of(costs))
    is_weighted: Flag = False
    for index in range(len(arcs)):
        weight: Real = arcs[index][5]
        if weight != 1:
            values[index], is_weighted = abs(logarithm(weight)), True
    return costs if is_weighted else b""


def find_words(
    tokens: list[tuple[Any, ...]], first: list[int] | None, known: dict[str, Any], analyse: Any, most: Cell
) -> list[tuple[Any, ...]]:
    """The arcs over tokens. Those that leave column n begin at `first[n]`, or without `first`, at n.

    For a text, `known` or else `analyse` gives its analyses; whether an entry goes on after it; and whether an
    open class might, if no space follows. An analysis is a symbol, a term, a weight, and anything else.
    """
    arcs: list[tuple[Any, ...]] = []
    covered: Cell = 0
    index: Cell = 0
    while index < len(tokens):
        start = tokens[index][0]
        following: Cell = index + 1 if first is None else first[start + 1]
        paths = tokens[index:following]
        tried: Cell = 0
        while tried < len(paths):
            path = paths[tried]
            tried += 1
            end: Cell = path[1]
            found: tuple[Any, ...] = known.get(path[2]) or analyse(path[2])
            analyses: list[tuple[Any, ...]] = found[0]
            for analysis in analyses:
                weight = analysis[2] if path[4] is CERTAIN else analysis[2] * path[4]
                arcs.append((start, path[1], analysis[0], analysis[1], path[2], weight, analysis[3]))
                covered = max(covered, end)
            if found[1] or found[2]:
                for token in tokens[end : end + 1] if first is None else tokens[first[end] : first[end + 1]]:
                    if found[1] or (not token[3] and end - start < LONGEST_MATCH):
                        paths.append((start, token[1], path[2] + token[3] + token[2], "", path[4] * token[4]))
            if len(paths) > most:
                raise LimitError("words", most)
        if covered <= start:
            for token in tokens[index:following]:
                arcs.append((start, token[1], UNKNOWN, b"", token[2], CERTAIN, None))
        index = following
    return arcs
