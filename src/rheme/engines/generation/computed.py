"""Spelling out the categories whose values are computed, such as numbers, by their generation bodies."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from rheme.features.typed import Structure
from rheme.features.typed_codec import Encoder
from rheme.features.values import Value
from rheme.grammar.image import cells
from rheme.native import Machine, can_unify, descend

from ..sentence import TERM, TEXT, WEIGHT
from .programs import Programs
from .vocabulary import Arc

DEEPEST = 24


class Phrase(NamedTuple):
    category: int  # -1 for a word without features
    words: tuple[str, ...]
    weight: float


class Descent:
    def __init__(self, programs: Programs, machine: Machine, words: dict[int, list[Arc]]) -> None:
        self.programs = programs
        self.runtime = programs.runtime
        self.machine = machine
        self.words = words
        self.found: dict[tuple[int, int], list[Phrase]] = {}

    def arcs(self, symbol: int, feature: str, value: Value) -> Iterator[Arc]:
        goal = self.machine.word(symbol, cells(Encoder().encode(Structure({feature: value}))))
        for category, words, weight in self._phrases(symbol, goal, 0):
            yield 0, 0, symbol, cells(self.machine.term(category)), "\0".join(words), weight, None

    def _phrases(self, symbol: int, goal: int, depth: int) -> list[Phrase]:
        if symbol >= self.runtime.nonterminals:
            return [
                Phrase(self.machine.word(symbol, arc[TERM]) if arc[TERM] else -1, (arc[TEXT],), arc[WEIGHT])
                for arc in self.words.get(symbol, ())
            ]
        if (symbol, goal) not in self.found and depth < DEEPEST:
            self.found[symbol, goal] = []  # a goal does not lead to itself
            rules = (rule for rule in self.runtime.rules_of[symbol] if rule not in self.programs.lenient)
            self.found[symbol, goal] = [phrase for rule in rules for phrase in self._expand(rule, goal, depth)]
        return self.found.get((symbol, goal), [])

    def _expand(self, rule: int, goal: int, depth: int) -> Iterator[Phrase]:
        runtime, machine = self.runtime, self.machine
        if (goals := descend(machine, rule, goal)) is None:
            return
        remaining = iter(goals)
        choices = [
            self._phrases(symbol, next(remaining) if symbol < runtime.nonterminals else -1, depth + 1)
            for symbol in runtime.daughters(rule)
        ]
        own = runtime.probabilities[rule] if runtime.probabilities else 1.0
        for daughters in product(*choices):
            mother = machine.apply(rule, tuple(daughter.category for daughter in daughters if daughter.category >= 0))
            if mother is not None and can_unify(machine, mother, goal):
                words = tuple(word for daughter in daughters for word in daughter.words)
                yield Phrase(mother, words, own * prod(daughter.weight for daughter in daughters))
