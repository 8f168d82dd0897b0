"""From text to the lattice of all the words that a typed grammar's lexicon finds in it."""

import marshal
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rheme.errors import LimitError
from rheme.features.schema import Schema, coerce
from rheme.features.typed import Structure
from rheme.features.typed_codec import Encoder
from rheme.features.values import Value
from rheme.grammar.image import TypedImage, cells, view
from rheme.grammar.language.morphology import Inflection, with_lemma
from rheme.grammar.language.tokens import spelling_key, tokenize
from rheme.native import Lingware, hash_name
from rheme.native.bodies.kinds import FORMS, LEMMAS, LONGER_FORMS

from .lattice import Lattice
from .sentence import UNKNOWN, Input, Sentence, listed_words

FULL_MEMO = 50_000
LONGEST_MATCH = 12  # tokens, for an open class
LONGEST_TOKEN = 200  # characters, on average

Piece = tuple[int, str, str, float]  # a token that leaves a column: its end, the space before it, its text, its weight


class Word(NamedTuple):
    """One form of one entry of the lexicon. A word that a rule mentions has no paradigm."""

    text: str
    lemma: str
    paradigm: str
    form: str
    arguments: dict[str, Value]
    weight: float


class Analysis(NamedTuple):
    word: Word
    symbol: int
    term: bytes  # the arguments that rules test
    names: dict[int, str]  # of the atoms in the term


