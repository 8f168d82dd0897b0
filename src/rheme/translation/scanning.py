"""Words as people type them: a slip is mended if one letter makes a known word, and any other word is guessed."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rheme.engines.entries import Word
from rheme.engines.scanner import Scanner
from rheme.engines.typed_runtime import TypedRuntime
from rheme.native import spelling_key

SHORTEST_SLIP = 4  # letters, for a slip other than a swap or a missing accent or apostrophe
LONGEST_SLIP = 24
MENDED = 0.3  # the weight of a word that was typed otherwise
ACCENTED = {"a": "áä", "e": "é", "i": "í", "o": "óö", "u": "úüù", "n": "ñ"}
DIGRAPHS = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß", "ß": "ss"}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def _accented(word: str) -> Iterator[str]:
    for n, letter in enumerate(word):
        yield from (word[:n] + accented + word[n + 1 :] for accented in ACCENTED.get(letter, ""))


def _respellings(word: str) -> Iterator[str]:
    """With a capital, an accent or an apostrophe that keyboards and haste leave out."""
    yield word.capitalize()
    yield from _accented(word)
    yield from (word.replace(typed, meant) for typed, meant in DIGRAPHS.items() if typed in word)
    yield from (f"{word[:-n]}'{word[-n:]}" for n in (1, 2) if len(word) > n)


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped; a letter doubled or not; a letter left out."""
    for n in range(1, len(word) - 1):
        yield word[:n] + word[n + 1] + word[n] + word[n + 2 :]
    for n in range(1, len(word)) if len(word) >= SHORTEST_SLIP else ():
        yield word[:n] + word[n + 1 :] if word[n] == word[n - 1] else word[:n] + word[n] + word[n:]
    for n in range(1, len(word) + 1) if len(word) > SHORTEST_SLIP else ():
        yield from (word[:n] + letter + word[n:] for letter in LETTERS)


class ForgivingScanner(Scanner):
    def __init__(self, runtime: TypedRuntime) -> None:
        super().__init__(runtime.typed, runtime.entries, runtime.schema, runtime.limits.words, guessing=True)
        self.doubtful: set[str] = set()  # the words in the memo that no entry spells

    @cached_property
    def guesses(self) -> frozenset[str]:
        """The paradigms of words that are guessed."""
        return frozenset(paradigm for paradigm, _, condition, *_ in self.typed.open_classes if condition == "guessed")

    def _known(self, key: str) -> list[Word]:
        words = super()._known(key)
        if words or not key.isalpha() or len(key) > LONGEST_SLIP:
            return words
        if len(self.doubtful) > len(self._memo) + 1:
            self.doubtful &= self._memo.keys()
        self.doubtful.add(key)
        word = key.lower()
        respellings = list(_respellings(word))
        found = self._listed(respellings if key == word or key.isupper() else respellings[1:])
        # A word with a capital is more likely a name than a slip.
        if not found and key == word and not (self.typed.has_bound_forms and self._joints_of(key)):
            found = self._listed(_slips(word))
        return list(map(_mended, found))

    def _listed(self, candidates: Iterable[str]) -> list[Word]:
        """The words of the spelling that is commonest."""
        keys = filter(self.entries.has, map(spelling_key, candidates))
        return max(map(super()._known, keys), key=lambda words: sum(word.weight for word in words), default=[])


class UnaccentedScanner(ForgivingScanner):
    """For a text without accents, in which a known word may stand for another: "esta" for "está"."""

    def _known(self, key: str) -> list[Word]:
        others = filter(self.entries.has, _accented(key.lower()))
        return [*super()._known(key), *(_mended(word) for other in others for word in Scanner._known(self, other))]


def _mended(word: Word) -> Word:
    return word._replace(weight=word.weight * MENDED)
