"""The entries of a typed grammar's lexicon, found by their spellings, lemmas and senses."""

import marshal
import sys
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rheme.features.typed import Concept
from rheme.features.typed_codec import text_atom
from rheme.grammar.image import NEXT_FORM, NEXT_SPELLING, TypedImage
from rheme.grammar.language.code import entry_key
from rheme.grammar.language.morphology import Inflection, sense_of
from rheme.native import Lingware, hash_name, spelling_key
from rheme.native.bodies.kinds import COLUMNS, FORMS, LEMMAS, LONGER_FORMS, SENSES

REMEMBERED = 5_000  # lemmas


class Word(NamedTuple):
    """One form of one entry of the lexicon. A word that a rule mentions has no paradigm."""

    text: str
    lemma: str
    paradigm: str
    form: str
    arguments: dict[str, Any]
    weight: float


class Entry(NamedTuple):
    paradigm: str
    arguments: dict[str, Any]
    weight: float
    spelled: str  # the spellings of all its forms in one string, which loads much faster than a list


class Paradigm(NamedTuple):
    in_order: list[str]  # the parameters that entries may give without their names
    defaults: dict[str, Any]
    inflection: Inflection


class Entries:
    def __init__(self, typed: TypedImage, lingware: Lingware) -> None:
        self._kinds, self._find = typed.paradigms, lingware.find
        self.of_lemma = lru_cache(REMEMBERED)(self._stored)
        self.paradigm = cache(self._paradigm)
        self._added: dict[tuple[int, Any], list[Entry]] = defaultdict(list)

    def _stored(self, lemma: int) -> list[Entry]:
        """By the lemma's hash."""
        return [Entry(*marshal.loads(data)) for data in dict.fromkeys(self._find(LEMMAS, lemma))]

    def _paradigm(self, name: str) -> Paradigm:
        in_order, defaults, *spelling = marshal.loads(self._find(COLUMNS, entry_key(name))[0])
        return Paradigm(in_order, defaults, Inflection(*spelling))

    def _lemmas(self, kind: int, key: int) -> list[int]:
        return [int.from_bytes(lemma, sys.byteorder) for lemma in dict.fromkeys(self._find(kind, key))]

    def _of_lemmas(self, kind: int, key: int) -> list[Entry]:
        return [entry for lemma in self._lemmas(kind, key) for entry in self.of_lemma(lemma)]

    def lemmas_spelt(self, key: str) -> list[int]:
        return self._lemmas(FORMS, hash_name(key))

    def spelt(self, key: str) -> list[Word]:
        """The words with this spelling key."""
        entries = self._of_lemmas(FORMS, hash_name(key))
        entries += self._added.get((FORMS, key), ())
        if not entries:
            return []
        is_plain, start = key.isalpha() and key.isascii(), key.partition(" ")[0]
        return [
            Word(text, entry.arguments["lemma"], entry.paradigm, self._form(entry, number), *entry[1:3])
            for entry in entries
            for number, spellings in enumerate(entry.spelled.split(NEXT_FORM))
            if start in spellings or not (is_plain or spellings.isascii())
            for text in spellings.split(NEXT_SPELLING)
            if text == key or (not is_plain and spelling_key(text) == key)
        ]

    def has(self, key: str) -> bool:
        return bool(self._find(FORMS, hash_name(key))) or (FORMS, key) in self._added

    def goes_on(self, key: str) -> bool:
        """Whether a longer spelling key begins with this one, capitals apart."""
        return bool(self._find(LONGER_FORMS, hash_name(key.lower()))) or (LONGER_FORMS, key.lower()) in self._added

    def of_sense(self, concept: str | None) -> list[Entry]:
        """For None, those that have no sense."""
        entries = self._of_lemmas(SENSES, 0 if concept is None else text_atom(Concept(concept)))
        if concept:
            own = self.of_lemma(hash_name(concept))
            entries = [*own, *(entry for entry in entries if entry.arguments["lemma"] != concept)]
        return [entry for entry in entries if self.sense(entry) == concept] + self._added.get((SENSES, concept), [])

    def sense(self, entry: Entry | Word) -> str | None:
        return sense_of(entry.arguments, self._kinds[entry.paradigm]) if entry.paradigm else None

    def _form(self, entry: Entry, number: int) -> str:
        return self.paradigm(entry.paradigm).inflection.forms[number] if entry.paradigm else entry.spelled

    def words(self, entry: Entry) -> list[Word]:
        return [
            Word(text, entry.arguments["lemma"], entry.paradigm, self._form(entry, number), *entry[1:3])
            for number, spellings in enumerate(entry.spelled.split(NEXT_FORM))
            for text in spellings.split(NEXT_SPELLING)
            if text
        ]

    def add(self, entry: Entry) -> None:
        """Before any text is scanned."""
        self._added[SENSES, self.sense(entry)].append(entry)
        for key in dict.fromkeys(spelling_key(word.text) for word in self.words(entry)):
            self._added[FORMS, key].append(entry)
            while key := key.rpartition(" ")[0]:
                self._added[LONGER_FORMS, key.lower()] = []
