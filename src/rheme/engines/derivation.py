"""One derivation: its rules and arcs in preorder, and the features that they give each node."""

from collections.abc import Sequence
from typing import Any

from rheme.features.values import Features, Value
from rheme.native import MeaningGraph, bracketed, children_of, replay_downwards, replay_upwards
from rheme.native.parsing.flags import FIRST_ARC, ROOT_RULE

from .runtime import Runtime
from .sentence import ANALYSIS, END, START, TERM, TEXT, Sentence
from .workers import Pool, Worker

NO_FEATURES = Features()


class Derivation:
    """A node is known by its index in `labels`. Node 0 is the root rule; node 1 the start category, or a fragment."""

    __slots__ = (
        "_children",
        "_features",
        "_meanings",
        "_replayers",
        "_spans",
        "excess",
        "labels",
        "runtime",
        "sentence",
    )

    def __init__(self, labels: list[int], sentence: Sentence, runtime: Runtime, replayers: Pool | None = None) -> None:
        self._replayers = replayers  # for a derivation with forgiven clashes
        self.labels = labels
        self.excess = 0.0  # its cost over that of the best in its forest
        self.sentence = sentence
        self.runtime = runtime
        self._children: list[list[int]] = []
        self._spans: list[tuple[int, int]] = []
        self._features: dict[bool, list[Features]] = {}
        self._meanings: MeaningGraph | None = None

    def arc(self, node: int) -> tuple[Any, ...]:
        return self.sentence.arcs[FIRST_ARC - self.labels[node]]

    def word(self, node: int) -> str:
        text: str = self.arc(node)[TEXT]
        return text

    @property
    def children(self) -> list[list[int]]:
        self._children = self._children or children_of(self.labels, self.runtime.rule_shapes)
        return self._children

    def phrases(self, node: int) -> list[int]:
        """Its children that have features: all but most words."""
        return [child for child in self.children[node] if self.labels[child] >= 0 or self.arc(child)[TERM]]

    def is_shown(self, node: int) -> bool:
        """Whether it is a node of the tree: not a word, nor a run of repeated daughters."""
        return self.labels[node] >= 0 and bool(self.runtime.rule_shapes[self.labels[node]][0])

    @property
    def spans(self) -> list[tuple[int, int]]:
        """By node, the columns that it lies between."""
        if not self._spans:
            starts = []
            column = next((self.arc(node)[START] for node, label in enumerate(self.labels) if label < 0), 0)
            for node, label in enumerate(self.labels):
                starts.append(column)
                column = self.arc(node)[END] if label < 0 else column
            ends = [*starts[1:], column]
            for node, children in reversed(list(enumerate(self.children))):
                ends[node] = ends[children[-1]] if children else ends[node]
            self._spans = list(zip(starts, ends, strict=True))
        return self._spans

    def bracketed(self, node: int = 1) -> str:
        return bracketed(self.labels, node, self.runtime.rule_shapes, self.sentence.arcs)

    def root_features(self) -> Features:
        if self.runtime.image.typed or self._features:
            return self.with_meanings(1)
        return self._replay(False, [0, 1])[1]

    def features(self, resolved: bool = True) -> list[Features]:
        """By node, what its own rule makes of its daughters; if resolved, with what the rest of the tree adds."""
        if resolved not in self._features:
            self._features[resolved] = self._replay(resolved, range(len(self.labels)))
        return self._features[resolved]

    def features_at(self, node: int) -> Features:
        """Those of one node of a typed grammar's tree, resolved."""
        return self._features[True][node] if True in self._features else self._replay(True, [node])[0]

    def meanings(self, node: int) -> dict[str, Value]:
        """Those of a node's features that hold meanings. Most need no replay."""
        self._meanings = self._meanings or self.runtime.meanings(self)
        return self._meanings.of(node) if self._meanings else {}

    @property
    def structures(self) -> list[Features]:
        """Those in the root's meanings, each after the ones that it holds."""
        self.meanings(1)
        return self._meanings.structures if self._meanings else []

    def with_meanings(self, node: int) -> Features:
        """A node's resolved features; in a typed grammar, with those that hold meanings."""
        features, meanings = self.features()[node], self.meanings(node)
        return type(features)({**features.slots, **meanings}) if meanings else features

    def _replay(self, resolved: bool, nodes: Sequence[int]) -> list[Features]:
        """Apply the rules again, this time with every feature; the forest keeps none."""
        if not self.runtime.has_features:
            return [NO_FEATURES] * len(nodes)
        replayers = self._replayers or self.runtime.replayers
        worker = replayers.take()
        categories = self.categories(worker, top=1)
        if resolved:
            replay_downwards(worker.machine, self.labels, self.children, categories, worker.memo)
        known = worker.decoded[resolved]
        features = [
            NO_FEATURES
            if label <= ROOT_RULE
            else known[category]
            if category in known
            else worker.features(category, resolved)
            for label, category in [(self.labels[node], categories[node]) for node in nodes]
        ]
        if resolved and not self.runtime.image.typed:
            features[1] = worker.features(categories[1], False)  # as in NLTK, a root that is a word is not reduced
        replayers.give_back(worker)
        return features

    def categories(self, worker: Worker, top: int = 0) -> list[int]:
        """By node, the number of the category that the worker's machine builds; -1 for none, and before `top`."""
        for arc in self.sentence.arcs:
            if arc[TERM] and arc[ANALYSIS].names:
                worker.learn(arc[ANALYSIS].names)
        return replay_upwards(worker.machine, self.labels, self.children, self.sentence.arcs, top)
