"""A loaded grammar: its image, and the machines that run it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from threading import Event
from typing import Any
from unicodedata import normalize

from rheme.errors import RhemeError
from rheme.features.codec import Codec
from rheme.features.values import Features
from rheme.features.vocabulary import SavedVocabulary, Vocabulary
from rheme.grammar.image import Image, Patterns, view
from rheme.limits import Limits
from rheme.native import Forest, Machine
from rheme.native.parsing.flags import EVERY_CLASH
from rheme.spelling import Speller

UNKNOWN = -1  # the symbol of a word that the grammar lacks
FULL_VOCABULARY = 300_000  # parts of formulas
FULL_MEMO = 20_000
SOME_WORDS = 24
RELAXED_STEPS = 5_000_000  # for a parse that forgives a clash, in search of an explanation


class Worker:
    """A machine, with what Python remembers about its categories."""

    def __init__(self, image: Image, patterns: Patterns | None, limits: Limits, allowance: int) -> None:
        saved = image.features.vocabulary if image.features and patterns else SavedVocabulary(())
        self.codec = Codec(Vocabulary(saved), compared=allowance != EVERY_CLASH)
        self.machine = Machine(image.backbone, patterns, self.codec.evaluate, limits, allowance=allowance)
        self.memo: dict[Any, Any] = {}

    @property
    def full(self) -> bool:
        return (
            self.machine.full or self.codec.vocabulary.weight > FULL_VOCABULARY or len(self.memo) > FULL_MEMO
        )

    def features(self, category: int, reduce: bool = True) -> Features:
        features = self.memo.get((category, reduce))
        if features is None:
            features = self.memo[category, reduce] = self.codec.decode(self.machine.term(category), reduce)
        assert isinstance(features, Features)
        return features


class Pool:
    """Lends each thread a worker of its own.

    A worker that is full is not taken back, which keeps memory flat over any number of sentences.
    Nor may one be given back after an exception.
    """

    def __init__(self, image: Image, patterns: Patterns | None, limits: Limits, allowance: int = 0) -> None:
        self._settings = image, patterns, limits, allowance
        self._idle: list[Worker] = []

    def take(self) -> Worker:
        try:
            return self._idle.pop()
        except IndexError:
            return Worker(*self._settings)

    def give_back(self, worker: Worker) -> None:
        if not worker.full:
            self._idle.append(worker)

    def parse(self, lattices: list[Any], cancelled: Event | None = None) -> list[Forest | RhemeError]:
        """The forests of the first few lattices, at least one. The last may be an error instead."""
        outcomes: list[Forest | RhemeError] = []
        while True:
            worker = self.take()
            outcomes += worker.machine.parse(lattices[len(outcomes) :], cancelled)
            if isinstance(outcomes[-1], RhemeError):
                outcomes[-1].__traceback__ = None  # it would keep the spent machine's memory
                return outcomes
            finished = len(outcomes) == len(lattices) or not worker.full
            self.give_back(worker)
            if finished:
                return outcomes


class Runtime:
    def __init__(self, image: Image, limits: Limits, name: str) -> None:
        self.image = image
        self.limits = limits
        self.name = name
        self.nonterminals = image.backbone.nonterminals
        self.words = image.symbols[self.nonterminals :]
        self.symbol_of = dict(zip(self.words, range(self.nonterminals, len(image.symbols)), strict=True))
        self.lines = view(image.lines)
        self.mothers = view(image.backbone.mothers)
        self.probabilities = memoryview(image.probabilities).cast("d")
        self._bodies = view(image.backbone.bodies)
        self._openings = view(image.backbone.openings)
        self._first_words: dict[int, list[int]] = {}
        features = image.features
        self.parsers = Pool(image, features.for_parsing if features else None, limits)
        self.backbone_parsers = Pool(image, None, limits) if features else self.parsers
        self.cycle_parsers = (
            Pool(image, features.for_cycles, limits) if features and features.for_cycles else None
        )
        self.replayers = Pool(image, features.for_readings if features else None, limits, EVERY_CLASH)
        brief = limits._replace(steps=min(limits.steps, RELAXED_STEPS))
        self.relaxed_parsers = Pool(image, features.for_parsing if features else None, brief, 1)

    def daughters(self, rule: int) -> tuple[int, ...]:
        return tuple(self._bodies[self._openings[rule] : self._openings[rule + 1] - 1])

    def first_words(self, symbol: int) -> list[int]:
        """Some words that a symbol can begin with, the most direct first."""
        if symbol not in self._first_words:
            self._first_words[symbol] = list(islice(self._left_corner_words(symbol), SOME_WORDS))
        return self._first_words[symbol]

    def _left_corner_words(self, top: int) -> Iterator[int]:
        nullable = view(self.image.backbone.nullable)
        pending, seen = [top], {top}
        for symbol in pending:
            if symbol >= self.nonterminals:
                yield symbol
                continue
            for rule in self.rules_of[symbol]:
                for daughter in self.daughters(rule):
                    if daughter not in seen:
                        seen.add(daughter)
                        pending.append(daughter)
                    if daughter >= self.nonterminals or not nullable[daughter >> 6] >> (daughter & 63) & 1:
                        break

    def look_up(self, words: list[str]) -> list[int]:
        try:
            return list(map(self.symbol_of.__getitem__, words))
        except KeyError:
            # An accent may be typed as part of its letter or after it, and looks the same either way.
            composed = self._composed_symbols
            return [
                self.symbol_of.get(word) or composed.get(normalize("NFC", word), UNKNOWN) for word in words
            ]

    @cached_property
    def _composed_symbols(self) -> dict[str, int]:
        return {normalize("NFC", word): symbol for word, symbol in self.symbol_of.items()}

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.words)

    @cached_property
    def rule_shapes(self) -> list[tuple[str, int]]:
        """By rule, the name of its mother and the number of its daughters."""
        names, openings = self.image.symbols, self._openings
        return [
            (names[mother], openings[rule + 1] - openings[rule] - 1)
            for rule, mother in enumerate(self.mothers)
        ]

    @cached_property
    def rules_of(self) -> list[list[int]]:
        """By nonterminal."""
        rules: list[list[int]] = [[] for _ in range(self.nonterminals)]
        for rule, mother in enumerate(self.mothers):
            rules[mother].append(rule)
        return rules
