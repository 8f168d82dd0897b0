"""Putting words side by side."""

from collections.abc import Callable, Iterable, Iterator

from rheme.errors import GrammarError
from rheme.grammar.image import BOUND
from rheme.grammar.language.morphology import Inflection
from rheme.native import spelling_key
from rheme.native.parsing.flags import UNKNOWN

from ..sentence import SYMBOL, TEXT
from ..typed_runtime import TypedRuntime

ENDS_SENTENCE = frozenset(".?!")
OPENS_QUOTATION = frozenset("“„«")
OPENS_SENTENCE = frozenset("¿¡")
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

    def join(self, words: Iterable[str], opens: bool = True) -> str:
        """Unless the words `open` a sentence, the first gets no capital."""
        words = _unbound(words, self.runtime.entries.has) if self.runtime.typed.has_bound_forms else words
        edges, pairs = self._edges, self._pairs
        if len(edges) + len(pairs) > FULL_MEMO:
            edges, pairs = self._edges, self._pairs = {}, {}
        text, last, open_changes, at_start_of_sentence = "", "", 0, opens
        for word in words:
            at_start, at_end = edges.get(word) or edges.setdefault(word, self.spelling.edges(word))
            if open_changes & at_start:
                is_first = last in OPENS_QUOTATION or (last in OPENS_SENTENCE and at_start_of_sentence)
                key = last, _capitalised(word) if self.has_capitals and is_first else word
                pair = pairs.get(key) or pairs.setdefault(key, self._attach(*key))
                begins = len(text) - len(last)
                text = text[:begins] + (_capitalised(pair) if text[begins:] == _capitalised(last) != last else pair)
            elif self.has_capitals and (last in ENDS_SENTENCE if text else opens):
                text += " " * bool(text) + _capitalised(word)
            else:
                text += " " + word if text else word
            at_start_of_sentence = (
                word in ENDS_SENTENCE or word in OPENS_QUOTATION or (at_start_of_sentence and word in OPENS_SENTENCE)
            )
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


def _unbound(words: Iterable[str], is_listed: Callable[[str], bool]) -> Iterator[str]:
    """A word that is joined to a bound form gives its capital to the whole: "Haus‿" and "Tür" are "Haustür".

    One that is copied keeps it, after a hyphen.
    """
    bound = ""
    for word in words:
        is_copied = bound and word[:1].isupper() and not is_listed(spelling_key(word))
        whole = f"{bound}-{word}" if is_copied else bound + word[:1].lower() + word[1:] if bound else word
        whole = _capitalised(whole) if bound and word[:1].isupper() else whole
        if whole.endswith(BOUND):
            bound = whole[:-1]
        else:
            bound = ""
            yield whole
    yield from [bound] * bool(bound)


def _capitalised(word: str) -> str:
    """Unless the capital would read as another letter."""
    capital = word[:1].upper()
    return capital + word[1:] if capital.lower() == word[:1] else word
