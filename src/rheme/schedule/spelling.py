"""Chat spelling: words are found whatever their capitals, accents and apostrophes, and despite small slips."""

import re
from collections.abc import Iterator
from functools import cached_property
from unicodedata import normalize

from rheme.engines.entries import Word
from rheme.engines.scanner import Scanner
from rheme.engines.typed_runtime import TypedRuntime
from rheme.native import spelling_key

SHORTEST_SLIP = 7  # letters. Shorter words are too often a letter away from others
LINE_BREAK = " ¶ "
PRIME = "\N{MODIFIER LETTER PRIME}"  # a letter, so that "can't" is one word, as "cant" is

_APOSTROPHE = re.compile(r"(?<=[^\W\d])['\u2019\u02bc`\u00b4]")
_ACCENT = re.compile(f"[\u0300-\u036f{PRIME}]")
_STRETCHED = re.compile(r"(.)\1\1").search
_REPEAT = re.compile(r"(.)\1+")


def tidy(text: str) -> str:
    """What the parser is given."""
    return _APOSTROPHE.sub(PRIME, text).replace("\n", LINE_BREAK)


def untidy(word: str) -> str:
    return word.replace(PRIME, "'")


def _unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENT.sub("", normalize("NFD", text))


def _slips(word: str) -> Iterator[str]:
    """With a letter left out, or two swapped."""
    for n in range(1, len(word) - 1):
        yield word[:n] + word[n + 1 :]
        yield word[:n] + word[n + 1] + word[n] + word[n + 2 :]


class ChatScanner(Scanner):
    """Accents and apostrophes are restored only where no word is spelt without them: "sabado", but not "wed"."""

    def __init__(self, runtime: TypedRuntime) -> None:
        super().__init__(runtime.typed, runtime.entries, runtime.schema, runtime.limits.words)
        self.spellings: dict[str, list[str]] = {}
        self.openings: set[str] = set()
        words, unaccented = runtime.words, dict[str, list[str]]()
        for word, folded in zip(words, _APOSTROPHE.sub(PRIME, "\n".join(words)).lower().split("\n"), strict=True):
            key = spelling_key(folded)
            self.spellings.setdefault(key, []).append(word)
            if (plain := _unaccented(key)) != key:
                unaccented.setdefault(plain, []).append(word)
            while plain := plain.rpartition(" ")[0]:
                self.openings.add(plain)
        self.spellings = unaccented | self.spellings

    @cached_property
    def corrections(self) -> dict[str, str]:
        long = [key for key in self.spellings if len(key) >= SHORTEST_SLIP and key.isalpha() and key.isascii()]
        return {slip: key for key in long for slip in _slips(key)} | {_REPEAT.sub(r"\1", key): key for key in long}

    def _known(self, key: str) -> list[Word]:
        key = key.lower()
        plain = _unaccented(key)
        spellings = self.spellings.get(key) or self.spellings.get(plain)
        if not spellings and plain.isalpha():
            if _STRETCHED(plain):  # "yesss", "goood"
                shorter = (self.spellings.get(_REPEAT.sub(kept, plain)) for kept in (r"\1\1", r"\1"))
                spellings = next(filter(None, shorter), None)
            elif len(plain) >= SHORTEST_SLIP - 1:
                meant = self.corrections.get(plain) or self.corrections.get(_REPEAT.sub(r"\1", plain))
                spellings = self.spellings[meant] if meant else None
        return [word for spelling in spellings or () for word in self._spelt(spelling)]

    def _spelt(self, spelling: str) -> list[Word]:
        return [word for word in self.entries.spelt(spelling_key(spelling)) if word.text == spelling and self.is_used(word)]

    def _goes_on(self, key: str) -> bool:
        return _unaccented(key.lower()) in self.openings