class Scanner:
    def __init__(self, typed: TypedImage, lingware: Lingware, schema: Schema, most_tokens: int) -> None:
        self.typed = typed
        self.lingware = lingware
        self.schema = schema
        self.most_tokens = most_tokens
        self.open_classes = [
            (paradigm, re.compile(pattern).fullmatch, if_unknown, arguments, weight, Inflection(*spelling))
            for paradigm, pattern, if_unknown, arguments, weight, spelling in typed.open_classes
        ]
        self._memo: dict[str, tuple[list[Analysis], bool]] = {}

    def scan(self, given: Input) -> Sentence:
        leaving, points = self._pieces(given)
        tokens = [(start, end, text) for start, pieces in enumerate(leaving) for end, _, text, _ in pieces]
        sentence = Sentence(tokens, points)
        covered = 0
        for start, pieces in enumerate(leaving):
            paths = [(end, text, weight, 1) for end, _, text, weight in pieces]
            for end, text, weight, length in paths:
                analyses, goes_on = self._memo.get(text) or self._analyse(text)
                for analysis in analyses:
                    _add_arc(sentence, start, end, text, analysis, weight * analysis.word.weight)
                    covered = max(covered, end)
                for further, space, token, factor in leaving[end]:
                    if goes_on or (self.open_classes and not space and length < LONGEST_MATCH and " " not in text):
                        paths.append((further, text + space + token, weight * factor, length + 1))
                if len(paths) > self.most_tokens:
                    raise LimitError("words", self.most_tokens)
            if covered <= start:
                for end, _, text, _ in pieces:
                    _add_arc(sentence, start, end, text, None, 1)
        if all(weight == 1 for weight in sentence.weights):
            sentence.weights = []
        return sentence

    def _pieces(self, given: Input) -> tuple[list[list[Piece]], list[int] | None]:
        """By column, the tokens that leave it. A word of a lattice may be several tokens, and so adds columns."""
        if not isinstance(given, Lattice):
            tokens = self._tokens(given if isinstance(given, str) else " ".join(listed_words(given)))
            return [*([(n, " " if space else "", text, 1.0)] for n, (space, text) in enumerate(tokens, 1)), []], None
        steps = []
        for number, arc in enumerate(given.arcs):
            tokens = self._tokens(" " + arc.word)
            stops = [(arc.start, -1, 0), *((arc.start, number, n) for n in range(1, len(tokens))), (arc.end, -1, 0)]
            for n, (space, text) in enumerate(tokens):
                steps.append((stops[n], stops[n + 1], " " if space else "", text, 1.0 if n else arc.probability))
        if len(steps) > self.most_tokens:
            raise LimitError("words", self.most_tokens)
        columns = {stop: n for n, stop in enumerate(sorted({stop for step in steps for stop in step[:2]}))}
        leaving: list[list[Piece]] = [[] for _ in columns] or [[]]
        for start, end, space, text, weight in steps:
            leaving[columns[start]].append((columns[end], space, text, weight))
        return leaving, [point for point, _, _ in columns]

    def _tokens(self, text: str) -> list[tuple[str, str]]:
        if len(text) > LONGEST_TOKEN * self.most_tokens or len(tokens := tokenize(text)) > self.most_tokens:
            raise LimitError("words", self.most_tokens)
        return tokens

    def analyses(self, text: str) -> list[Word]:
        return [analysis.word for analysis in self._analyse(text)[0]]

    def _analyse(self, text: str) -> tuple[list[Analysis], bool]:
        """The words that are spelt like this, but perhaps for capitals; and whether longer ones begin so."""
        key = spelling_key(text)
        words = [
            word
            for variant in dict.fromkeys([key, key[:1].lower() + key[1:], key.lower()])
            for word in self._listed(variant)
        ]
        words += self._matched(text, is_known=bool(words)) if " " not in text else ()
        if len(self._memo) > FULL_MEMO:
            self._memo.clear()
        goes_on = bool(self.lingware.find(LONGER_FORMS, hash_name(key.lower())))
        found = self._memo[text] = list(map(self._analysis, words)), goes_on
        return found

    def _listed(self, key: str) -> Iterator[Word]:
        seen = set()
        for lemma in dict.fromkeys(self.lingware.find(FORMS, hash_name(key))):
            for word in self.entries(view(lemma)[0]):
                identity = (word.paradigm or key, word.paradigm and (word.form, repr(word.arguments), word.weight))
                if spelling_key(word.text) == key and (word.text, identity) not in seen:
                    seen.add((word.text, identity))
                    yield word

    def entries(self, lemma: int) -> Iterator[Word]:
        """Every form of every entry whose lemma has this hash."""
        for paradigm, arguments, weight, forms in map(marshal.loads, dict.fromkeys(self.lingware.find(LEMMAS, lemma))):
            values = self._values(paradigm, arguments)
            for form, spellings in forms.items():
                for text in spellings:
                    yield Word(text, arguments["lemma"], paradigm, form, values, weight)

    def _matched(self, text: str, is_known: bool) -> Iterator[Word]:
        for paradigm, matches, if_unknown, given, weight, inflection in self.open_classes:
            if not (if_unknown and is_known) and len(text) <= LONGEST_TOKEN and matches(text):
                for lemma, form in inflection.lemmas(text, given):
                    if (arguments := with_lemma(given, self.typed.paradigms[paradigm], lemma)) is not None:
                        yield Word(text, lemma, paradigm, form, self._values(paradigm, arguments), weight)

    def _values(self, paradigm: str, arguments: dict[str, Any]) -> dict[str, Value]:
        kinds = self.typed.paradigms.get(paradigm, {})
        return {name: coerce(self.schema, arguments[name], kind) for name, kind in kinds.items() if name in arguments}

    def _analysis(self, word: Word) -> Analysis:
        symbol, tested = self.typed.terminals[f"\0{word.paradigm}.{word.form}" if word.paradigm else word.text]
        encoder = Encoder()
        term = encoder.encode(Structure({name: word.arguments[name] for name in tested if name in word.arguments}))
        return Analysis(word, symbol, cells(term) if tested else b"", encoder.names)


def _add_arc(sentence: Sentence, start: int, end: int, text: str, analysis: Analysis | None, weight: float) -> None:
    sentence.words.append(text)
    sentence.spans.append((start, end))
    sentence.symbols.append(analysis.symbol if analysis else UNKNOWN)
    sentence.terms.append(analysis.term if analysis else b"")
    sentence.entries.append(analysis)
    sentence.weights.append(weight)
