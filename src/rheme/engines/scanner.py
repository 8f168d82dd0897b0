"""From text to the lattice of all the words that a typed grammar's lexicon finds in it."""

import marshal
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rheme.errors import LimitError
from rheme.features.schema import Schema
from rheme.features.typed import Structure
from rheme.features.typed_codec import Encoder
from rheme.features.values import Value
from rheme.grammar.image import BOUND, TypedImage, cells
from rheme.grammar.language.morphology import EndingError, Inflection, sense_of, with_lemma
from rheme.native import Lingware, find_words, hash_name, spelling_key, tokenize
from rheme.native.bodies.kinds import FORMS, LEMMAS, LONGER_FORMS

from .lattice import Lattice
from .sentence import Input, Sentence, listed_words

FULL_MEMO = 50_000
LONGEST_MATCH = 200  # characters, for an open class
SHORTEST_PIECE = 2  # letters of a word that is written together with others


class Word(NamedTuple):
    """One form of one entry of the lexicon. A word that a rule mentions has no paradigm."""

    text: str
    lemma: str
    paradigm: str
    form: str
    arguments: dict[str, Any]
    weight: float


class Analysis(NamedTuple):
    word: Word
    names: dict[int, str]  # of the atoms in the arguments that rules test


class Scanner:
    def __init__(
        self, typed: TypedImage, lingware: Lingware, schema: Schema, most_tokens: int, guessing: bool = False
    ) -> None:
        self.typed = typed
        self.lingware = lingware
        self.schema = schema
        self.most_tokens = most_tokens
        self.open_classes = [
            (paradigm, re.compile(pattern).fullmatch, condition, arguments, weight, Inflection(*spelling))
            for paradigm, pattern, condition, arguments, weight, spelling in typed.open_classes
            if guessing or condition != "guessed"
        ]
        self._memo: dict[str, tuple[list[Any], bool, bool]] = {}
        self._joints: dict[str, list[tuple[int, int, str]]] = {}
        self._terms: dict[tuple[int, str], tuple[bytes, dict[int, str]]] = {}

    def scan(self, given: Input) -> Sentence:
        if isinstance(given, Lattice):
            return self._scan_lattice(given)
        tokens = tokenize(given if isinstance(given, str) else " ".join(listed_words(given)), self.most_tokens)
        return self._scan_tokens(tokens)

    def arcs(self, text: str) -> list[tuple[Any, ...]]:
        return self._scan_tokens(tokenize(text, self.most_tokens)).arcs

    def _scan_tokens(self, tokens: list[tuple[Any, ...]]) -> Sentence:
        if self.typed.has_bound_forms:
            known = self._joints
            joints = [known[token[2]] if token[2] in known else self._joints_of(token[2]) for token in tokens]
            if any(joints):
                steps = [((start, 0), (end, 0), *rest) for start, end, *rest in tokens]
                steps += [
                    ((token[0], start), (token[0], end) if end else (token[1], 0), text, " ", token[4])
                    for token, pieces in zip(tokens, joints, strict=True)
                    for start, end, text in pieces
                ]
                return self._scan_steps(steps)
        return Sentence(find_words(tokens, None, self._memo, self._analyse, self.most_tokens), tokens, None)

    def _joints_of(self, token: str) -> list[tuple[int, int, str]]:
        """The ways to read a token as bound forms and a last word: each start, end (0 for the last) and spelling."""
        pieces: list[tuple[int, int, str]] = []
        starts = {0} if token.isalpha() and len(token) <= LONGEST_MATCH else set()
        for start in range(len(token) - 1):
            if start in starts:
                for end in range(start + SHORTEST_PIECE, len(token) - SHORTEST_PIECE + 1):
                    if spelling := self._listed_as(token[start:end], BOUND):
                        pieces.append((start, end, spelling))
                        starts.add(end)
                if start and (spelling := self._listed_as(token[start:], "")):
                    pieces.append((start, 0, spelling))
        leading, kept = {0}, []
        for piece in reversed(pieces):
            if piece[1] in leading:
                leading.add(piece[0])
                kept.append(piece)
        self._joints[token] = kept
        return kept

    def _listed_as(self, piece: str, mark: str) -> str:
        """Inside a word a piece has lost its capital, and at the start of a sentence it has gained one."""
        for spelling in dict.fromkeys([piece.capitalize(), piece.lower()]):
            if self.lingware.find(FORMS, hash_name(f"{spelling} {mark}" if mark else spelling)):
                return spelling + mark
        return ""

    def _scan_lattice(self, lattice: Lattice) -> Sentence:
        """A word of the lattice may be several tokens, and so adds columns."""
        steps: list[tuple[Any, ...]] = []
        for number, arc in enumerate(lattice.arcs):
            pieces = tokenize(" " + arc.word, self.most_tokens)
            stops = [(arc.start, -1, 0), *((arc.start, number, n) for n in range(1, len(pieces))), (arc.end, -1, 0)]
            steps += [(stops[n], stops[n + 1], *rest[1:3], 1.0 if n else arc.probability) for n, *rest in pieces]
        return self._scan_steps(steps)

    def _scan_steps(self, steps: list[tuple[Any, ...]]) -> Sentence:
        """A step is a token between two stops. A stop is a tuple that begins with its point."""
        if len(steps) > self.most_tokens:
            raise LimitError("words", self.most_tokens)
        columns = {stop: n for n, stop in enumerate(sorted({stop for step in steps for stop in step[:2]}))}
        tokens = sorted((columns[start], columns[end], *rest) for start, end, *rest in steps)
        first = [bisect_left(tokens, (column,)) for column in range(len(columns) + 1)]
        arcs = find_words(tokens, first, self._memo, self._analyse, self.most_tokens)
        return Sentence(arcs, tokens, [stop[0] for stop in columns])

    def analyses(self, text: str) -> list[Word]:
        return [analysis.word for *_, analysis in self._analyse(text)[0]]

    def _analyse(self, text: str) -> tuple[list[Any], bool, bool]:
        """The words that are spelt like this, but perhaps for capitals, and what `find_words` asks."""
        key = spelling_key(text)
        words = self._known(key)
        is_known = bool(words)
        for variant in dict.fromkeys([text, text[:1].lower() + text[1:]]) if " " not in text else ():
            words += self._matched(variant, is_known)
        if len(self._memo) > FULL_MEMO:
            self._memo.clear()
            self._joints.clear()
            self._terms.clear()
        found = self._memo[text] = (
            list(map(self._analysis, words)),
            self._goes_on(key),
            bool(self.open_classes) and " " not in text,
        )
        return found

    def _known(self, key: str) -> list[Word]:
        return [
            word
            for variant in dict.fromkeys([key, key[:1].lower() + key[1:], key.lower()])
            for lemma in self._lemmas(variant)
            for word in self.entries(lemma, variant)
            if self._is_used(word)
        ]

    def _goes_on(self, key: str) -> bool:
        return bool(self.lingware.find(LONGER_FORMS, hash_name(key.lower())))

    def _lemmas(self, key: str) -> list[int]:
        return [
            int.from_bytes(lemma, sys.byteorder) for lemma in dict.fromkeys(self.lingware.find(FORMS, hash_name(key)))
        ]

    def _is_used(self, word: Word) -> bool:
        """The rule that mentions a word may not be borrowed."""
        return bool(word.paradigm) or word.text in self.typed.terminals

    def entries(self, lemma: int, key: str = "") -> list[Word]:
        """Every form of every entry whose lemma has this hash; or only those with this spelling key."""
        is_plain = key.isalpha() and key.isascii()
        stored = map(marshal.loads, dict.fromkeys(self.lingware.find(LEMMAS, lemma)))
        return [
            Word(text, arguments["lemma"], paradigm, form, arguments, weight)
            for paradigm, arguments, weight, forms in stored
            for form, spellings in forms.items()
            for text in spellings
            if not key or text == key or (not is_plain and text[0] == key[0] and spelling_key(text) == key)
        ]

    def _matched(self, text: str, is_known: bool) -> Iterator[Word]:
        for paradigm, matches, condition, given, weight, inflection in self.open_classes:
            if not (condition and is_known) and len(text) <= LONGEST_MATCH and matches(text):
                for lemma, form in inflection.lemmas(text, given):
                    if (arguments := with_lemma(given, self.typed.paradigms[paradigm], lemma)) is not None:
                        yield Word(text, lemma, paradigm, form, arguments, weight)

    def open_forms(self, lemma: str) -> list[Word]:
        """Those that an open class would read as forms of this lemma."""
        texts: dict[str, None] = {}
        for _, _, _, given, _, inflection in self.open_classes:
            with suppress(EndingError):
                texts |= {
                    text: None for some in inflection.inflect({**given, "lemma": lemma}).values() for text in some
                }
        listed = self.entries(hash_name(lemma))
        return [word for text in texts for word in self.analyses(text) if word.lemma == lemma and word not in listed]

    def sense(self, word: Word) -> str | None:
        return sense_of(word.arguments, self.typed.paradigms[word.paradigm]) if word.paradigm else None

    def arc(self, word: Word) -> tuple[Any, ...]:
        """The word as an arc that has no place in a text."""
        symbol, term, weight, analysis = self._analysis(word)
        return 0, 0, symbol, term, word.text, weight, analysis

    def argument(self, word: Word, name: str) -> Value:
        data = word.arguments.get(name)
        return None if data is None else self.schema.value(data, self.typed.paradigms[word.paradigm][name])

    def _analysis(self, word: Word) -> tuple[int, bytes, float, Analysis]:
        symbol, tested = self.typed.terminals[f"\0{word.paradigm}.{word.form}" if word.paradigm else word.text]
        key = symbol, repr([word.arguments.get(name) for name in tested])
        if (encoded := self._terms.get(key)) is None:
            encoder = Encoder()
            values = {name: self.argument(word, name) for name in tested if name in word.arguments}
            encoded = self._terms[key] = cells(encoder.encode(Structure(values))) if tested else b"", encoder.names
        return symbol, encoded[0], word.weight, Analysis(word, encoded[1])
