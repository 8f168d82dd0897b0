"""The rule interface, for engines written in Python."""

from typing import NamedTuple

from rheme.features.values import Features

from .runtime import Runtime
from .sentence import ANALYSIS, END, START, SYMBOL, TERM, Input


class Rule(NamedTuple):
    number: int
    name: str
    mother: int  # a symbol
    daughters: tuple[int, ...]
    weight: float


class Category(NamedTuple):
    """A symbol with features. Two are equal if their features are, so they serve as keys."""

    symbol: int
    handle: int  # -1 without features


class RuleInterface:
    """For one thread. After a `LimitError`, get a new one."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._worker = runtime.parsers.take()
        self.symbols = runtime.image.symbols
        weights = runtime.probabilities or [1.0] * len(runtime.mothers)
        self.root, *self.rules = (
            Rule(number, runtime.rule_name(number), mother, runtime.daughters(number), weights[number])
            for number, mother in enumerate(runtime.mothers)
        )

    def words(self, text: Input) -> list[tuple[int, int, Category]]:
        """Each analysis of each known word, with the columns that it lies between."""
        found = []
        for arc in self._runtime.scan(text).arcs:
            if arc[TERM]:
                self._worker.learn(arc[ANALYSIS].names)
            if arc[SYMBOL] >= 0:
                handle = self._worker.machine.word(arc[SYMBOL], arc[TERM]) if arc[TERM] else -1
                found.append((arc[START], arc[END], Category(arc[SYMBOL], handle)))
        return found

    def apply(self, rule: Rule, *daughters: Category) -> Category | None:
        """The mother that a rule makes of these daughters, by its constraints and bodies; None if it refuses."""
        if tuple(daughter.symbol for daughter in daughters) != rule.daughters:
            return None
        mother = self._worker.machine.apply(rule.number, tuple(d.handle for d in daughters if d.handle >= 0))
        return None if mother is None else Category(rule.mother, mother if self._runtime.has_features else -1)

    def features(self, category: Category) -> Features:
        return self._worker.features(category.handle, True) if category.handle >= 0 else Features()
