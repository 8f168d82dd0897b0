"""A loaded grammar in one of NLTK's formats."""

from functools import cached_property, partial
from typing import Any
from unicodedata import normalize

from rheme.errors import LimitError
from rheme.features.codec import Codec
from rheme.features.values import Value, format_value
from rheme.features.vocabulary import SavedVocabulary, Vocabulary
from rheme.grammar.image import Image, Patterns
from rheme.limits import Limits
from rheme.native import Machine
from rheme.native.parsing.flags import EVERY_CLASH, UNKNOWN

from .lattice import Lattice
from .runtime import Runtime
from .sentence import Input, Sentence, listed_words
from .workers import Pool, Worker


def _worker(image: Image, patterns: Patterns | None, limits: Limits, allowance: int = 0) -> Worker:
    saved = image.features.vocabulary if image.features and patterns else SavedVocabulary(())
    codec = Codec(Vocabulary(saved), compared=allowance != EVERY_CLASH)
    return Worker(Machine(image.backbone, patterns, codec.evaluate, limits, allowance=allowance), codec)


class NltkRuntime(Runtime):
    sem_feature = "SEM"
    splits_on_spaces = True

    def __init__(self, image: Image, limits: Limits, name: str) -> None:
        super().__init__(image, limits, name)
        self.symbol_of = dict(zip(self.words, range(self.nonterminals, len(image.symbols)), strict=True))
        self.parsers = self.backbone_parsers = Pool(partial(_worker, image, None, limits))
        if features := image.features:
            self.parsers = Pool(partial(_worker, image, features.for_parsing, limits))
            self.relaxed_parsers = Pool(partial(_worker, image, features.for_parsing, self.brief_limits, 1))
            self.replayers = Pool(partial(_worker, image, features.for_readings, limits, EVERY_CLASH))
            self.forgiving_steps = ("grammatical",)
            if features.for_cycles:
                self.cycle_parsers = Pool(partial(_worker, image, features.for_cycles, limits))

    def forgiving_worker(self, allowance: int, tests: bool) -> Worker:
        assert self.image.features
        worker = _worker(self.image, self.image.features.for_parsing, self.brief_limits, allowance)
        worker.machine.forgive_only(None, tests)
        return worker

    @cached_property
    def words(self) -> tuple[str, ...]:
        return self.image.symbols[self.nonterminals :]

    def scan(self, given: Input) -> Sentence:
        words = self._words_of(given)
        spans = given.spans() if isinstance(given, Lattice) else [(n, n + 1) for n in range(len(words))]
        weights = [arc.probability for arc in given.arcs] if isinstance(given, Lattice) else [1.0] * len(words)
        rows = zip(spans, self._look_up(words), words, weights, strict=True)
        arcs = [(start, end, symbol, b"", word, weight, None) for (start, end), symbol, word, weight in rows]
        tokens = [(start, end, word, " ", weight) for start, end, _, _, word, weight, _ in arcs]
        return Sentence(arcs, tokens, given.points if isinstance(given, Lattice) else None)

    def prepare(self, given: Input) -> tuple[Any, list[tuple[Any, ...]] | None]:
        if isinstance(given, str):
            return self._look_up(self._words_of(given)), None
        return super().prepare(given)

    def _words_of(self, given: Input) -> list[str]:
        if isinstance(given, str):
            words = given.split(None, self.limits.words)
        else:
            words = [arc.word for arc in given.arcs] if isinstance(given, Lattice) else listed_words(given)
        if len(words) > self.limits.words:
            raise LimitError("words", self.limits.words)
        return words

    def _look_up(self, words: list[str]) -> list[int]:
        try:
            return list(map(self.symbol_of.__getitem__, words))
        except KeyError:
            # An accent may be typed as part of its letter or after it, and looks the same either way.
            composed = self._composed_symbols
            return [self.symbol_of.get(word) or composed.get(normalize("NFC", word), UNKNOWN) for word in words]

    @cached_property
    def _composed_symbols(self) -> dict[str, int]:
        return {normalize("NFC", word): symbol for word, symbol in self.symbol_of.items()}

    def value_text(self, value: Value, feature: str | int) -> str:
        if self.image.features and feature in self.image.features.signed and value in (0, 1):
            return "+" if value else "-"
        return format_value(value)
