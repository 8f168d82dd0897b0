"""A loaded grammar: its image, and the machines that run it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from rheme.errors import RhemeError
from rheme.features.values import Value
from rheme.grammar.image import Image, view
from rheme.limits import Limits
from rheme.native import MeaningGraph
from rheme.native.parsing.flags import ROOT_RULE
from rheme.spelling import Speller

from .relaxation import Relaxer, Step
from .sentence import Input, Sentence
from .workers import Pool, Worker

if TYPE_CHECKING:
    from .hierarchy import Hierarchy
    from .preferences import Preferences

SOME_WORDS = 24
RELAXED_STEPS = 5_000_000  # for a parse that forgives a clash, in search of an explanation


class Runtime(ABC):
    sem_feature: ClassVar[str]
    splits_on_spaces: ClassVar[bool]

    parsers: Pool
    backbone_parsers: Pool  # which ignore features
    cycle_parsers: Pool | None = None  # which defer none
    # Only with features:
    relaxed_parsers: Pool
    replayers: Pool
    forgiving_steps: tuple[Step, ...] = ()
    # Only in a typed grammar:
    sequencers: Pool | None = None
    hierarchy: "Hierarchy | None" = None
    preferences: "Preferences | None" = None

    def __init__(self, image: Image, limits: Limits, name: str) -> None:
        self.image = image
        self.limits = limits
        self.brief_limits = limits._replace(steps=min(limits.steps, RELAXED_STEPS))
        self.name = name
        self.has_features = bool(image.features or image.typed)
        self.nonterminals = image.backbone.nonterminals
        self.lines = view(image.lines)
        self.mothers = view(image.backbone.mothers)
        self.probabilities = memoryview(image.probabilities).cast("d")
        self._bodies = view(image.backbone.bodies)
        self._openings = view(image.backbone.openings)
        self._first_words: dict[int, list[int]] = {}

    @cached_property
    @abstractmethod
    def words(self) -> tuple[str, ...]: ...

    @abstractmethod
    def scan(self, given: Input) -> Sentence: ...

    def scan_all(self, given: Input) -> Sentence:
        """With the words that sequencing rules remove."""
        return self.scan(given)

    def sense_of(self, arc: tuple[Any, ...]) -> str:
        """Empty for a word without one."""
        return ""

    @abstractmethod
    def forgiving_worker(self, allowance: int, tests: bool) -> Worker:
        """For a relaxed parse: it forgives that many clashes, and perhaps failing tests among them."""

    @cached_property
    def relaxer(self) -> Relaxer:
        return Relaxer(self)

    def located(self, error: RhemeError) -> RhemeError:
        """With the file and line of the body that raised it."""
        return error

    def prepare(self, given: Input) -> tuple[Any, list[tuple[Any, ...]] | None]:
        """The arcs for a machine; and for a text, the sentence's arcs if it took finding those."""
        return self.scan(given).arcs, None

    @abstractmethod
    def value_text(self, value: Value, feature: str | int) -> str: ...

    def rule_name(self, rule: int) -> str:
        names = self.image.symbols
        body = (names[symbol] if symbol < self.nonterminals else repr(names[symbol]) for symbol in self.daughters(rule))
        return " ".join([names[self.mothers[rule]], *["->"] * (rule != ROOT_RULE), *body])

    def rule_file(self, rule: int) -> str:
        return self.name

    def meanings(self, derivation: Any) -> MeaningGraph | None:
        """In a typed grammar that has meanings: a function from a node of the derivation to its own."""
        return None

    def usable_rules(self) -> Sequence[int]:
        return range(ROOT_RULE + 1, len(self.mothers))

    def rule_label(self, rule: int) -> tuple[str, str]:
        return self.rule_name(rule), f"{self.rule_file(rule)}:{self.lines[rule]}"

    def place_text(self, place: int) -> str:
        """The file and line at which a body refused."""
        raise NotImplementedError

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
                yield from [symbol] if self.image.symbols[symbol] else ()  # a paradigm may have no words
                continue
            for rule in self.rules_of[symbol]:
                for daughter in self.daughters(rule):
                    if daughter not in seen:
                        seen.add(daughter)
                        pending.append(daughter)
                    if daughter >= self.nonterminals or not nullable[daughter >> 6] >> (daughter & 63) & 1:
                        break

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.words)

    @cached_property
    def rule_shapes(self) -> list[tuple[str, int]]:
        """By rule, the name of its mother (empty for a run of repeated daughters) and the number of its daughters."""
        names, openings = self.image.symbols, self._openings
        return [(names[mother], openings[rule + 1] - openings[rule] - 1) for rule, mother in enumerate(self.mothers)]

    @cached_property
    def rules_of(self) -> list[list[int]]:
        """By nonterminal."""
        rules: list[list[int]] = [[] for _ in range(self.nonterminals)]
        for rule, mother in enumerate(self.mothers):
            rules[mother].append(rule)
        return rules
