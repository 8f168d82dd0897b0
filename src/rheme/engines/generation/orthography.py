"""Putting words side by side."""

from collections.abc import Iterable

from rheme.grammar.language.morphology import Change, Inflection

ENDS_SENTENCE = frozenset(".?!")
FULL_MEMO = 100_000


class Orthography:
    """A space goes between two words, unless one of the changes applies to them."""

    def __init__(self, changes: tuple[Change, ...], has_capitals: bool) -> None:
        self.spelling = Inflection({}, (), changes)
        self.has_capitals = has_capitals
        self._edges: dict[str, tuple[int, int]] = {}
        self._pairs: dict[tuple[str, str], str] = {}

    def join(self, words: Iterable[str]) -> str:
        edges, pairs = self._edges, self._pairs
        if len(edges) + len(pairs) > FULL_MEMO:
            edges, pairs = self._edges, self._pairs = {}, {}
        text, last, open_changes = "", "", 0
        for word in words:
            at_start, at_end = edges.get(word) or edges.setdefault(word, self.spelling.edges(word))
            if open_changes & at_start:
                pair = pairs.get((last, word)) or pairs.setdefault((last, word), self.spelling.attach(last, word))
                begins = len(text) - len(last)
                text = text[:begins] + (_capitalised(pair) if text[begins:] == _capitalised(last) != last else pair)
            elif self.has_capitals and (not text or last in ENDS_SENTENCE):
                text += " " * bool(text) + _capitalised(word)
            else:
                text += " " + word if text else word
            last, open_changes = word, at_end
        return text


def _capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]
