"""Chat spelling: words are found whatever their capitals, accents and apostrophes, and despite small slips."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias
from unicodedata import normalize

from rheme.engines.entries import Word
from rheme.engines.scanner import FULL_MEMO, Scanner
from rheme.engines.typed_runtime import TypedRuntime
from rheme.native import spelling_key

SHORTEST_SLIP = 7  # letters. Shorter words are too often a letter away from others
LINE_BREAK = " ¶ "
PRIME = "\N{MODIFIER LETTER PRIME}"  # a letter, so that "can't" is one word, as "cant" is

Found: TypeAlias = tuple[list[Any], bool, bool]  # analyses; whether an entry goes on; whether an open class might

_APOSTROPHE = re.compile(r"['\u2019\u02bc`\u00b4](?<=[^\W\d].)")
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


def _single(word: str) -> str:
    """Without double letters."""
    return "".join([letter for letter, _ in groupby(word)]) if _REPEAT.search(word) else word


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
        self._forms: dict[int, dict[str, list[Word]]] = {}
        words, unaccented = runtime.words, dict[str, list[str]]()
        for word, folded in zip(words, _APOSTROPHE.sub(PRIME, "\n".join(words)).lower().split("\n"), strict=True):
            key = spelling_key(folded)
            self.spellings.setdefault(key, []).append(word)
            if (plain := _unaccented(key)) != key:
                unaccented.setdefault(plain, []).append(word)
            while plain := plain.rpartition(" ")[0]:
                self.openings.add(plain)
        self.spellings = unaccented | self.spellings
        self._analyses: dict[tuple[str, str, str], Any] = {}
        self._is_matched = re.compile("|".join(pattern for _, pattern, *_ in runtime.typed.open_classes)).fullmatch
        self._passed_over = list(map(self._analysis, self._matched("word", True)))

    @cached_property
    def corrections(self) -> dict[str, str]:
        long = [key for key in self.spellings if len(key) >= SHORTEST_SLIP and key.isalpha() and key.isascii()]
        return {slip: key for key in long for slip in _slips(key)} | {_single(key): key for key in long}

    def _analyse(self, text: str) -> Found:
        """Most of what is asked about is a plain word, or a phrase that no entry has, so those are made quick."""
        is_word, is_phrase = text.isalpha(), " " in text
        key = (text if is_word else spelling_key(text)).lower()
        plain = _unaccented(key)
        spellings = self.spellings.get(key) or self.spellings.get(plain) or (is_word and self._mended(plain))
        analyses, is_cue = [], False
        for spelling in spellings or ():
            for word in self.spelt(spelling):
                analyses.append(self._shared_analysis(word))
                is_cue |= word.paradigm == "cue"
        if not (is_phrase or is_cue):  # a cue is always better than passing over it
            if is_word and (analyses or text.islower()):
                analyses += self._passed_over
            elif self._is_matched(text):
                analyses += map(self._analysis, self._matched(text, bool(analyses)))
        if not analyses and " " not in key:  # every token can be passed over, however long or strange
            analyses += self._passed_over
        if len(self._memo) > FULL_MEMO:
            self._memo.clear()
            self._terms.clear()
        # Of words, only one in capitals may go on as a code: "AB-123".
        found = self._memo[text] = analyses, plain in self.openings, text.isupper() if is_word else not is_phrase
        return found

    def _mended(self, word: str) -> list[str]:
        if _STRETCHED(word):  # "yesss", "goood"
            shorter = (self.spellings.get(_REPEAT.sub(kept, word)) for kept in (r"\1\1", r"\1"))
            return next(filter(None, shorter), [])
        if len(word) < SHORTEST_SLIP - 1:
            return []
        meant = self.corrections.get(word) or self.corrections.get(_single(word))
        return self.spellings[meant] if meant else []

    def _shared_analysis(self, word: Word) -> Any:
        """The spellings of a form are all the same to the parser."""
        key = word.paradigm, word.form, word.lemma if word.paradigm else word.text
        if key not in self._analyses:
            self._analyses[key] = self._analysis(word)
        return self._analyses[key]

    def spelt(self, spelling: str) -> Iterator[Word]:
        """An entry here may have hundreds of spellings, so each is unpacked once."""
        for lemma in self.entries.lemmas_spelt(spelling_key(spelling)):
            if lemma not in self._forms:
                forms: dict[str, list[Word]] = {}
                for word in filter(self.is_used, self.forms(lemma)):
                    forms.setdefault(word.text, []).append(word)
                self._forms[lemma] = forms
            yield from self._forms[lemma].get(spelling, ())
