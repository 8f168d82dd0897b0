"""Words as people type them: a slip is mended if one letter makes a known word, and any other word is guessed."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rheme.engines.scanner import Scanner, Word
from rheme.engines.typed_runtime import TypedRuntime
from rheme.native import hash_name, spelling_key
from rheme.native.bodies.kinds import FORMS

SHORTEST_SLIP = 4  # letters, for a slip other than a missing accent or apostrophe
LONGEST_SLIP = 24
MENDED = 0.3  # the weight of a word that was typed otherwise
ACCENTED = {"a": "áä", "e": "é", "i": "í", "o": "óö", "u": "úüù", "n": "ñ"}
DIGRAPHS = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß", "ß": "ss"}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def _respellings(word: str) -> Iterator[str]:
    """With a capital, an accent or an apostrophe that keyboards and haste leave out."""
    yield word.capitalize()
    for n, letter in enumerate(word):
        yield from (word[:n] + accented + word[n + 1 :] for accented in ACCENTED.get(letter, ""))
    yield from (word.replace(typed, meant) for typed, meant in DIGRAPHS.items() if typed in word)
    yield from (f"{word[:-n]}'{word[-n:]}" for n in (1, 2) if len(word) > n)


def _slips(word: str) -> Iterator[str]:
    """The likeliest kinds come first."""
    for n in range(1, len(word) - 1):
        yield word[:n] + word[n + 1] + word[n] + word[n + 2 :]
    for n in range(1, len(word)):
        yield word[:n] + word[n + 1 :] if word[n] == word[n - 1] else word[:n] + word[n] + word[n:]
    for n in range(1, len(word) + 1) if len(word) > SHORTEST_SLIP else ():
        yield from (word[:n] + letter + word[n:] for letter in LETTERS)


class ForgivingScanner(Scanner):
    def __init__(self, runtime: TypedRuntime) -> None:
        super().__init__(runtime.typed, runtime.lingware, runtime.schema, runtime.limits.words, guessing=True)

    @cached_property
    def guesses(self) -> frozenset[str]:
        """The paradigms of words that are guessed."""
        return frozenset(paradigm for paradigm, _, condition, *_ in self.typed.open_classes if condition == "guessed")

    def _known(self, key: str) -> list[Word]:
        words = super()._known(key)
        if words or not key.isalpha() or len(key) > LONGEST_SLIP:
            return words
        word = key.lower()
        candidates = list(_respellings(word))
        # A word with a capital is more likely a name than a slip.
        if key == word and len(word) >= SHORTEST_SLIP and not (self.typed.has_bound_forms and self._joints_of(key)):
            candidates += _slips(word)
        for candidate in candidates if key == word or key.isupper() else candidates[1:]:
            if self.lingware.find(FORMS, hash_name(spelling_key(candidate))):
                return [_mended(found) for found in super()._known(spelling_key(candidate))]
        return []


def _mended(word: Word) -> Any:
    return word._replace(weight=word.weight * MENDED)
