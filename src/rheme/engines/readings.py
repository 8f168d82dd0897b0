"""Readings and their trees."""

from collections.abc import Iterator
from json.encoder import encode_basestring as quote
from math import exp, inf, log, prod
from typing import TYPE_CHECKING, Any

from rheme.features.values import Features, Value
from rheme.native.parsing.flags import FIRST_ARC

from .derivation import Derivation
from .preferences import VIOLATION
from .sentence import ANALYSIS, TEXT, WEIGHT

if TYPE_CHECKING:
    from .entries import Word


class Tree:
    """A node of a reading. Its children are trees and words."""

    __slots__ = ("_derivation", "_node")

    def __init__(self, derivation: Derivation, node: int) -> None:
        self._derivation = derivation
        self._node = node

    @property
    def label(self) -> str:
        return self._derivation.runtime.rule_shapes[self._derivation.labels[self._node]][0]

    @property
    def children(self) -> list["Tree | str"]:
        derivation = self._derivation
        found: list[Tree | str] = []
        pending = derivation.children[self._node][::-1]
        while pending:
            if derivation.labels[child := pending.pop()] < 0:
                found.append(derivation.word(child))
            elif derivation.is_shown(child):
                found.append(Tree(derivation, child))
            else:
                pending += reversed(derivation.children[child])
        return found

    @property
    def features(self) -> Features:
        """Resolved: with all that the whole tree says about this node."""
        return self._derivation.with_meanings(self._node)

    @property
    def syntactic_features(self) -> Features:
        """The same without those that hold meanings in a typed grammar."""
        return self._derivation.features()[self._node]

    @property
    def inside_features(self) -> Features:
        """Only what came from the node's own words, as in NLTK's labels."""
        return self._derivation.features(resolved=False)[self._node]

    @property
    def span(self) -> tuple[int, int]:
        """The node covers `words[start:end]`; in a lattice, it lies between these points."""
        start, end = self._derivation.spans[self._node]
        points = self._derivation.sentence.points
        return (points[start], points[end]) if points else (start, end)

    @property
    def line(self) -> int:
        """Of the rule that built the node."""
        return self._derivation.runtime.lines[self._derivation.labels[self._node]]

    @property
    def rule(self) -> str:
        """The name of that rule; in NLTK's formats, the rule without its features."""
        return self._derivation.runtime.rule_name(self._derivation.labels[self._node])

    @property
    def word(self) -> "Word | None":
        """The entry and form, if a paradigm built the node."""
        derivation = self._derivation
        children = derivation.children[self._node]
        if len(children) != 1 or derivation.labels[children[0]] >= 0 or not derivation.runtime.image.typed:
            return None
        word: Word = derivation.arc(children[0])[ANALYSIS].word
        return word if word.paradigm else None

    def _nodes(self) -> range:
        last = self._node
        while children := self._derivation.children[last]:
            last = children[-1]
        return range(self._node, last + 1)

    def subtrees(self) -> Iterator["Tree"]:
        """This node and all below it, in preorder."""
        return (Tree(self._derivation, node) for node in self._nodes() if self._derivation.is_shown(node))

    def leaves(self) -> list[str]:
        return [self._derivation.word(node) for node in self._nodes() if self._derivation.labels[node] < 0]

    def __str__(self) -> str:
        return self._derivation.bracketed(self._node)

    def __repr__(self) -> str:
        return f"<Tree {self}>"

    def to_nltk(self) -> Any:
        """The `nltk.Tree` that NLTK's own parser would give. NLTK must be installed."""
        from nltk import ProbabilisticTree
        from nltk import Tree as PlainTree

        from rheme.features.to_nltk import convert

        runtime = self._derivation.runtime
        trees: dict[int, Any] = {}
        for tree in reversed(list(self.subtrees())):
            label = tree.label
            children = [child if isinstance(child, str) else trees.pop(child._node) for child in tree.children]
            if runtime.image.features:
                label = convert(tree.inside_features, runtime.image.features.is_drt, {})
            if runtime.probabilities and not runtime.image.typed:
                own = runtime.probabilities[self._derivation.labels[tree._node]]
                below = prod(child.prob() for child in children if not isinstance(child, str))
                trees[tree._node] = ProbabilisticTree(label, children, prob=own * below)
            else:
                trees[tree._node] = PlainTree(label, children)
        return trees[self._node]


