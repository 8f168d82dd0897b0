"""From text to the lattice of all the words that a typed grammar's lexicon finds in it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rheme.errors import LimitError
from rheme.features.schema import Schema
from rheme.features.typed import Structure
from rheme.features.typed_codec import Encoder
from rheme.features.values import Value
from rheme.grammar.image import BOUND, TypedImage, cells, spelled_out
from rheme.grammar.language.morphology import EndingError, Inflection, with_lemma
from rheme.native import find_words, spelling_key, tokenize
from rheme.native.parsing.flags import UNKNOWN

from .entries import Entries, Entry, Word
from .lattice import Lattice
from .sentence import ANALYSIS, SYMBOL, TEXT, WEIGHT, Input, Sentence, listed_words

FULL_MEMO = 50_000
LONGEST_MATCH = 200  # characters, for an open class
SHORTEST_PIECE = 2  # letters of a word that is written together with others
PARTNERED = -2  # in place of a symbol, for all the words of a spelling that need partners


class Analysis(NamedTuple):
    word: Word
    names: dict[int, str]  # of the atoms in the arguments that rules test


class Partnered(NamedTuple):
    """By the start of a token that it needs, each word with those of any other partners, and then its analysis."""

    words: dict[str, list[list[Any]]]
    is_alone: bool  # whether the spelling has no other words


class Scanner:
    def __init__(
        self, typed: TypedImage, entries: Entries, schema: Schema, most_tokens: int, guessing: bool = False
    ) -> None:
        self.typed = typed
        self.entries = entries
        self.schema = schema
        self.most_tokens = most_tokens
        self.is_copying = guessing  # a name from another language is written even if it is spelt like a word
        self.open_classes = [
            (paradigm, re.compile(pattern).fullmatch, condition, arguments, weight, Inflection(*spelling))
            for paradigm, pattern, condition, arguments, weight, spelling in typed.open_classes
            if guessing or condition != "guessed"
        ]
        self._memo: dict[str, tuple[list[Any], bool, bool]] = {}
        self._joints: dict[str, list[tuple[int, int, str]]] = {}
        self._terms: dict[tuple[Any, ...], tuple[bytes, dict[int, str]]] = {}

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
        return Sentence(self._arcs(tokens, None), tokens, None)

    def _arcs(self, tokens: list[tuple[Any, ...]], first: list[int] | None) -> list[tuple[Any, ...]]:
        arcs = find_words(tokens, first, self._memo, self._analyse, self.most_tokens)
        if not self.typed.partners:
            return arcs
        kept, text = list[tuple[Any, ...]](), " " + " ".join([token[2] for token in tokens]).lower()
        for arc in arcs:
            if arc[SYMBOL] != PARTNERED:
                kept.append(arc)
                continue
            before = len(kept)
            for held in (held for partner, some in arc[ANALYSIS].words.items() if partner in text for held in some):
                if all(other in text for other in held[1]):
                    symbol, term, weight, analysis = held[2] = held[2] or self._analysis(held[0])
                    kept.append((arc[0], arc[1], symbol, term, arc[TEXT], weight * arc[WEIGHT], analysis))
            if len(kept) == before and arc[ANALYSIS].is_alone:
                kept.append((arc[0], arc[1], UNKNOWN, b"", arc[TEXT], 1.0, None))
        return kept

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
            if self.entries.has(f"{spelling} {mark}" if mark else spelling):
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
        return Sentence(self._arcs(tokens, first), tokens, [stop[0] for stop in columns])

    def analyses(self, text: str) -> list[Word]:
        key = spelling_key(text)
        words = self._known(key)
        is_known = bool(words)
        for variant in dict.fromkeys([text, text[:1].lower() + text[1:]]) if " " not in text else ():
            words += self._matched(variant, is_known)
        return words

    def _analyse(self, text: str) -> tuple[list[Any], bool, bool]:
        """The words that are spelt like this, but perhaps for capitals, and what `find_words` asks."""
        analyses: list[Any] = []
        partnered: dict[str, list[list[Any]]] = {}
        for word in self.analyses(text):
            if partners := [_start(given) for name in self.typed.partners if (given := word.arguments.get(name))]:
                partnered.setdefault(partners.pop(), []).append([word, partners, None])
            else:
                analyses.append(self._analysis(word))
        if partnered:
            analyses.append((PARTNERED, b"", 1.0, Partnered(partnered, not analyses)))
        if len(self._memo) > FULL_MEMO:
            self._memo.clear()
            self._joints.clear()
            self._terms.clear()
        may_match = bool(self.open_classes) and " " not in text
        found = self._memo[text] = analyses, self._goes_on(spelling_key(text)), may_match
        return found

    def _known(self, key: str) -> list[Word]:
        variants = [key] if key.islower() else dict.fromkeys([key, key[:1].lower() + key[1:], key.lower()])
        return [word for variant in variants for word in self.entries.spelt(variant) if self.is_used(word)]

    def _goes_on(self, key: str) -> bool:
        return self.entries.goes_on(key)

    def is_used(self, word: Word) -> bool:
        """The rule that mentions a word may not be borrowed."""
        return bool(word.paradigm) or word.text in self.typed.terminals

    def forms(self, lemma: int) -> list[Word]:
        """Every form of every entry whose lemma has this hash."""
        return [word for entry in self.entries.of_lemma(lemma) for word in self.entries.words(entry)]

    def _matched(self, text: str, is_known: bool) -> Iterator[Word]:
        for paradigm, matches, condition, given, weight, inflection in self.open_classes:
            if not (condition and is_known) and len(text) <= LONGEST_MATCH and matches(text):
                for lemma, form in inflection.lemmas(text, given):
                    if (arguments := with_lemma(given, self.typed.paradigms[paradigm], lemma)) is not None:
                        yield Word(text, lemma, paradigm, form, arguments, weight)

    def open_entries(self, lemma: str) -> list[Entry]:
        """For the open classes, the forms that they would read as those of this lemma."""
        found = []
        for paradigm, matches, condition, given, weight, inflection in self.open_classes:
            if (arguments := with_lemma(given, self.typed.paradigms[paradigm], lemma)) is None:
                continue
            with suppress(EndingError):
                forms = [
                    [
                        text
                        for text in texts
                        if " " not in text and len(text) <= LONGEST_MATCH and matches(text)
                        if not (condition == "unknown" and not self.is_copying and self._known(spelling_key(text)))
                    ]
                    for texts in inflection.inflect({**given, "lemma": lemma}).values()
                ]
                found += [Entry(paradigm, arguments, weight, spelled_out(forms))] * any(forms)
        return found

    def arc(self, word: Word) -> tuple[Any, ...]:
        """The word as an arc that has no place in a text."""
        symbol, term, weight, analysis = self._analysis(word)
        return 0, 0, symbol, term, word.text, weight, analysis

    def argument(self, word: Word | Entry, name: str) -> Value:
        data = word.arguments.get(name)
        return None if data is None else self.schema.value(data, self.typed.paradigms[word.paradigm][name])

    def _analysis(self, word: Word) -> tuple[int, bytes, float, Analysis]:
        symbol, tested = self.typed.terminals[f"\0{word.paradigm}.{word.form}" if word.paradigm else word.text]
        term, names = self.term(word, tested) if tested else (b"", {})
        return symbol, term, word.weight, Analysis(word, names)

    def term(self, word: Word | Entry, tested: tuple[str, ...]) -> tuple[bytes, dict[int, str]]:
        """Of the arguments that rules test, with the names of the atoms in it."""
        key = word.paradigm, tested, repr([*map(word.arguments.get, tested)])
        if (encoded := self._terms.get(key)) is None:
            encoder = Encoder()
            values = {name: self.argument(word, name) for name in tested if name in word.arguments}
            encoded = self._terms[key] = cells(encoder.encode(Structure(values))) if tested else b"", encoder.names
        return encoded


def _start(partner: Any) -> str:
    """Its last token, after a space. Anything will do for a choice of texts."""
    return " " + spelling_key(partner).rpartition(" ")[2].lower() if isinstance(partner, str) else " "
