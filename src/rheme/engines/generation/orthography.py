"""Putting words side by side."""

from collections.abc import Iterable

from rheme.errors import GrammarError
from rheme.grammar.language.morphology import Inflection
from rheme.native import spelling_key
from rheme.native.parsing.flags import UNKNOWN

from ..sentence import SYMBOL, TEXT
from ..typed_runtime import TypedRuntime

ENDS_SENTENCE = frozenset(".?!")
OPENS_QUOTATION = frozenset("“„«")
FULL_MEMO = 100_000


class Orthography:
    """A space goes between two words, unless one of the changes applies to them."""

    def __init__(self, runtime: TypedRuntime) -> None:
        changes, has_capitals = runtime.typed.orthography
        self.runtime = runtime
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
                key = last, _capitalised(word) if self.has_capitals and last in OPENS_QUOTATION else word
                pair = pairs.get(key) or pairs.setdefault(key, self._attach(*key))
                begins = len(text) - len(last)
                text = text[:begins] + (_capitalised(pair) if text[begins:] == _capitalised(last) != last else pair)
            elif self.has_capitals and (not text or last in ENDS_SENTENCE):
                text += " " * bool(text) + _capitalised(word)
            else:
                text += " " + word if text else word
            last, open_changes = word, at_end
        return text

    def _attach(self, first: str, second: str) -> str:
        joined = self.spelling.attach(first, second)
        if spelling_key(joined) != spelling_key(f"{first} {second}"):
            for arc in self.runtime.scanner.arcs(joined):
                if arc[SYMBOL] == UNKNOWN:
                    raise GrammarError(
                        f"the orthography of {self.runtime.name} makes `{joined}` of `{first}` and `{second}`, but "
                        f"the grammar could not read `{arc[TEXT]}`. Add a `lenient` rule or form that does."
                    )
        return joined


def _capitalised(word: str) -> str:
    """Unless the capital would read as another letter."""
    capital = word[:1].upper()
    return capital + word[1:] if capital.lower() == word[:1] else word