class Reading:
    """One parse. Its parts are worked out when they are asked for."""

    __slots__ = ("_derivation",)

    def __init__(self, derivation: Derivation) -> None:
        self._derivation = derivation

    @property
    def tree(self) -> Tree:
        return Tree(self._derivation, 1)

    @property
    def features(self) -> Features:
        """Of the root."""
        return self._derivation.root_features()

    @property
    def sem(self) -> Value:
        """The root's `SEM`, or in a typed grammar its `meaning`; or None."""
        feature = self._derivation.runtime.sem_feature
        return self._derivation.meanings(1).get(feature) or self.features.get(feature)

    @property
    def rules(self) -> list[tuple[str, str]]:
        """Those that it uses, as in `Grammar.rules`."""
        return [self._derivation.runtime.rule_label(label) for label in self._derivation.labels[1:] if label >= 0]

    def _factors(self) -> list[float]:
        derivation = self._derivation
        rules = derivation.runtime.probabilities
        factors = [rules[label] for label in derivation.labels if label >= 0] if rules else []
        if derivation.sentence.is_weighted:
            factors += [derivation.sentence.arcs[FIRST_ARC - label][WEIGHT] for label in derivation.labels if label < 0]
        return factors

    @property
    def probability(self) -> float | None:
        """None if neither the grammar nor the lattice has probabilities."""
        return prod(factors) if (factors := self._factors()) else None

    @property
    def log_probability(self) -> float | None:
        """The natural logarithm, which stays exact where a long sentence's probability rounds to 0."""
        factors = self._factors()
        return sum(log(factor) if factor else -inf for factor in factors) if factors else None

    @property
    def fragments(self) -> list["Reading"]:
        """Those of a structural relaxation, from left to right. Any other reading is its own only fragment."""
        return [self]

    @property
    def skipped(self) -> list[str]:
        """The words that are in no fragment."""
        return []

    @property
    def senses(self) -> list[str]:
        """Of its words, from left to right."""
        return [
            sense
            for derivation in (fragment._derivation for fragment in self.fragments)
            for node, label in enumerate(derivation.labels)
            if label < 0 and (sense := derivation.runtime.sense_of(derivation.arc(node)))
        ]

    @property
    def words(self) -> list[tuple[str, "Word"]]:
        """In a typed grammar, from left to right: each as it was typed, with the entry and form that it was read as."""
        arcs = (
            derivation.arc(node)
            for derivation in (fragment._derivation for fragment in self.fragments)
            for node, label in enumerate(derivation.labels)
            if label < 0
        )
        return [(arc[TEXT], arc[ANALYSIS].word) for arc in arcs if self._derivation.runtime.image.typed]

    @property
    def structures(self) -> list[Features]:
        """All the parts of its meaning, each after those that it holds."""
        return self._derivation.structures

    @property
    def violations(self) -> list[tuple[str, str, str]]:
        """Of the grammar's preferences: each a sense, its role, and the sense in that role."""
        if not (preferences := self._derivation.runtime.preferences):
            return []
        return [violation for part in self.fragments for violation in preferences.violations(part.structures)]

    def _log_weight(self) -> float:
        labels, biases = self._derivation.labels, self._derivation.sentence.biases
        return (self.log_probability or 0) + sum(biases[FIRST_ARC - label] for label in labels if biases and label < 0)

    @property
    def log_score(self) -> float:
        return self._log_weight() + VIOLATION * len(self.violations)

    @property
    def score(self) -> float:
        """What readings are ranked by: the probability, with the factors of the context and of preferences."""
        return exp(self.log_score)

    def to_nltk(self) -> Any:
        return self.tree.to_nltk()

    def to_json(self) -> str:
        probability, derivation = self.probability, self._derivation
        shown = "null" if probability is None else repr(probability)
        score = f', "score": {self.score!r}' if derivation.runtime.preferences or derivation.sentence.biases else ""
        return f'{{{self._json_fields()}, "probability": {shown}{score}}}'

    def _json_fields(self) -> str:
        derivation = self._derivation
        if derivation.runtime.has_features:
            shapes, resolved = derivation.runtime.rule_shapes, derivation.features()
            nodes = [resolved[node] for node, rule in enumerate(derivation.labels) if rule > 0 and shapes[rule][0]]
            nodes[0] = derivation.with_meanings(1)
            sem = nodes[0].get(derivation.runtime.sem_feature)
            features = (
                f'"features": {nodes[0].to_json()}, "sem": {"null" if sem is None else quote(str(sem))}, '
                f'"nodes": [{", ".join([node.to_json() for node in nodes])}]'
            )
        else:
            features = '"features": {}, "sem": null, "nodes": null'
        return f'"tree": {quote(derivation.bracketed())}, {features}'

    def __repr__(self) -> str:
        return f"<Reading {self.tree}>"
